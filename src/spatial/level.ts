import { SlotList, withRoom } from "./slot-list.js";

// A level is one packed hash table, for boxes of roughly one size.
//
// Coordinates are scaled and truncated to 32-bit integers, with 32 steps to a column and 64 to a row. That keeps their
// order, so boxes that overlap still do. A box has an entry in each row that it touches, under the column of its left
// edge, in bucket (row * stride + column) & mask. Entries are sorted by bucket, so a run of columns is a run of memory.
//
// An entry is four integers: low key, high key, slot, and the bucket after that of its right edge. A key holds one
// corner of the box, clipped to the row, as (y << 18) + (x << 2) + flag. `high - low` subtracts all three fields at
// once, and two entries can overlap only if no field is negative either way. The flags make that fail where both boxes
// began in an earlier row, so each pair turns up in one row only. Keys wrap, so what passes is only a candidate.

/** The sign bits of the flag and of x, and the bits of y that are set when two entries are in different rows. */
const APART = 0xff020002 | 0;
/** The greatest box that a level takes, in steps. Wider ones would make every query look far to its left. */
const WIDEST = 32 * 32;
const TALLEST = 8 * 64;
/** The greatest box that can be looked up without a field of the keys wrapping, in columns and rows. */
const PROBE_COLUMNS = 960;
const PROBE_ROWS = 240;

/** Takes candidate pairs of slots, a batch at a time. */
export interface PairSink {
  readonly candidates: SlotList;
  tests: number;
  /** Empties `candidates`. False means stop. */
  drain(): boolean;
}

/** Bit 0 is set for no width, and bit 1 for no height. Boxes that share a bit overlap only if edges count. */
export function flatness(boxes: Float64Array, at: number): number {
  return +(boxes[at] === boxes[at + 2]) | (+(boxes[at + 1] === boxes[at + 3]) << 1);
}

export class Level {
  /** Steps to a world unit. */
  scaleX = 0.5;
  scaleY = 0.5;
  /** When not 0, the level takes only boxes of this `flatness`. */
  flat = 0;
  /** Boxes taken. */
  size = 0;
  /** Entries made. */
  count = 0;
  /** The mean number of others in an entry's bucket. */
  crowding = 0.5;
  /** The greatest width, in steps. */
  reach = 0;
  /** The slots that did not fit, for the next level. */
  readonly rest = new SlotList();
  entries: Int32Array = new Int32Array(0);
  /** By bucket: its first entry. Between `stage` and `sort`, the number of its entries. */
  starts: Int32Array = new Int32Array(0);
  /** Entries before sorting. Their last integer is the bucket, plus the columns spanned << 25. */
  staged: Int32Array = new Int32Array(0);
  private mask = 0;
  private stride = 0;
  /** The bounds of all its boxes, in steps. */
  private readonly bounds = new Float64Array(4);

  /** Makes and counts the entries of those boxes that fit. */
  stage(boxes: Float64Array, slots: Int32Array, size: number): void {
    const buckets = 1 << (32 - Math.clz32(Math.max(size + (size >> 2), 127)));
    const mask = buckets - 1;
    const stride = (buckets * 0.618034) | 1;
    const starts = withRoom(this.starts, buckets + 1).fill(0, 0, buckets + 1);
    const { scaleX, scaleY, flat, rest, bounds } = this;
    let staged = withRoom(this.staged, 5 * size);
    let end = 0;
    let shared = 0;
    let reach = 0;
    let leftmost = Number.POSITIVE_INFINITY;
    let topmost = Number.POSITIVE_INFINITY;
    let rightmost = Number.NEGATIVE_INFINITY;
    let bottommost = Number.NEGATIVE_INFINITY;
    rest.length = 0;

    for (let i = 0; i < size; i++) {
      const slot = slots[i];
      const at = slot << 2;
      const minX = boxes[at] * scaleX;
      const minY = boxes[at + 1] * scaleY;
      const maxX = boxes[at + 2] * scaleX;
      const maxY = boxes[at + 3] * scaleY;
      if (maxX - minX > WIDEST || maxY - minY > TALLEST || (flat !== 0 && flatness(boxes, at) !== flat)) {
        rest.push(slot);
        continue;
      }
      if (minX < leftmost) leftmost = minX;
      if (minY < topmost) topmost = minY;
      if (maxX > rightmost) rightmost = maxX;
      if (maxY > bottommost) bottommost = maxY;
      if (end + 40 > staged.length) staged = withRoom(staged, end + 40);

      const left = minX | 0;
      const width = ((maxX | 0) - left) | 0;
      const span = (((left & 31) + width) >> 5) << 25;
      if (width > reach) reach = width;
      let top = minY | 0;
      let height = ((maxY | 0) - top) | 0;
      let bucket = (Math.imul(top >> 6, stride) + (left >> 5)) & mask;
      for (let continued = 0; ; continued = 1) {
        const room = ~top & 63;
        const low = ((top << 18) + (left << 2)) | 0;
        staged[end] = low + continued;
        staged[end + 1] = low + (least(height, room) << 18) + (width << 2) + 1 - continued;
        staged[end + 2] = slot;
        staged[end + 3] = bucket | span;
        end += 4;
        shared += starts[bucket]++;
        if (height <= room) break;
        top = (top + room + 1) | 0;
        height -= room + 1;
        bucket = (bucket + stride) & mask;
      }
    }

    this.starts = starts;
    this.staged = staged;
    this.mask = mask;
    this.stride = stride;
    this.size = size - rest.length;
    this.count = end >> 2;
    this.crowding = (8 * shared) / (end + 1);
    this.reach = reach;
    bounds[0] = leftmost;
    bounds[1] = topmost;
    bounds[2] = rightmost;
    bounds[3] = bottommost;
  }

