import type { Box } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";

export const TILE = 16;
export const GRAVITY = 0.4;

export interface Walker extends Box {
  vx: number;
  vy: number;
}

export interface Scene {
  tiles: Box[];
  walkers: Walker[];
  width: number;
  height: number;
}

/**
 * Storeys of unmerged tiles, eight tiles tall, with gaps in the floors and stumps on them. `packing` is the share of
 * the level's width and height that the walkers start in.
 */
export function makeScene(tileCount: number, walkerCount: number, packing = 1): Scene {
  const random = createRandom(tileCount);
  const columns = Math.ceil(Math.sqrt(8 * tileCount));
  const tiles: Box[] = [];
  const put = (column: number, row: number) =>
    tiles.push({ x: TILE * column, y: TILE * row, width: TILE, height: TILE });
  let storeys = 0;
  while (tiles.length < tileCount) {
    const floor = 8 * storeys++ + 7;
    for (let row = floor - 7; row <= floor; row++) for (const column of [-1, columns]) put(column, row);
    const isLast = tiles.length + columns >= tileCount;
    for (let column = 0; column < columns; column++) {
      if (!isLast && random() < 0.02) column += 2;
      else if (put(column, floor) && random() < 0.06) put(column, floor - 1);
    }
    if (isLast) break;
  }
  const walkers = Array.from({ length: walkerCount }, () => ({
    x: random() * packing * (columns - 1) * TILE,
    y: (8 * Math.floor(random() * packing * storeys) + 4 * random()) * TILE,
    width: 12,
    height: 14,
    vx: (random() < 0.5 ? -1 : 1) * (1 + 2 * random()),
    vy: 0.25,
  }));
  return { tiles, walkers, width: columns * TILE, height: 8 * storeys * TILE };
}

/** Turns at walls, falls, and jumps now and then. `beat` is the frame plus the walker's number. */
export function steer(walker: Walker, hitWall: boolean, hitLevel: boolean, beat: number): void {
  if (hitWall) walker.vx = -walker.vx;
  if (hitLevel) walker.vy = walker.vy > 0 && beat % 50 === 0 ? -6.1 : 0;
  walker.vy = Math.min(walker.vy + GRAVITY, 10);
}
