import { type Link, Sprite } from "./sprite.js";

/**
 * A set of sprites, in the order they were added. A loop or an `update` may add, delete and kill: it covers the
 * members at its start, less any that have left since, even if they came back.
 */
export class Group<T extends Sprite = Sprite> implements Iterable<T> {
  // Slots below `end` hold members or holes. Each joining takes the next serial, so serials rise along the slots,
  // and a loop can find its place again by serial after the holes are squeezed out. No loop has to be tracked.
  readonly #sprites: (T | undefined)[] = [];
  readonly #serials: number[] = [];
  #end = 0;
  #size = 0;
  #joined = 0;

  get size(): number {
    return this.#size;
  }

  has(sprite: T): boolean {
    return Sprite.linkTo(sprite, this) !== undefined;
  }

  /** Adds those that are not members yet. If one is refused, none is added. */
  add(...sprites: T[]): this {
    for (let i = 1; i < sprites.length; i++) Sprite.check(sprites[i]);
    for (let i = 0; i < sprites.length; i++) {
      if (this.has(sprites[i])) continue;
      Sprite.link(sprites[i], this, this.#end);
      this.#sprites[this.#end] = sprites[i];
      this.#serials[this.#end++] = this.#joined++;
      this.#size++;
    }
    return this;
  }

  delete(sprite: T): boolean {
    const link = Sprite.linkTo(sprite, this);
    if (!link) return false;
    link.holder = this.#sprites[link.slot] = undefined;
    if (this.#end > 2 * --this.#size + 8) this.#squeeze();
    return true;
  }

  /** Empties this group. The sprites stay in their other groups. */
  clear(): void {
    for (const sprite of this) this.delete(sprite);
  }

  /** Calls each member's `update` with these arguments. */
  update(...args: Parameters<T["update"]>): void {
    const limit = this.#joined;
    for (let slot = 0; slot < this.#end && this.#serials[slot] < limit; ) {
      const serial = this.#serials[slot];
      this.#sprites[slot]?.update(...(args as unknown as [number]));
      slot = this.#slotAfter(slot, serial);
    }
  }

  *[Symbol.iterator](): IterableIterator<T> {
    const limit = this.#joined;
    for (let slot = 0; slot < this.#end && this.#serials[slot] < limit; ) {
      const serial = this.#serials[slot];
      const sprite = this.#sprites[slot];
      if (sprite) yield sprite;
      slot = this.#slotAfter(slot, serial);
    }
  }

  // The first slot with a later serial than the one that was in `slot`. Squeezing only moves members down.
  #slotAfter(slot: number, serial: number): number {
    let next = Math.min(slot + 1, this.#end);
    while (next > 0 && this.#serials[next - 1] > serial) next--;
    return next;
  }

  #squeeze(): void {
    const sprites = this.#sprites;
    let end = 0;
    for (let slot = 0; slot < this.#end; slot++) {
      const sprite = sprites[slot];
      if (!sprite) continue;
      sprites[slot] = undefined;
      sprites[end] = sprite;
      this.#serials[end] = this.#serials[slot];
      (Sprite.linkTo(sprite, this) as Link).slot = end++;
    }
    this.#end = end;
  }
}
