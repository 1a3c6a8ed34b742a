import { type Body, LOOSE, ONE_WAY, RIDER, SENSOR, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { type Filter, Obstacles } from "./obstacles.js";
import { compareBoxes, sortRange } from "./order.js";

// How the box meets the plane of one of an obstacle's faces.
const MISS = 0;
export const FACE = 1;
const CORNER = 2;

/** A leg that comes near more obstacles than this is cut short, since some tests compare them in pairs. */
const CROWD = 64;

/** In place of a side: the move began in this sensor, or under this rider. */
export const FROM_START = 4;

interface Hit {
  obstacle: number;
  time: number;
  side: number;
}

const spareHits: Hit[] = [];

/**
 * Finds where a path ends and what it meets. A side is the offset of an obstacle's edge: 0 left, 1 top, 2 right and
 * 3 bottom, so `side & 1` is its axis.
 */
export class Sweep extends Obstacles {
  /** The first `hitCount` are what was met, in the order of a result's contacts. */
  readonly hits: Hit[] = [];
  hitCount = 0;
  /** The kinds that stop this move. */
  blocking = SOLID;
  /** Whether a gap of just the box's size counts as too narrow. */
  cautious = false;
  /** The moment that `meeting` and `record` are about. */
  protected time = 0.5;
  /** Set only while the hits are sorted. */
  private sorting: BodyIndex | undefined = undefined;

  /** Runs the path from `origin` by `delta`. It then ends at `start + delta`. */
  protected trace(bodies: BodyIndex, body: Body, filter: Filter, slide: boolean): void {
    const { origin, start, delta, size } = this;
    start[0] = origin[0];
    start[1] = origin[1];
    this.count = this.hitCount = this.seen = this.now = 0;
    this.buried = false;
    const length = Math.abs(delta[0]) + Math.abs(delta[1]);
    const reach = 4 * (size[0] + size[1] + bodies.solids.grain);
    const least = length > reach && reach > 0 ? reach / length + 2 ** -40 : 1;
    for (let legs = 1, span = least; this.now < 1; legs++) {
      this.until = this.now + span < 1 && (delta[0] !== 0 || delta[1] !== 0) ? this.now + span : 1;
      const breadth = Math.min(Math.abs(delta[0]), Math.abs(delta[1])) * span;
      const slanted = breadth > reach;
      this.gather(bodies, body, slanted);
      const found = this.count - this.first;
      if (found > CROWD && span > least) {
        this.count = this.first;
        span = Math.max(span / 4, least);
        continue;
      }
      // Legs grow, so the work follows the distance to what stops the body, however far it was sent. On a slant that
      // takes a tree, so there they first stay short for about as long as it takes to cross the level.
      const mayGrow = 4 * breadth <= reach || legs * legs > bodies.solids.size + bodies.size;
      if (mayGrow && 8 * found < CROWD) span *= 4;
      this.sift(bodies, filter);
      // What was gathered along a slanted leg says nothing of where a slide leads.
      while (this.advance(bodies, slide) && !slanted);
    }
    this.sorting = bodies;
    sortRange(this.hits, 0, this.hitCount, this.compareHits, spareHits);
    this.sorting = undefined;
  }

  private readonly compareHits = (a: Hit, b: Hit): number =>
    (a.time === b.time ? this.precedes(this.sorting as BodyIndex, a.obstacle, b.obstacle) : a.time < b.time) ? -1 : 1;

  /** Goes to the first face in the way, or else to the end of the leg. True means that an axis was stopped. */
  private advance(bodies: BodyIndex, slide: boolean): boolean {
    const { start, delta, size, slack, edges, kinds, first, count, now, blocking } = this;
    let soonest = this.until;
    let hit = -1;
    let hitSide = 0;
    let hitAt = MISS;
    for (let axis = 1; axis >= 0; axis--) {
      const speed = Math.abs(delta[axis]);
      if (speed === 0) continue;
      const forward = delta[axis] > 0;
      const side = forward ? axis : axis + 2;
      const lead = forward ? start[axis] + size[axis] : start[axis];
      const behind = speed * now - slack[axis];
      for (let i = first; i < count; i++) {
        const gap = forward ? edges[4 * i + side] - lead : lead - edges[4 * i + side];
        if (gap < behind || gap >= speed || !this.blocks(kinds[i] & blocking, i)) continue;
        const time = gap > speed * now ? gap / speed : now;
        if (time > soonest || (time === soonest && (hitAt !== CORNER || side !== hitSide))) continue;
        // What was pushed clear lies within rounding of the end.
        if (blocking !== SOLID && this.sources[i] < 0 && gap + 2 * slack[axis] >= speed) continue;
        this.time = time;
        const meeting = this.meeting(i, side);
        if (meeting === MISS || (meeting === CORNER && gap + slack[axis] >= speed)) continue;
        if (meeting === CORNER && time === soonest && this.precedes(bodies, hit, i)) continue;
        soonest = time;
        hit = i;
        hitSide = side;
        hitAt = meeting;
      }
    }
    if (this.seen & (SENSOR | LOOSE)) {
      this.time = soonest;
      this.cross();
    }
    this.now = this.time = soonest;
    if (hit < 0) return false;

    // At a seam one tile's corner is met with its neighbour's face, and the face decides. A lone corner is landed on.
    if (hitAt === FACE) this.stop(hitSide & 1, hit);
    else if (!this.stop(0, -1) && !this.stop(1, -1)) this.stop(1, hit);
    for (let axis = 0; axis < 2 && !slide; axis++) {
      start[axis] += delta[axis] * soonest;
      delta[axis] = 0;
    }
    return true;
  }

  /** Whether an obstacle whose kind has these bits of `blocking` can stop the box. */
  private blocks(bits: number, obstacle: number): boolean {
    return bits === SOLID || (bits !== 0 && !(this.kinds[obstacle] & ONE_WAY));
  }

  /** Stops an axis against all the faces that it touches at `time`, `known` among them. False if there are none. */
  private stop(axis: number, known: number): boolean {
    const { start, delta, size, slack, edges, kinds, count, blocking } = this;
    const forward = delta[axis] > 0;
    const side = forward ? axis : axis + 2;
    const lead = start[axis] + delta[axis] * this.time + (forward ? size[axis] : 0);
    let nearest = Number.NaN;
    let thin = false;
    for (let i = this.first; i < count; i++) {
      const face = edges[4 * i + side];
      if (i !== known) {
        const touches = Math.abs(face - lead) <= slack[axis] && this.blocks(kinds[i] & blocking, i);
        if (!touches || this.meeting(i, side) !== FACE) continue;
      }
      if (!(forward ? face >= nearest : face <= nearest)) nearest = face;
      thin ||= Math.abs(edges[4 * i + (side ^ 2)] - face) <= 2 * slack[axis];
      this.record(i, side);
    }
    if (Number.isNaN(nearest)) return false;
    let corner = forward ? nearest - size[axis] : nearest;
    if (forward && corner + size[axis] > nearest) corner -= Math.abs(corner) * Number.EPSILON;
    // A box of no size that lay on a solid of no size would be on both sides of it.
    if (thin && size[axis] <= 2 * slack[axis]) corner += (forward ? -4 : 4) * slack[axis];
    start[axis] = corner;
    delta[axis] = 0;
    return true;
  }

  /** How the box meets a side of an obstacle, given that it reaches that side's plane at `time`. */
  protected meeting(obstacle: number, side: number): number {
    const across = ~side & 1;
    const low = this.start[across] + this.delta[across] * this.time;
    const past = low + this.size[across] - this.edges[4 * obstacle + across];
    const short = this.edges[4 * obstacle + across + 2] - low;
    const slack = this.slack[across];
    if (past < -slack || short < -slack) return MISS;
    const open = side !== 1 && (this.kinds[obstacle] & ONE_WAY) !== 0;
    if (past > slack && short > slack) return open ? MISS : FACE;
    if (!open && this.isPinched(obstacle, side, past <= slack)) return FACE;
    const onward = this.delta[across] * (1 - this.time);
    return (past <= slack && past + onward > slack) || (short <= slack && short - onward > slack) ? CORNER : MISS;
  }

  /**
   * A box that only grazes an obstacle passes it, unless another on its other flank leaves too little room, or leaves
   * a mere seam, which nothing slips through however thin. `beyond` says that the obstacle is on the greater flank.
   */
  private isPinched(obstacle: number, side: number, beyond: boolean): boolean {
    const { size, slack, edges, kinds, count } = this;
    const axis = side & 1;
    const across = axis ^ 1;
    const own = edges[4 * obstacle + across + (beyond ? 0 : 2)];
    const face = edges[4 * obstacle + side];
    const from = side < 2 ? face - size[axis] + slack[axis] : face - slack[axis];
    for (let i = this.first; i < count; i++) {
      const other = edges[4 * i + across + (beyond ? 2 : 0)];
      const room = beyond ? own - other : other - own;
      if (Math.abs(room - size[across]) > 2 * slack[across] || i === obstacle || !(kinds[i] & SOLID)) continue;
      if (kinds[i] & ONE_WAY && side !== 1) continue;
      if (edges[4 * i + axis] > from + size[axis] || edges[4 * i + axis + 2] < from) continue;
      if (this.cautious || room <= slack[across]) return true;
      if (beyond ? other + size[across] > own : own + size[across] > other) return true;
    }
    return false;
  }

  /** Records the sensors, and what a solid would push, that the box comes to overlap from `now` to before `time`. */
  private cross(): void {
    const { start, delta, size, slack, edges, kinds, count, now, time: end } = this;
    const wanted = (SENSOR | LOOSE) & ~this.blocking;
    for (let i = this.first; i < count; i++) {
      const kind = kinds[i];
      if (!(kind & wanted)) continue;
      let enter = -1;
      let leave = 2;
      let side = FROM_START;
      for (let axis = 0; axis < 2 && !(kind & RIDER); axis++) {
        const margin = kind === SENSOR ? 0 : slack[axis];
        const ahead = edges[4 * i + axis] - (start[axis] + size[axis]) + margin;
        const behind = edges[4 * i + axis + 2] - start[axis] - margin;
        const speed = delta[axis];
        if (speed === 0) {
          if (ahead >= 0 || behind <= 0) leave = -1;
          continue;
        }
        leave = Math.min(leave, (speed > 0 ? behind : ahead) / speed);
        const time = (speed > 0 ? ahead : behind) / speed;
        if (time < 0 || time < enter) continue;
        enter = time + 0;
        side = speed > 0 ? axis : axis + 2;
      }
      this.time = enter > 0 ? enter : 0;
      if (this.time >= now && this.time < end && leave >= enter && leave > 0) this.record(i, side);
    }
  }

  private record(obstacle: number, side: number): void {
    const { hits } = this;
    if (this.hitCount === hits.length) hits.push({ obstacle, time: 0.5, side });
    const hit = hits[this.hitCount++];
    hit.obstacle = obstacle;
    hit.time = this.time;
    hit.side = side;
  }

  protected precedes(bodies: BodyIndex, a: number, b: number): boolean {
    const { edges, kinds, sources } = this;
    const order = compareBoxes(edges, 4 * a, edges, 4 * b) || kinds[a] - kinds[b];
    if (order !== 0) return order < 0;
    if (sources[a] < 0) return sources[b] < 0 && bodies.compare(~sources[a], ~sources[b]) < 0;
    return sources[b] < 0 || sources[a] < sources[b];
  }
}
