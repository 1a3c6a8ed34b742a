import type { Box } from "../geometry/box.js";
import { badBox, describeItem, isBox } from "../geometry/limits.js";
import { refuseAnchored } from "./bounds.js";
import { type Bounds, ObjectIndex } from "./object-index.js";
import type { IndexOptions } from "./types.js";

/** `bounds` is required unless the items are boxes themselves. */
type SpatialHashArguments<T> = [T] extends [Box]
  ? [options?: IndexOptions & { bounds?: Bounds<T> }]
  : [options: IndexOptions & { bounds: Bounds<T> }];

/** An index of the caller's own objects, used like a `Set`. After moving them, call `refresh`. */
export class SpatialHash<T extends object = Box> extends ObjectIndex<T> {
  /** Where `refresh` writes until it knows that every box is good. */
  private staging: Float64Array = new Float64Array(0);

  constructor(...[options]: SpatialHashArguments<T>) {
    super(options);
  }

  /** Adds an item. One that is already here has its box read again. */
  add(item: T): this {
    if (Object(item) !== item) throw new TypeError(`A SpatialHash holds objects, and was given ${String(item)}`);
    if (!this.bounds) refuseAnchored(item);
    this.file(item);
    return this;
  }

  /** It never reads the item, which may have moved or been destroyed. */
  delete(item: T): boolean {
    return this.detach(item);
  }

  clear(): void {
    this.detachAll();
  }

  /** Reads one item's box again, or those of all. An item that is not here is ignored. */
  refresh(item?: T): void {
    if (item === undefined) this.refreshAll();
    else if (this.has(item)) this.file(item);
  }

  /** @internal */
  protected override releaseMemory(): boolean {
    const released = super.releaseMemory();
    if (released) this.staging = new Float64Array(0);
    return released;
  }

  private refreshAll(): void {
    const { kernel, items } = this;
    const { boxes, extent } = kernel;
    const staging = this.staging.length === boxes.length ? this.staging : new Float64Array(boxes.length);
    for (let slot = 0; slot < extent; slot++) {
      const item = items[slot];
      const at = slot << 2;
      if (item === undefined) {
        staging[at] = Number.NaN;
        continue;
      }
      const { x, y, width, height } = this.boxOf(item);
      if (!isBox(x, y, width, height)) throw badBox(describeItem(item), x, y, width, height);
      staging[at] = x;
      staging[at + 1] = y;
      staging[at + 2] = x + width;
      staging[at + 3] = y + height;
    }
    this.staging = boxes;
    kernel.boxes = staging;
    kernel.changedAll();
  }
}
