import { Sprite } from "./sprite.js";
import type { Holder, Link } from "./state.js";

/**
 * @internal A group's members in the order of joining. Places below `end` hold members or holes. Each joining takes
 * the next serial, so serials rise along the places, and a loop can find its way back by serial after the holes are
 * squeezed out. So no loop has to be tracked, not even one that is abandoned half way.
 */
export class Roster<T extends Sprite> {
  size = 0;
  private readonly sprites: (T | undefined)[] = [];
  private readonly serials: number[] = [];
  /** There are only holes before this, so taking the oldest again and again does not walk over them each time. */
  private start = 0;
  private end = 0;
  private joined = 0;
  private squeezes = 0;
  /** The last to join, until it is checked again: if a constructor added it, its subclass's fields came later. */
  private newest: T | undefined = undefined;

  constructor(private readonly holder: Holder) {}

  /** Throws unless this sprite may join. */
  check(sprite: T): void {
    this.checkNewest();
    Sprite.check(sprite);
  }

  /** Adds a sprite that has been checked, and is not a member. */
  join(sprite: T): Link {
    this.newest = sprite;
    const link = Sprite.link(sprite, this.holder);
    link.place = this.end++;
    this.sprites[link.place] = sprite;
    this.serials[link.place] = this.joined++;
    this.size++;
    return link;
  }

  /** Removes a sprite, and returns the link that it had, if it was a member. */
  leave(sprite: T): Link | undefined {
    const link = Sprite.linkTo(sprite, this.holder);
    if (link) {
      link.clear();
      if (this.newest === sprite) this.newest = undefined;
      this.sprites[link.place] = undefined;
      while (this.start < this.end && this.sprites[this.start] === undefined) this.start++;
      if (this.end > 2 * --this.size + 8) this.squeeze();
    }
    return link;
  }

  update(...args: Parameters<T["update"]>): void {
    this.checkNewest();
    const { sprites, serials, joined } = this;
    let { end, squeezes } = this;
    for (let place = this.start; place < end; ) {
      const serial = serials[place];
      const sprite = sprites[place++];
      if (sprite === undefined) continue;
      sprite.update(...(args as unknown as [number]));
      if (squeezes === this.squeezes) continue;
      squeezes = this.squeezes;
      place = this.placeOf(serial + 1, place);
      end = this.placeOf(joined, end);
    }
  }

  *[Symbol.iterator](): IterableIterator<T> {
    this.checkNewest();
    const { sprites, serials, joined } = this;
    for (let place = this.start; place < this.end && serials[place] < joined; ) {
      const serial = serials[place];
      const sprite = sprites[place];
      if (sprite !== undefined) yield sprite;
      place = this.placeOf(serial + 1, place + 1);
    }
  }

  private checkNewest(): void {
    const { newest } = this;
    this.newest = undefined;
    if (newest) Sprite.check(newest);
  }

  // The first place with this serial or a later one, given where that was before. Squeezing only moves members down.
  private placeOf(serial: number, before: number): number {
    let place = Math.min(before, this.end);
    while (place > 0 && this.serials[place - 1] >= serial) place--;
    return place;
  }

  private squeeze(): void {
    const { sprites, serials } = this;
    let end = 0;
    for (let place = 0; place < this.end; place++) {
      const sprite = sprites[place];
      if (sprite === undefined) continue;
      sprites[place] = undefined;
      sprites[end] = sprite;
      serials[end] = serials[place];
      (Sprite.linkTo(sprite, this.holder) as Link).place = end++;
    }
    this.start = 0;
    this.end = end;
    this.squeezes++;
  }
}
