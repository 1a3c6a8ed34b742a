import { flatness, highKey } from "./keys.js";
import { SlotList, withRoom } from "./slot-list.js";
import { WARM_FROM, warm } from "./warm.js";

/** The greatest box that a level takes, in columns and rows. Wider ones would make every query look far to its left. */
const COLUMNS = 32;
const ROWS = 8;
const BATCH = 256;

/** For the boxes of a batch that go on into another row: the entry above, the next low key, the height left. */
const unfinished = /* @__PURE__ */ new Int32Array(4 * BATCH * ROWS + 4);

/** One packed hash table, for boxes of roughly one size. keys.ts has the layout. */
export class Level {
  /** Steps to a world unit. */
  scaleX = 0.5;
  scaleY = 0.5;
  /** The scales are this times a power of two. */
  skew = 0.5;
  /** When not 0, the level takes only boxes of this `flatness`. */
  flat = 0;
  /** Boxes taken. */
  size = 0;
  /** Entries made. */
  count = 0;
  /** The mean number of others in an entry's bucket. */
  crowding = 0.5;
  /** Holds all its boxes, in steps. */
  readonly bounds = new Float64Array(4);
  /** Whether an entry that matches a query is sure to be where its keys say. */
  exact = false;
  /** The slots that did not fit, for the next level. */
  readonly rest = new SlotList();
  /** After the last come copies of those in the first buckets, so that no entry's span has to wrap. */
  entries: Int32Array = new Int32Array(0);
  /** By bucket: its first entry. Between `stage` and `sort`, the number of its entries. */
  starts: Int32Array = new Int32Array(0);
  /** Entries before sorting. Their last integer is the bucket, plus the columns spanned << 25. */
  staged: Int32Array = new Int32Array(0);
  /** The greatest query, in steps, that can be looked up row by row with no field of its keys wrapping. */
  widestWalk = 0;
  tallestWalk = 0;
  /** The area of a query, in steps, above which a tree is quicker. The deeper the tree, the larger that is. */
  largeArea = 0.5;
  /** For each 32 buckets: the most columns that an entry spans into them. Made on first need. */
  private reaches: Uint8Array = new Uint8Array(0);
  private reachesAreCurrent = false;
  /** The spans of all entries, or-ed together. */
  private spans = 0;
  /** Room for `staged` when what is lent is too small. */
  private own: Int32Array = this.staged;
  mask = 0;
  stride = 0;
  /** What the scales are multiplied by for a far edge. */
  inset = 0.5;

  constructor(private readonly touching: boolean) {}

  /** Gives it memory to stage entries in, until `sort` returns. */
  lend(scratch: Int32Array): void {
    this.staged = scratch.length > this.own.length ? scratch : this.own;
  }

  /** Makes and counts the entries of those boxes that fit. */
  stage(boxes: Float64Array, slots: Int32Array, size: number): void {
    const buckets = 1 << (32 - Math.clz32(Math.max(size + (size >> 2), 127)));
    const { bounds } = this;
    // Only a power of two scales without rounding, which the inset relies on.
    this.inset = this.touching || this.skew !== 1 ? 1 : 1 - Number.EPSILON / 2;
    this.mask = buckets - 1;
    // Rows then start at points of the table that are as evenly spread as can be, however many there are.
    this.stride = (buckets * 0.618034) | 1;
    this.starts = withRoom(this.starts, buckets + COLUMNS + 2).fill(0, 0, buckets);
    this.rest.length = this.count = this.crowding = this.spans = 0;
    this.reachesAreCurrent = false;
    bounds[0] = bounds[1] = Number.POSITIVE_INFINITY;
    bounds[2] = bounds[3] = Number.NEGATIVE_INFINITY;
    for (let from = 0; from < size; from += BATCH) {
      const to = Math.min(from + BATCH, size);
      const room = 4 * (this.count + (ROWS + 1) * (to - from));
      if (room > this.staged.length) this.staged = this.own = withRoom(this.staged, room);
      this.rest.reserve(BATCH);
      const first = this.count;
      this.stageLaterRows(this.stageFirstRows(boxes, slots, from, to));
      if (size > 4 * WARM_FROM) warm(this.starts, this.staged, 4 * first + 3, 4 * this.count, 4, this.mask, 0);
      this.tally(first);
    }
    this.size = size - this.rest.length;
    this.widestWalk = Math.min(960, buckets - 40) << 5;
    this.tallestWalk = Math.min(120, this.size) << 6;
    this.largeArea = this.size > 32 ? Math.min(170 + this.size / 50, 4000) * 32 * 64 : Number.POSITIVE_INFINITY;
    this.exact = this.hasExactKeys();
    this.crowding *= 2 / (this.count + 1);
  }

