import { fieldsOf } from "./keys.js";
import type { Level } from "./level.js";
import { withRoom } from "./slot-list.js";
import { warm } from "./warm.js";

// Entries are put in bucket order by a counting sort, which fills each bucket from its end and so leaves `starts` at
// its beginning. The sort has two forms, because it takes under half the instructions on arrays that are constants.

/** The entries of a large level that are warmed at a time, in integers. */
const STRETCH = 4096;

/** Makes the sort for a level whose entries are the first `length` integers of `made`. */
export function createSmallSort(made: Int32Array): (level: Level, length: number) => void {
  const sorted = new Int32Array(made.length);
  const starts = new Int32Array(made.length >> 1);
  const [lows, highs, slots, places] = fieldsOf(made);
  const [sortedLows, sortedHighs, sortedSlots, sortedPlaces] = fieldsOf(sorted);
  /** By power of two, a view of that many integers: to copy a view of the right length would make garbage. */
  const [sortedViews, startsViews] = [sorted, starts].map((array) =>
    Array.from({ length: 20 }, (_, power) => array.subarray(0, 1 << power)),
  );

  function scatter(length: number): void {
    for (let from = (length - 4) | 0; from >= 0; from = (from - 4) | 0) {
      const place = places[from];
      const entry = (starts[place >> 6] - 1) | 0;
      const to = entry << 2;
      starts[place >> 6] = entry;
      sortedLows[to] = lows[from];
      sortedHighs[to] = highs[from];
      sortedSlots[to] = slots[from];
      sortedPlaces[to] = place;
    }
  }

  return (level, length) => {
    const buckets = (level.mask + 1) | 0;
    let shared = 0;
    starts.fill(0, 0, buckets);
    for (let at = 0; at < (length | 0); at = (at + 4) | 0) shared = (shared + starts[places[at] >> 6]++) | 0;
    for (let bucket = 0, total = 0; bucket < buckets; bucket = (bucket + 2) | 0) {
      starts[bucket] = total = (total + starts[bucket]) | 0;
      starts[bucket | 1] = total = (total + starts[bucket | 1]) | 0;
    }
    scatter(length);
    const view = sortedViews[32 - Math.clz32(length)];
    level.count = length >> 2;
    level.crowding = shared;
    level.starts.set(startsViews[31 - Math.clz32(buckets)]);
    level.reserveEntries(view.length).set(view);
  };
}

/** Keeps the first `length` integers of `made` for `sortLarge`, and counts them into their buckets. */
export function spill(level: Level, made: Int32Array, length: number): void {
  const { starts, count } = level;
  if (count === 0) starts.fill(0, 0, level.mask + 1);
  if (4 * count + made.length > level.staged.length) {
    level.staged = level.ownStaged = withRoom(level.staged, 4 * count + made.length);
  }
  level.staged.set(made, 4 * count);
  level.count += length >> 2;
  for (let from = 0; from < length; from += STRETCH) {
    const to = Math.min(from + STRETCH, length);
    if (level.mask >> 17) warm(starts, made, from + 3, to, 4, 6, 0);
    let shared = 0;
    // The mask keeps the sum a small integer.
    for (let at = from | 3; at < to; at = (at + 4) | 0) shared = (shared + (starts[made[at] >> 6]++ & 0x3ffff)) | 0;
    level.crowding += shared;
  }
}

export function sortLarge(level: Level): void {
  const { staged, starts, count, mask } = level;
  for (let bucket = 0, total = 0; bucket < (mask | 0); bucket = (bucket + 2) | 0) {
    starts[bucket] = total = (total + starts[bucket]) | 0;
    starts[bucket | 1] = total = (total + starts[bucket | 1]) | 0;
  }
  const entries = level.reserveEntries(4 * count);
  for (let to = 4 * count; to > 0; to -= STRETCH) {
    const from = Math.max(to - STRETCH, 0);
    if (mask >> 17) warm(starts, staged, from + 3, to, 4, 6, 0);
    scatterLarge(staged, from, to, starts, entries);
  }
}

function scatterLarge(staged: Int32Array, first: number, end: number, starts: Int32Array, entries: Int32Array): void {
  for (let from = (end - 4) | 0; from >= (first | 0); from = (from - 4) | 0) {
    const low = staged[from];
    const high = staged[from | 1];
    const slot = staged[from | 2];
    const place = staged[from | 3];
    const entry = (starts[place >> 6] - 1) | 0;
    const to = entry << 2;
    starts[place >> 6] = entry;
    entries[to] = low;
    entries[to | 1] = high;
    entries[to | 2] = slot;
    entries[to | 3] = place;
  }
}
