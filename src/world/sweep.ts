// Finds where the path ends, and what it meets.
import { type Body, EMBEDDED, LOOSE, ONE_WAY, RIDER, SENSED, SENSOR, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { NO_SIDE } from "./contacts.js";
import {
  applyRules,
  base,
  byPlace,
  byTime,
  count,
  forgetObstacles,
  freeEmbedded,
  gather,
  hits,
  isUnfiltered,
  meet,
  met,
  type Obstacle,
  obstacles,
  seen,
} from "./obstacles.js";
import { sortRange } from "./order.js";
import { asked, clock, delta, origin, size, slack, start } from "./path.js";
import type { Rules } from "./types.js";

// How the box meets the plane of one of an obstacle's faces.
const MISS = 0;
export const FACE = 1;
const CORNER = 2;

/** A leg that comes near more obstacles than this is cut short, since some tests compare them in pairs. */
const CROWD = 64;

/** The kinds that stop this move. */
export let blocking = SOLID;
/** Whether a gap of just the box's size counts as too narrow. */
export let cautious = false;

/**
 * Sweeps the box at `start` by `asked`, to end at `start + delta`. It changes nothing in the world, nor the first `kept`
 * hits.
 */
export function trace(
  bodies: BodyIndex,
  body: Body,
  rules: Rules,
  kept: number,
  stoppedBy: number,
  withCaution: boolean,
): void {
  for (let axis = 0; axis < 2; axis++) {
    origin[axis] = start[axis];
    delta[axis] = asked[axis];
  }
  blocking = stoppedBy;
  cautious = withCaution;
  forgetObstacles(kept);
  const length = Math.abs(delta[0]) + Math.abs(delta[1]);
  const reach = 4 * (size[0] + size[1] + bodies.solids.grain);
  const least = length > reach && reach > 0 ? reach / length + 2 ** -40 : 1;
  clock.now = 0;
  for (let legs = 1, span = least, crowdedUntil = 0; clock.now < 1; legs++) {
    clock.until = clock.now + span < 1 && (delta[0] !== 0 || delta[1] !== 0) ? clock.now + span : 1;
    if (!gather(bodies, body, least < 1, span > least ? CROWD : 1e9)) {
      crowdedUntil = clock.until;
      span = Math.max(span / 4, least);
      continue;
    }
    // Legs grow, so the work follows the distance to what stops the body, however far it was sent. A slanted leg takes
    // in the square of its length, so those first stay short for about as long as it takes to cross the level.
    const breadth = Math.min(Math.abs(delta[0]), Math.abs(delta[1])) * span;
    const mayGrow = 4 * breadth <= reach || legs * legs > bodies.solids.size + bodies.size;
    if (mayGrow && 8 * count < CROWD && clock.until >= crowdedUntil) span *= 4;
    if (!isUnfiltered(rules)) applyRules(bodies, rules);
    if (seen & EMBEDDED) freeEmbedded();
    while (advance(bodies)) {
      for (let axis = 0; axis < 2 && rules?.slide === false; axis++) {
        start[axis] += delta[axis] * clock.now;
        delta[axis] = 0;
      }
    }
  }
  if (met - base > 1) sortRange(hits, base, met, byTime, bodies);
}

/** `trace`, from where the body now is. */
export function plan(bodies: BodyIndex, body: Body, rules: Rules, kept: number): void {
  bodies.locate(body);
  trace(bodies, body, rules, kept, SOLID, false);
}

/** Goes to the first face in the way, or else to the end of the leg. True means that an axis was stopped. */
function advance(bodies: BodyIndex): boolean {
  const { now } = clock;
  let soonest = clock.until;
  let hit: Obstacle | undefined;
  let hitSide = 0;
  let hitAt = MISS;
  for (let axis = 1; axis >= 0; axis--) {
    const speed = Math.abs(delta[axis]);
    if (speed === 0) continue;
    const forward = delta[axis] > 0;
    const side = forward ? axis : axis + 2;
    const lead = forward ? start[axis] + size[axis] : start[axis];
    const margin = slack[axis];
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      const gap = forward ? obstacle.edges[side] - lead : lead - obstacle.edges[side];
      if (gap < speed * now - margin || gap >= speed || !blocks(obstacle)) continue;
      const time = gap > speed * now ? gap / speed : now;
      if (time > soonest || (time === soonest && (hitAt !== CORNER || side !== hitSide))) continue;
      // What was pushed clear lies within rounding of the end.
      if (blocking !== SOLID && obstacle.source >= 0 && gap + 2 * margin >= speed) continue;
      clock.time = time;
      const at = meeting(obstacle, side);
      if (at === MISS) continue;
      if (at === CORNER && gap + margin >= speed) continue;
      if (at === CORNER && time === soonest && byPlace(hit as Obstacle, obstacle, bodies) < 0) continue;
      soonest = time;
      hit = obstacle;
      hitSide = side;
      hitAt = at;
    }
  }
  clock.time = soonest;
  if (seen & (SENSOR | SENSED | LOOSE)) cross();
  clock.now = clock.time = soonest;
  if (hit === undefined) return false;
  // At a seam one tile's corner is met with its neighbour's face, and the face decides. A lone corner is landed on.
  return hitAt === FACE ? stop(hitSide & 1, hit) : stop(0, undefined) || stop(1, undefined) || stop(1, hit);
}

