// Takes the way that a plan found.
import type { Box } from "../geometry/box.js";
import { badBox, describeItem, isCoordinate } from "../geometry/limits.js";
import { type Body, LOOSE, ONE_WAY, SENSED, SENSOR, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { finishResult, NO_SIDE, setContact } from "./contacts.js";
import { base, byPlace, count, hits, met, type Obstacle, obstacles } from "./obstacles.js";
import { delta, depth, origin, shallowestSide, size, slack, start } from "./path.js";
import { blocking, cautious, FACE, meeting } from "./sweep.js";
import type { MoveResult } from "./types.js";

/**
 * Puts the body at the end of the plan. False means that the plan led into a gap which the body's own rounding keeps it
 * from fitting, and that it has not moved.
 */
export function commit(bodies: BodyIndex, body: Body, result: MoveResult<Box> | undefined): boolean {
  const { item } = body;
  const x = start[0] + delta[0];
  const y = start[1] + delta[1];
  if (!isCoordinate(x) || !isCoordinate(y)) throw badBox(`${describeItem(item)} after the move`, x, y, 0, 0);
  const { x: homeX, y: homeY } = item;
  if (bodies.readBounds === undefined) {
    if (x !== homeX) item.x = x;
    if (y !== homeY) item.y = y;
  } else {
    // The first shift is rounded at the old place, and the second makes up for that.
    if (x !== origin[0]) item.x += x - origin[0];
    if (y !== origin[1]) item.y += y - origin[1];
    bodies.locate(body);
    if (x !== start[0]) item.x += x - start[0];
    if (y !== start[1]) item.y += y - start[1];
  }
  delta[0] = delta[1] = 0;
  if (!settle(bodies, body)) {
    item.x = homeX;
    item.y = homeY;
    bodies.locate(body);
    if (!cautious) return false;
  }
  bodies.place(body);
  let contacts = 0;
  for (let i = base; i < met; i++) {
    const { kind, source, side, time } = hits[i];
    // It may be out again by the next `updateContacts`.
    if (kind & (SENSOR | SENSED) && side !== NO_SIDE) bodies.events.cross(body, source);
    if (result === undefined || !(kind & (blocking | SENSOR))) continue;
    setContact(result, contacts++, bodies.itemOf(source), kind === SENSOR ? NO_SIDE : side).time = time;
  }
  if (result !== undefined) finishResult(result, contacts, isSupported());
  return true;
}

/**
 * The sweep overlooks overlaps within `slack`, and `bounds` rounds in its own way. This nudges the body out of what
 * remains, judging by the box that it really has. False means that there is no such place nearby.
 */
function settle(bodies: BodyIndex, body: Body): boolean {
  let last: Obstacle | undefined;
  for (let tries = 0, force = 1; tries < 40; tries++) {
    bodies.locate(body);
    const obstacle = findOverlap(bodies);
    if (obstacle === undefined) return true;
    // A nudge that was lost to rounding is doubled.
    force = obstacle === last ? 2 * force : 1;
    last = obstacle;
    const { kind, edges } = obstacle;
    let side = kind & ONE_WAY ? 1 : shallowestSide(start, edges);
    // When the box is being passed to and fro, a corner is left by its other side.
    const other = shallowestSide(start, edges, ~side & 1);
    if (tries > 16 && depth(start, edges, other) <= 2 * slack[other & 1]) side = other;
    body.item[side & 1 ? "y" : "x"] += (side < 2 ? -force : force) * depth(start, edges, side);
  }
  return false;
}

/** The first obstacle that the box overlaps. */
function findOverlap(bodies: BodyIndex): Obstacle | undefined {
  const bottom = start[1] + size[1];
  let found: Obstacle | undefined;
  for (let i = 0; i < count; i++) {
    const obstacle = obstacles[i];
    const { kind, edges } = obstacle;
    if (!(edges[1] < bottom && start[1] < edges[3] && edges[0] < start[0] + size[0] && start[0] < edges[2])) continue;
    if (!(kind & ONE_WAY ? kind & SOLID && bottom - edges[1] <= slack[1] : kind & (SOLID | LOOSE))) continue;
    if (found === undefined || byPlace(obstacle, found, bodies) < 0) found = obstacle;
  }
  return found;
}

function isSupported(): boolean {
  for (let i = 0; i < count; i++) {
    const obstacle = obstacles[i];
    const isLevel = Math.abs(obstacle.edges[1] - (start[1] + size[1])) <= slack[1];
    if (isLevel && obstacle.kind & SOLID && meeting(obstacle, 1) === FACE) return true;
  }
  return false;
}
