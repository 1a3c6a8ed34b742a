import { collectAmong, include, overlap, region } from "./region.js";
import { type SlotList, SlotSet, withRoom } from "./slot-list.js";
import type { Store } from "./store.js";

const LEAF_SIZE = 8;
/** Past this depth nodes are halved by count, so no path is longer than MAX_DEPTH. */
const SPLIT_DEPTH = 96;
export const MAX_DEPTH = SPLIT_DEPTH + 24;

/** By depth, the least and greatest of four measures of a node's boxes: twice the centre in x and y, width, height. */
const ranges = /* @__PURE__ */ new Float64Array(8 * (MAX_DEPTH + 1));
const stack = /* @__PURE__ */ new Int32Array(MAX_DEPTH + 1);

/** A flat binary tree of bounding boxes, for questions that would walk a hash across empty space. */
export class Tree {
  /** By node, four floats. Node 0 is the root. */
  bounds: Float64Array = new Float64Array(0);
  /** By node, three integers: its range of `order`, and the first of its two children, or 0. */
  nodes: Int32Array = new Int32Array(0);
  /** By node: no box under it has a lower rank. */
  firstRanks: Float64Array = new Float64Array(0);
  /** Slots, leaf by leaf. -1 stands for one that has left. */
  order: Int32Array = new Int32Array(0);
  /** The boxes of `order`, so that a leaf is one run of memory. */
  leafBoxes: Float64Array = new Float64Array(0);
  /** Slots that were added, removed or moved far since the build. Every search tests them all. */
  readonly strays = new SlotSet();
  /** The work that searches would have been spared by a fresh build. */
  waste = 0;
  /** Searches under way, which a filter may have called out of. */
  searches = 0;
  /** By slot: its place in `order`. */
  private places: Int32Array = new Int32Array(0);
  private nodeCount = 0;

  constructor(private readonly store: Store) {}

  rebuild(): void {
    const { size, extent } = this.store;
    const live = this.store.liveSlots();
    const order = withRoom(this.order, size);
    const places = withRoom(this.places, extent).fill(-1);
    for (let i = 0; i < size; i++) order[i] = live[i];
    this.order = order;
    this.places = places;
    this.nodes = withRoom(this.nodes, size + 3);
    this.nodeCount = 1;
    this.measure(0, size, 0);
    this.split(0, 0, size, 0);
    this.leafBoxes = withRoom(this.leafBoxes, 4 * size);
    for (let i = 0; i < size; i++) this.place(order[i], i);
    this.fitBounds();
    this.strays.clear();
    this.waste = 0;
  }

  update({ data, length }: SlotList): void {
    for (let i = 0; i < length; i++) this.refile(data[i]);
  }

  private place(slot: number, place: number): void {
    const { leafBoxes } = this;
    const { boxes } = this.store;
    this.places[slot] = place;
    for (let edge = 0; edge < 4; edge++) leafBoxes[(place << 2) | edge] = boxes[(slot << 2) | edge];
  }

  /** A small move grows the nodes above the box. Any other change makes it a stray. */
  private refile(slot: number): void {
    const { nodes, bounds, places } = this;
    const { boxes } = this.store;
    const place = slot < places.length ? places[slot] : -1;
    if (place >= 0) {
      this.place(slot, place);
      let depth = 0;
      let node = 0;
      for (let child = nodes[2]; child !== 0; child = nodes[3 * node + 2]) {
        stack[depth++] = node;
        node = child + +(place >= nodes[3 * child + 1]);
      }
      const at = 4 * node;
      const box = 4 * slot;
      const across = Math.max(bounds[at] - boxes[box], boxes[box + 2] - bounds[at + 2]);
      const down = Math.max(bounds[at + 1] - boxes[box + 1], boxes[box + 3] - bounds[at + 3]);
      const growth = Math.max(across, down);
      // The slot may have passed to another box since the build.
      const ranked = this.store.ranks[slot] >= this.firstRanks[node];
      if (ranked && growth <= 0) return;
      const girth = bounds[at + 2] - bounds[at] + bounds[at + 3] - bounds[at + 1];
      if (ranked && growth < girth / 2) {
        this.waste += (256 * growth) / girth;
        include(bounds, at, boxes, box);
        while (depth > 0) include(bounds, 4 * stack[--depth], boxes, box);
        return;
      }
      this.order[place] = -1;
      places[slot] = -1;
    }
    if (!Number.isNaN(boxes[4 * slot])) this.strays.add(slot);
    else this.waste += 64;
  }

  isWorn(): boolean {
    return this.waste > 32 * this.store.size;
  }

