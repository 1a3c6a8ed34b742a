import type { Box } from "../geometry/box.js";
import type { Sprite } from "./sprite.js";

/** @internal Where a frame's edge goes when it is centred on a box: on a whole pixel, for drawing and hits alike. */
export function frameStart(boxStart: number, boxSize: number, frameSize: number): number {
  return Math.round(boxStart + (boxSize - frameSize) / 2);
}

const relative: Box = { x: 0, y: 0, width: 0, height: 0 };

/** Whether two sprites' boxes overlap and their frames share a solid pixel. A sprite with no mask is a solid box. */
export function pixelsOverlap(first: Sprite, second: Sprite): boolean {
  const a = first.$state;
  const b = second.$state;
  if (!(a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height)) return false;
  const mine = a.frame?.mask;
  const theirs = b.frame?.mask;
  if (!mine) return !theirs || pixelsOverlap(second, first);
  const left = frameStart(a.x, a.width, mine.width);
  const top = frameStart(a.y, a.height, mine.height);
  if (theirs) {
    const offsetX = frameStart(b.x, b.width, theirs.width) - left;
    return mine.overlaps(theirs, offsetX, frameStart(b.y, b.height, theirs.height) - top);
  }
  relative.x = b.x - left;
  relative.y = b.y - top;
  relative.width = b.width;
  relative.height = b.height;
  return mine.overlapsBox(relative);
}
