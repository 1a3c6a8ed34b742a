import { highKey, matches } from "./keys.js";
import type { Level } from "./level.js";
import { keepOverlapping, overlap, region } from "./region.js";
import type { SlotList } from "./slot-list.js";

/** Two steps in x and in y. Keys that match with this much to spare prove an overlap, unless they have wrapped. */
const SPARE = (2 << 18) + (2 << 2);

/** Looks the region up in packed levels. */
export class Probe {
  /** Where a box that now overlaps the region may have been when it was packed. */
  readonly area = new Float64Array(4);
  /** The size of the space that holds `area` and every box. Infinity if boxes may have moved since the pack. */
  width = 0.5;
  height = 0.5;
  closed = false;
  boxes: Float64Array = region;

  /** Appends the slots of the level that overlap the region. Returns the tests made. */
  search(level: Level, found: SlotList): number {
    const { area } = this;
    const { scaleX, scaleY, inset } = level;
    // The near edges give way as the boxes' far edges did, since a query may count shared edges.
    const minX = (area[0] > 0 ? area[0] * inset : area[0]) * scaleX;
    const minY = (area[1] > 0 ? area[1] * inset : area[1]) * scaleY;
    const maxX = area[2] * scaleX;
    const maxY = area[3] * scaleY;
    const base = found.length;
    let spare = 0;
    let tests: number;
    if (maxX - minX < level.widestWalk && maxY - minY < level.tallestWalk) {
      // Far enough out, floats are more than a step apart.
      if (this.cannotWrap(level) && Math.abs(minX) + Math.abs(minY) < 1e15) spare = SPARE;
      const left = minX | 0;
      const top = minY | 0;
      tests = this.walk(level, left, top, ((maxX | 0) - left) | 0, ((maxY | 0) - top) | 0, spare, found);
    } else {
      tests = level.listAll(found);
    }
    if (spare === 0) keepOverlapping(found, base, this.boxes, this.closed);
    return tests;
  }

  /** Whether all the boxes lie within one turn of this level's keys. */
  cannotWrap(level: Level): boolean {
    return this.width * level.scaleX < 65000 && this.height * level.scaleY < 16000;
  }

  /** With no `spare`, every match is appended unchecked. With it, a match is checked only when it is in doubt. */
  private walk(level: Level, left: number, top: number, width: number, height: number, spare: number, found: SlotList) {
    const { entries, starts, mask, stride, reaches } = level;
    const columns = (((left & 31) + width) >> 5) + 1;
    let corner = ((top << 18) + (left << 2)) | 0;
    let bucket = (Math.imul(top >> 6, stride) + (left >> 5)) & mask;
    let step = 64 - (top & 63);
    let length = found.length | 0;
    let tests = 0;
    for (let later = 0, remaining = height | 0; remaining >= 0; later = 1) {
      const low = corner | later;
      const high = highKey(corner, width, remaining, (remaining - step) | 0) | (later ^ 1);
      const back = reaches[bucket >> 5];
      const first = (bucket - back) & mask;
      let at = starts[first] << 2;
      let stop = (first + back + columns) | 0;
      for (; ; at = 0, stop = (stop - mask - 1) | 0) {
        const end = starts[stop <= mask ? stop : mask + 1] << 2;
        const out = found.reserve((length - found.length + ((end - at) >> 2)) | 0);
        tests = (tests + end - at) | 0;
        for (; at < end; at = (at + 4) | 0) {
          const one = (high - entries[at]) | 0;
          const other = (entries[at | 1] - low) | 0;
          const slot = entries[at | 2];
          const match = matches(one, other);
          let hit = match & matches((one - spare) | 0, (other - spare) | 0);
          if (hit !== match) hit = overlap(region, 0, this.boxes, slot << 2, this.closed);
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
