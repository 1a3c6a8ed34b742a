import type { Box } from "../geometry/box.js";
import { type Body, LOOSE, ONE_WAY, RIDER, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { mover } from "./mover.js";
import type { Filter } from "./obstacles.js";
import type { MoveResult } from "./types.js";

/** A body that a moving solid pushes or carries. */
interface Load {
  slot: number;
  rides: boolean;
  /** The side of the body that is pushed. */
  side: number;
  /** How far it was pushed. */
  distance: number;
}

/** A stack, since a rider may be a solid with riders of its own. Entries from `loadCount` on wait for reuse. */
const loads: Load[] = [];
let loadCount = 0;
/** Numbers the moves that callers asked for. */
let turn = 0;

/** Moves a body by `mover.delta`, with all that it pushes and carries. Those have no `result`. */
export function moveBody(
  bodies: BodyIndex,
  body: Body,
  filter: Filter,
  slide: boolean,
  result: MoveResult<Box> | undefined,
): void {
  const dx = mover.delta[0];
  const dy = mover.delta[1];
  mover.plan(bodies, body, filter, slide, SOLID, false);
  const loaded = (mover.seen & LOOSE) !== 0;
  if (!loaded && mover.commit(bodies, body, result)) return;

  if (result !== undefined) {
    turn = (turn % 0x3fffffff) + 1;
    loadCount = 0;
  }
  const base = loadCount;
  const x = mover.origin[0];
  const y = mover.origin[1];
  // Solid riders rise first, with all that is on them, or the top of a stack would seem to be in the way.
  let pushed = loaded && stackLoads(bodies, true) > base && dy < 0;
  if (pushed) {
    for (let i = base, end = loadCount; i < end; i++) {
      mover.delta[1] = y + dy - bodies.kernel.boxes[4 * loads[i].slot + 3];
      displace(bodies, bodies.records[loads[i].slot], 1);
    }
    mover.delta[0] = dx;
    mover.delta[1] = dy;
    mover.plan(bodies, body, filter, slide, SOLID, false);
  }
  if (loaded && pushAside(bodies)) pushed = true;
  let done = loaded && !pushed && mover.commit(bodies, body, result);
  // After pushing, the way is as clear as it can be made, so whatever is still in it stops the solid.
  for (let cautious = !pushed; !done; cautious = true) {
    mover.delta[0] = dx;
    mover.delta[1] = dy;
    mover.plan(bodies, body, filter, slide, pushed ? SOLID | LOOSE : SOLID, cautious);
    done = mover.commit(bodies, body, result);
  }
  const crushed = pushed && wasStopped(base);
  if (crushed && result) result.crushed = true;
  mover.delta[0] = mover.start[0] - x;
  bringAlong(bodies, base, mover.start[1] > y || pushed, crushed);
  loadCount = base;
}

/** Follows a solid that has just gone `mover.delta[0]` sideways: riders go with it, and needless pushes are undone. */
function bringAlong(bodies: BodyIndex, base: number, lower: boolean, crushed: boolean): void {
  const shift = mover.delta[0];
  const top = mover.start[1];
  // Solids are at the bottom of the stack, from left to right. The foremost goes first, to make room for the rest.
  let solids = base;
  while (solids < loadCount && bodies.records[loads[solids].slot].kind & SOLID) solids++;
  for (let i = base, end = loadCount; i < end; i++) {
    const load = loads[shift > 0 && i < solids ? base + solids - 1 - i : i];
    const other = bodies.records[load.slot];
    if (load.rides) {
      if (shift !== 0 && other.carriedBy !== turn) {
        other.carriedBy = turn;
        mover.delta[0] = shift;
        displace(bodies, other, 0);
      }
      mover.delta[1] = top - bodies.kernel.boxes[4 * load.slot + 3];
      if (mover.delta[1] > 0 && lower) displace(bodies, other, 1);
    } else if (crushed) {
      // It was pushed for a longer move than the solid made, so it goes back as far as the solid lets it.
      mover.delta[load.side & 1] = -load.distance;
      displace(bodies, other, load.side & 1);
    }
  }
}

/** Stacks the bodies that the plan has met: the solid ones, which all ride, or else the others. Returns the new top. */
function stackLoads({ records }: BodyIndex, solid: boolean): number {
  const { hits, kinds, sides, sources } = mover;
  for (let hit = 0; hit < mover.hitCount; hit++) {
    const kind = kinds[hits[hit]];
    const slot = ~sources[hits[hit]];
    if (!(kind & LOOSE) || (kind === (LOOSE | ONE_WAY) && sides[hit] !== 3)) continue;
    if (((records[slot].kind & SOLID) !== 0) !== solid) continue;
    if (loadCount === loads.length) loads.push({ slot: 0, rides: false, side: 0, distance: 0.5 });
    const load = loads[loadCount++];
    load.slot = slot;
    load.rides = (kind & RIDER) !== 0;
    load.side = load.rides ? 3 : sides[hit];
  }
  return loadCount;
}

/** Pushes what is not solid clear of where the plan ends. False if nothing needed it. */
function pushAside(bodies: BodyIndex): boolean {
  const { origin, start, delta, size } = mover;
  const x = start[0] + delta[0];
  const y = start[1] + delta[1];
  const right = x + size[0];
  const bottom = y + size[1];
  const rises = y < origin[1];
  let pushed = false;
  for (let i = loadCount, end = stackLoads(bodies, false); i < end; i++) {
    const load = loads[i];
    const { slot, side } = load;
    if (load.rides && !rises) continue;
    const axis = side & 1;
    const from = bodies.kernel.boxes[4 * slot + side];
    delta[axis] = (side < 2 ? (axis ? bottom : right) : axis ? y : x) - from;
    displace(bodies, bodies.records[slot], axis);
    load.distance = bodies.kernel.boxes[4 * slot + side] - from;
    pushed = true;
  }
  return pushed;
}

/** Moves a body by `mover.delta` on one axis. */
function displace(bodies: BodyIndex, body: Body, axis: number): void {
  mover.delta[axis ^ 1] = 0;
  moveBody(bodies, body, undefined, true, undefined);
}

/** Whether the last plan was stopped by something that could not be pushed further. */
function wasStopped(base: number): boolean {
  const { hits, kinds, sources } = mover;
  for (let hit = 0; hit < mover.hitCount; hit++) {
    const obstacle = hits[hit];
    if (kinds[obstacle] & LOOSE) return true;
    // A solid rider that was lifted part of the way is no longer a rider, but a solid like any other.
    for (let i = base; i < loadCount && kinds[obstacle] === SOLID; i++)
      if (loads[i].slot === ~sources[obstacle]) return true;
  }
  return false;
}
