import type { Box } from "../geometry/box.js";
import { region } from "../spatial/region.js";
import { type Body, SENSOR, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { contactAt, keepContacts } from "./contacts.js";
import type { MoveResult } from "./types.js";

/** The places in the neighbourhood of the solids that the body starts on. */
const underfoot = /* @__PURE__ */ new Int32Array(2);

/**
 * A shortcut for the moves that make up most of any game: through open air, along a level floor, and up or down a
 * wall. It gives just what the full sweep would, and returns false, with nothing changed, for whatever is not plainly
 * one of those.
 */
export function glide(bodies: BodyIndex, body: Body, delta: Float64Array, result: MoveResult<Box>): boolean {
  const { item, around } = body;
  const { x, y, width, height } = item;
  const dx = delta[0];
  const dy = delta[1];
  let toX = x + dx;
  // Well over any slack of the sweep's: an edge further off than this is plainly apart.
  const margin = (Math.abs(x) + Math.abs(y) + Math.abs(dx) + Math.abs(dy) + 2048 * (width + height)) * 2 ** -47;
  // The tests on the margin turn away every bad number, for the sweep to name.
  const valid =
    typeof x === "number" && typeof y === "number" && typeof width === "number" && typeof height === "number";
  const isShort = Math.abs(dx) + Math.abs(dy) <= 4 * (width + height);
  if (!(valid && isShort && margin >= 0 && margin < 0.01 && width > 2 * margin && height > 2 * margin)) return false;

  const bottom = y + height;
  const minX = (dx < 0 ? toX : x) - margin;
  const minY = (dy < 0 ? y + dy : y) - margin;
  const maxX = (dx < 0 ? x : toX) + width + margin;
  const maxY = (dy < 0 ? bottom : bottom + dy) + margin;
  const area = region;
  area[0] = minX;
  area[1] = minY;
  area[2] = maxX;
  area[3] = maxY;
  const { solids } = bodies;
  around.cover(solids.kernel);

  const { edges, slots, solidCount } = around;
  let count = 0;
  let grounded = false;
  let overFloor = false;
  let wall = -1;
  for (let i = 0; i < solidCount; i++) {
    const at = 4 * i + 4;
    const left = edges[at];
    const right = edges[at + 2];
    if (+(left > maxX) | +(right < minX) | +(edges[at + 1] > maxY) | +(edges[at + 3] < minY)) continue;
    const kind = solids.kinds[slots[i]];
    if (kind === SENSOR) return false;
    if (edges[at + 1] !== bottom) {
      const side = right === x ? -1 : left === x + width && left - width === x ? 1 : 0;
      if (side === 0 || right - left <= margin) return false;
      if (side * dx <= 0) continue;
      const isFace = edges[at + 1] < bottom - margin && edges[at + 3] > y + margin;
      if (wall >= 0 || kind !== SOLID || !isFace || side * dx <= margin) return false;
      wall = i;
      continue;
    }
    if (edges[at + 3] <= bottom + margin || dy < 0) return false;
    overFloor = true;
    const before = Math.min(x + width - left, right - x);
    const after = Math.min(toX + width - left, right - toX);
    if (Math.abs(before) <= margin || Math.abs(after) <= margin) return false;
    if (after > 0) grounded = true;
    if (before < 0 || dy === 0) continue;
    if (count === 2) return false;
    underfoot[count++] = i;
  }
  if (wall >= 0) {
    if (overFloor) return false;
    toX = x;
  }
  if (overFloor && dy > 0 && (count === 0 || bottom - height !== y)) return false;
  const swap = count === 2 ? edges[4 * underfoot[0] + 4] - edges[4 * underfoot[1] + 4] : -1;
  if (swap === 0 || (bodies.obstacleCount > 0 && isNearAnother(bodies, body))) return false;

  const toY = overFloor ? y : y + dy;
  if (toX !== x) item.x = toX;
  if (toY !== y) item.y = toY;
  // A setter may round. The sweep knows how to deal with that.
  if (item.x !== toX || item.y !== toY) {
    item.x = x;
    item.y = y;
    return false;
  }
  const { kernel } = bodies;
  const at = body.slot << 2;
  kernel.boxes[at] = toX;
  kernel.boxes[at + 1] = toY;
  kernel.boxes[at + 2] = toX + width;
  kernel.boxes[at + 3] = toY + height;
  kernel.changed(body.slot);
  if (body.kind !== 0) bodies.disturb(body);
  for (let i = 0; i < count; i++) {
    const contact = contactAt(result, i);
    contact.other = solids.occupants[slots[underfoot[swap > 0 ? 1 - i : i]]];
    contact.time = contact.normalX = 0;
    contact.normalY = -1;
  }
  if (wall >= 0) {
    const contact = contactAt(result, count++);
    contact.other = solids.occupants[slots[wall]];
    contact.time = contact.normalY = 0;
    contact.normalX = dx > 0 ? -1 : 1;
  }
  if (result.contacts.length > count) keepContacts(result, count);
  result.grounded = grounded;
  result.crushed = false;
  return true;
}

/** Whether the region touches a body that could matter to this one's move. */
function isNearAnother(bodies: BodyIndex, body: Body): boolean {
  const { found } = bodies.kernel;
  const base = found.length;
  bodies.collectObstacles(body);
  let near = false;
  for (let i = base; i < found.length; i++) {
    const other = bodies.records[found.data[i]];
    if (other !== body && (other.kind !== 0 || body.kind & SOLID) && body.meets(other)) near = true;
  }
  found.length = base;
  return near;
}
