import type { Box } from "../geometry/box.js";
import type { Point } from "../geometry/shapes.js";
import { enclose } from "./shapes.js";
import type { MapShape } from "./types.js";

/** However long a slope is, it gets no more steps than this. */
const MAX_STEPS = 1024;

interface Edge {
  top: Point;
  bottom: Point;
}

/**
 * Boxes that cover a shape: exactly where its edges are upright or level, and elsewhere in stairs that stray from
 * the edge by at most `step`. Points and texts are not matter, and give none.
 */
export function coverWithBoxes({ shape, points, x, y, width, height }: MapShape, step: number): Box[] {
  if (shape === "text" || (width === 0 && height === 0)) return [];
  if (!points || width === 0 || height === 0) return [{ x, y, width, height }];
  const edges = points.map((point, i) => {
    const next = points[(i + 1) % points.length];
    return point.y <= next.y ? { top: point, bottom: next } : { top: next, bottom: point };
  });
  return shape === "polyline" ? edges.slice(0, -1).flatMap((edge) => coverEdge(edge, step)) : coverInside(edges, step);
}

function stepsFor(run: number, rise: number, step: number): number {
  return Math.min(Math.ceil(Math.min(Math.abs(run), rise) / step) || 1, MAX_STEPS);
}

/** Exact at both ends. */
function between(from: number, to: number, part: number, whole: number): number {
  return part === whole ? to : from + ((to - from) * part) / whole;
}

function xAt({ top, bottom }: Edge, y: number): number {
  return between(top.x, bottom.x, y - top.y, bottom.y - top.y);
}

function coverEdge({ top, bottom }: Edge, step: number): Box[] {
  const steps = stepsFor(bottom.x - top.x, bottom.y - top.y, step);
  const at = (i: number): Point => ({ x: between(top.x, bottom.x, i, steps), y: between(top.y, bottom.y, i, steps) });
  return Array.from({ length: steps }, (_, i) => enclose([at(i), at(i + 1)]));
}

/** Sweeps down through the bands between the corners' heights. In a band, the edges pair up from left to right. */
function coverInside(edges: Edge[], step: number): Box[] {
  const heights = [...new Set(edges.flatMap(({ top, bottom }) => [top.y, bottom.y]))].sort((a, b) => a - b);
  const waiting = edges.sort((a, b) => b.top.y - a.top.y);
  const boxes: Box[] = [];
  let crossing: Edge[] = [];
  for (let band = 1; band < heights.length; band++) {
    const [from, to] = [heights[band - 1], heights[band]];
    while (waiting.at(-1)?.top.y === from) crossing.push(waiting.pop() as Edge);
    crossing = crossing.filter((edge) => edge.bottom.y > from);
    const run = crossing.reduce((most, edge) => Math.max(most, Math.abs(xAt(edge, to) - xAt(edge, from))), 0);
    const steps = stepsFor(run, to - from, step);
    for (let i = 0; i < steps; i++) {
      const [top, bottom] = [between(from, to, i, steps), between(from, to, i + 1, steps)];
      const pieces = crossing.map((edge) => [top, bottom].map((y) => ({ x: xAt(edge, y), y })));
      pieces.sort((a, b) => a[0].x + a[1].x - (b[0].x + b[1].x));
      for (let left = 0; left < pieces.length; left += 2) boxes.push(enclose([...pieces[left], ...pieces[left + 1]]));
    }
  }
  return boxes;
}