function blocks({ kind }: Obstacle): boolean {
  return (kind & blocking) === SOLID || ((kind & blocking) !== 0 && !(kind & ONE_WAY));
}

/** Stops an axis against all the faces that it touches at `clock.time`, `known` among them. False if there are none. */
function stop(axis: number, known: Obstacle | undefined): boolean {
  const forward = delta[axis] > 0;
  const side = forward ? axis : axis + 2;
  const margin = slack[axis];
  const lead = start[axis] + delta[axis] * clock.time + (forward ? size[axis] : 0);
  let touched = false;
  let thin = false;
  let nearest = 0;
  for (let i = 0; i < count; i++) {
    const obstacle = obstacles[i];
    const face = obstacle.edges[side];
    const touches =
      obstacle === known || (Math.abs(face - lead) <= margin && blocks(obstacle) && meeting(obstacle, side) === FACE);
    if (!touches) continue;
    if (!touched || (forward ? face < nearest : face > nearest)) nearest = face;
    touched = true;
    thin ||= Math.abs(obstacle.edges[side ^ 2] - face) <= 2 * margin;
    meet(obstacle, side);
  }
  if (!touched) return false;
  let corner = forward ? nearest - size[axis] : nearest;
  if (forward && corner + size[axis] > nearest) corner -= Math.abs(corner) * Number.EPSILON;
  // A box of no size that lay on a solid of no size would be on both sides of it.
  if (thin && size[axis] <= 2 * margin) corner += (forward ? -4 : 4) * margin;
  start[axis] = corner;
  delta[axis] = 0;
  return true;
}

/** How the box meets a side of an obstacle, given that it reaches that side's plane at `clock.time`. */
export function meeting(obstacle: Obstacle, side: number): number {
  const across = ~side & 1;
  const low = start[across] + delta[across] * clock.time;
  const past = low + size[across] - obstacle.edges[across];
  const short = obstacle.edges[across + 2] - low;
  const margin = slack[across];
  if (past < -margin || short < -margin) return MISS;
  const open = side !== 1 && (obstacle.kind & ONE_WAY) !== 0;
  if (past > margin && short > margin) return open ? MISS : FACE;
  if (!open && isPinched(obstacle, side, past <= margin)) return FACE;
  const onward = delta[across] * (1 - clock.time);
  return (past <= margin && past + onward > margin) || (short <= margin && short - onward > margin) ? CORNER : MISS;
}

/**
 * A box that only grazes an obstacle passes it, unless another on its other flank leaves too little room, or leaves a
 * mere seam, which nothing slips through however thin. `beyond` says that the obstacle is on the greater flank.
 */
function isPinched(obstacle: Obstacle, side: number, beyond: boolean): boolean {
  const axis = side & 1;
  const across = axis ^ 1;
  const face = obstacle.edges[side];
  const from = side < 2 ? face - size[axis] + slack[axis] : face - slack[axis];
  for (let i = 0; i < count; i++) {
    const other = obstacles[i];
    const { kind, edges } = other;
    const low = (beyond ? edges : obstacle.edges)[across + 2];
    const high = (beyond ? obstacle.edges : edges)[across];
    if (Math.abs(high - low - size[across]) > 2 * slack[across] || other === obstacle || !(kind & SOLID)) continue;
    if ((kind & ONE_WAY && side !== 1) || edges[axis] > from + size[axis] || edges[axis + 2] < from) continue;
    if (cautious || high - low <= slack[across] || low + size[across] > high) return true;
  }
  return false;
}

/** Meets what does not block the box, and that it comes to overlap from `clock.now` to before `clock.time`. */
function cross(): void {
  const end = clock.time;
  for (let i = 0; i < count; i++) {
    const { kind, edges } = obstacles[i];
    if (!(kind & (SENSOR | SENSED | LOOSE) & ~blocking)) continue;
    let enter = 0;
    let leave = 2;
    let side = NO_SIDE;
    for (let axis = 0; axis < 2 && !(kind & RIDER); axis++) {
      const margin = kind & LOOSE ? slack[axis] : 0;
      const ahead = edges[axis] - (start[axis] + size[axis]) + margin;
      const behind = edges[axis + 2] - start[axis] - margin;
      const speed = delta[axis];
      if (speed === 0) {
        if (ahead >= 0 || behind <= 0) leave = -1;
        continue;
      }
      leave = Math.min(leave, (speed > 0 ? behind : ahead) / speed);
      const time = (speed > 0 ? ahead : behind) / speed;
      if (time < enter) continue;
      // Adding 0 turns -0 into 0.
      enter = time + 0;
      side = speed > 0 ? axis : axis + 2;
    }
    clock.time = enter;
    if (enter >= clock.now && enter < end && leave >= enter && leave > 0) meet(obstacles[i], side);
  }
}
