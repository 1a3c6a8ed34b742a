import type { Box } from "../geometry/box.js";
import { region as sharedRegion } from "../spatial/region.js";
import { type Body, SENSOR } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { finishResult, setContact } from "./contacts.js";
import { cover, listOthers } from "./neighbourhood.js";
import * as path from "./path.js";
import type { MoveResult } from "./types.js";

// V8 treats a module's own constant as one, and reloads an import on every use.
const region = sharedRegion;
const asked = path.asked;

/**
 * A shortcut for the moves that make up most of any game: through open air, and along or off a level floor. It gives
 * just what the full sweep would, and returns false, with nothing changed, for whatever is not plainly one of those.
 */
export function glide(bodies: BodyIndex, body: Body, slides: boolean, result: MoveResult<Box>): boolean {
  const { solids } = bodies;
  const { item, near } = body;
  const { x, y, width, height } = item;
  const dx = asked[0];
  const dy = asked[1];
  const length = Math.abs(dx) + Math.abs(dy);
  // Well over any slack of the sweep's: an edge further off than this is plainly apart.
  const margin = (Math.abs(x) + Math.abs(y) + length + 2048 * (width + height)) * 2 ** -47;
  // The tests on the margin turn away every bad number, for the sweep to name.
  const valid =
    typeof x === "number" && typeof y === "number" && typeof width === "number" && typeof height === "number";
  const isShort = length <= 4 * (width + height + solids.grain);
  if (!(valid && isShort && margin < 0.01 && Math.min(width, height) > 2 * Math.abs(margin))) return false;

  const toX = x + dx;
  const bottom = y + height;
  const minX = (dx < 0 ? toX : x) - margin;
  const minY = (dy < 0 ? y + dy : y) - margin;
  const maxX = (dx < 0 ? x : toX) + width + margin;
  const maxY = (dy < 0 ? bottom : bottom + dy) + margin;
  region[0] = minX;
  region[1] = minY;
  region[2] = maxX;
  region[3] = maxY;
  const { kernel, kinds, occupants } = solids;
  cover(body, kernel);

  const { boxes } = kernel;
  // The slots of the one or two tiles that stop it, from left to right.
  let floor = -1;
  let nextFloor = -1;
  let overFloor = false;
  let grounded = false;
  for (let i = 4, end = body.nearEnd; i < end; i++) {
    const slot = near[i] | 0;
    const at = slot << 2;
    const left = boxes[at];
    const right = boxes[at | 2];
    if (left > maxX || right < minX) continue;
    const top = boxes[at | 1];
    const underside = boxes[at | 3];
    if (top > maxY || underside < minY) continue;
    if (top !== bottom || kinds[slot] === SENSOR) return false;
    const before = Math.min(x + width - left, right - x);
    const after = Math.min(toX + width - left, right - toX);
    if (underside <= bottom + margin || Math.abs(before) <= margin || Math.abs(after) <= margin) return false;
    if (dy < -margin) continue;
    if (dy < 0) return false;
    overFloor = true;
    grounded ||= after > 0;
    if (before < 0 || dy === 0) continue;
    if (floor < 0) floor = slot;
    else if (nextFloor >= 0 || left === boxes[floor << 2]) return false;
    else if (left > boxes[floor << 2]) nextFloor = slot;
    else {
      nextFloor = floor;
      floor = slot;
    }
  }
  if (overFloor && dy > 0 && (floor < 0 || bottom - height !== y || slides === false)) return false;
  if (listOthers(bodies, body) > 0) return false;

  const toY = overFloor ? y : y + dy;
  if (toX !== x) item.x = toX;
  if (toY !== y) item.y = toY;
  // A setter may round. The sweep knows how to deal with that.
  if (item.x !== toX || item.y !== toY) {
    item.x = x;
    item.y = y;
    return false;
  }
  const own = bodies.kernel.boxes;
  const at = body.slot << 2;
  own[at] = toX;
  own[at | 1] = toY;
  own[at | 2] = toX + width;
  own[at | 3] = toY + height;
  bodies.changed(body);
  let count = 0;
  if (floor >= 0) setContact(result, count++, occupants[floor], 1);
  if (nextFloor >= 0) setContact(result, count++, occupants[nextFloor], 1);
  finishResult(result, count, grounded);
  return true;
}