  /** Puts the staged entries in bucket order, by a counting sort. */
  sort(): void {
    const { starts, count, mask } = this;
    accumulate(starts, mask);
    this.entries = withRoom(this.entries, 4 * count);
    for (let to = count; to > 0; to -= 1024) {
      const from = Math.max(to - 1024, 0);
      if (count > 4 * WARM_FROM) warm(starts, this.staged, 4 * from + 3, 4 * to, 4, mask, 0);
      scatter(this.staged, from, to, starts, mask, this.entries);
    }
    for (let bucket = 0; bucket <= COLUMNS + 1; bucket++) starts[mask + 1 + bucket] = count + starts[bucket];
    // A sweep reads up to four entries past the end of a span.
    const copied = 4 * starts[COLUMNS + 1];
    this.entries = withRoom(this.entries, 4 * count + copied + 16).copyWithin(4 * count, 0, copied);
  }

  /** By bucket >> 5: how many columns a query must look to its left for boxes that reach it. */
  lookBack(): Uint8Array {
    if (this.reachesAreCurrent !== true) this.measureReaches();
    return this.reaches;
  }

  private measureReaches(): void {
    const { entries, mask, count, spans } = this;
    const blocks = (mask + 1) >> 5;
    const reaches = withRoom(this.reaches, blocks).fill(spans < 4 ? spans : 0, 0, blocks);
    this.reaches = reaches;
    this.reachesAreCurrent = true;
    if (spans < 4) return;
    for (let at = 0; at < count << 2; at = (at + 4) | 0) {
      const span = ((entries[at | 1] >> 7) - (entries[at] >> 7)) & 63;
      const end = (entries[at | 3] - 1) | 0;
      const first = ((end - span) | 0) >> 5;
      const last = (end & mask) >> 5;
      if (span > reaches[first]) reaches[first] = span;
      if (span > reaches[last]) reaches[last] = span;
    }
  }

  /** Appends the slot of every box here, and returns their number. */
  listAll(found: SlotList): number {
    const { entries } = this;
    const out = found.reserve(this.size + 1);
    let { length } = found;
    for (let at = 0; at < this.count << 2; at += 4) {
      out[length] = entries[at | 2];
      length += ~entries[at] & 1;
    }
    found.length = length;
    return this.size;
  }

  /**
   * Keys repeat every 256 rows and every 2,048 columns, where x carries into y and so may reach the next row.
   * That does no harm while those rows have their buckets far apart.
   */
  private hasExactKeys(): boolean {
    const { bounds, mask } = this;
    const columns = (bounds[2] - bounds[0]) / 32 + COLUMNS + 2;
    const rows = (bounds[3] - bounds[1]) / 64 + 3;
    // Far enough out, floats are more than a step apart.
    if (!(Math.abs(bounds[0]) + Math.abs(bounds[1]) < 1e15 && rows < 8192 && columns < 60 * 2048)) return false;
    for (let turn = 0; turn < rows; turn += 256) {
      for (let apart = turn > 0 ? turn - 1 : 1; apart <= turn + 1; apart++) {
        const offset = Math.imul(apart, this.stride) & mask;
        if (Math.min(offset, mask - offset) < columns && (turn > 0 || columns > 2048)) return false;
      }
    }
    return true;
  }

  /** Counts the staged entries from this one on into their buckets. */
  private tally(from: number): void {
    const { staged, starts } = this;
    let shared = 0;
    let spans = 0;
    for (let at = (from << 2) | 3, end = this.count << 2; at < end; at = (at + 4) | 0) {
      const place = staged[at];
      const bucket = place & 0x1ffffff;
      const others = starts[bucket];
      spans |= place;
      starts[bucket] = others + 1;
      // The mask keeps a batch's sum a small integer.
      shared = (shared + (others & 0x3ffff)) | 0;
    }
    this.crowding += shared;
    this.spans |= spans >> 25;
  }

