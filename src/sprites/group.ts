import { Roster } from "./roster.js";
import { Sprite } from "./sprite.js";

/**
 * A set of sprites, in the order they were added. A loop or an `update` may add, delete and kill: it covers the
 * members at its start, less any that have left since, even if they came back.
 */
export class Group<T extends Sprite = Sprite> implements Iterable<T> {
  /** @internal Not a # field, which would keep a `SpatialGroup` from being passed as a `Group`. */
  readonly $roster = new Roster<T>(this);

  get size(): number {
    return this.$roster.size;
  }

  has(sprite: T): boolean {
    return Sprite.linkTo(sprite, this) !== undefined;
  }

  /** Adds those that are not members yet. If one is refused, none is added. */
  add(...sprites: T[]): this {
    for (let i = 0; i < sprites.length; i++) this.$roster.check(sprites[i]);
    for (let i = 0; i < sprites.length; i++) if (!this.has(sprites[i])) this.$roster.join(sprites[i]);
    return this;
  }

  delete(sprite: T): boolean {
    return this.$roster.leave(sprite) !== undefined;
  }

  /** Empties this group. The sprites stay in their other groups. */
  clear(): void {
    for (const sprite of this) this.delete(sprite);
  }

  /** Calls each member's `update` with these arguments. */
  update(...args: Parameters<T["update"]>): void {
    this.$roster.update(...args);
  }

  [Symbol.iterator](): IterableIterator<T> {
    return this.$roster[Symbol.iterator]();
  }
}
