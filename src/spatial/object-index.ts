import type { Box } from "../geometry/box.js";
import { badBox, describeItem, isBox } from "../geometry/limits.js";
import { Queries } from "./queries.js";
import type { IndexOptions } from "./types.js";

/** Writes an item's box into `into`. */
export type Bounds<T> = (item: T, into: Box) => void;

/** An index of objects that can only be asked. Its subclasses decide how objects come, move and go. */
export class ObjectIndex<T extends object> extends Queries<T> {
  /** @internal In the order of adding. */
  readonly slots = new Map<T, number>();
  /** @internal */
  readonly bounds: Bounds<T> | undefined;
  private readonly scratch: Box = { x: 0.5, y: 0.5, width: 0.5, height: 0.5 };
  private added = 0;

  constructor(options?: IndexOptions & { bounds?: Bounds<T> }) {
    super(options);
    this.bounds = options?.bounds;
  }

  has(item: T): boolean {
    return this.slots.has(item);
  }

  /** The items in the order of adding. As with a `Set`, adding and deleting on the way is safe. */
  [Symbol.iterator](): Iterator<T> {
    return this.slots.keys();
  }

  override inSync(): boolean {
    const { boxes } = this.kernel;
    for (const [item, slot] of this.slots) {
      const { x, y, width, height } = this.boxOf(item);
      const at = 4 * slot;
      if (boxes[at] !== x || boxes[at + 1] !== y) return false;
      if (boxes[at + 2] !== x + width || boxes[at + 3] !== y + height) return false;
    }
    return super.inSync();
  }

  /** @internal The item itself, or with `bounds` a box that the next call overwrites. It is not checked. */
  boxOf(item: T): Box {
    const { bounds, scratch } = this;
    if (bounds === undefined) return item as Box;
    // A field that `bounds` forgets must be an error, and not the last item's value.
    scratch.x = scratch.y = scratch.width = scratch.height = Number.NaN;
    bounds(item, scratch);
    return scratch;
  }

  /** @internal Reads and checks an item's box, and files the item there, adding it if it is new. Returns its slot. */
  file(item: T): number {
    const { x, y, width, height } = this.boxOf(item);
    if (!isBox(x, y, width, height)) throw badBox(describeItem(item), x, y, width, height);
    const slot = this.slots.get(item) ?? this.attach(item);
    this.kernel.write(slot, x, y, width, height);
    return slot;
  }

  /** @internal Gives a new item a slot. The caller must write its box next. */
  attach(item: T): number {
    const slot = this.occupy(item, this.added++);
    this.slots.set(item, slot);
    return slot;
  }

  /** @internal */
  detach(item: T): boolean {
    const slot = this.slots.get(item);
    if (slot === undefined) return false;
    this.slots.delete(item);
    this.vacate(slot);
    this.tidy();
    return true;
  }

  /** @internal */
  detachAll(): void {
    this.slots.clear();
    this.vacateAll();
  }

  /** @internal */
  override renumber(from: number, to: number): void {
    const item = this.items[from] as T;
    super.renumber(from, to);
    this.slots.set(item, to);
    this.relocated(item, from, to);
  }

  /** @internal For subclasses that keep slots of their own. */
  protected relocated(_item: T, _from: number, _to: number): void {}
}
