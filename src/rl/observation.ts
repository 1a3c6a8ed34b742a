import { BIG_HEIGHT, columnOf, isEnemy, rowOf } from "../platformer/body.js";
import { Button, type Game, STEPS_PER_SECOND, TILE_SIZE } from "../platformer/index.js";
import type { BoxSpace } from "./spaces.js";
import { type Cells, COLUMNS, ENEMIES, LENGTH, PRIZES, QUARTERS, ROWS, TERRAIN, writeTiles } from "./window.js";

/** The scalars that open an observation, each with its lower bound. Every upper bound is 1. */
const SCALARS = {
  vx: -1,
  vy: -1,
  offsetX: -1,
  offsetY: -1,
  canJump: 0,
  jumpHeld: 0,
  jumping: 0,
  big: 0,
  tall: 0,
  star: 0,
  recovery: 0,
  heading: -1,
  distance: 0,
  timeLeft: 0,
  stalled: 0,
  enemyNear: 0,
  enemyX: -1,
  enemyY: -1,
  enemyVx: -1,
} as const;

const REACH_ACROSS = COLUMNS >> 1;
const REACH_DOWN = ROWS >> 1;
const PER_TILE = 1 / TILE_SIZE;

/**
 * Where things are in an observation: the scalars, and then three planes, each row by row. The window's middle cell is
 * the one that holds the player's feet.
 */
export const OBSERVATION = {
  length: LENGTH,
  scalars: Object.keys(SCALARS) as readonly (keyof typeof SCALARS)[],
  columns: COLUMNS,
  rows: ROWS,
  /** Solid 1, one-way or moving platform 0.5, spike -1. */
  terrain: TERRAIN,
  /** Coin 1, full block 0.75, power-up 0.5, goal -1. */
  prizes: PRIZES,
  /** Enemy or sliding shell 1, shell at rest 0.5. */
  enemies: ENEMIES,
} as const;

export function createObservationSpace(): BoxSpace {
  const low = new Float32Array(LENGTH).fill(-1, TERRAIN, ENEMIES);
  low.set(Object.values(SCALARS));
  return { shape: [LENGTH], low, high: new Float32Array(LENGTH).fill(1) };
}

/** The top left cell of the window that the agent sees. */
export function observedCorner({ status }: Game): { column: number; row: number } {
  return { column: status.column - REACH_ACROSS, row: status.row - REACH_DOWN };
}

function clamp(value: number): number {
  return value > 1 ? 1 : value < -1 ? -1 : value;
}

/** Writes what an agent sees of one game. */
export class Observer {
  private readonly game: Game;

  constructor(game: Game) {
    this.game = game;
  }

  /** Fills `OBSERVATION.length` elements. */
  observe(into: Float32Array): void {
    writeObservation(this.game, into, undefined);
  }
}

/** With `packedCells`, the planes go there, and `into` gets only the scalars. */
export function writeObservation(game: Game, into: Float32Array, packedCells: Int8Array | undefined): void {
  const cells = packedCells ?? into;
  const one = packedCells === undefined ? 1 : QUARTERS;
  writeTiles(game, game.status.column - REACH_ACROSS, game.status.row - REACH_DOWN, cells, one);
  writePlayer(game, into);
  writeActors(game, into, cells, one);
}

/** The flags that follow the buttons are written without branches, which random actions would mispredict. */
function writePlayer(game: Game, into: Float32Array): void {
  const { player, status, settings, route, timeLimit } = game;
  into[0] = clamp(player.vx / settings.runSpeed);
  into[1] = clamp(player.vy / settings.maxFallSpeed);
  into[2] = clamp(((player.x + player.width / 2) * PER_TILE - status.column) * 2 - 1);
  into[3] = clamp(((player.y + player.height) * PER_TILE - status.row) * 2 - 1);
  into[4] = +(player.grounded === true) | +(status.coyote > 0);
  into[5] = +((status.buttons & Button.jump) !== 0);
  into[6] = +(status.jumping === true) & +(player.vy < 0);
  into[7] = status.big ? 1 : 0;
  into[8] = player.height === BIG_HEIGHT ? 1 : 0;
  into[9] = status.starLeft > 0 ? clamp(status.starLeft / (settings.starTime * STEPS_PER_SECOND)) : 0;
  into[10] = status.recoveryLeft > 0 ? clamp(status.recoveryLeft / (settings.recoveryTime * STEPS_PER_SECOND)) : 0;
  into[11] = status.heading;
  into[12] = clamp(status.distance / Math.max(route.length, 1));
  into[13] = clamp(status.timeLeft / timeLimit);
  into[14] = settings.stallTime > 0 ? clamp(status.stalled / (settings.stallTime * STEPS_PER_SECOND)) : 0;
}

/** Marks each actor's cell, and gives the nearest enemy's place more finely than a cell can. */
function writeActors(game: Game, into: Float32Array, cells: Cells, one: number): void {
  const { player, status, settings } = game;
  const { actors, actorCount } = game.scene;
  const left = status.column - REACH_ACROSS;
  const top = status.row - REACH_DOWN;
  const half = one / 2;
  into[15] = into[16] = into[17] = into[18] = 0;
  let nearest = Infinity;
  for (let i = 0; i < actorCount; i++) {
    const actor = actors[i];
    const row = rowOf(actor) - top;
    if (row < 0 || row >= ROWS) continue;
    if (actor.kind === "platform") {
      const first = (Math.round(actor.x / TILE_SIZE) | 0) - left;
      const end = Math.min(first + actor.width / TILE_SIZE, COLUMNS);
      for (let column = Math.max(first, 0); column < end; column++) cells[TERRAIN + row * COLUMNS + column] ||= half;
      continue;
    }
    const column = columnOf(actor) - left;
    if (column < 0 || column >= COLUMNS) continue;
    const at = row * COLUMNS + column;
    if (!isEnemy(actor)) {
      cells[PRIZES + at] ||= half;
      continue;
    }
    cells[ENEMIES + at] = Math.max(cells[ENEMIES + at], actor.kind === "shell" && actor.vx === 0 ? half : one);
    const dx = actor.x + actor.width / 2 - player.x - player.width / 2;
    const dy = actor.y + actor.height - player.y - player.height;
    if (dx * dx + dy * dy >= nearest) continue;
    nearest = dx * dx + dy * dy;
    into[15] = 1;
    into[16] = clamp(dx / ((COLUMNS / 2) * TILE_SIZE));
    into[17] = clamp(dy / ((ROWS / 2) * TILE_SIZE));
    into[18] = clamp(actor.vx / settings.runSpeed);
  }
}
