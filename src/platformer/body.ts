import type { Box } from "../geometry/box.js";
import type { BodyOptions } from "../world/index.js";
import type { Cell } from "./grid.js";
import { TILE_SIZE } from "./legends.js";

export type BodyKind = "player" | "walker" | "shelled" | "shell" | "growth" | "star" | "platform" | "coin" | "brick";

export const PLAYER_WIDTH = 22;
export const SMALL_HEIGHT = 28;
export const BIG_HEIGHT = 54;

const SIZES: Record<BodyKind, readonly [width: number, height: number]> = {
  player: [PLAYER_WIDTH, SMALL_HEIGHT],
  walker: [26, 24],
  shelled: [26, 28],
  shell: [26, 20],
  growth: [24, 24],
  star: [24, 24],
  platform: [TILE_SIZE, 12],
  coin: [20, 28],
  brick: [TILE_SIZE, TILE_SIZE],
};

// Layers. Only the player meets coins, and a platform carries the player and actors but passes through bricks.
const PLAYER = 1;
const ACTOR = 2;
const SCENERY = 4;
const AS_ACTOR: BodyOptions = { layer: ACTOR };
export const BODY_OPTIONS: Record<BodyKind, BodyOptions> = {
  player: { layer: PLAYER },
  walker: AS_ACTOR,
  shelled: AS_ACTOR,
  shell: AS_ACTOR,
  growth: AS_ACTOR,
  star: AS_ACTOR,
  platform: { layer: SCENERY, mask: PLAYER | ACTOR, oneWay: true },
  coin: { layer: SCENERY, mask: PLAYER, sensor: true },
  brick: { layer: SCENERY, mask: PLAYER | ACTOR, solid: true },
};

/** Anything in the dynamic hash. One class serves every kind, so that the world sees one shape of object. */
export class Body implements Box {
  kind: BodyKind;
  /** Numbers the things of a level, in reading order. A power-up has its block's number, and the player has -1. */
  readonly id: number;
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** In pixels a second. */
  vx = 0;
  vy = 0;
  /** 1 to the right, -1 to the left. */
  facing = 1;
  grounded = false;
  /** Steps for which a shell that was just stomped or kicked ignores the player. */
  grace = 0;

  /** @internal */
  constructor(kind: BodyKind, id: number) {
    this.kind = kind;
    this.id = id;
    this.become(kind);
  }

  /** @internal Takes the size of another kind, with the feet where they were. */
  become(kind: BodyKind): void {
    const size = SIZES[kind];
    this.kind = kind;
    this.y += this.height - size[1];
    this.width = size[0];
    this.height = size[1];
  }

  /** @internal Stands still in the middle of a cell's bottom edge. */
  standIn({ column, row }: Cell): this {
    this.x = column * TILE_SIZE + (TILE_SIZE - this.width) / 2;
    this.y = (row + 1) * TILE_SIZE - this.height;
    this.vx = 0;
    this.vy = 0;
    this.facing = 1;
    this.grounded = false;
    this.grace = 0;
    return this;
  }
}

/** The column of a body's middle. */
export function columnOf(body: Box): number {
  return Math.floor((body.x + body.width / 2) / TILE_SIZE) | 0;
}

/** The row of a body's feet. */
export function rowOf(body: Box): number {
  return Math.floor((body.y + body.height - 1) / TILE_SIZE) | 0;
}

/** Is it an enemy, or the shell of one? */
export function isEnemy({ kind }: { readonly kind: BodyKind }): boolean {
  return kind === "walker" || kind === "shelled" || kind === "shell";
}
