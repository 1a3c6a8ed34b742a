// How each tile of a level looks to an agent, worked out once for all its environments.
import type { Level, Tile } from "../platformer/index.js";

/** The cells around the level, on every side: sky above, nothing below, and walls to the left and right. */
export const MARGIN = 9;

export const EMPTY = 0;
export const SOLID = 1;
const ONE_WAY = 2;
const SPIKE = 3;
const GOAL = 4;
const COIN = 5;
const BRICK = 6;
export const BLOCK = 7;
/** Looks from here up belong to things that a game can use up. */
export const CHANGEABLE = COIN;

/** The value of each look in the two planes of tiles. */
export const TERRAIN_OF = Float32Array.of(0, 1, 0.5, -1, 0, 0, 1, 1);
export const PRIZE_OF = Float32Array.of(0, 0, 0, 0, -1, 1, 0, 0.75);

const LOOK_OF: Partial<Record<Tile, number>> = {
  ground: SOLID,
  "one-way": ONE_WAY,
  spike: SPIKE,
  goal: GOAL,
  coin: COIN,
  brick: BRICK,
  "coin-block": BLOCK,
  "growth-block": BLOCK,
  "star-block": BLOCK,
};

export interface Looks {
  /** Row by row, with the margin. */
  cells: Uint8Array;
  columns: number;
}

const known = new WeakMap<Level, Looks>();

export function looksOf(level: Level): Looks {
  const looks = known.get(level) ?? survey(level);
  known.set(level, looks);
  return looks;
}

function survey(level: Level): Looks {
  const columns = level.columns + 2 * MARGIN;
  const cells = new Uint8Array(columns * (level.rows + 2 * MARGIN)).fill(SOLID);
  const finishColumns = new Set(level.finishColumns);
  for (let row = -MARGIN; row < level.rows + MARGIN; row++) {
    for (let column = 0; column < level.columns; column++) {
      const bare = row < level.rows && finishColumns.has(column) ? GOAL : EMPTY;
      cells[(row + MARGIN) * columns + column + MARGIN] = LOOK_OF[level.tileAt(column, row)] ?? bare;
    }
  }
  return { cells, columns };
}
