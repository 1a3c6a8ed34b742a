import type { Box } from "../geometry/box.js";
import { type Body, LOOSE, RIDER, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { mover } from "./mover.js";
import type { Filter } from "./obstacles.js";
import { sortRange } from "./order.js";
import { displace, push } from "./pushing.js";
import type { MoveResult } from "./types.js";

/** The moving solid, or a body in the pile on it. Its edges are those from before the move. */
class Rider {
  slot = 0;
  left = 0.5;
  top = 0.5;
  bottom = 0.5;
  /** What it follows: of those that it stands on, the foremost. */
  support: Rider = this;
  /** The list has each rider after its support, and a whole stack ahead of the stack behind it. */
  next: Rider | undefined = undefined;
}

/** The first `count` are the pile, beginning with the moving solid. The rest wait for reuse. */
const pile: Rider[] = [];
let count = 0;
const spare: Rider[] = [];
/** Numbers the moves that had a pile. */
let turn = 0;

/**
 * Moves a body by `mover.delta`, with all that it pushes and carries. The pile is listed first and moved as a whole,
 * so the work follows its size, however deep it is and however many others each body stands on.
 */
export function moveBody(bodies: BodyIndex, body: Body, filter: Filter, slide: boolean, result: MoveResult<Box>): void {
  const { delta } = mover;
  const dx = delta[0];
  const dy = delta[1];
  mover.plan(bodies, body, filter, slide, SOLID, false);
  const loaded = (mover.seen & LOOSE) !== 0;
  if (!loaded && mover.commit(bodies, body, result)) return;

  const stacked = listPile(bodies, body, dx > 0);
  const { boxes } = bodies.kernel;
  // Solids rise from the top down, so that each has room. They push up the other riders.
  let lifted = 0;
  for (let i = count - 1; i > 0 && dy < 0; i--) {
    const { slot, support } = pile[i];
    if (!(bodies.records[slot].kind & SOLID)) continue;
    delta[1] = support.top + dy - boxes[4 * slot + 3];
    lifted = turn;
    displace(bodies, slot, 1, lifted);
  }
  // A failed commit spoils the plan, and so does planning for another body.
  if (!loaded || stacked) {
    delta[0] = dx;
    delta[1] = dy;
    mover.plan(bodies, body, filter, slide, SOLID, false);
  }
  const lowers = push(bodies, body, filter, slide, lifted, result) || boxes[4 * body.slot + 1] > pile[0].top;
  // One that was held up by another of the pile tries again, once that has moved.
  while (dx !== 0 && carrySideways(bodies, dx > 0));
  for (let i = 1; i < count && lowers; i++) {
    const { slot, support } = pile[i];
    delta[1] = boxes[4 * support.slot + 1] - boxes[4 * slot + 3];
    if (delta[1] > 0) displace(bodies, slot, 1, 0);
  }
}

/** Fills `pile`, from the bottom up, for the body that was just planned. True if any rider is solid. */
function listPile(bodies: BodyIndex, body: Body, rightward: boolean): boolean {
  let stacked = false;
  turn = (turn % 0x3fffffff) + 1;
  count = 0;
  bodies.refresh(body);
  const base = enlist(bodies, body);
  base.next = undefined;
  for (let support: Rider | undefined = base; support; support = support.next) {
    const record = bodies.records[support.slot];
    if (!(record.kind & SOLID)) continue;
    if (support !== base) {
      stacked = true;
      mover.delta[0] = mover.delta[1] = 0;
      mover.plan(bodies, record, undefined, true, SOLID, false);
    }
    const { hits, kinds, sources, hitCount } = mover;
    for (let i = 0; i < hitCount; i++) {
      const { obstacle } = hits[rightward ? i : hitCount - 1 - i];
      if (!(kinds[obstacle] & RIDER)) continue;
      const other = bodies.records[~sources[obstacle]];
      // One that the game has put somewhere else since it was filed does not ride.
      if (other.carriedBy === turn || bodies.refresh(other)) continue;
      const rider = enlist(bodies, other);
      rider.support = support;
      rider.next = support.next;
      support.next = rider;
    }
  }
  sortRange(pile, 1, count, lowestFirst, spare);
  return stacked;
}

function enlist({ kernel }: BodyIndex, body: Body): Rider {
  if (count === pile.length) pile.push(new Rider());
  const rider = pile[count++];
  const at = body.slot << 2;
  body.carriedBy = turn;
  rider.slot = body.slot;
  rider.left = kernel.boxes[at];
  rider.top = kernel.boxes[at + 1];
  rider.bottom = kernel.boxes[at + 3];
  return rider;
}

function lowestFirst(a: Rider, b: Rider): number {
  return +(a.bottom < b.bottom) - +(a.bottom > b.bottom);
}

/** Takes each rider as far as its support has gone. True if some are still behind, and another pass may help. */
function carrySideways(bodies: BodyIndex, rightward: boolean): boolean {
  const { boxes } = bodies.kernel;
  const sign = rightward ? 1 : -1;
  let behind = false;
  let freed = false;
  for (let rider = pile[0].next; rider; rider = rider.next) {
    const { slot, support, left } = rider;
    const shift = boxes[4 * support.slot] - support.left;
    const from = boxes[4 * slot];
    if (sign * (left + shift - from) <= 0) continue;
    mover.delta[0] = shift - (from - left);
    displace(bodies, slot, 0, 0);
    if (behind && sign * (boxes[4 * slot] - from) > mover.slack[0]) freed = true;
    if (sign * (left + shift - boxes[4 * slot]) > mover.slack[0]) behind = true;
  }
  return freed;
}
