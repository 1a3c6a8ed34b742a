import { Queries } from "../spatial/queries.js";
import type { Group } from "./group.js";
import { pixelsOverlap } from "./pixels.js";
import { Roster } from "./roster.js";
import { Sprite } from "./sprite.js";
import type { Link } from "./state.js";

/** A `Group` that also answers every spatial query. Its sprites tell it when they change, so it is never stale. */
export class SpatialGroup<T extends Sprite = Sprite> extends Queries<T> implements Group<T> {
  /** @internal */
  readonly $roster = new Roster<T>(this);
  #added = 0;
  // One filter serves every pixel pass, because a closure made for each would be garbage.
  #pixelVisitor: ((a: T, b: T) => void) | undefined;
  readonly #pixelFilter = (a: T, b: T): void => {
    if (pixelsOverlap(a, b)) this.#pixelVisitor?.call(undefined, a, b);
  };

  has(sprite: T): boolean {
    return Sprite.linkTo(sprite, this) !== undefined;
  }

  /** Adds those that are not members yet. If one is refused, none is added. */
  add(...sprites: T[]): this {
    for (let i = 0; i < sprites.length; i++) this.$roster.check(sprites[i]);
    for (let i = 0; i < sprites.length; i++) {
      const sprite = sprites[i];
      if (this.has(sprite)) continue;
      const slot = this.occupy(sprite, this.#added++);
      const link = this.$roster.join(sprite);
      link.slot = slot;
      link.kernel = this.kernel;
      sprite.$state.store(this.kernel, slot);
    }
    return this;
  }

  delete(sprite: T): boolean {
    const link = this.$roster.leave(sprite);
    if (!link) return false;
    this.vacate(link.slot);
    this.tidy();
    return true;
  }

  /** Empties this group. The sprites stay in their other groups. */
  clear(): void {
    this.kernel.changedAll();
    for (const sprite of this) this.delete(sprite);
  }

  /** Calls each member's `update` with these arguments. */
  update(...args: Parameters<T["update"]>): void {
    this.$roster.update(...args);
  }

  [Symbol.iterator](): IterableIterator<T> {
    return this.$roster[Symbol.iterator]();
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
  override renumber(from: number, to: number): void {
    (Sprite.linkTo(this.occupants[from] as T, this) as Link).slot = to;
    super.renumber(from, to);
  }
}
