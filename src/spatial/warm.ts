// A read that misses the cache holds up the hundred or so instructions after it, so a long loop waits for its misses
// nearly one at a time. A very short loop that reads the same places first has dozens under way at once.

/** Sums go here, so that the reads are not optimised away. */
const sink = /* @__PURE__ */ new Int32Array(1);

/** Reads `values[(places[i] >> down) << up]` for every `step`th i in a range, but for the last few. */
export function warm(
  values: Int32Array,
  places: Int32Array,
  from: number,
  to: number,
  step: number,
  down: number,
  up: number,
): void {
  let sum = 0;
  for (let i = from | 0; i < ((to - 3 * step) | 0); i = (i + 4 * step) | 0) {
    sum ^=
      values[(places[i] >> down) << up] ^
      values[(places[(i + step) | 0] >> down) << up] ^
      values[(places[(i + 2 * step) | 0] >> down) << up] ^
      values[(places[(i + 3 * step) | 0] >> down) << up];
  }
  sink[0] = sum;
}
