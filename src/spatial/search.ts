import type { Kernel } from "./kernel.js";
import { Ray } from "./ray.js";
import { squaredDistance } from "./region.js";
import { withRoom } from "./slot-list.js";
import { MAX_DEPTH, type Tree } from "./tree.js";

/** Finds the `k` boxes that are nearest to a point, or first along a ray. */
export class Search<T> {
  /** Its origin is also the point, when `alongRay` is false. */
  readonly ray = new Ray();
  alongRay = false;
  /** No box further than this can be among the best. From a point, distances are squared. */
  limit = 0.5;
  /** The best so far, as a heap with the worst on top. `run` leaves them best first. */
  slots: Int32Array = new Int32Array(16);
  private distances: Float64Array = new Float64Array(16);
  private count = 0;
  private k = 0;
  private filter: ((item: T) => boolean) | undefined = undefined;
  /** Nodes put off for later, and their distances. */
  private readonly waiting = new Int32Array(MAX_DEPTH);
  private readonly waitingDistances = new Float64Array(MAX_DEPTH);

  constructor(
    private readonly kernel: Kernel,
    private readonly items: (T | undefined)[],
  ) {}

  /** Returns how many were found. */
  run(k: number, filter: ((item: T) => boolean) | undefined): number {
    const { kernel } = this;
    const tree = kernel.treeIfItPays();
    this.count = 0;
    this.k = Math.min(k, kernel.size);
    if (this.k === 0) return 0;
    this.filter = filter;
    kernel.visits++;
    if (tree) tree.searches++;
    try {
      if (tree) this.walk(tree);
      else this.scan(undefined, 0, kernel.extent);
    } finally {
      kernel.visits--;
      if (tree) tree.searches--;
      this.filter = undefined;
    }
    return this.sort();
  }

  private distanceTo(boxes: Float64Array, at: number): number {
    const { ray } = this;
    return this.alongRay ? ray.distanceTo(boxes, at) : squaredDistance(boxes, at, ray.x, ray.y);
  }

  /** Depth first, and the nearer child first. A miss has a distance of NaN, which fails every comparison. */
  private walk(tree: Tree): void {
    const { nodes, bounds, order, strays } = tree;
    const { waiting, waitingDistances } = this;
    let depth = 0;
    for (let node = 0; ; ) {
      const child = nodes[3 * node + 2];
      if (child === 0) {
        this.scan(order, nodes[3 * node], nodes[3 * node + 1]);
      } else {
        const left = this.distanceTo(bounds, child << 2);
        const right = this.distanceTo(bounds, (child + 1) << 2);
        const { limit } = this;
        if (left <= limit && !(right < left)) {
          waiting[depth] = child + 1;
          waitingDistances[depth] = right;
          depth += +(right <= limit);
          node = child;
          continue;
        }
        if (right <= limit) {
          waiting[depth] = child;
          waitingDistances[depth] = left;
          depth += +(left <= limit);
          node = child + 1;
          continue;
        }
      }
      while (depth > 0 && waitingDistances[depth - 1] > this.limit) depth--;
      if (depth === 0) break;
      node = waiting[--depth];
    }
    if (strays.length > 0) this.scan(strays.data, 0, strays.length);
    tree.waste += strays.length;
  }

  /** Tries `slots[from..to)`, or with no list the slots `from..to` themselves. */
  private scan(slots: Int32Array | undefined, from: number, to: number): void {
    const { boxes } = this.kernel;
    for (let i = from; i < to; i++) {
      const slot = slots === undefined ? i : slots[i];
      if (slot < 0) continue;
      const distance = this.distanceTo(boxes, slot << 2);
      if (distance <= this.limit) {
        // The place after the heap holds the newcomer.
        this.distances[this.count] = distance;
        this.offer(slot);
      }
    }
  }

  private offer(slot: number): void {
    const item = this.items[slot];
    const { count, filter } = this;
    this.slots[count] = slot;
    const full = count === this.k;
    if (item === undefined || (full && !this.isWorse(0, count)) || (filter && !filter(item))) return;
    if (full) {
      this.sink(count);
    } else {
      for (let at = count; at > 0 && this.isWorse(at, (at - 1) >> 1); at = (at - 1) >> 1) this.swap(at, (at - 1) >> 1);
      if (++this.count === this.slots.length) {
        this.slots = withRoom(this.slots, count + 2);
        this.distances = withRoom(this.distances, count + 2);
      }
    }
    if (this.count === this.k) this.limit = this.distances[0];
  }

  /** Puts the heap in order, best first, leaving out any that a filter deleted. */
  private sort(): number {
    const { slots, count, items } = this;
    for (let end = count - 1; end > 0; end--) this.sink(end);
    let kept = 0;
    for (let i = 0; i < count; i++) if (items[slots[i]] !== undefined) slots[kept++] = slots[i];
    return kept;
  }

  /** Swaps the top with the place at `end`, and mends the heap that lies before `end`. */
  private sink(end: number): void {
    this.swap(0, end);
    for (let at = 0, child = 1; child < end; at = child, child = 2 * at + 1) {
      if (child + 1 < end) child += +this.isWorse(child + 1, child);
      if (!this.isWorse(child, at)) break;
      this.swap(at, child);
    }
  }

  private isWorse(a: number, b: number): boolean {
    const { distances } = this;
    if (distances[a] !== distances[b]) return distances[a] > distances[b];
    const ranks = this.kernel.ranks.length > 0 ? this.kernel.ranks : (this.items as number[]);
    return ranks[this.slots[a]] > ranks[this.slots[b]];
  }

  private swap(a: number, b: number): void {
    const { slots, distances } = this;
    const slot = slots[a];
    const distance = distances[a];
    slots[a] = slots[b];
    distances[a] = distances[b];
    slots[b] = slot;
    distances[b] = distance;
  }
}
