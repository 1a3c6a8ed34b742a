import type { Box } from "../geometry/box.js";
import { PairPass } from "../spatial/pair-pass.js";
import { overlap, region, setRegionTo } from "../spatial/region.js";
import type { Body } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { isCurrent } from "./crossings.js";
import { Neighbourhood } from "./neighbourhood.js";
import { compareBoxes, sortRange } from "./order.js";
import type { ContactHandlers } from "./types.js";

/** A body and what it touches. The items are kept apart from the records, to be named in an `exit` after deletion. */
class Pair {
  a!: Body;
  /** Undefined for a sensor of the level. */
  b: Body | undefined = undefined;
  itemA: Box | undefined = undefined;
  itemB: Box | undefined = undefined;
  serialA = 0;
  /** For a sensor of the level, the complement (~) of its slot. */
  serialB = 0;
  /** Whether it was found by this update. */
  found = false;
  /** Whether its `enter` was sent, so that it is owed an `exit`. */
  entered = false;
  /** Whether the body only passed through. Such a pair never stays. */
  fleeting = false;
  /** The next in its bucket. */
  next: Pair | undefined = undefined;

  isAlive(): boolean {
    return this.a.serial === this.serialA && (this.b === undefined || this.b.serial === this.serialB);
  }
}

/** Tells `enter`, `stay` and `exit` apart, by comparing each update's pairs with the last one's. */
export class ContactEvents {
  /** The first `count` are in contact. The rest wait for reuse. */
  private readonly pairs: Pair[] = [];
  private count = 0;
  private readonly spare: Pair[] = [];
  private buckets: (Pair | undefined)[] = [];
  private pass!: PairPass<Body, Body>;
  /** The length of the hash's storage at the last update. When that shrinks, a new pass frees the old one's buffers. */
  private capacity = Number.POSITIVE_INFINITY;
  private updating = false;

  constructor(private readonly bodies: BodyIndex) {}

  update(on: ContactHandlers<Box, Box>): void {
    if (this.updating) throw new Error("updateContacts cannot be called from one of its own handlers");
    this.updating = true;
    try {
      this.bodies.refreshAll();
      this.find();
      sortRange(this.pairs, 0, this.count, this.compare, this.spare);
      this.send(on);
    } finally {
      this.updating = false;
    }
  }

  private find(): void {
    const { bodies } = this;
    const { solids, records, kernel } = bodies;
    this.keepEntered();
    if (kernel.boxes.length < this.capacity) this.pass = new PairPass({ kernel, occupants: records });
    this.capacity = kernel.boxes.length;
    this.pass.run(undefined, this.visitBodies);
    for (let slot = 0; slot < kernel.extent; slot++) {
      const body = records[slot];
      if (body.serial === 0) continue;
      if (solids.sensors.size > 0) this.findSensors(body);
      const { crossings } = body;
      while (crossings !== undefined && crossings.count > 0) {
        const crossing = crossings.list[--crossings.count];
        if (isCurrent(crossing)) this.touch(body, crossing.sensor, crossing.serial, true);
      }
    }
  }

  private findSensors(body: Body): void {
    const { sensors } = this.bodies.solids;
    setRegionTo(this.bodies.kernel.boxes, body.slot);
    body.sensorsAround ??= new Neighbourhood();
    body.sensorsAround.cover(sensors);
    const { slots, solidCount } = body.sensorsAround;
    for (let i = 0; i < solidCount; i++) {
      if (overlap(region, 0, sensors.boxes, slots[i] << 2, false))
        this.touch(body, undefined, ~sensors.ranks[slots[i]], false);
    }
  }

  private readonly visitBodies = (a: Body, b: Body): void => {
    if (a.meets(b)) this.touch(a, b, b.serial, false);
  };

