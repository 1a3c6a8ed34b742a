import type { Box } from "../geometry/box.js";
import { type Body, RIDER, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { hits, met, seen } from "./obstacles.js";
import { sortRange } from "./order.js";
import { asked, delta, origin, slack, start } from "./path.js";
import { displace, push } from "./pushing.js";
import { plan } from "./sweep.js";
import type { MoveResult, Rules } from "./types.js";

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
/** Numbers the moves that had a pile. */
let turn = 0;

/**
 * Moves a body by `asked`, with all that it pushes and carries. The pile is listed first and moved as a whole, so the
 * work follows its size, however deep it is and however many others each body stands on.
 */
export function moveBody(bodies: BodyIndex, body: Body, rules: Rules, result: MoveResult<Box>): void {
  const dx = asked[0];
  const dy = asked[1];
  plan(bodies, body, rules, 0);
  // Gravity presses every crate of a stack down on each frame, and none of them should pay for those above it.
  const stays = dy >= 0 && start[0] + delta[0] === origin[0] && start[1] + delta[1] === origin[1];
  if (stays || !(seen & RIDER)) {
    push(bodies, body, rules, result, 0);
    return;
  }
  const stacked = listPile(bodies, body, dx > 0);
  const { boxes } = bodies.kernel;
  // Solids rise from the top down, so that each has room. They push up the other riders.
  let lifted = 0;
  for (let i = count - 1; i > 0 && dy < 0; i--) {
    const { slot, support } = pile[i];
    if (!(bodies.records[slot].kind & SOLID)) continue;
    asked[1] = support.top + dy - boxes[4 * slot + 3];
    lifted = turn;
    displace(bodies, slot, 1, 0, lifted);
  }
  // Planning for another body has spoilt this one's plan.
  if (stacked) {
    asked[0] = dx;
    asked[1] = dy;
    plan(bodies, body, rules, 0);
  }
  const lowers = push(bodies, body, rules, result, lifted) || boxes[4 * body.slot + 1] > pile[0].top;
  // One that was held up by another of the pile tries again, once that has moved.
  while (dx !== 0 && carrySideways(bodies, dx > 0 ? 1 : -1));
  for (let i = 1; i < count && lowers; i++) {
    const { slot, support } = pile[i];
    asked[1] = boxes[4 * support.slot + 1] - boxes[4 * slot + 3];
    if (asked[1] > 0) displace(bodies, slot, 1, 0, 0);
  }
}

/** Fills `pile`, from the bottom up, for the body that was just planned. True if any rider is solid. */
function listPile(bodies: BodyIndex, body: Body, rightward: boolean): boolean {
  let stacked = false;
  turn = (turn % 0x3fffffff) + 1;
  count = 0;
  bodies.reread(body);
  enlist(bodies, body).next = undefined;
  for (let support: Rider | undefined = pile[0]; support; support = support.next) {
    const record = bodies.records[support.slot];
    if (!(record.kind & SOLID)) continue;
    if (record !== body) {
      stacked = true;
      asked[0] = asked[1] = 0;
      plan(bodies, record, undefined, 0);
    }
    for (let i = 0; i < met; i++) {
      const { kind, source } = hits[rightward ? i : met - 1 - i];
      // One that the game has put somewhere else since it was filed does not ride.
      if (!(kind & RIDER) || bodies.records[source].carriedBy === turn || bodies.reread(bodies.records[source]))
        continue;
      const rider = enlist(bodies, bodies.records[source]);
      rider.support = support;
      rider.next = support.next;
      support.next = rider;
    }
  }
  sortRange(pile, 1, count, lowestFirst, bodies);
  return stacked;
}

function enlist({ kernel: { boxes } }: BodyIndex, body: Body): Rider {
  if (count === pile.length) pile.push(new Rider());
  const rider = pile[count++];
  const { slot } = body;
  body.carriedBy = turn;
  rider.slot = slot;
  rider.left = boxes[4 * slot];
  rider.top = boxes[4 * slot + 1];
  rider.bottom = boxes[4 * slot + 3];
  return rider;
}

function lowestFirst(a: Rider, b: Rider): number {
  return +(a.bottom < b.bottom) - +(a.bottom > b.bottom);
}

/** Takes each rider as far as its support has gone. True if some are still behind, and another pass may help. */
function carrySideways(bodies: BodyIndex, sign: number): boolean {
  const { boxes } = bodies.kernel;
  let behind = false;
  let freed = false;
  for (let rider = pile[0].next; rider; rider = rider.next) {
    const { slot, support, left } = rider;
    const shift = boxes[4 * support.slot] - support.left;
    const from = boxes[4 * slot];
    if (sign * (left + shift - from) <= 0) continue;
    asked[0] = shift - (from - left);
    displace(bodies, slot, 0, 0, 0);
    if (behind && sign * (boxes[4 * slot] - from) > slack[0]) freed = true;
    if (sign * (left + shift - boxes[4 * slot]) > slack[0]) behind = true;
  }
  return freed;
}