  /** Appends the slots that overlap the region. Returns the tests made. */
  collect(closed: boolean, found: SlotList): number {
    const { nodes, bounds, order, strays, leafBoxes } = this;
    const { boxes } = this.store;
    collectAmong(strays.data, 0, strays.length, boxes, closed, found);
    this.waste += strays.length;
    const minX = region[0];
    const minY = region[1];
    const maxX = region[2];
    const maxY = region[3];
    let tests = strays.length;
    stack[0] = 0;
    for (let depth = 1; depth > 0; tests++) {
      const node = stack[--depth];
      const at = node << 2;
      const left = bounds[at];
      const top = bounds[at | 1];
      const right = bounds[at | 2];
      const bottom = bounds[at | 3];
      if (+(left > maxX) | +(top > maxY) | +(right < minX) | +(bottom < minY)) continue;
      const inside = +(left > minX) & +(top > minY) & +(right < maxX) & +(bottom < maxY);
      const child = nodes[3 * node + 2];
      if (child !== 0 && !inside) {
        stack[depth++] = child + 1;
        stack[depth++] = child;
        continue;
      }
      const from = nodes[3 * node];
      const to = nodes[3 * node + 1];
      const out = found.reserve(to - from);
      let length = found.length | 0;
      for (let i = from; i < to; i = (i + 1) | 0) {
        const slot = order[i];
        out[length] = slot;
        length = (length + ((~slot >>> 31) & (inside || overlap(region, 0, leafBoxes, i << 2, closed)))) | 0;
      }
      found.length = length;
      if (!inside) tests += to - from;
    }
    return tests;
  }

  /** Halves the widest of the node's ranges. Children inherit the ranges, and measure afresh only if that misleads. */
  private split(node: number, from: number, to: number, depth: number): void {
    this.nodes[3 * node] = from;
    this.nodes[3 * node + 1] = to;
    this.nodes[3 * node + 2] = 0;
    if (to - from <= LEAF_SIZE) return;

    const own = 8 * depth;
    let measure = 0;
    let middle = from;
    for (let round = 0; depth < SPLIT_DEPTH && round < 2 && (middle === from || middle === to); round++) {
      if (round > 0) this.measure(from, to, depth);
      for (let other = 0; other < 4; other++) {
        const wider = ranges[own + 4 + other] - ranges[own + other] > ranges[own + 4 + measure] - ranges[own + measure];
        if (wider) measure = other;
      }
      middle = this.partition(from, to, own, measure);
    }
    if (middle === from || middle === to) middle = (from + to) >> 1;

    const child = this.nodeCount;
    this.nodeCount += 2;
    this.nodes = withRoom(this.nodes, 3 * this.nodeCount);
    this.nodes[3 * node + 2] = child;
    for (let side = 0; side < 2; side++) {
      for (let i = own; i < own + 8; i++) ranges[i + 8] = ranges[i];
      ranges[own + 12 - 4 * side + measure] = (ranges[own + measure] + ranges[own + 4 + measure]) / 2;
      this.split(child + side, side ? middle : from, side ? to : middle, depth + 1);
    }
  }

  /** Moves the boxes in the lower half of a measure's range to the front, and returns where the others begin. */
  private partition(from: number, to: number, own: number, measure: number): number {
    const { order } = this;
    const { boxes } = this.store;
    const pivot = (ranges[own + measure] + ranges[own + 4 + measure]) / 2;
    const sign = measure < 2 ? 1 : -1;
    let middle = from;
    for (let i = from; i < to; i++) {
      const slot = order[i];
      const at = (slot << 2) + (measure & 1);
      order[i] = order[middle];
      order[middle] = slot;
      middle += +(boxes[at + 2] + sign * boxes[at] < pivot);
    }
    return middle;
  }

  private measure(from: number, to: number, depth: number): void {
    const { order } = this;
    const { boxes } = this.store;
    for (let measure = 0; measure < 4; measure++) {
      const sign = measure < 2 ? 1 : -1;
      let least = Number.POSITIVE_INFINITY;
      let greatest = Number.NEGATIVE_INFINITY;
      for (let i = from; i < to; i++) {
        const at = (order[i] << 2) + (measure & 1);
        const value = boxes[at + 2] + sign * boxes[at];
        if (value < least) least = value;
        if (value > greatest) greatest = value;
      }
      ranges[8 * depth + measure] = least;
      ranges[8 * depth + 4 + measure] = greatest;
    }
  }

  /** Children come after their parents, so one pass from the end bounds every node. */
  private fitBounds(): void {
    const { nodes, order } = this;
    const { ranks } = this.store;
    const firstRanks = withRoom(this.firstRanks, this.nodeCount);
    const bounds = withRoom(this.bounds, 4 * this.nodeCount);
    for (let node = this.nodeCount - 1; node >= 0; node--) {
      const at = 4 * node;
      const child = nodes[3 * node + 2];
      firstRanks[node] = bounds[at] = bounds[at + 1] = Number.POSITIVE_INFINITY;
      bounds[at + 2] = bounds[at + 3] = Number.NEGATIVE_INFINITY;
      if (child === 0) {
        for (let i = nodes[3 * node]; i < nodes[3 * node + 1]; i++) {
          include(bounds, at, this.leafBoxes, 4 * i);
          firstRanks[node] = Math.min(firstRanks[node], ranks[order[i]]);
        }
      } else {
        include(bounds, at, bounds, 4 * child);
        include(bounds, at, bounds, 4 * child + 4);
        firstRanks[node] = Math.min(firstRanks[child], firstRanks[child + 1]);
      }
    }
    this.bounds = bounds;
    this.firstRanks = firstRanks;
  }
}
