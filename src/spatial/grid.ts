import { LooseHash } from "./loose-hash.js";
import { keepOverlapping, region, setRegionTo } from "./region.js";
import { SlotList, SlotSet, withRoom } from "./slot-list.js";
import type { Store } from "./store.js";
import { type PairSink, sweep } from "./sweep.js";
import { TunedLevel } from "./tuning.js";

/** The hash: packed levels, each for the boxes too large for those before, and a loose hash of what moved since. */
export class Grid {
  readonly levels: TunedLevel[];
  /** Slots that changed since the pack. Their packed entries are ignored, and `loose` has those that still exist. */
  readonly moved = new SlotSet();
  private readonly loose = new LooseHash();
  /** For a join: the slots of the asking level, and above them what one of those found. */
  private readonly joining = new SlotList();
  private depth = 0;
  private packed = 0;
  /** The work that queries would have been spared by a fresh pack. */
  private waste = 0;
  private queriesSinceMove = 0;

  constructor(
    private readonly store: Store,
    cellSize: number,
  ) {
    this.levels = [new TunedLevel(cellSize)];
  }

  rebuild(): void {
    const { store, levels, moved } = this;
    let slots = store.liveSlots();
    let depth = 0;
    for (let size = store.size; size > 0; depth++) {
      if (depth === levels.length) levels.push(new TunedLevel(0));
      const level = levels[depth];
      level.pack(store.boxes, slots, size);
      slots = level.rest.data;
      size = level.rest.length;
    }
    this.depth = depth;
    this.packed = store.size;
    this.queriesSinceMove = 0;
    this.waste = 0;
    moved.clear();
    moved.marks = withRoom(moved.marks, store.extent);
  }

  update(slot: number): void {
    const { moved, loose } = this;
    if (moved.length === 0) loose.reset(this.levels[0]);
    moved.add(slot);
    loose.refile(slot, this.store.boxes, moved);
    this.queriesSinceMove = 0;
  }

  /** Whether a rebuild would now pay for itself. Moves alone never call for one. */
  isWorn(): boolean {
    const { size } = this.store;
    return this.waste > 16 * size || this.queriesSinceMove > size >> 2 || size > 2 * this.packed;
  }

  /** Appends the slots that overlap the region. Returns the tests made. */
  collect(closed: boolean, found: SlotList): number {
    const { levels, moved } = this;
    const { boxes, extent } = this.store;
    const base = found.length;
    let tests = 0;
    if (moved.length < extent) {
      for (let depth = 0; depth < this.depth; depth++) tests += levels[depth].probe(found);
      if (moved.length > 0) moved.dropMembers(found, base);
      keepOverlapping(found, base, boxes, closed);
    }
    return moved.length > 0 ? tests + this.collectMoved(closed, found) : tests;
  }

  /** Whether the region covers so many cells that a tree would do better. */
  isLarge(): boolean {
    const { scaleX, scaleY } = this.levels[0];
    return ((region[2] - region[0]) * scaleX + 256) * ((region[3] - region[1]) * scaleY + 64) > 400 * 32 * 64;
  }

  /** Finds every pair once. The grid must be freshly packed. False means that the sink stopped it. */
  findPairs(sink: PairSink): boolean {
    const { closed } = sink;
    for (let depth = 0; depth < this.depth; depth++) {
      const level = this.levels[depth];
      if ((closed || level.flat === 0) && !sweep(level, this.store.boxes, sink)) return false;
      for (let finer = 0; finer < depth; finer++) {
        const other = this.levels[finer];
        if (!closed && level.flat & other.flat) continue;
        const down = joinCost(level, other) < joinCost(other, level);
        if (!this.join(down ? level : other, down ? other : level, sink)) return false;
      }
    }
    return true;
  }

  /** The number of boxes that are filed where they now are. */
  countCurrent(): number {
    const { moved } = this;
    const { boxes } = this.store;
    let count = this.loose.countCurrent(boxes, moved);
    for (let depth = 0; depth < this.depth; depth++) count += this.levels[depth].countCurrent(boxes, moved.marks);
    return count;
  }

  private collectMoved(closed: boolean, found: SlotList): number {
    const work = this.loose.collect(this.store.boxes, this.moved, closed, found);
    if (work > 32) this.waste += work - 32;
    this.queriesSinceMove++;
    return work;
  }

  private join(asking: TunedLevel, asked: TunedLevel, sink: PairSink): boolean {
    const { joining } = this;
    const { boxes } = this.store;
    joining.length = 0;
    const size = asking.listAll(joining);
    for (let i = 0; i < size; i++) {
      const slot = joining.data[i];
      setRegionTo(boxes, slot);
      sink.tests += asked.probe(joining);
      keepOverlapping(joining, size, boxes, sink.closed);
      sink.pairs.pairWith(slot, 0, joining, size);
      if (!sink.hasRoom()) return false;
    }
    return true;
  }
}

/** Roughly the root of the tests it takes for every box of one level to look itself up in another. */
function joinCost(asking: TunedLevel, asked: TunedLevel): number {
  const width = asking.width * asked.scaleX;
  const height = asking.height * asked.scaleY;
  const perRow = 10 + ((width + asked.reach) / 32 + 1) * asked.crowding;
  const perBox = asked.canWalk(width, height) ? (height / 64 + 1) * perRow : 4 * asked.size;
  return Math.sqrt(asking.size * (10 + perBox)) | 0;
}
