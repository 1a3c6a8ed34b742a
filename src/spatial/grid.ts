import type { PairSink } from "./doubts.js";
import { LooseHash } from "./loose-hash.js";
import { Probe } from "./probe.js";
import { setRegionTo } from "./region.js";
import { SlotList, SlotSet, withRoom } from "./slot-list.js";
import type { Store } from "./store.js";
import { sweep } from "./sweep.js";
import { TunedLevel } from "./tuning.js";

/**
 * The hash: packed levels, each for the boxes too large for those before. A box that creeps stays where it was packed,
 * and queries look that much further. One that jumps, comes or goes is hidden there, and kept in a loose hash.
 */
export class Grid {
  readonly levels: TunedLevel[];
  /** The level that holds the most boxes. */
  fullest: TunedLevel;
  /** The boxes as they were packed, taken at the first edit after. Undefined until then. */
  anchors: Float64Array | undefined = undefined;
  /** The slots whose packed entries are hidden. */
  private readonly jumped = new SlotSet();
  private readonly loose = new LooseHash();
  readonly probe: Probe;
  /** For a join: the slots of the asking level, and above them what one of those found. */
  private readonly joining = new SlotList();
  private depth = 0;
  private packed = 0;
  private packedExtent = 0;
  /** The work that queries would have been spared by a fresh pack. */
  private waste = 0;

  constructor(
    private readonly store: Store,
    private readonly touching: boolean,
    cellSize: number,
  ) {
    this.probe = new Probe(store);
    this.fullest = new TunedLevel(touching, cellSize);
    this.levels = [this.fullest];
  }

  rebuild(): void {
    const { store, levels, jumped } = this;
    let slots = store.liveSlots();
    let depth = 0;
    for (let size = store.size; size > 0; depth++) {
      if (depth === levels.length) levels.push(new TunedLevel(this.touching, 0));
      const level = levels[depth];
      level.pack(store.boxes, slots, size, store.scratch());
      if (depth === 0 || level.size > this.fullest.size) this.fullest = level;
      slots = level.rest.data;
      size = level.rest.length;
    }
    this.depth = depth;
    this.packed = store.size;
    this.packedExtent = store.extent;
    this.anchors = undefined;
    this.probe.drift = -1;
    this.waste = 0;
    jumped.clear();
    jumped.marks = withRoom(jumped.marks, store.extent);
  }

  update({ data, length }: SlotList): void {
    const { jumped, loose, store, probe } = this;
    const { boxes } = store;
    const finest = this.levels[0];
    if (this.anchors === undefined) {
      // The draft is free: whatever takes it drops the grid. The first edits are already written, so they jump.
      this.anchors = store.draft();
      this.anchors.set(boxes);
      probe.drift = 0;
      loose.reset(finest);
      for (let i = 0; i < length; i++) jumped.add(data[i]);
    }
    const { anchors } = this;
    for (let i = 0; i < length; i++) {
      const slot = data[i];
      const at = slot << 2;
      if (slot < this.packedExtent && jumped.marks[slot] === 0) {
        const across = Math.max(anchors[at] - boxes[at], boxes[at | 2] - anchors[at | 2]);
        const down = Math.max(anchors[at | 1] - boxes[at | 1], boxes[at | 3] - anchors[at | 3]);
        // The margin covers the rounding of the subtraction. A slot that was or is free gives NaN, and so jumps.
        const drift = Math.max(across, down) * (1 + 1e-15);
        if (drift <= finest.leeway) {
          if (drift > probe.drift) probe.drift = drift;
          continue;
        }
      }
      jumped.add(slot);
      loose.refile(slot, boxes, jumped);
    }
  }

  /** Whether a rebuild would now pay for itself. */
  isWorn(): boolean {
    return this.waste > 16 * this.packed || this.jumped.length > 8 + (this.packed >> 1);
  }

  /** Appends the slots that overlap the region, or none if it `shunsLarge` and the probe `metLarge`. Returns the tests made. */
  collect(closed: boolean, found: SlotList, shunsLarge: boolean): number {
    const { levels, jumped, probe } = this;
    const base = found.length;
    let tests = 0;
    probe.closed = closed;
    probe.metLarge = false;
    for (let depth = 0; depth < this.depth; depth++) tests += probe.search(levels[depth], found, shunsLarge);
    if (shunsLarge === true && probe.metLarge !== false) {
      found.length = base;
      return tests;
    }
    if (this.anchors === undefined) return tests;
    jumped.dropMembers(found, base);
    const work = this.loose.collect(this.store.boxes, jumped, closed, found);
    this.waste += 2 + (work >> 1) + (tests >> 6);
    return tests + work;
  }

  /** The one level that holds every box as it now is, if there is one, and if its keys allow for `closed`. */
  soleLevel(closed: boolean): TunedLevel | undefined {
    const level = this.fullest;
    return this.depth === 1 && this.anchors === undefined && (!closed || level.inset === 1) ? level : undefined;
  }

  /** Finds every pair once. The grid must be freshly packed. False means that the sink stopped it. */
  findPairs(sink: PairSink): boolean {
    const { closed } = sink;
    const { boxes } = this.store;
    this.probe.closed = closed;
    for (let depth = 0; depth < this.depth; depth++) {
      const level = this.levels[depth];
      if ((closed || level.flat === 0) && !sweep(level, this.store, sink)) return false;
      for (let finer = 0; finer < depth; finer++) {
        const other = this.levels[finer];
        if (!closed && level.flat & other.flat) continue;
        const down = joinCost(level, other, boxes) < joinCost(other, level, boxes);
        if (!this.join(down ? level : other, down ? other : level, sink)) return false;
      }
    }
    return true;
  }

  private join(asking: TunedLevel, asked: TunedLevel, sink: PairSink): boolean {
    const { joining } = this;
    const { boxes } = this.store;
    joining.length = 0;
    const size = asking.listAll(joining);
    for (let i = 0; i < size; i++) {
      const slot = joining.data[i];
      setRegionTo(boxes, slot);
      sink.tests += this.probe.search(asked, joining, false);
      sink.pairs.pairWith(slot, 0, joining, size);
      if (!sink.hasRoom()) return false;
    }
    return true;
  }
}

/** Roughly the root of the tests it takes for every box of one level to look itself up in another. */
function joinCost(asking: TunedLevel, asked: TunedLevel, boxes: Float64Array): number {
  const { scaleX, scaleY, bounds } = asked;
  const samples = Math.min(asking.size, 32);
  let tests = 0;
  for (let i = 0; i < samples; i++) {
    const at = 4 * asking.entries[4 * (((i * asking.count) / samples) | 0) + 2];
    const width = Math.min(boxes[at + 2] * scaleX, bounds[2]) - Math.max(boxes[at] * scaleX, bounds[0]);
    const height = Math.min(boxes[at + 3] * scaleY, bounds[3]) - Math.max(boxes[at + 1] * scaleY, bounds[1]);
    tests += 4;
    if (width < 0 || height < 0) continue;
    const perRow = 10 + ((width + asked.width * scaleX) / 32 + 1) * asked.crowding;
    tests += 10 + Math.min((height / 64 + 1) * perRow, 4 * asked.size);
  }
  return Math.sqrt((asking.size * tests) / samples) | 0;
}
