import type { Box } from "./box.js";
import { anchor, Outline } from "./outline.js";
import { BOX, CIRCLE, type Circle, classify, type Shape } from "./shapes.js";

/** The shortest move that takes one shape out of another. `x, y` is the unit normal times `depth`. */
export interface Push {
  x: number;
  y: number;
  depth: number;
  normalX: number;
  normalY: number;
}

/** The best push so far: its depth, and the x and y of its normal. */
const best = /* @__PURE__ */ new Float64Array(3);
const first = /* @__PURE__ */ new Outline();
const second = /* @__PURE__ */ new Outline();

/** Whether two shapes overlap. Boxes and polygons that only touch do not, but a circle's rim is part of it. */
export function overlaps(a: Shape, b: Shape): boolean {
  return collide(a, b) !== 0;
}

/** The shortest move of `a` that takes it out of `b`, or undefined if they do not overlap. */
export function pushOut(a: Shape, b: Shape, into?: Push): Push | undefined {
  const sign = collide(a, b);
  if (sign === 0) return undefined;
  const push = into ?? { x: 0, y: 0, depth: 0, normalX: 0, normalY: 0 };
  // Adding 0 turns -0 into 0.
  push.depth = best[0];
  push.normalX = sign * best[1] + 0;
  push.normalY = sign * best[2] + 0;
  push.x = push.normalX * best[0] + 0;
  push.y = push.normalY * best[0] + 0;
  return push;
}

/** 0 if the shapes are apart. Otherwise `best` is the push for `a` (1) or for `b` (-1). */
function collide(a: Shape, b: Shape): number {
  const kindA = classify(a);
  const kindB = classify(b);
  if (kindA === BOX && kindB === BOX) return +boxes(a as Box, b as Box);
  if (kindA === CIRCLE && kindB === CIRCLE) return +circles(a as Circle, b as Circle);
  const swap = kindB === CIRCLE;
  anchor[0] = (swap ? b.x : a.x) ?? 0;
  anchor[1] = (swap ? b.y : a.y) ?? 0;
  if (kindA === CIRCLE) return +circleIn(a as Circle, second.load(b, kindB));
  first.load(a, kindA);
  if (swap) return circleIn(b as Circle, first) ? -1 : 0;
  second.load(b, kindB);
  best[0] = Number.POSITIVE_INFINITY;
  if (!crossesEveryEdge(first, second)) return 0;
  const depth = best[0];
  if (!crossesEveryEdge(second, first)) return 0;
  return best[0] < depth ? -1 : 1;
}

function boxes(a: Box, b: Box): boolean {
  const left = a.x + a.width - b.x;
  const right = b.x + b.width - a.x;
  const up = a.y + a.height - b.y;
  const down = b.y + b.height - a.y;
  const across = Math.min(left, right);
  const upright = Math.min(up, down);
  best[0] = Math.min(across, upright);
  best[1] = +(across < upright) * (2 * +(right < left) - 1);
  best[2] = +(across >= upright) * (2 * +(down < up) - 1);
  return best[0] > 0;
}

function circles(a: Circle, b: Circle): boolean {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const reach = a.radius + b.radius;
  if (x * x + y * y > reach * reach) return false;
  const distance = Math.sqrt(x * x + y * y);
  best[0] = reach - distance;
  best[1] = distance > 0 ? x / distance : 0;
  best[2] = distance > 0 ? y / distance : -1;
  return true;
}

/** A circle, whose centre is the anchor, against an outline. */
function circleIn({ radius }: Circle, { edges, length }: Outline): boolean {
  // A centre outside leaves by the nearest point of the edges that face it, and one inside by the nearest edge.
  let furthest = Number.NEGATIVE_INFINITY;
  let nearest = Number.POSITIVE_INFINITY;
  for (let at = 0; at < length; at += 4) {
    const x = edges[at];
    const y = edges[at + 1];
    const normalX = edges[at + 2];
    const normalY = edges[at + 3];
    const scale = Math.sqrt(normalX * normalX + normalY * normalY);
    let distance = -(x * normalX + y * normalY) / scale;
    if (distance > radius) return false;
    const next = at + 4 < length ? at + 4 : 0;
    const corner = y * normalX - x * normalY > 0 ? at : edges[next + 1] * normalX < edges[next] * normalY ? next : -1;
    if (distance > 0) {
      const square =
        corner < 0 ? distance * distance : edges[corner] * edges[corner] + edges[corner + 1] * edges[corner + 1];
      if (square >= nearest) continue;
      nearest = square;
      if (corner >= 0) distance = Math.sqrt(square);
    } else if (distance <= furthest) continue;
    const atCorner = distance > 0 && corner >= 0;
    furthest = distance;
    best[0] = radius - distance;
    best[1] = atCorner ? -edges[corner] / distance : normalX / scale;
    best[2] = atCorner ? -edges[corner + 1] / distance : normalY / scale;
  }
  return furthest <= 0 || nearest <= radius * radius;
}

/** False if an edge of `wall` has all of `shape` outside it. Otherwise `best` takes any shorter way out for `shape`. */
function crossesEveryEdge(shape: Outline, wall: Outline): boolean {
  const { edges: points, length: count } = shape;
  const { edges, length } = wall;
  for (let at = 0; at < length; at += 4) {
    const normalX = edges[at + 2];
    const normalY = edges[at + 3];
    let deepest = 0;
    for (let point = 0; point < count; point += 4) {
      const depth = (edges[at] - points[point]) * normalX + (edges[at + 1] - points[point + 1]) * normalY;
      if (depth > deepest) deepest = depth;
    }
    if (deepest === 0) return false;
    const scale = Math.sqrt(normalX * normalX + normalY * normalY);
    if (deepest / scale >= best[0]) continue;
    best[0] = deepest / scale;
    best[1] = normalX / scale;
    best[2] = normalY / scale;
  }
  return true;
}
