import { badBox, badValue, isBox, isCoordinate, isSize } from "./limits.js";
import { anchor, Outline } from "./outline.js";
import { CIRCLE, type Circle, classify, type Shape } from "./shapes.js";

/** Where a ray first meets a shape. The normal is that of the surface, or 0, 0 if the ray starts inside. */
export interface ShapeHit {
  distance: number;
  x: number;
  y: number;
  normalX: number;
  normalY: number;
}

/** The ray's dx and dy, and then what is found: the multiple of them at the hit, and the x and y of the normal. */
const ray = /* @__PURE__ */ new Float64Array(5);
const outline = /* @__PURE__ */ new Outline();

/** Where a ray meets a shape, its edge included. Distances are in world units, whatever the length of `dx, dy`. */
export function raycastShape(
  shape: Shape,
  x: number,
  y: number,
  dx: number,
  dy: number,
  options?: { maxDistance?: number; into?: ShapeHit },
): ShapeHit | undefined {
  const limit = options?.maxDistance ?? Number.POSITIVE_INFINITY;
  checkRay(x, y, dx, dy, limit);
  // A power of two keeps the squares of a tiny direction from vanishing.
  const scale = Math.abs(dx) + Math.abs(dy) < 1e-100 ? 2 ** 600 : 1;
  anchor[0] = x;
  anchor[1] = y;
  ray[0] = dy === 0 ? Math.sign(dx) : dx * scale;
  ray[1] = dx === 0 ? Math.sign(dy) : dy * scale;
  ray[2] = ray[3] = ray[4] = 0;
  const kind = classify(shape);
  if (!(kind === CIRCLE ? meetCircle(shape as Circle) : meetOutline(outline.load(shape, kind)))) return undefined;
  const distance = ray[2] * Math.sqrt(ray[0] * ray[0] + ray[1] * ray[1]);
  if (distance > limit) return undefined;
  const hit = options?.into ?? { distance: 0, x: 0, y: 0, normalX: 0, normalY: 0 };
  const length = Math.sqrt(ray[3] * ray[3] + ray[4] * ray[4]) || 1;
  // Adding 0 turns -0 into 0.
  hit.distance = distance + 0;
  hit.x = x + ray[2] * ray[0];
  hit.y = y + ray[2] * ray[1];
  hit.normalX = ray[3] / length + 0;
  hit.normalY = ray[4] / length + 0;
  return hit;
}

function checkRay(x: number, y: number, dx: number, dy: number, limit: number): void {
  if (!isBox(x, y, 0, 0)) throw badBox("the ray", x, y, 0, 0);
  if (!isCoordinate(dx)) throw badValue("dx", "the ray", dx);
  if (!isCoordinate(dy)) throw badValue("dy", "the ray", dy);
  if (dx === 0 && dy === 0) throw new RangeError("The ray has no direction: dx and dy are both 0");
  if (!isSize(limit) && limit !== Number.POSITIVE_INFINITY) {
    throw badValue("maxDistance", "the ray", limit, "a number from 0 to 1e15, or Infinity");
  }
}

function meetCircle(circle: Circle): boolean {
  const { radius } = circle;
  const x = circle.x - anchor[0];
  const y = circle.y - anchor[1];
  if (x * x + y * y <= radius * radius) return true;
  const dx = ray[0];
  const dy = ray[1];
  const square = dx * dx + dy * dy;
  const along = x * dx + y * dy;
  // Judging by the sideways miss keeps its precision for a small circle far away.
  const aside = x * dy - y * dx;
  const spare = radius * radius * square - aside * aside;
  if (along < 0 || spare < 0) return false;
  const back = Math.sqrt(spare);
  ray[2] = Math.max(0, (along - back) / square);
  ray[3] = radius > 0 ? -back * dx - aside * dy : -dx;
  ray[4] = radius > 0 ? -back * dy + aside * dx : -dy;
  return true;
}

/** Cuts the ray down to the part that is inside every edge. */
function meetOutline({ edges, length }: Outline): boolean {
  let leave = Number.POSITIVE_INFINITY;
  for (let at = 0; at < length; at += 4) {
    const room = edges[at] * edges[at + 2] + edges[at + 1] * edges[at + 3];
    const outward = ray[0] * edges[at + 2] + ray[1] * edges[at + 3];
    if (outward > 0) leave = Math.min(leave, room / outward);
    else if (outward === 0) leave = room < 0 ? -1 : leave;
    else if (room / outward >= ray[2]) {
      ray[2] = room / outward;
      ray[3] = edges[at + 2];
      ray[4] = edges[at + 3];
    }
  }
  return ray[2] <= leave;
}
