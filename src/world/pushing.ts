import type { Box } from "../geometry/box.js";
import { type Body, LOOSE, ONE_WAY, RIDER, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { commit } from "./commit.js";
import { base, hits, met, seen } from "./obstacles.js";
import { asked, delta, origin, size, start } from "./path.js";
import { plan, trace } from "./sweep.js";
import type { MoveResult, Rules } from "./types.js";

/** The edges of the pushing solid, where its plan ends. */
const goal = [0.5, 0.5, 0.5, 0.5];

/**
 * Makes the move that was just planned, pushing what is not solid out of its way, and carrying nothing. `lifted` is the
 * `carriedBy` of the solids that were raised to make room for it, or 0. Returns whether anything made room.
 *
 * What is pushed is not solid, and pushes nothing in its turn. So a solid's plan begins the list of hits, and the
 * plans that follow from it are made after what it met.
 */
export function push(
  bodies: BodyIndex,
  body: Body,
  rules: Rules,
  result: MoveResult<Box> | undefined,
  lifted: number,
): boolean {
  const dx = asked[0];
  const dy = asked[1];
  const loads = seen & LOOSE ? pushAside(bodies) : 0;
  const pushed = loads > 0 || lifted !== 0;
  let done = !pushed && commit(bodies, body, result);
  // After pushing, the way is as clear as it can be made, so whatever is still in it stops the solid.
  for (let cautious = !pushed; !done; cautious = true) {
    asked[0] = dx;
    asked[1] = dy;
    bodies.locate(body);
    trace(bodies, body, rules, loads || base, pushed ? SOLID | LOOSE : SOLID, cautious);
    done = commit(bodies, body, result);
  }
  if (!pushed || !wasStopped(bodies, lifted)) return pushed;
  if (result) result.crushed = true;
  // They were pushed for a longer move than the solid made, so they go back as far as the solid lets them.
  for (let i = 0; i < loads; i++) {
    const { kind, source, side, edges } = hits[i];
    if (kind !== LOOSE) continue;
    asked[side & 1] = edges[side] - bodies.kernel.boxes[4 * source + side];
    displace(bodies, source, side & 1, loads, 0);
  }
  return true;
}

/** Moves a body by `asked` on one axis. */
export function displace(bodies: BodyIndex, slot: number, axis: number, kept: number, lifted: number): void {
  asked[axis ^ 1] = 0;
  plan(bodies, bodies.records[slot], undefined, kept);
  push(bodies, bodies.records[slot], undefined, undefined, lifted);
}

/** Pushes what is not solid clear of where the plan ends. Returns how many the plan met, or 0 if none was pushed. */
function pushAside(bodies: BodyIndex): number {
  for (let axis = 0; axis < 2; axis++) {
    goal[axis] = start[axis] + delta[axis];
    goal[axis + 2] = goal[axis] + size[axis];
  }
  const rises = goal[1] < origin[1];
  const end = met;
  let loads = 0;
  for (let i = 0; i < end; i++) {
    const { kind, source, edges } = hits[i];
    const side = kind & RIDER ? 3 : hits[i].side;
    if (!(kind & LOOSE) || bodies.records[source].kind & SOLID) continue;
    if (kind & RIDER ? !rises : kind & ONE_WAY && side !== 3) continue;
    loads = end;
    asked[side & 1] = goal[side ^ 2] - edges[side];
    displace(bodies, source, side & 1, end, 0);
  }
  return loads;
}

/** Whether the last plan was stopped by something that could not be pushed further. */
function wasStopped({ records }: BodyIndex, lifted: number): boolean {
  for (let i = base; i < met; i++) {
    const { kind, source } = hits[i];
    // A solid rider that was lifted part of the way is no longer a rider, but a solid like any other.
    if (kind & LOOSE || (kind === SOLID && source >= 0 && lifted !== 0 && records[source].carriedBy === lifted))
      return true;
  }
  return false;
}
