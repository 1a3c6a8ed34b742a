import type { Box } from "../geometry/box.js";
import { describeItem } from "../geometry/limits.js";

interface Point {
  x: number;
  y: number;
}

type Edges = Record<"minX" | "minY" | "maxX" | "maxY", number>;

/** What `pixiBounds` reads of a Pixi 8 object. `bounds` is its own picture's, which a bare container lacks. */
interface PixiContainer extends Box {
  bounds?: Edges;
  getLocalBounds(): Edges;
  localTransform: Record<"a" | "b" | "c" | "d" | "tx" | "ty", number>;
  updateLocalTransform(): void;
}

/** Any Pixi 8 object, or something shaped like a Pixi sprite. */
export type PixiLike = PixiContainer | Anchored;

interface Anchored extends Box {
  anchor: Point;
  scale?: Point;
  pivot?: Point;
  rotation?: number;
}

/** What `phaserBounds` reads of a Phaser game object. */
export interface PhaserLike extends Box {
  originX?: number;
  originY?: number;
  flipX?: boolean;
  flipY?: boolean;
  frame?: object;
  type?: string;
  scaleX?: number;
  scaleY?: number;
  rotation?: number;
}

/** `bounds` for a Pixi object, in its parent's coordinates. It allows for anchor, pivot, scale and rotation. */
export function pixiBounds(sprite: PixiLike, into: Box): void {
  if ("updateLocalTransform" in sprite) containerBounds(sprite, into);
  else anchoredBounds(sprite, into);
}

/** Pixi's `width` is scaled in some classes and not in others, so this goes by its local bounds and its matrix. */
function containerBounds(container: PixiContainer, into: Box): void {
  container.updateLocalTransform();
  const { a, b, c, d, tx, ty } = container.localTransform;
  const { minX, minY, maxX, maxY } = container.bounds ?? container.getLocalBounds();
  into.x = tx + (Math.min(a * minX, a * maxX) + Math.min(c * minY, c * maxY));
  into.y = ty + (Math.min(b * minX, b * maxX) + Math.min(d * minY, d * maxY));
  into.width = Math.abs(a) * (maxX - minX) + Math.abs(c) * (maxY - minY);
  into.height = Math.abs(b) * (maxX - minX) + Math.abs(d) * (maxY - minY);
}

function anchoredBounds(sprite: Anchored, into: Box): void {
  const { anchor, scale, pivot } = sprite;
  const scaleX = scale?.x ?? 1;
  const scaleY = scale?.y ?? 1;
  // Pixi's width and height are already scaled, and are never negative.
  into.width = scaleX < 0 ? -sprite.width : sprite.width;
  into.height = scaleY < 0 ? -sprite.height : sprite.height;
  into.x = -anchor.x * into.width - (pivot?.x ?? 0) * scaleX;
  into.y = -anchor.y * into.height - (pivot?.y ?? 0) * scaleY;
  place(sprite, into);
}

/** `bounds` for a Phaser game object, in its parent's coordinates. It allows for origin, scale, flip and rotation. */
export function phaserBounds(sprite: PhaserLike, into: Box): void {
  if (sprite.originX === undefined) refuseAnchored(sprite);
  if (sprite.type === "Container" && sprite.width === 0 && sprite.height === 0) {
    throw new RangeError(`${describeItem(sprite)} has no size: call its setSize`);
  }
  // Phaser flips a frame in place, unless the frame has a pivot of its own to flip about.
  const pivots = (sprite.frame as { customPivot?: boolean } | undefined)?.customPivot;
  into.width = sprite.width * (sprite.scaleX ?? 1) * (pivots && sprite.flipX ? -1 : 1);
  into.height = sprite.height * (sprite.scaleY ?? 1) * (pivots && sprite.flipY ? -1 : 1);
  into.x = -(sprite.originX ?? 0) * into.width;
  into.y = -(sprite.originY ?? 0) * into.height;
  place(sprite, into);
}

/** Turns a box that is relative to the sprite, and may be mirrored, into the upright box around it. */
function place(sprite: Point & { rotation?: number }, box: Box): void {
  const { x, y, width, height } = box;
  const { rotation } = sprite;
  const cos = rotation ? Math.cos(rotation) : 1;
  const sin = rotation ? Math.sin(rotation) : 0;
  box.x = sprite.x + (x * cos - y * sin + Math.min(width * cos, 0) + Math.min(-height * sin, 0));
  box.y = sprite.y + (x * sin + y * cos + Math.min(width * sin, 0) + Math.min(height * cos, 0));
  box.width = Math.abs(width * cos) + Math.abs(height * sin);
  box.height = Math.abs(width * sin) + Math.abs(height * cos);
}

/**
 * Throws for an item whose `x, y` is an anchor and not its corner. An engine's own sprite is refused even while its
 * anchor is 0, 0: the anchor or the scale may be set later.
 */
export function refuseAnchored(item: object): void {
  const { anchor, originX, originY, getBounds } = item as Partial<Anchored & PhaserLike & { getBounds: unknown }>;
  const pixi = "updateLocalTransform" in item || (typeof anchor?.x === "number" && (getBounds || anchor.x || anchor.y));
  const phaser = typeof originX === "number" && (getBounds || isFraction(originX) || isFraction(originY));
  if (!pixi && !phaser) return;
  throw new TypeError(
    `The x, y of ${describeItem(item)} is its ${pixi ? "anchor" : "origin"}, not its corner: ` +
      `pass { bounds: ${pixi ? "pixiBounds" : "phaserBounds"} }, or a bounds function of your own`,
  );
}

/** An origin is a share of the size. A larger value under that name is something else, such as a spawn point. */
function isFraction(value = 0): boolean {
  return value !== 0 && Math.abs(value) <= 1;
}