  /** Drops the pairs that are owed nothing, and files those that may stay. */
  private keepEntered(): void {
    const { pairs } = this;
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const pair = pairs[i];
      // A crossing that a handler's exception kept from being sent cannot be found again.
      pair.found &&= !pair.entered && pair.fleeting && pair.isAlive();
      if (!pair.entered && !pair.found) {
        pair.itemA = pair.itemB = undefined;
        continue;
      }
      pairs[i] = pairs[kept];
      pairs[kept++] = pair;
    }
    this.count = kept;
    this.refile();
  }

  private refile(): void {
    const { pairs, count } = this;
    const wanted = 2 << (32 - Math.clz32(count + 8));
    if (this.buckets.length < wanted || this.buckets.length > 16 * wanted) this.buckets = new Array(wanted);
    if (pairs.length > 16 * wanted + 4096) this.spare.length = pairs.length = count;
    const { buckets } = this;
    for (let i = 0; i < buckets.length; i++) buckets[i] = undefined;
    for (let i = 0; i < count; i++) if (pairs[i].found || !pairs[i].fleeting) this.file(pairs[i]);
  }

  private file(pair: Pair): void {
    const bucket = this.bucketOf(pair.serialA, pair.serialB);
    pair.next = this.buckets[bucket];
    this.buckets[bucket] = pair;
  }

  /** The same for either order of the two. */
  private bucketOf(a: number, b: number): number {
    const mixed = Math.imul(Math.imul(a, b) + a + b, 0x9e3779b1);
    return (mixed ^ (mixed >>> 15)) & (this.buckets.length - 1);
  }

  private touch(a: Body, b: Body | undefined, serialB: number, passing: boolean): void {
    const { bodies, pairs } = this;
    const serialA = a.serial;
    for (let pair = this.buckets[this.bucketOf(serialA, serialB)]; pair; pair = pair.next) {
      const same = pair.serialA === serialA && pair.serialB === serialB;
      if (!same && (pair.serialA !== serialB || pair.serialB !== serialA)) continue;
      // Overlaps are found first. So if this one was not, the body has left, whatever it did on the way.
      if (passing) return;
      pair.found = true;
      pair.fleeting = false;
      return;
    }
    if (this.count === pairs.length) pairs.push(new Pair());
    const pair = pairs[this.count++];
    const swap = b !== undefined && ((a.layer >>> 0) - (b.layer >>> 0) || bodies.compare(a.slot, b.slot)) > 0;
    pair.a = swap ? b : a;
    pair.b = swap ? a : b;
    pair.itemA = pair.a.item;
    pair.itemB = pair.b ? pair.b.item : bodies.solids.occupants[~serialB];
    pair.serialA = pair.a.serial;
    pair.serialB = swap ? serialA : serialB;
    pair.found = true;
    pair.entered = false;
    pair.fleeting = passing;
    if (this.count > this.buckets.length) this.refile();
    else this.file(pair);
  }

  /** Pairs that have ended keep the order they had, ahead of the rest. */
  private readonly compare = (first: Pair, second: Pair): number => {
    if (!first.found || !second.found) return +first.found - +second.found;
    const { bodies } = this;
    if (first.a !== second.a) return bodies.compare(first.a.slot, second.a.slot);
    if (first.b && second.b) return bodies.compare(first.b.slot, second.b.slot);
    if (first.b || second.b) return first.b ? 1 : -1;
    const { boxes } = bodies.solids.kernel;
    return compareBoxes(boxes, 4 * ~first.serialB, boxes, 4 * ~second.serialB) || second.serialB - first.serialB;
  };

  /** Each pair is marked before its handler runs, so one that throws loses no event and repeats none. */
  private send(on: ContactHandlers<Box, Box>): void {
    const { pairs, count } = this;
    for (let i = 0; i < count; i++) {
      const pair = pairs[i];
      const a = pair.itemA as Box;
      const b = pair.itemB as Box;
      if (!pair.found) {
        pair.entered = false;
        pair.itemA = pair.itemB = undefined;
        on.exit?.(a, b);
      } else if (pair.isAlive()) {
        const stays = pair.entered;
        pair.entered = true;
        if (stays) on.stay?.(a, b);
        else on.enter?.(a, b);
      }
    }
  }
}
