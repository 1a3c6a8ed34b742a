import type { Box } from "../geometry/box.js";
import { badBox, badValue, isBox } from "../geometry/limits.js";
import { Queries } from "./queries.js";
import { withRoom } from "./slot-list.js";
import { MAX_COUNT, tooMany } from "./store.js";

/** The greatest id in a `BoxIndex`. */
export const MAX_ID = 0x3ffffff;

/** One column for each field of a box, indexed by id. A number stands for a constant column. */
export type BoxColumns = Record<keyof Box, ArrayLike<number> | number>;

/** An index of boxes under the caller's own ids: whole numbers from 0 to `MAX_ID`, such as ECS entities. */
export class BoxIndex extends Queries<number> {
  /** By id: its slot plus one, or 0. */
  private slots: Int32Array = new Int32Array(16);
  /** By slot: whether the running `load` has listed it. */
  private listed: Uint8Array = new Uint8Array(0);

  has(id: number): boolean {
    return this.slotOf(id) >= 0;
  }

  /** Adds a box, or moves the one with this id. */
  set(id: number, x: number, y: number, width: number, height: number): void {
    if (!isBox(x, y, width, height)) throw badBox(`id ${id}`, x, y, width, height);
    const slot = this.slotOf(id);
    this.kernel.write(slot < 0 ? this.enter(id) : slot, x, y, width, height);
  }

  /** Replaces the contents. `ids` lists the live ids, or is n for the ids 0 to n - 1. */
  load(columns: BoxColumns, ids: ArrayLike<number> | number): void {
    const list = typeof ids === "number" ? undefined : ids;
    const count = typeof ids === "number" ? ids : ids?.length;
    if (!Number.isInteger(count) || count < 0) throw badValue("ids", "load", ids, "a list of ids, or a count");
    if (count > MAX_COUNT) throw tooMany(count);
    const xs = column(columns, "x");
    const ys = column(columns, "y");
    const widths = column(columns, "width");
    const heights = column(columns, "height");
    // A constant column has one element, and a mask of 0 sends every id to it.
    const xMask = xs === columns.x ? -1 : 0;
    const yMask = ys === columns.y ? -1 : 0;
    const widthMask = widths === columns.width ? -1 : 0;
    const heightMask = heights === columns.height ? -1 : 0;

    for (let i = 0; i < count; i++) {
      const id = list === undefined ? i : list[i];
      if (!isId(id)) throw badId(id);
      const x = xs[id & xMask];
      const y = ys[id & yMask];
      const width = widths[id & widthMask];
      const height = heights[id & heightMask];
      if (!isBox(x, y, width, height)) throw badBox(`id ${id}`, x, y, width, height);
    }

    const { kernel } = this;
    kernel.changedAll();
    this.keepOnly(list, count);
    kernel.reserve(count);
    for (let i = 0; i < count; i++) {
      const id = list === undefined ? i : list[i];
      const slot = this.slotOf(id);
      const x = xs[id & xMask];
      const y = ys[id & yMask];
      kernel.write(slot < 0 ? this.enter(id) : slot, x, y, widths[id & widthMask], heights[id & heightMask]);
    }
    this.tidy();
  }

  delete(id: number): boolean {
    const slot = this.slotOf(id);
    if (slot < 0) return false;
    this.leave(slot);
    this.tidy();
    return true;
  }

  clear(): void {
    this.releaseMemory();
    this.kernel.changedAll();
    this.keepOnly(undefined, 0);
    this.tidy(true);
  }

  /** The ids present when the loop began, less those that are gone when their turn comes. */
  *[Symbol.iterator](): Iterator<number> {
    for (const id of this.items.slice(0, this.kernel.extent)) if (id !== undefined && this.has(id)) yield id;
  }

  /** @internal */
  override renumber(from: number, to: number): void {
    this.slots[this.items[from] as number] = to + 1;
    super.renumber(from, to);
  }

  private slotOf(id: number): number {
    return isId(id) && id < this.slots.length ? this.slots[id] - 1 : -1;
  }

  private enter(id: number): number {
    if (!isId(id)) throw badId(id);
    // `| 0` makes a small integer of an id that came from a Float64Array, or of -0.
    const slot = this.occupy(id | 0, id);
    this.slots = withRoom(this.slots, id + 1);
    this.slots[id] = slot + 1;
    return slot;
  }

  private leave(slot: number): void {
    this.slots[this.items[slot] as number] = 0;
    this.vacate(slot);
  }

  /** Deletes all but the ids in the list, or with no list all but those below `count`. */
  private keepOnly(list: ArrayLike<number> | undefined, count: number): void {
    const { items, slots } = this;
    const { extent, size } = this.kernel;
    const listed = withRoom(this.listed, extent + 1).fill(0, 0, extent + 1);
    this.listed = listed;
    // Absent ids all mark place 0, which is no slot's.
    listed[0] = 1;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const id = list === undefined ? i : list[i];
      const place = id < slots.length ? slots[id] : 0;
      kept += 1 - listed[place];
      listed[place] = 1;
    }
    if (kept === size) return;
    for (let slot = 0; slot < extent; slot++) if (listed[slot + 1] === 0 && items[slot] !== undefined) this.leave(slot);
  }
}

function isId(id: number): boolean {
  return typeof id === "number" && (id & 0x3ffffff) === id;
}

function badId(id: number): RangeError {
  return badValue("id", "a box", id, `a whole number from 0 to ${MAX_ID}`);
}

let constants: Record<keyof Box, Float64Array> | undefined;

function column(columns: BoxColumns, name: keyof Box): ArrayLike<number> {
  const values = columns[name];
  if (typeof values === "object" && values !== null) return values;
  if (typeof values !== "number") throw badValue(name, "the columns", values, "an array or a number");
  constants ??= { x: Float64Array.of(0), y: Float64Array.of(0), width: Float64Array.of(0), height: Float64Array.of(0) };
  constants[name][0] = values;
  return constants[name];
}
