import type { Box } from "../geometry/box.js";
import type { Point } from "../geometry/shapes.js";
import { addLazyList, type ListSource } from "./lazy-list.js";
import type { MapShape } from "./types.js";

/** An affine map, in a canvas's order: (x, y) goes to (a x + c y + e, b x + d y + f). */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** A shape as the file gives it, before any transform. It lies from (0, 0) to its size, or along its points. */
export interface Figure {
  shape: MapShape["shape"];
  width: number;
  height: number;
  points?: Point[];
}

const SEGMENTS_PER_QUARTER = 8;
const IDENTITY: Transform = [1, 0, 0, 1, 0, 0];
/** The turn to each corner of a round outline, with the full turn last. */
const SEGMENT_TURNS = /* @__PURE__ */ Array.from({ length: 4 * SEGMENTS_PER_QUARTER + 1 }, (_, segment) =>
  turn((90 * segment) / SEGMENTS_PER_QUARTER),
);

export function shift(x: number, y: number): Transform {
  return [1, 0, 0, 1, x, y];
}

export function scale(x: number, y: number): Transform {
  return [x, 0, 0, y, 0, 0];
}

/** Clockwise. Rounding makes right angles exact, and hides the last bits, in which engines differ. */
export function turn(degrees: number): Transform {
  if (degrees === 0) return IDENTITY;
  const radians = ((degrees % 360) * Math.PI) / 180;
  const cosine = Math.round(Math.cos(radians) * 1e12) / 1e12;
  const sine = Math.round(Math.sin(radians) * 1e12) / 1e12;
  return [cosine, sine, -sine, cosine, 0, 0];
}

/** The transform that does each of `steps` in turn. */
export function chain(...steps: Transform[]): Transform {
  return steps.reduce((first, next) => [
    next[0] * first[0] + next[2] * first[1],
    next[1] * first[0] + next[3] * first[1],
    next[0] * first[2] + next[2] * first[3],
    next[1] * first[2] + next[3] * first[3],
    next[0] * first[4] + next[2] * first[5] + next[4],
    next[1] * first[4] + next[3] * first[5] + next[5],
  ]);
}

/** A transform and then a shift. */
export function shifted(first: Transform, x: number, y: number): Transform {
  return [first[0], first[1], first[2], first[3], first[4] + x, first[5] + y];
}

/** Adding 0 turns -0 into 0. */
function apply(transform: Transform, x: number, y: number): Point {
  return {
    x: transform[0] * x + transform[2] * y + transform[4] + 0,
    y: transform[1] * x + transform[3] * y + transform[5] + 0,
  };
}

/** The least box around the boxes and points added to it. With none, that is an empty box at the origin. */
export class Extent {
  private left = Infinity;
  private top = Infinity;
  private right = -Infinity;
  private bottom = -Infinity;

  add({ x, y, width = 0, height = 0 }: Point & Partial<Box>): void {
    this.left = Math.min(this.left, x);
    this.top = Math.min(this.top, y);
    this.right = Math.max(this.right, x + width);
    this.bottom = Math.max(this.bottom, y + height);
  }

  toBox(): Box {
    const { left, top, right, bottom } = this;
    return left > right
      ? { x: 0, y: 0, width: 0, height: 0 }
      : { x: left, y: top, width: right - left, height: bottom - top };
  }
}

export function enclose(points: readonly Point[]): Box {
  const extent = new Extent();
  for (const point of points) extent.add(point);
  return extent.toBox();
}

/** The box and outline of a figure after a transform. */
export function outline(figure: Figure, transform: Transform): Box & { points: ListSource<Point> | undefined } {
  const { shape, width, height } = figure;
  if (figure.points) {
    const points = figure.points.map(({ x, y }) => apply(transform, x, y));
    const { x, y, width, height } = enclose(points);
    return { x, y, width, height, points };
  }

  // Every other figure is a rectangle whose corners are quarter ellipses, around an inner rectangle.
  const capsuleRadius = shape === "capsule" ? Math.min(width, height) / 2 : 0;
  const radiusX = shape === "ellipse" ? width / 2 : capsuleRadius;
  const radiusY = shape === "ellipse" ? height / 2 : capsuleRadius;
  const innerWidth = width - 2 * radiusX;
  const innerHeight = height - 2 * radiusY;
  const { 0: a, 1: b, 2: c, 3: d } = transform;
  const reachX = Math.sqrt((a * radiusX) ** 2 + (c * radiusY) ** 2);
  const reachY = Math.sqrt((b * radiusX) ** 2 + (d * radiusY) ** 2);
  const corner = apply(transform, radiusX, radiusY);
  const isBox = radiusX === 0 && radiusY === 0 && (a * b === 0 || (width === 0 && height === 0));
  return {
    x: corner.x + Math.min(0, a * innerWidth) + Math.min(0, c * innerHeight) - reachX,
    y: corner.y + Math.min(0, b * innerWidth) + Math.min(0, d * innerHeight) - reachY,
    width: Math.abs(a * innerWidth) + Math.abs(c * innerHeight) + 2 * reachX,
    height: Math.abs(b * innerWidth) + Math.abs(d * innerHeight) + 2 * reachY,
    points: isBox ? undefined : roundedRectangle(figure, radiusX, radiusY, transform),
  };
}

/** Gives a shape its `points`. Those of an ellipse cost more than all the rest of it, so they wait until they are read. */
export function withPoints<T extends object>(shape: T, points?: ListSource<Point>): T & Pick<MapShape, "points"> {
  if (points && !Array.isArray(points)) return addLazyList(shape, "points", points);
  const outlined = shape as T & Pick<MapShape, "points">;
  outlined.points = points;
  return outlined;
}

function roundedRectangle({ width, height }: Figure, radiusX: number, radiusY: number, transform: Transform) {
  const forEach = (visit: (point: Point) => void): void => {
    const steps = radiusX !== 0 || radiusY !== 0 ? SEGMENTS_PER_QUARTER : 0;
    for (let quarter = 0; quarter < 4; quarter++) {
      const centerX = quarter === 0 || quarter === 3 ? width - radiusX : radiusX;
      const centerY = quarter < 2 ? height - radiusY : radiusY;
      const meetsNext = quarter % 2 ? height === 2 * radiusY : width === 2 * radiusX;
      for (let step = 0; step <= steps; step++) {
        if (step === SEGMENTS_PER_QUARTER && meetsNext) continue;
        const { 0: cosine, 1: sine } = SEGMENT_TURNS[quarter * SEGMENTS_PER_QUARTER + step];
        visit(apply(transform, centerX + cosine * radiusX, centerY + sine * radiusY));
      }
    }
  };
  return { forEach };
}
