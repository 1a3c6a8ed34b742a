// A read that misses the cache holds up the hundred or so instructions after it, so a long loop waits for its misses
// nearly one at a time. A very short loop that reads the same places first has dozens under way at once.

/** With fewer boxes than this, everything stays in the cache by itself. */
export const WARM_FROM = 30_000;

/** Sums go here, so that the reads are not optimised away. */
const sink = /* @__PURE__ */ new Int32Array(1);

/** Reads `values[(places[i] & mask) << shift]` for every `step`th i in a range, and for up to three more. */
export function warm(
  values: Int32Array,
  places: Int32Array,
  from: number,
  to: number,
  step: number,
  mask: number,
  shift: number,
): void {
  let sum = 0;
  for (let i = from | 0; i < ((to - 3 * step) | 0); i = (i + 4 * step) | 0) {
    sum ^=
      values[(places[i] & mask) << shift] ^
      values[(places[(i + step) | 0] & mask) << shift] ^
      values[(places[(i + 2 * step) | 0] & mask) << shift] ^
      values[(places[(i + 3 * step) | 0] & mask) << shift];
  }
  sink[0] = sum;
}
