import type { Box } from "./box.js";
import { badBox, badSize, describeItem, isCoordinate, isSize } from "./limits.js";

export interface Point {
  x: number;
  y: number;
}

/** `x, y` is the centre. */
export interface Circle extends Point {
  radius: number;
}

/** A convex polygon, wound either way. `x, y` is added to every point, and is 0, 0 if left out. */
export interface Polygon extends Partial<Point> {
  points: readonly Point[];
}

/** Whatever has a `width` is a box, even if it has a `radius` or `points` too. */
export type Shape = Box | Circle | Polygon;

export const BOX = 0;
export const CIRCLE = 1;
export const POLYGON = 2;

/** Says which shape this is, and throws for a bad number. A polygon's points are checked where they are read. */
export function classify(shape: Shape): number {
  const { x, y, width, height } = shape as Box;
  if (width === undefined) return classifyOther(shape);
  if (!(isCoordinate(x) && isCoordinate(y) && isSize(width) && isSize(height)))
    throw badBox(describeItem(shape), x, y, width, height);
  return BOX;
}

function classifyOther(shape: Shape): number {
  const { x, y, radius, points } = shape as Circle & Partial<Polygon>;
  if (radius !== undefined) {
    if (!isCoordinate(x) || !isCoordinate(y)) throw badBox(describeItem(shape), x, y, 0, 0);
    if (!isSize(radius)) throw badSize("radius", describeItem(shape), radius);
    return CIRCLE;
  }
  if (!Array.isArray(points)) throw new TypeError(`${describeItem(shape)} has no width, radius or points`);
  if (!isCoordinate(x ?? 0) || !isCoordinate(y ?? 0)) throw badBox(describeItem(shape), x ?? 0, y ?? 0, 0, 0);
  if (points.length < 3) throw new RangeError(`${describeItem(shape)} has ${points.length} points: it needs 3`);
  return POLYGON;
}

export function checkVertex(polygon: Polygon, index: number): void {
  const { x, y } = polygon.points[index];
  if (!isCoordinate(x) || !isCoordinate(y)) throw badBox(`point ${index} of ${describeItem(polygon)}`, x, y, 0, 0);
}

/** Writes the box around a shape. As a hash's `bounds`, it lets the hash hold shapes. */
export function shapeBounds(shape: Shape, into: Box): void {
  const kind = classify(shape);
  const { x = 0, y = 0 } = shape;
  if (kind === BOX) {
    into.x = x;
    into.y = y;
    into.width = (shape as Box).width;
    into.height = (shape as Box).height;
  } else if (kind === CIRCLE) {
    const { radius } = shape as Circle;
    into.x = x - radius;
    into.y = y - radius;
    into.width = into.height = 2 * radius;
  } else {
    const { points } = shape as Polygon;
    let left = Number.POSITIVE_INFINITY;
    let top = left;
    let right = -left;
    let bottom = -left;
    for (let i = 0; i < points.length; i++) {
      checkVertex(shape as Polygon, i);
      left = Math.min(left, points[i].x);
      top = Math.min(top, points[i].y);
      right = Math.max(right, points[i].x);
      bottom = Math.max(bottom, points[i].y);
    }
    into.x = x + left;
    into.y = y + top;
    into.width = right - left;
    into.height = bottom - top;
  }
}
