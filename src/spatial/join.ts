import { doubts, MAX_DOUBTS } from "./doubts.js";
import { fieldsOf, matches } from "./keys.js";
import type { Level } from "./level.js";
import type { SlotList } from "./slot-list.js";
import { BATCH, staging } from "./staging.js";
import type { Store } from "./store.js";

interface JoinSink {
  tests: number;
  /** The boxes that are left to be asked about one by one. */
  readonly singles: SlotList;
}

/**
 * Looks a batch of a store's boxes up in a level all at once, which takes fewer and shorter loops than a query for each.
 * It puts each match in `doubts`, with the asking slot at `side`, and returns their length, or -1 for too great a crowd.
 * It adds to the sink's `singles` the boxes that do not fit the level.
 */
export const matchBatch = /* @__PURE__ */ createJoin();

function createJoin() {
  const [lows, highs, slots, places] = fieldsOf(staging.made);
  /** For each run of the level's entries: the asking entry, and the run's offsets. A row that wraps has two runs. */
  const [askers, froms, tos, firsts] = fieldsOf(new Int32Array(4 * 18 * BATCH + 4));

  let tests = 0;

  /** Returns the length of the runs. */
  function findRuns(level: Level, length: number): number {
    const { starts, entries } = level;
    const reaches = level.lookBack();
    const mask = level.mask | 0;
    let end = 0;
    let total = 0;
    for (let at = 0; at < (length | 0); at = (at + 4) | 0) {
      const bucket = places[at] >> 6;
      const back = reaches[bucket >> 5];
      let first = (bucket - back) & mask;
      for (let stop = (first + back + (places[at] & 63) + 1) | 0; stop > 0; stop = (stop - mask - 1) | 0, first = 0) {
        askers[end] = at;
        froms[end] = starts[first] << 2;
        tos[end] = starts[stop <= mask ? stop : (mask + 1) | 0] << 2;
        end = (end + 4) | 0;
      }
    }
    // Reading each run's first entry here lets the waits for memory overlap.
    for (let run = 0; run < end; run = (run + 4) | 0) {
      firsts[run] = entries[froms[run]];
      total = Math.min((total + tos[run] - froms[run]) | 0, 8 * MAX_DOUBTS);
    }
    tests = total >> 2;
    return end;
  }

  function matchRuns(entries: Int32Array, count: number, side: number): number {
    let length = 0;
    for (let run = 0; run < (count | 0); run = (run + 4) | 0) {
      const asker = askers[run];
      const low = lows[asker];
      const high = highs[asker];
      for (let at = froms[run], end = tos[run]; at < end; at = (at + 4) | 0) {
        doubts[length] = asker;
        doubts[length | 1] = at;
        length = (length + (matches((high - entries[at]) | 0, (entries[at | 1] - low) | 0) << 1)) | 0;
      }
    }
    for (let i = 0; i < length; i = (i + 2) | 0) {
      const asked = entries[doubts[i | 1] | 2];
      doubts[i | side] = slots[doubts[i]];
      doubts[i | (side ^ 1)] = asked;
    }
    return length;
  }

  return (level: Level, asking: Store, from: number, side: number, sink: JoinSink): number => {
    const to = Math.min(from + BATCH, asking.size);
    const runs = findRuns(level, staging.stage(0, level, asking.boxes, asking.liveSlots(), from, to, sink.singles));
    if (tests > MAX_DOUBTS) return -1;
    sink.tests += tests;
    return matchRuns(level.entries, runs, side);
  };
}
