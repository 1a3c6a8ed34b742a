import { highKey, matches } from "./keys.js";
import type { Level } from "./level.js";
import { collectAmong, keepOverlapping, region } from "./region.js";
import { SlotList } from "./slot-list.js";
import type { Store } from "./store.js";

/** Two steps in x and in y. Keys that match with this much to spare prove an overlap, where they are `exact`. */
const SPARE = (2 << 18) + (2 << 2);

/** Looks the region up in packed levels. */
export class Probe {
  /** How far any box has crept since the pack, or -1 if none has been edited. */
  drift = -0.5;
  closed = false;
  /** Matches that the keys could not settle. */
  private readonly doubtful = new SlotList();

  constructor(private readonly store: Store) {}

  /** Appends the slots of the level that overlap the region. Returns the tests made. */
  search(level: Level, found: SlotList): number {
    const { scaleX, scaleY, inset, bounds } = level;
    const drift = this.drift > 0 ? this.drift : 0;
    let minX = (region[0] - drift) * scaleX;
    let minY = (region[1] - drift) * scaleY;
    let maxX = (region[2] + drift) * scaleX;
    let maxY = (region[3] + drift) * scaleY;
    // The near edges give way as the boxes' far edges did, since a query may count shared edges.
    if (minX > 0) minX *= inset;
    if (minY > 0) minY *= inset;
    if (minX < bounds[0]) minX = bounds[0];
    if (minY < bounds[1]) minY = bounds[1];
    if (maxX > bounds[2]) maxX = bounds[2];
    if (maxY > bounds[3]) maxY = bounds[3];
    if (minX > maxX || minY > maxY) return 0;

    const base = found.length;
    const walks = maxX - minX < level.widestWalk && maxY - minY < level.tallestWalk;
    const spare = walks && this.drift < 0 && level.exact === true ? SPARE : 0;
    // 31 bits are enough, and a browser would allocate a longer integer to pass it.
    const left = (minX << 1) >> 1;
    const top = (minY << 1) >> 1;
    const tests = walks
      ? this.walk(level, left, top, ((maxX | 0) - (minX | 0)) | 0, ((maxY | 0) - (minY | 0)) | 0, spare, found)
      : level.listAll(found);
    const { doubtful } = this;
    if (spare === 0) keepOverlapping(found, base, this.store.boxes, this.closed);
    else if (doubtful.length > 0) collectAmong(doubtful.data, 0, doubtful.length, this.store.boxes, this.closed, found);
    doubtful.length = 0;
    return tests;
  }

  /** With no `spare`, every match is appended unchecked. With it, a match that is in doubt goes to `doubtful`. */
  private walk(level: Level, left: number, top: number, width: number, height: number, spare: number, found: SlotList) {
    const { entries, starts, mask, stride } = level;
    const reaches = level.lookBack();
    const columns = (((left & 31) + width) >> 5) + 1;
    let corner = ((top << 18) + (left << 2)) | 0;
    let bucket = (Math.imul(top >> 6, stride) + (left >> 5)) & mask;
    let step = 64 - (top & 63);
    let length = found.length | 0;
    let tests = 0;
    for (let later = 0, remaining = height | 0; remaining >= 0; later = 1) {
      const low = corner | later;
      const high = highKey(corner, width, remaining, (remaining - step) | 0) | (later ^ 1);
      // Where the query runs on past the row's top or bottom, that side is settled already.
      const surelyLow = (low + (height - remaining >= 2 ? spare & 0xff : spare)) | 0;
      const surelyHigh = (high - (remaining > step ? spare & 0xff : spare)) | 0;
      const back = reaches[bucket >> 5];
      const first = (bucket - back) & mask;
      let at = starts[first] << 2;
      let stop = (first + back + columns) | 0;
      for (; ; at = 0, stop = (stop - mask - 1) | 0) {
        const end = starts[stop <= mask ? stop : mask + 1] << 2;
        const out = found.reserve((length - found.length + ((end - at) >> 2)) | 0);
        tests = (tests + end - at) | 0;
        for (; at < end; at = (at + 4) | 0) {
          const itsLow = entries[at];
          const itsHigh = entries[at | 1];
          const slot = entries[at | 2];
          const match = matches((high - itsLow) | 0, (itsHigh - low) | 0);
          const hit = match & matches((surelyHigh - itsLow) | 0, (itsHigh - surelyLow) | 0);
          if (hit !== match) this.doubtful.push(slot);
          out[length] = slot;
          length = (length + hit) | 0;
        }
        if (stop <= mask) break;
      }
      remaining = (remaining - step) | 0;
      corner = (corner + (step << 18)) | 0;
      step = 64;
      bucket = (bucket + stride) & mask;
    }
    found.length = length;
    return tests >> 2;
  }
}
