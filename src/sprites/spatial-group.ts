import { Queries } from "../spatial/queries.js";
import { type Group, groupFor } from "./group.js";
import { pixelsOverlap } from "./pixels.js";
import { Sprite } from "./sprite.js";
import type { Link } from "./state.js";

/** A `Group` that also answers every spatial query. Its sprites tell it when they change, so it is never stale. */
export class SpatialGroup<T extends Sprite = Sprite> extends Queries<T> implements Group<T> {
  readonly #members = groupFor<T>(this);
  // One filter serves every pixel pass, because a closure made for each would be garbage.
  #pixelVisitor: ((a: T, b: T) => void) | undefined;
  readonly #pixelFilter = (a: T, b: T): void => {
    if (pixelsOverlap(a, b)) this.#pixelVisitor?.call(undefined, a, b);
  };

  has(sprite: T): boolean {
    return this.#members.has(sprite);
  }

  /** Adds those that are not members yet. If one is refused, none is added. */
  add(...sprites: T[]): this {
    this.#members.add(...sprites);
    return this;
  }

  delete(sprite: T): boolean {
    const link = Sprite.linkTo(sprite, this);
    if (!link) return false;
    this.#members.delete(sprite);
    this.vacate(link.slot);
    this.tidy();
    return true;
  }

  /** Empties this group. The sprites stay in their other groups. */
  clear(): void {
    this.kernel.changedAll();
    this.#members.clear();
  }

  /** Calls each member's `update` with these arguments. */
  update(...args: Parameters<T["update"]>): void {
    this.#members.update(...args);
  }

  [Symbol.iterator](): IterableIterator<T> {
    return this.#members[Symbol.iterator]();
  }

  /** Like `forEachPair`, but only for the pairs that `pixelsOverlap`. */
  forEachPixelPair(visit: (a: T, b: T) => void): void {
    const outer = this.#pixelVisitor;
    this.#pixelVisitor = visit;
    try {
      this.forEachPair(this.#pixelFilter);
    } finally {
      this.#pixelVisitor = outer;
    }
  }

  override inSync(): boolean {
    for (const sprite of this) {
      if (!this.kernel.holds((Sprite.linkTo(sprite, this) as Link).slot, sprite)) return false;
    }
    return super.inSync();
  }

  /** @internal */
  spriteJoined(sprite: T, link: Link, serial: number): void {
    link.slot = this.occupy(sprite, serial);
    link.kernel = this.kernel;
    sprite.$state.store(this.kernel, link.slot);
  }

  /** @internal */
  override renumber(from: number, to: number): void {
    (Sprite.linkTo(this.occupants[from] as T, this) as Link).slot = to;
    super.renumber(from, to);
  }
}
