import { BIG_HEIGHT, columnOf, isEnemy, rowOf } from "../platformer/body.js";
import { Button, type Game, STEPS_PER_SECOND, TILE_SIZE } from "../platformer/index.js";
import { BLOCK, CHANGEABLE, EMPTY, type Looks, looksOf, MARGIN, PRIZE_OF, SOLID, TERRAIN_OF } from "./looks.js";
import type { BoxSpace } from "./spaces.js";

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

const COLUMNS = 11;
const ROWS = 9;
const CELLS = COLUMNS * ROWS;
const TERRAIN = 19;
const PRIZES = TERRAIN + CELLS;
const ENEMIES = PRIZES + CELLS;
const LENGTH = ENEMIES + CELLS;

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
export function observedCorner({ player }: Game): { column: number; row: number } {
  return { column: columnOf(player) - (COLUMNS >> 1), row: rowOf(player) - (ROWS >> 1) };
}

function clamp(value: number): number {
  return value > 1 ? 1 : value < -1 ? -1 : value;
}

/** Writes what an agent sees of one game. */
export class Observer {
  private readonly game: Game;
  private readonly looks: Looks;
  /** An observation with only its tiles, which change far less often than the rest. */
  private readonly tiles = new Float32Array(LENGTH);
  private left = 0;
  private top = 0;
  private revision = -1;

  constructor(game: Game) {
    this.game = game;
    this.looks = looksOf(game.level);
  }

  /** Fills `OBSERVATION.length` elements. */
  observe(into: Float32Array): void {
    const { player, scene } = this.game;
    const left = columnOf(player) - (COLUMNS >> 1);
    const top = rowOf(player) - (ROWS >> 1);
    if (left !== this.left || top !== this.top || scene.revision !== this.revision) {
      this.left = left;
      this.top = top;
      this.revision = scene.revision;
      this.readTiles();
    }
    into.set(this.tiles);
    this.writePlayer(into);
    this.writeActors(into);
  }

  private readTiles(): void {
    const { tiles } = this;
    const { cells, columns } = this.looks;
    const { scene, level } = this.game;
    // Beyond the margin every row is the same empty one.
    const top = Math.min(Math.max(this.top, -MARGIN), level.rows);
    const left = Math.min(Math.max(this.left, -MARGIN), level.columns - 2);
    for (let row = 0; row < ROWS; row++) {
      const from = (top + row + MARGIN) * columns + left + MARGIN;
      const to = row * COLUMNS;
      for (let column = 0; column < COLUMNS; column++) {
        let look = cells[from + column];
        if (look >= CHANGEABLE && scene.spent.has(scene.layout.thingAt[(top + row) * level.columns + left + column])) {
          look = look === BLOCK ? SOLID : EMPTY;
        }
        tiles[TERRAIN + to + column] = TERRAIN_OF[look];
        tiles[PRIZES + to + column] = PRIZE_OF[look];
      }
    }
  }

  private writePlayer(into: Float32Array): void {
    const { player, status, settings, route, timeLimit } = this.game;
    into[0] = clamp(player.vx / settings.runSpeed);
    into[1] = clamp(player.vy / settings.maxFallSpeed);
    into[2] = clamp(((player.x + player.width / 2) / TILE_SIZE - this.left - COLUMNS / 2) * 2);
    into[3] = clamp(((player.y + player.height) / TILE_SIZE - this.top - ROWS / 2) * 2);
    into[4] = player.grounded || status.coyote > 0 ? 1 : 0;
    into[5] = status.buttons & Button.jump ? 1 : 0;
    into[6] = status.jumping && player.vy < 0 ? 1 : 0;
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
  private writeActors(into: Float32Array): void {
    const { player, settings } = this.game;
    const { actors, actorCount } = this.game.scene;
    let nearest = Infinity;
    for (let i = 0; i < actorCount; i++) {
      const actor = actors[i];
      const row = rowOf(actor) - this.top;
      if (row < 0 || row >= ROWS) continue;
      if (actor.kind === "platform") {
        const first = (Math.round(actor.x / TILE_SIZE) | 0) - this.left;
        const end = Math.min(first + actor.width / TILE_SIZE, COLUMNS);
        for (let column = Math.max(first, 0); column < end; column++) into[TERRAIN + row * COLUMNS + column] ||= 0.5;
        continue;
      }
      const column = columnOf(actor) - this.left;
      if (column < 0 || column >= COLUMNS) continue;
      const at = row * COLUMNS + column;
      if (!isEnemy(actor)) {
        into[PRIZES + at] ||= 0.5;
        continue;
      }
      into[ENEMIES + at] = Math.max(into[ENEMIES + at], actor.kind === "shell" && actor.vx === 0 ? 0.5 : 1);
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
}
