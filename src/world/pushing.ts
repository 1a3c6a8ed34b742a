import type { Box } from "../geometry/box.js";
import { type Body, LOOSE, ONE_WAY, RIDER, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { mover } from "./mover.js";
import type { Filter } from "./obstacles.js";
import type { MoveResult } from "./types.js";

/** A body that a moving solid pushes. It is not solid, so it pushes nothing in its turn. */
interface Load {
  slot: number;
  rides: boolean;
  /** The side of the body that is pushed. */
  side: number;
  /** How far it was pushed. */
  distance: number;
}

/** Each push reuses these from the start. */
const loads: Load[] = [];

/**
 * Makes the move that was just planned, pushing what is not solid out of its way, and carrying nothing. `lifted` is the
 * `carriedBy` of the solids that were raised to make room for it, or 0. Returns whether anything made room.
 */
export function push(
  bodies: BodyIndex,
  body: Body,
  filter: Filter,
  slide: boolean,
  lifted: number,
  result: MoveResult<Box> | undefined,
): boolean {
  const dx = mover.asked[0];
  const dy = mover.asked[1];
  const count = mover.seen & LOOSE ? pushAside(bodies) : 0;
  const pushed = count > 0 || lifted !== 0;
  let done = !pushed && mover.commit(bodies, body, result);
  // After pushing, the way is as clear as it can be made, so whatever is still in it stops the solid.
  for (let cautious = !pushed; !done; cautious = true) {
    mover.delta[0] = dx;
    mover.delta[1] = dy;
    mover.plan(bodies, body, filter, slide, pushed ? SOLID | LOOSE : SOLID, cautious);
    done = mover.commit(bodies, body, result);
  }
  if (!pushed || !wasStopped(bodies, lifted)) return pushed;
  if (result) result.crushed = true;
  // They were pushed for a longer move than the solid made, so they go back as far as the solid lets them.
  for (let i = 0; i < count; i++) {
    const { slot, rides, side, distance } = loads[i];
    mover.delta[side & 1] = -distance;
    if (!rides) displace(bodies, slot, side & 1, 0);
  }
  return true;
}

/** Moves a body by `mover.delta` on one axis. */
export function displace(bodies: BodyIndex, slot: number, axis: number, lifted: number): void {
  mover.delta[axis ^ 1] = 0;
  const body = bodies.records[slot];
  mover.plan(bodies, body, undefined, true, SOLID, false);
  push(bodies, body, undefined, true, lifted, undefined);
}

/** Pushes what is not solid clear of where the plan ends. Returns how many `loads` that made. */
function pushAside(bodies: BodyIndex): number {
  const { origin, start, delta, size } = mover;
  const x = start[0] + delta[0];
  const y = start[1] + delta[1];
  const right = x + size[0];
  const bottom = y + size[1];
  const count = listLoads(bodies, y < origin[1]);
  for (let i = 0; i < count; i++) {
    const load = loads[i];
    const { slot, side } = load;
    const axis = side & 1;
    const from = bodies.kernel.boxes[4 * slot + side];
    delta[axis] = (side < 2 ? (axis ? bottom : right) : axis ? y : x) - from;
    displace(bodies, slot, axis, 0);
    load.distance = bodies.kernel.boxes[4 * slot + side] - from;
  }
  return count;
}

function listLoads({ records }: BodyIndex, rises: boolean): number {
  const { hits, kinds, sources } = mover;
  let count = 0;
  for (let hit = 0; hit < mover.hitCount; hit++) {
    const { obstacle, side } = hits[hit];
    const kind = kinds[obstacle];
    const slot = ~sources[obstacle];
    const rides = (kind & RIDER) !== 0;
    if (!(kind & LOOSE) || (kind === (LOOSE | ONE_WAY) && side !== 3)) continue;
    if (records[slot].kind & SOLID || (rides && !rises)) continue;
    if (count === loads.length) loads.push({ slot: 0, rides: false, side: 0, distance: 0.5 });
    const load = loads[count++];
    load.slot = slot;
    load.rides = rides;
    load.side = rides ? 3 : side;
  }
  return count;
}

/** Whether the last plan was stopped by something that could not be pushed further. */
function wasStopped({ records }: BodyIndex, lifted: number): boolean {
  const { hits, kinds, sources } = mover;
  for (let hit = 0; hit < mover.hitCount; hit++) {
    const kind = kinds[hits[hit].obstacle];
    const slot = ~sources[hits[hit].obstacle];
    // A solid rider that was lifted part of the way is no longer a rider, but a solid like any other.
    if (kind & LOOSE || (kind === SOLID && slot >= 0 && lifted !== 0 && records[slot].carriedBy === lifted))
      return true;
  }
  return false;
}
