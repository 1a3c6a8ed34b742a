import type { Box } from "../geometry/box.js";
import { copyBox } from "./region.js";
import { NO_FLOATS, NO_INTEGERS, resized, SlotList } from "./slot-list.js";

/** The most boxes that one index holds. */
export const MAX_COUNT = 10_000_000;

/** The master copy of every box, in slots that are kept dense. */
export class Store {
  boxes = NO_FLOATS;
  /** By slot: of two boxes at the same distance, the lower rank comes first. */
  ranks = NO_FLOATS;
  size = 0;
  /** Counts additions, removals and renumberings, so that a caller can tell that there has been none. */
  turnover = 0;
  /** Every slot in use is below this. */
  extent = 0;
  /** Visits under way. While there is one, a freed slot stays free and none is renumbered. */
  visits = 0;
  /** False while no structure is derived from the boxes, so that none has to hear of an edit. */
  watched = false;
  /** Whether `drafted` is being written. A getter or `bounds` may then call the index, which must leave it alone. */
  private drafting = false;
  private drafted = NO_FLOATS;
  /** The memory of `boxes` and of `drafted`, as integers. */
  private boxesView = NO_INTEGERS;
  private draftedView = NO_INTEGERS;
  private free = new SlotList();
  private live = new SlotList();
  private liveIsCurrent = true;

  /** Takes a slot, whose box the caller must write next. */
  add(rank: number): number {
    if (this.size >= MAX_COUNT) throw tooMany(this.size + 1);
    const { free } = this;
    const slot = free.length > 0 && this.visits === 0 ? free.data[--free.length] : this.extent++;
    this.reserve(slot + 1);
    this.ranks[slot] = rank;
    this.size++;
    this.turnOver();
    return slot;
  }

  remove(slot: number): void {
    this.boxes[slot << 2] = Number.NaN;
    this.free.push(slot);
    this.size--;
    this.turnOver();
  }

  /** Whether a slot holds exactly this box. */
  holds(slot: number, { x, y, width, height }: Box): boolean {
    const { boxes } = this;
    const at = 4 * slot;
    return boxes[at] === x && boxes[at + 1] === y && boxes[at + 2] === x + width && boxes[at + 3] === y + height;
  }

  /** Makes room for this many slots. */
  reserve(count: number): void {
    if (4 * count > this.boxes.length) this.resize(Math.max(count + (count >> 5), 16, (this.boxes.length >> 3) * 3));
  }

  /** A second array like `boxes`. */
  draft(): Float64Array {
    if (this.drafted.length !== this.boxes.length || this.drafting) {
      this.drafting = false;
      this.drafted = new Float64Array(this.boxes.length);
      this.draftedView = new Int32Array(this.drafted.buffer);
    }
    return this.drafted;
  }

  /** The draft's memory, for other uses between drafts. */
  scratch(): Int32Array {
    this.draft();
    return this.draftedView;
  }

  /** An array like `boxes` to write every box in, so that a bad one on the way spoils nothing. */
  beginDraft(): Float64Array {
    const draft = this.draft();
    this.drafting = true;
    return draft;
  }

  /** Makes the draft the boxes. `turnover` is as it was when the draft began. */
  commitDraft(draft: Float64Array, turnover: number): void {
    if (turnover !== this.turnover)
      throw new Error("An index must not be added to or deleted from while it reads its boxes");
    const { drafted, draftedView, free } = this;
    for (let i = 0; i < free.length; i++) draft[free.data[i] << 2] = Number.NaN;
    this.drafting = false;
    if (draft !== drafted) {
      this.boxes.set(draft.subarray(0, 4 * this.extent));
      return;
    }
    this.drafted = this.boxes;
    this.draftedView = this.boxesView;
    this.boxes = drafted;
    this.boxesView = draftedView;
  }

  /** The slots in use, in rising order, in the first `size` places. */
  liveSlots(): Int32Array {
    if (!this.liveIsCurrent) {
      const { boxes, extent } = this;
      const slots = this.live.reserve(extent);
      for (let slot = 0, count = 0; slot < extent; slot++) {
        slots[count] = slot;
        count += +(boxes[slot << 2] < Number.POSITIVE_INFINITY);
      }
      this.liveIsCurrent = true;
    }
    return this.live.data;
  }

  /** Closes the gaps between slots, and reports each move. */
  compact(owner: { renumber(from: number, to: number): void }): void {
    const { boxes, ranks, size } = this;
    const slots = this.liveSlots();
    for (let to = 0; to < size; to++) {
      const from = slots[to];
      if (from === to) continue;
      copyBox(boxes, from, boxes, to);
      ranks[to] = ranks[from];
      owner.renumber(from, to);
    }
    this.extent = size;
    this.free.length = 0;
    this.turnOver();
  }

  /** Takes on another store's boxes, in the same slots. */
  copy(source: Store): void {
    this.reserve(source.extent);
    const { boxes } = this;
    const from = source.boxes;
    for (let at = 4 * source.extent - 1; at >= 0; at--) boxes[at] = from[at];
    this.extent = source.extent;
    this.size = source.size;
    this.liveIsCurrent = false;
  }

  /** Gives back the memory that a past peak left behind. */
  shrink(): void {
    this.resize(2 * this.extent + 16);
    this.free.data = resized(this.free.data, this.free.length);
    this.live = new SlotList();
    this.draft();
    this.liveIsCurrent = false;
  }

  private turnOver(): void {
    this.turnover = (this.turnover + 1) & 0x3fffffff;
    this.liveIsCurrent = false;
  }

  private resize(capacity: number): void {
    this.ranks = resized(this.ranks, capacity);
    this.boxes = resized(this.boxes, 4 * capacity);
    this.boxesView = new Int32Array(this.boxes.buffer);
  }
}

export function tooMany(count: number): RangeError {
  return new RangeError(`${count} boxes are too many: an index holds at most ${MAX_COUNT}`);
}
