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

/** An edge in a sweep: its x half way down the slice, and the last span that it was the left of. */
interface Side extends Edge {
  middle: number;
  span: Span | undefined;
}

/** The inside of a shape between two edges and two heights. */
interface Span {
  left: Edge;
  right: Edge;
  top: number;
  bottom: number;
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

/**
 * Sweeps down through the bands between the corners' heights, slice by slice. In a slice, the edges pair up from left
 * to right. A pair's box grows on into later slices while it can, or each corner would cut the whole width of the shape.
 */
function coverInside(edges: Edge[], step: number): Box[] {
  const heights = [...new Set(edges.flatMap(({ top, bottom }) => [top.y, bottom.y]))].sort((a, b) => a - b);
  const waiting: Side[] = edges.map(({ top, bottom }) => ({ top, bottom, middle: 0, span: undefined }));
  waiting.sort((a, b) => b.top.y - a.top.y);
  const spans: Span[] = [];
  let crossing: Side[] = [];
  for (let band = 1; band < heights.length; band++) {
    const [from, to] = [heights[band - 1], heights[band]];
    while (waiting.at(-1)?.top.y === from) crossing.push(waiting.pop() as Side);
    crossing = crossing.filter((edge) => edge.bottom.y > from);
    const run = crossing.reduce((most, edge) => Math.max(most, runOf(edge, from, to)), 0);
    const steps = stepsFor(run, to - from, step);
    for (let i = 0; i < steps; i++) {
      const [top, bottom] = [between(from, to, i, steps), between(from, to, i + 1, steps)];
      for (const edge of crossing) edge.middle = xAt(edge, (top + bottom) / 2);
      crossing.sort((a, b) => a.middle - b.middle);
      for (let at = 0; at < crossing.length; at += 2) {
        const [left, right] = [crossing[at], crossing[at + 1]];
        const { span } = left;
        if (span?.right === right && span.bottom === top && canReach(span, bottom, step)) {
          span.bottom = bottom;
        } else {
          left.span = { left, right, top, bottom };
          spans.push(left.span);
        }
      }
    }
  }
  return spans.map(({ left, right, top, bottom }) =>
    enclose([left, right].flatMap((edge) => [top, bottom].map((y) => ({ x: xAt(edge, y), y })))),
  );
}

function runOf(edge: Edge, from: number, to: number): number {
  return Math.abs(xAt(edge, to) - xAt(edge, from));
}

/** Whether a span's box would still be within `step` of its edges if it went down to here. */
function canReach({ left, right, top }: Span, bottom: number, step: number): boolean {
  return bottom - top <= step || Math.max(runOf(left, top, bottom), runOf(right, top, bottom)) <= step;
}
