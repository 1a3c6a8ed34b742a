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
    private readonly occupants: (T | undefined)[],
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
      else this.scanAmong(undefined, kernel.extent);
    } finally {
      kernel.visits--;
      if (tree) tree.searches--;
      this.filter = undefined;
    }
    return this.sort();
  }

  private distanceTo(boxes: Float64Array, at: number): number {
    const { ray } = this;
    return this.alongRay === true ? ray.distanceTo(boxes, at) : squaredDistance(boxes, at, ray.x, ray.y);
  }

  /** Depth first, and the nearer child first. A miss has a distance of NaN, which fails every comparison. */
  private walk(tree: Tree): void {
    const { nodes, bounds, strays, firstRanks } = tree;
    const { waiting, waitingDistances } = this;
    let depth = 0;
    for (let node = 0, distance = -1; ; ) {
      const child = nodes[3 * node + 2];
      if (distance === this.limit && this.count === this.k && firstRanks[node] > this.kernel.ranks[this.slots[0]]) {
        // All in here would lose the tie. Without this, a search would test every box of a stack.
      } else if (child === 0) {
        this.scanLeaf(tree, nodes[3 * node], nodes[3 * node + 1]);
      } else {
        const left = this.distanceTo(bounds, child << 2);
        const right = this.distanceTo(bounds, (child + 1) << 2);
        const { limit } = this;
        if (left <= limit && !(right < left)) {
          waiting[depth] = child + 1;
          waitingDistances[depth] = right;
          depth += +(right <= limit);
          node = child;
          distance = left;
          continue;
        }
        if (right <= limit) {
          waiting[depth] = child;
          waitingDistances[depth] = left;
          depth += +(left <= limit);
          node = child + 1;
          distance = right;
          continue;
        }
      }
      while (depth > 0 && waitingDistances[depth - 1] > this.limit) depth--;
      if (depth === 0) break;
      node = waiting[--depth];
      distance = waitingDistances[depth];
    }
    if (strays.length > 0) this.scanAmong(strays.data, strays.length);
    tree.waste += strays.length;
  }

  private scanLeaf({ order, leafBoxes }: Tree, from: number, to: number): void {
    for (let i = from; i < to; i++) {
      const distance = this.distanceTo(leafBoxes, i << 2);
      if (!(distance <= this.limit) || order[i] < 0) continue;
      this.distances[this.count] = distance;
      this.offer(order[i]);
    }
  }

  /** Tries the first `count` slots of a list, or with no list the slots below `count`. */
  private scanAmong(slots: Int32Array | undefined, count: number): void {
    const { boxes } = this.kernel;
    for (let i = 0; i < count; i++) {
      const slot = slots === undefined ? i : slots[i];
      const distance = this.distanceTo(boxes, slot << 2);
      if (!(distance <= this.limit) || this.occupants[slot] === undefined) continue;
      this.distances[this.count] = distance;
      this.offer(slot);
    }
  }

  /** The newcomer's distance is in the place after the heap. */
  private offer(slot: number): void {
    const { count, filter, slots, distances } = this;
    const distance = distances[count];
    const full = count === this.k;
    if (full && distance === distances[0] && this.outranks(slots[0], slot)) return;
    if (filter !== undefined && (this.occupants[slot] === undefined || !filter(this.occupants[slot]))) return;
    slots[count] = slot;
    if (full) {
      this.sink(count);
    } else {
      let at = count;
      for (let parent = (at - 1) >> 1; at > 0; at = parent, parent = (at - 1) >> 1) {
        if (distance < distances[parent] || (distance === distances[parent] && this.outranks(slot, slots[parent])))
          break;
        slots[at] = slots[parent];
        distances[at] = distances[parent];
      }
      slots[at] = slot;
      distances[at] = distance;
      if (++this.count === slots.length) {
        this.slots = withRoom(slots, count + 2);
        this.distances = withRoom(distances, count + 2);
      }
    }
    if (this.count === this.k) this.limit = distances[0];
  }

  /** Puts the heap in order, best first, leaving out any that a filter deleted. */
  private sort(): number {
    const { slots, count, occupants } = this;
    for (let end = count - 1; end > 0; end--) {
      const worst = slots[0];
      this.sink(end);
      slots[end] = worst;
    }
    let kept = 0;
    for (let i = 0; i < count; i++) if (occupants[slots[i]] !== undefined) slots[kept++] = slots[i];
    return kept;
  }

  /** Replaces the top of the heap that lies before `end` with what is at `end`. */
  private sink(end: number): void {
    const { slots, distances } = this;
    const slot = slots[end];
    const distance = distances[end];
    let at = 0;
    for (let child = 1; child < end; at = child, child = 2 * at + 1) {
      if (child + 1 < end) {
        const gap = distances[child + 1] - distances[child];
        child += gap === 0 ? +this.outranks(slots[child], slots[child + 1]) : +(gap > 0);
      }
      if (distance > distances[child] || (distance === distances[child] && this.outranks(slots[child], slot))) break;
      slots[at] = slots[child];
      distances[at] = distances[child];
    }
    slots[at] = slot;
    distances[at] = distance;
  }

  /** Whether one slot comes before another at the same distance. */
  private outranks(slot: number, other: number): boolean {
    const { ranks } = this.kernel;
    return ranks[slot] < ranks[other];
  }
}