  /** Puts the staged entries in bucket order, by a counting sort. */
  sort(): void {
    const { starts, staged, mask, count } = this;
    // `match` reads up to four entries past the end.
    const entries = withRoom(this.entries, 4 * count + 16);
    for (let bucket = 0, total = 0; bucket <= mask + 1; bucket++) {
      total = (total + starts[bucket]) | 0;
      starts[bucket] = total;
    }
    for (let from = 4 * count - 4; from >= 0; from -= 4) {
      const place = staged[from + 3];
      const bucket = place & mask;
      const to = --starts[bucket] << 2;
      entries[to] = staged[from];
      entries[to + 1] = staged[from + 1];
      entries[to + 2] = staged[from + 2];
      entries[to + 3] = bucket + (place >> 25) + 1;
    }
    this.entries = entries;
  }

  /** Offers every pair within the level: each entry meets those after it, up to its right edge. */
  sweep(sink: PairSink): boolean {
    const { entries, starts, count } = this;
    const { candidates } = sink;
    const buckets = this.mask + 1;
    let tests = 0;
    for (let i = 0; i < count; i++) {
      const at = i << 2;
      let stop = entries[at + 3];
      for (let from = i + 1; ; from = 0, stop -= buckets) {
        const to = starts[stop < buckets ? stop : buckets];
        match(entries, from, to, entries[at], entries[at + 1], entries[at + 2], candidates);
        tests += to - from;
        if (stop <= buckets) break;
      }
      if (candidates.length > 2048 && !sink.drain()) return false;
    }
    sink.tests += tests;
    return true;
  }

  /** Appends `slot` and a candidate to `out`, for each box here that may overlap that slot. Returns the tests made. */
  probe(boxes: Float64Array, slot: number, out: SlotList): number {
    const { entries, starts, bounds, scaleX, scaleY, mask, stride } = this;
    const at = slot << 2;
    const minX = Math.max(boxes[at] * scaleX, bounds[0]);
    const minY = Math.max(boxes[at + 1] * scaleY, bounds[1]);
    const maxX = Math.min(boxes[at + 2] * scaleX, bounds[2]);
    const maxY = Math.min(boxes[at + 3] * scaleY, bounds[3]);
    if (minX > maxX || minY > maxY) return 0;
    if (!this.canWalk(maxX - minX, maxY - minY)) return this.offerAll(slot, out);

    const left = minX | 0;
    const width = ((maxX | 0) - left) | 0;
    const first = (left - this.reach) | 0;
    const columns = (((first & 31) + this.reach + width) >> 5) + 1;
    let top = minY | 0;
    let height = ((maxY | 0) - top) | 0;
    let bucket = (Math.imul(top >> 6, stride) + (first >> 5)) & mask;
    let tests = 0;
    for (let continued = 0; ; continued = 1) {
      const room = ~top & 63;
      const low = ((top << 18) + (left << 2)) | 0;
      const high = (low + (least(height, room) << 18) + (width << 2) + 1 - continued) | 0;
      for (let from = starts[bucket], stop = bucket + columns; ; from = 0, stop -= mask + 1) {
        const to = starts[stop <= mask ? stop : mask + 1];
        match(entries, from, to, (low + continued) | 0, high, slot, out);
        tests += to - from;
        if (stop <= mask + 1) break;
      }
      if (height <= room) return tests;
      top = (top + room + 1) | 0;
      height -= room + 1;
      bucket = (bucket + stride) & mask;
    }
  }

  /** Whether a box of this many steps can be looked up row by row. */
  canWalk(width: number, height: number): boolean {
    return width < 32 * Math.min(PROBE_COLUMNS, this.mask - 40) && height < 64 * Math.min(PROBE_ROWS, this.size);
  }

  /** The slot of an entry, or -1 if its box began in an earlier row. */
  slotAt(entry: number): number {
    return this.entries[4 * entry + 2] | -(this.entries[4 * entry] & 1);
  }

  /** Whether the first entry of a box has the corner that the box now has. */
  isCurrent(entry: number, boxes: Float64Array): boolean {
    const at = 4 * this.slotAt(entry);
    const low = ((boxes[at + 1] * this.scaleY) << 18) + ((boxes[at] * this.scaleX) << 2);
    return this.entries[4 * entry] === (low | 0);
  }

  private offerAll(slot: number, out: SlotList): number {
    for (let entry = 0; entry < this.count; entry++) {
      if (this.slotAt(entry) < 0) continue;
      out.push(slot);
      out.push(this.slotAt(entry));
    }
    return this.size;
  }
}

/** The lesser of two small integers, with no branch. */
function least(a: number, b: number): number {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

/** Appends `slot` and an entry's slot to `out`, for each of the entries `from..to` that passes the keys. */
function match(entries: Int32Array, from: number, to: number, low: number, high: number, slot: number, out: SlotList) {
  const data = out.reserve(2 * (to - from) + 2);
  let length = out.length;
  for (let at = from << 2; at < to << 2; at = (at + 4) | 0) {
    data[length] = slot;
    data[(length + 1) | 0] = entries[(at + 2) | 0];
    length = (length + (+((((high - entries[at]) | (entries[(at + 1) | 0] - low)) & APART) === 0) << 1)) | 0;
  }
  out.length = length;
}
