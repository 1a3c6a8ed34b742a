import { overlap } from "./region.js";
import type { SlotList } from "./slot-list.js";
import type { Store } from "./store.js";
import { WARM_FROM, warmBoxes } from "./warm.js";

/** Where a pair pass puts what it finds. */
export interface PairSink {
  readonly pairs: SlotList;
  readonly closed: boolean;
  tests: number;
  /** Called now and then. It may run a visitor, which may use every shared array. False means stop. */
  hasRoom(): boolean;
}

export const MAX_DOUBTS = 16384;

/** Two slots for each pair whose keys match, but do not prove that it overlaps. */
export const doubts: Int32Array = /* @__PURE__ */ new Int32Array(2 * MAX_DOUBTS + 2);

/** Appends to the pairs those that truly overlap, of the first `count` integers of `doubts`. */
export function confirm(count: number, first: Store, second: Store, { pairs, closed }: PairSink): void {
  const { boxes } = first;
  const others = second.boxes;
  if (first.extent + second.extent > 2 * WARM_FROM) warmBoxes(boxes, others, doubts, 0, count);
  const out = pairs.reserve(count);
  let length = pairs.length | 0;
  for (let i = 0; i < (count | 0); i = (i + 2) | 0) {
    const a = doubts[i];
    const b = doubts[i | 1];
    out[length] = a;
    out[length | 1] = b;
    length = (length + (overlap(boxes, a << 2, others, b << 2, closed) << 1)) | 0;
  }
  pairs.length = length;
}
