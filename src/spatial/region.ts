import type { SlotList } from "./slot-list.js";

// Inside the index a box is four floats in a row: minX, minY, maxX, maxY. A free slot has a minX of NaN.

/** The box that a query is about. It travels here because a float passed as an argument may be allocated. */
export const region: Float64Array = /* @__PURE__ */ new Float64Array(4);

/**
 * 1 if the boxes at offsets `a` and `b` overlap, or else 0. It has no branch that depends on the boxes, so a loop can
 * write every candidate and advance by the answer.
 */
export function overlap(first: Float64Array, a: number, second: Float64Array, b: number, closed: boolean): number {
  // A difference of floats is zero only when they are equal, so "less than the least float" means "at most zero".
  const slack = closed ? 5e-324 : 0;
  return (
    +(first[a] - second[b + 2] < slack) &
    +(second[b] - first[a + 2] < slack) &
    +(first[a + 1] - second[b + 3] < slack) &
    +(second[b + 1] - first[a + 3] < slack)
  );
}

/** The square of the distance from a point to the box at offset `at`. */
export function squaredDistance(boxes: Float64Array, at: number, x: number, y: number): number {
  const before = boxes[at] - x;
  const after = x - boxes[at + 2];
  const above = boxes[at + 1] - y;
  const below = y - boxes[at + 3];
  // v + |v| is twice max(v, 0), with no branch.
  const dx = (before + Math.abs(before) + (after + Math.abs(after))) * 0.5;
  const dy = (above + Math.abs(above) + (below + Math.abs(below))) * 0.5;
  return dx * dx + dy * dy;
}

/** Appends to `found` those of `slots[from..to)` that overlap the region. */
export function collectAmong(
  slots: Int32Array,
  from: number,
  to: number,
  boxes: Float64Array,
  closed: boolean,
  found: SlotList,
): void {
  const out = found.reserve(to - from);
  let length = found.length;
  for (let i = from; i < to; i++) {
    const slot = slots[i];
    out[length] = slot;
    length += overlap(region, 0, boxes, slot << 2, closed);
  }
  found.length = length;
}