  /** Returns the length of `unfinished`. */
  private stageFirstRows(boxes: Float64Array, slots: Int32Array, from: number, to: number): number {
    const { staged, scaleX, scaleY, rest, bounds } = this;
    const mask = this.mask | 0;
    const stride = this.stride | 0;
    const flat = this.flat | 0;
    const farScaleX = scaleX * this.inset;
    const farScaleY = scaleY * this.inset;
    // The slots rise, so if the last is its own place in the list, all are.
    const dense = slots[to - 1] === to - 1;
    let leftmost = bounds[0];
    let topmost = bounds[1];
    let rightmost = bounds[2];
    let bottommost = bounds[3];
    let end = this.count << 2;
    let waiting = 0;
    for (let i = from | 0; i < (to | 0); i = (i + 1) | 0) {
      const slot = dense ? i : slots[i];
      const at = slot << 2;
      const minX = boxes[at] * scaleX;
      const minY = boxes[at | 1] * scaleY;
      let maxX = boxes[at | 2] * farScaleX;
      let maxY = boxes[at | 3] * farScaleY;
      if (maxX < minX) maxX = minX;
      if (maxY < minY) maxY = minY;
      if (
        maxX - minX > 32 * COLUMNS - 2 ||
        maxY - minY > 64 * ROWS - 2 ||
        (flat !== 0 && flatness(boxes, at) !== flat)
      ) {
        rest.data[rest.length++] = slot;
        continue;
      }
      if (minX < leftmost) leftmost = minX;
      if (minY < topmost) topmost = minY;
      if (maxX > rightmost) rightmost = maxX;
      if (maxY > bottommost) bottommost = maxY;
      const left = minX | 0;
      const top = minY | 0;
      const width = ((maxX | 0) - left) | 0;
      const height = ((maxY | 0) - top) | 0;
      const low = ((top << 18) + (left << 2)) | 0;
      const bucket = (Math.imul(top >> 6, stride) + (left >> 5)) & mask;
      const step = 64 - (top & 63);
      const below = (height - step) | 0;
      staged[end] = low;
      staged[end | 1] = highKey(low, width, height, below) | 1;
      staged[end | 2] = slot;
      staged[end | 3] = bucket | ((((left & 31) + width) >> 5) << 25);
      unfinished[waiting] = end;
      unfinished[waiting | 1] = low + (step << 18);
      unfinished[waiting | 2] = below;
      waiting = (waiting + ((~below >>> 31) << 2)) | 0;
      end = (end + 4) | 0;
    }
    this.count = end >> 2;
    bounds[0] = leftmost;
    bounds[1] = topmost;
    bounds[2] = rightmost;
    bounds[3] = bottommost;
    return waiting;
  }

  private stageLaterRows(length: number): void {
    const { staged } = this;
    const mask = this.mask | 0;
    const stride = this.stride | 0;
    let end = this.count << 2;
    let waiting = length | 0;
    for (let i = 0; i < waiting; i = (i + 4) | 0) {
      const above = unfinished[i];
      const low = unfinished[i | 1];
      const height = unfinished[i | 2];
      const below = (height - 64) | 0;
      const place = staged[above | 3];
      const bucket = (place + stride) & mask;
      staged[end] = low | 1;
      staged[end | 1] = highKey(low, (((staged[above | 1] & ~3) - low) >> 2) & 0xffff, height, below);
      staged[end | 2] = staged[above | 2];
      staged[end | 3] = bucket | (place & ~mask);
      unfinished[waiting] = end;
      unfinished[waiting | 1] = low + (64 << 18);
      unfinished[waiting | 2] = below;
      waiting = (waiting + ((~below >>> 31) << 2)) | 0;
      end = (end + 4) | 0;
    }
    this.count = end >> 2;
  }
}

/** Turns each bucket's count into the end of its entries. */
function accumulate(starts: Int32Array, mask: number): void {
  for (let bucket = 0, total = 0; bucket < (mask | 0); bucket = (bucket + 4) | 0) {
    starts[bucket] = total = (total + starts[bucket]) | 0;
    starts[bucket | 1] = total = (total + starts[bucket | 1]) | 0;
    starts[bucket | 2] = total = (total + starts[bucket | 2]) | 0;
    starts[bucket | 3] = total = (total + starts[bucket | 3]) | 0;
  }
}

/** Fills each bucket from its end, which leaves `starts` at its beginning. */
function scatter(
  staged: Int32Array,
  first: number,
  count: number,
  starts: Int32Array,
  mask: number,
  entries: Int32Array,
): void {
  for (let from = (count - 1) << 2; from >= first << 2; from = (from - 4) | 0) {
    const low = staged[from];
    const high = staged[from | 1];
    const slot = staged[from | 2];
    const place = staged[from | 3];
    const bucket = place & mask;
    const entry = (starts[bucket] - 1) | 0;
    const to = entry << 2;
    starts[bucket] = entry;
    entries[to] = low;
    entries[to | 1] = high;
    entries[to | 2] = slot;
    entries[to | 3] = bucket + (place >> 25) + 1;
  }
}
