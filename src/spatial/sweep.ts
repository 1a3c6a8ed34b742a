import { matches, SPARE } from "./keys.js";
import type { Level } from "./level.js";
import { overlap } from "./region.js";
import type { SlotList } from "./slot-list.js";
import type { Store } from "./store.js";
import { WARM_FROM, warm } from "./warm.js";

const BATCH = 512;

/**
 * Two integers for each group of four entries in which one matched: the offset of the entry that they were tested
 * against, and the group's own offset << 2 with a bit for each match. A group is queued again until its bits are used.
 */
const groups = /* @__PURE__ */ new Int32Array(4 * BATCH + 4);
const candidates = /* @__PURE__ */ new Int32Array(4 * BATCH);
/** Where the sweep has got to: an entry's offset, how far past that its next group is, and the tests of the batch. */
const cursor = /* @__PURE__ */ new Int32Array(3);

/** Where a pair pass puts what it finds. */
export interface PairSink {
  readonly pairs: SlotList;
  readonly closed: boolean;
  tests: number;
  /** Called now and then. It may run a visitor. False means stop. */
  hasRoom(): boolean;
}

/** Finds every pair within a level: each entry meets those after it, up to its right edge. */
export function sweep({ entries, starts, count, exact }: Level, store: Store, sink: PairSink): boolean {
  for (let at = 0, ahead = 4; at < 4 * count; ) {
    const length = matchGroups(entries, starts, at, ahead, 4 * count);
    at = cursor[0];
    ahead = cursor[1];
    sink.tests += cursor[2];
    const doubts = unpackGroups(entries, length, +exact, sink.pairs);
    if (count > WARM_FROM) warm(store.boxesView, candidates, 0, doubts, 1, -1, 3);
    confirm(store.boxes, doubts, sink.closed, sink.pairs);
    if (!sink.hasRoom()) return false;
  }
  return true;
}

/** Most spans have under four entries, so testing four at once leaves almost no branch to mispredict. */
function matchGroups(entries: Int32Array, starts: Int32Array, from: number, skip: number, to: number): number {
  let at = from | 0;
  let ahead = skip | 0;
  let length = 0;
  let tests = 0;
  while (at < (to | 0) && length < BATCH) {
    const low = entries[at];
    const high = entries[at | 1];
    const group = (at + ahead) | 0;
    const left = (starts[entries[at | 3]] - (group >> 2)) | 0;
    let bits =
      matches((high - entries[group]) | 0, (entries[group | 1] - low) | 0) |
      (matches((high - entries[(group + 4) | 0]) | 0, (entries[(group + 5) | 0] - low) | 0) << 1) |
      (matches((high - entries[(group + 8) | 0]) | 0, (entries[(group + 9) | 0] - low) | 0) << 2) |
      (matches((high - entries[(group + 12) | 0]) | 0, (entries[(group + 13) | 0] - low) | 0) << 3);
    groups[length] = at;
    if (left > 4) {
      ahead = (ahead + 16) | 0;
      tests = (tests + 4) | 0;
    } else {
      bits &= ~(-1 << left);
      at = (at + 4) | 0;
      ahead = 4;
      tests = (tests + left) | 0;
    }
    groups[length | 1] = (group << 2) | bits;
    length = (length + ((-bits >>> 31) << 1)) | 0;
  }
  cursor[0] = at;
  cursor[1] = ahead;
  cursor[2] = tests;
  return length;
}

/** Turns each bit of `groups` into two slots: in `pairs` if the keys leave no doubt, or else in `candidates`. */
function unpackGroups(entries: Int32Array, queued: number, exact: number, pairs: SlotList): number {
  const out = pairs.reserve(4 * queued);
  const spare = SPARE | 0;
  let length = queued | 0;
  let end = pairs.length | 0;
  let doubts = 0;
  for (let i = 0; i < length; i = (i + 2) | 0) {
    const at = groups[i];
    const group = groups[i | 1];
    const others = group & (group - 1);
    const other = ((group >>> 4) + 31 - Math.clz32(group ^ others)) << 2;
    const sure =
      exact & matches((entries[at | 1] - entries[other] - spare) | 0, (entries[other | 1] - entries[at] - spare) | 0);
    const a = entries[at | 2];
    const b = entries[other | 2];
    out[end] = candidates[doubts] = a;
    out[end | 1] = candidates[doubts | 1] = b;
    end = (end + (sure << 1)) | 0;
    doubts = (doubts + ((sure ^ 1) << 1)) | 0;
    groups[length] = at;
    groups[length | 1] = others;
    length = (length + ((((others & 15) + 15) >> 4) << 1)) | 0;
  }
  pairs.length = end;
  return doubts;
}

/** Appends to `pairs` the candidates that truly overlap. */
function confirm(boxes: Float64Array, count: number, closed: boolean, pairs: SlotList): void {
  const out = pairs.reserve(count);
  let length = pairs.length | 0;
  for (let i = 0; i < (count | 0); i = (i + 2) | 0) {
    const a = candidates[i];
    const b = candidates[i | 1];
    out[length] = a;
    out[length | 1] = b;
    length = (length + (overlap(boxes, a << 2, boxes, b << 2, closed) << 1)) | 0;
  }
  pairs.length = length;
}
