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
  /** The side of the body that is pushed, or -1. */
  side: number;
  /** How far it was pushed. */
  distance: number;
}

/** A stack, since a rider may be a solid with riders of its own. Entries from `loadCount` on wait for reuse. */
const loads: Load[] = [];
let loadCount = 0;
/** Numbers the moves that callers asked for. */
let turn = 0;

/** Moves a body by `mover.delta`, with all that it pushes and carries. */
export function moveBody(
  bodies: BodyIndex,
  body: Body,
  filter: Filter,
  slide: boolean,
  result: MoveResult<Box> | undefined,
): void {
  const dx = mover.delta[0];
  const dy = mover.delta[1];
  mover.plan(bodies, body, filter, slide, SOLID);
  if (!(mover.seen & LOOSE)) {
    mover.commit(bodies, body, result);
    return;
  }
  if (result !== undefined) {
    turn = (turn % 0x3fffffff) + 1;
    loadCount = 0;
  }
  const base = loadCount;
  const x = mover.origin[0];
  const y = mover.origin[1];
  if (pushAside(bodies, base)) {
    // The way is now as clear as it can be made, so whatever is still in it stops the solid.
    mover.delta[0] = dx;
    mover.delta[1] = dy;
    mover.plan(bodies, body, filter, slide, SOLID | LOOSE);
  }
  mover.commit(bodies, body, result);
  const shift = mover.start[0] - x;
  const top = mover.start[1];
  const crushed = mover.blocking !== SOLID && wasStopped();
  const end = loadCount;
  for (let i = base; i < end; i++) {
    // The foremost goes first, to make room for the next.
    const load = loads[shift > 0 ? base + end - 1 - i : i];
    const other = bodies.records[load.slot];
    if (load.rides) {
      if (shift !== 0 && other.carriedBy !== turn) {
        other.carriedBy = turn;
        mover.delta[0] = shift;
        displace(bodies, other, 0);
      }
      mover.delta[1] = top - bodies.kernel.boxes[4 * load.slot + 3];
      if (mover.delta[1] > 0 && (top > y || crushed)) displace(bodies, other, 1);
    } else if (crushed) {
      // It was pushed for a longer move than the solid made, so it goes back as far as the solid lets it.
      mover.delta[load.side & 1] = -load.distance;
      displace(bodies, other, load.side & 1);
    }
  }
  loadCount = base;
}

/** Stacks what the plan has met, and pushes each clear of where the solid will end. False if none needed it. */
function pushAside(bodies: BodyIndex, base: number): boolean {
  const { origin, start, delta, size, hits, kinds } = mover;
  const x = start[0] + delta[0];
  const y = start[1] + delta[1];
  const right = x + size[0];
  const bottom = y + size[1];
  for (let hit = 0; hit < mover.hitCount; hit++) {
    const kind = kinds[hits[hit]];
    if (!(kind & LOOSE) || (kind === (LOOSE | ONE_WAY) && mover.sides[hit] !== 3)) continue;
    if (loadCount === loads.length) loads.push({ slot: 0, rides: false, side: 0, distance: 0.5 });
    const load = loads[loadCount++];
    load.slot = ~mover.sources[hits[hit]];
    load.rides = (kind & RIDER) !== 0;
    load.side = load.rides ? (y < origin[1] ? 3 : -1) : mover.sides[hit];
  }

  const { boxes } = bodies.kernel;
  let pushed = false;
  for (let i = base, end = loadCount; i < end; i++) {
    const load = loads[i];
    const { slot, side } = load;
    if (side < 0) continue;
    const axis = side & 1;
    const from = boxes[4 * slot + side];
    const face = side < 2 ? (axis ? bottom : right) : axis ? y : x;
    delta[axis] = face - from;
    displace(bodies, bodies.records[slot], axis);
    load.distance = boxes[4 * slot + side] - from;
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
function wasStopped(): boolean {
  for (let hit = 0; hit < mover.hitCount; hit++) if (mover.kinds[mover.hits[hit]] & LOOSE) return true;
  return false;
}
