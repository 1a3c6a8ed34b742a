/** Something in a heap. `slot` is its place there, or -1, and belongs to the heap. */
export interface Ranked {
  rank: number;
  slot: number;
}

/** A binary heap, lowest rank first, whose items may change rank. */
export class Heap<T extends Ranked> {
  private readonly items: T[] = [];

  get first(): T | undefined {
    return this.items.length > 0 ? this.items[0] : undefined;
  }

  /** Adds an item, or moves one whose rank has changed. */
  place(item: T): void {
    if (item.slot < 0) item.slot = this.items.push(item) - 1;
    this.settle(item, item.slot);
  }

  /** The heap must not be empty. */
  takeFirst(): T {
    const first = this.items[0];
    const last = this.items.pop() as T;
    if (last !== first) this.settle(last, 0);
    first.slot = -1;
    return first;
  }

  private settle(item: T, from: number): void {
    const { items } = this;
    let slot = from;
    for (;;) {
      let next = (slot - 1) >> 1;
      if (slot === 0 || items[next].rank <= item.rank) {
        next = 2 * slot + 1;
        if (next + 1 < items.length && items[next + 1].rank < items[next].rank) next++;
        if (slot < from || next >= items.length || items[next].rank >= item.rank) break;
      }
      items[slot] = items[next];
      items[slot].slot = slot;
      slot = next;
    }
    items[slot] = item;
    item.slot = slot;
  }
}
