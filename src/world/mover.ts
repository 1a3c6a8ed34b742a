import type { Box } from "../geometry/box.js";
import { badBox, describeItem, isCoordinate, isSize } from "../geometry/limits.js";
import { type Body, LOOSE, ONE_WAY, SENSOR, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { contactAt, keepContacts } from "./contacts.js";
import { Crossings } from "./crossings.js";
import type { Filter } from "./obstacles.js";
import { FACE, FROM_START, Sweep } from "./sweep.js";
import type { MoveResult } from "./types.js";

/** Moves one body: `plan` finds the way, and `commit` takes it. */
export class Mover extends Sweep {
  /** `delta` as the last plan was given it. */
  readonly asked = new Float64Array(2);

  /** Reads the body's box afresh and sweeps it by `delta`. It changes nothing in the world. */
  plan(bodies: BodyIndex, body: Body, filter: Filter, slide: boolean, blocking: number, cautious: boolean): void {
    const { origin, size } = this;
    const { x, y, width, height } = bodies.boxOf(body.item);
    if (!(isCoordinate(x) && isCoordinate(y) && isSize(width) && isSize(height)))
      throw badBox(describeItem(body.item), x, y, width, height);
    origin[0] = x;
    origin[1] = y;
    size[0] = width;
    size[1] = height;
    this.asked[0] = this.delta[0];
    this.asked[1] = this.delta[1];
    this.blocking = blocking;
    this.cautious = cautious;
    this.trace(bodies, body, filter, slide);
  }

  /**
   * Puts the body at the end of the plan, which `start` then holds. False means that the plan led into a gap which the
   * body's own rounding keeps it from fitting, and that it has not moved.
   */
  commit(bodies: BodyIndex, body: Body, result: MoveResult<Box> | undefined): boolean {
    const { origin, start, delta, size } = this;
    const { item } = body;
    const x = start[0] + delta[0];
    const y = start[1] + delta[1];
    if (!isCoordinate(x) || !isCoordinate(y)) throw badBox(`${describeItem(item)} after the move`, x, y, 0, 0);
    const homeX = item.x;
    const homeY = item.y;
    if (bodies.readBounds === undefined) {
      if (x !== homeX) item.x = x;
      if (y !== homeY) item.y = y;
    } else {
      // The first shift is rounded at the old place, and the second makes up for that.
      if (x !== origin[0]) item.x += x - origin[0];
      if (y !== origin[1]) item.y += y - origin[1];
      const box = bodies.boxOf(item);
      if (x !== box.x) item.x += x - box.x;
      if (y !== box.y) item.y += y - box.y;
    }
    delta[0] = delta[1] = 0;
    if (!this.settle(bodies, item)) {
      item.x = homeX;
      item.y = homeY;
      this.locate(bodies, item);
      if (!this.cautious) return false;
    }
    const { kernel } = bodies;
    for (let axis = 0; axis < 2; axis++) {
      kernel.boxes[4 * body.slot + axis] = start[axis];
      kernel.boxes[4 * body.slot + axis + 2] = start[axis] + size[axis];
    }
    kernel.changed(body.slot);
    bodies.disturb(body);
    if (this.seen & SENSOR) this.noteCrossings(bodies, body);
    if (result !== undefined) this.report(bodies, result);
    return true;
  }

  private locate(bodies: BodyIndex, item: Box): void {
    const { x, y, width, height } = bodies.boxOf(item);
    this.start[0] = x;
    this.start[1] = y;
    this.size[0] = width;
    this.size[1] = height;
  }

  /**
   * The sweep overlooks overlaps within `slack`, and `bounds` rounds in its own way. This nudges the body out of what
   * remains, judging by the box that it really has. False means that there is no such place nearby.
   */
  private settle(bodies: BodyIndex, item: Box): boolean {
    const { start } = this;
    for (let tries = 0, last = -1, force = 1; tries < 40; tries++) {
      this.locate(bodies, item);
      const obstacle = this.findOverlap(bodies);
      if (obstacle < 0) return true;
      // A nudge that was lost to rounding is doubled.
      force = obstacle === last ? 2 * force : 1;
      last = obstacle;
      let side = this.kinds[obstacle] & ONE_WAY ? 1 : this.shallowestSide(start, obstacle);
      if (tries > 16) {
        // The box is being passed to and fro, so a corner is left by its other side.
        const other = this.shallowestSide(start, obstacle, ~side & 1);
        if (this.depth(start, obstacle, other) <= 2 * this.slack[other & 1]) side = other;
      }
      const nudge = (side < 2 ? -force : force) * this.depth(start, obstacle, side);
      if (side % 2 === 0) item.x += nudge;
      else item.y += nudge;
    }
    return false;
  }

  /** The first obstacle that the box overlaps, or -1. */
  private findOverlap(bodies: BodyIndex): number {
    let found = -1;
    const { start, size, edges, kinds, count } = this;
    const x = start[0];
    const y = start[1];
    const right = x + size[0];
    const bottom = y + size[1];
    for (let i = this.first; i < count; i++) {
      const at = 4 * i;
      if (!(edges[at + 1] < bottom && y < edges[at + 3] && edges[at] < right && x < edges[at + 2])) continue;
      const kind = kinds[i];
      if (!(kind & ONE_WAY ? kind & SOLID && bottom - edges[at + 1] <= this.slack[1] : kind & (SOLID | LOOSE)))
        continue;
      if (found < 0 || this.precedes(bodies, i, found)) found = i;
    }
    return found;
  }

  private isSupported(): boolean {
    const { edges, kinds, count } = this;
    const bottom = this.start[1] + this.size[1];
    for (let i = this.first; i < count; i++) {
      if (Math.abs(edges[4 * i + 1] - bottom) <= this.slack[1] && kinds[i] & SOLID && this.meeting(i, 1) === FACE) {
        return true;
      }
    }
    return false;
  }

  private report(bodies: BodyIndex, result: MoveResult<Box>): void {
    const { hits, kinds, hitCount } = this;
    let count = 0;
    for (let i = 0; i < hitCount; i++) {
      const hit = hits[i];
      const kind = kinds[hit.obstacle];
      if (!(kind & (this.blocking | SENSOR))) continue;
      const contact = contactAt(result, count++);
      const side = kind === SENSOR ? FROM_START : hit.side;
      contact.other = this.itemOf(bodies, hit.obstacle);
      contact.time = hit.time;
      contact.normalX = +(side === 2) - +(side === 0);
      contact.normalY = +(side === 3) - +(side === 1);
    }
    keepContacts(result, count);
    result.grounded = this.isSupported();
    result.crushed = false;
  }

  private noteCrossings({ records }: BodyIndex, body: Body): void {
    for (let i = 0; i < this.hitCount; i++) {
      const { obstacle, side } = this.hits[i];
      if (this.kinds[obstacle] !== SENSOR || side === FROM_START) continue;
      const source = this.sources[obstacle];
      const sensor = source < 0 ? records[~source] : undefined;
      body.crossings ??= new Crossings();
      body.crossings.add(sensor, sensor ? sensor.serial : ~source);
    }
  }
}

/** The working space of every move in every world. */
export const mover: Mover = /* @__PURE__ */ new Mover();

export function calledFromFilter(method: string): Error {
  return new Error(`A move's filter cannot ${method} a body: do it after the move, from its contacts`);
}
