import type { Frame } from "../frames/frame.js";
import type { Box } from "../geometry/box.js";
import { badSize, badValue, describeItem, isCoordinate, isSize } from "../geometry/limits.js";

/** @internal A container of sprites: a group or a world. */
export interface Holder {
  /** Called by `kill()`. It must call `Sprite.unlink`. */
  delete(sprite: Sprite): unknown;
  /** Called after each change to the sprite's box, which is valid. `slot` is the link's. */
  spriteMoved?(sprite: Sprite, slot: number): void;
}

/** @internal A sprite's place in one holder. A link with no holder waits for reuse, so rejoining makes no garbage. */
export interface Link {
  holder: Holder | undefined;
  /** The holder's own number for the sprite. */
  slot: number;
  readonly next: Link | undefined;
}

interface Owner {
  release(sprite: Sprite): boolean;
}

const ACCESSORS = ["x", "y", "width", "height", "centerX", "centerY"];

/**
 * A box that knows which groups it is in. Assigning to the box tells them, so they never need a refresh.
 * A bad value throws a `RangeError` and changes nothing.
 */
export class Sprite implements Box {
  #x = 0;
  #y = 0;
  #width = 0;
  #height = 0;
  #frame: Frame | undefined;
  #links: Link | undefined;
  #pool: Owner | undefined;

  constructor({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box> = {}) {
    this.#x = this.#coordinate("x", x);
    this.#y = this.#coordinate("y", y);
    this.#width = this.#size("width", width);
    this.#height = this.#size("height", height);
  }

  get x(): number {
    return this.#x;
  }
  set x(value: number) {
    this.#x = this.#coordinate("x", value);
    this.#moved();
  }

  get y(): number {
    return this.#y;
  }
  set y(value: number) {
    this.#y = this.#coordinate("y", value);
    this.#moved();
  }

  get width(): number {
    return this.#width;
  }
  set width(value: number) {
    this.#width = this.#size("width", value);
    this.#moved();
  }

  get height(): number {
    return this.#height;
  }
  set height(value: number) {
    this.#height = this.#size("height", value);
    this.#moved();
  }

  get centerX(): number {
    return this.#x + this.#width / 2;
  }
  set centerX(value: number) {
    this.x = this.#coordinate("centerX", value) - this.#width / 2;
  }

  get centerY(): number {
    return this.#y + this.#height / 2;
  }
  set centerY(value: number) {
    this.y = this.#coordinate("centerY", value) - this.#height / 2;
  }

  /** The picture to show, centred on the box. Assigning one resizes the box to fit it, about its centre. */
  get frame(): Frame | undefined {
    return this.#frame;
  }
  set frame(frame: Frame | undefined) {
    if (frame) {
      const width = this.#size("frame.width", frame.width);
      const height = this.#size("frame.height", frame.height);
      const x = this.#coordinate("x", this.#x + (this.#width - width) / 2);
      this.#y = this.#coordinate("y", this.#y + (this.#height - height) / 2);
      this.#x = x;
      this.#width = width;
      this.#height = height;
      this.#moved();
    }
    this.#frame = frame;
  }

  /** Whether the sprite is in at least one group or world. */
  get alive(): boolean {
    let link = this.#links;
    while (link && !link.holder) link = link.next;
    return link !== undefined;
  }

  /** Does nothing until overridden. A group passes on all the arguments of its own `update`. */
  update(_dt: number, ..._rest: never[]): void {}

  /** Leaves every group and world. A pooled sprite returns to its pool. */
  kill(): void {
    if (!this.#pool?.release(this)) Sprite.leaveAll(this);
  }

  #moved(): void {
    for (let link = this.#links; link; link = link.next) link.holder?.spriteMoved?.(this, link.slot);
  }

  #coordinate(name: string, value: number): number {
    if (!isCoordinate(value)) throw badValue(name, describeItem(this), value);
    return value;
  }

  #size(name: string, value: number): number {
    if (!isSize(value)) throw badSize(name, describeItem(this), value);
    return value;
  }

  // The holders' side is static, so that no member of a subclass can collide with it.

  /** @internal The sprite's link to this holder, if it has one. What is not a sprite has none. */
  static linkTo(sprite: Sprite, holder: Holder | undefined): Link | undefined {
    let link = sprite instanceof Sprite ? sprite.#links : undefined;
    while (link && link.holder !== holder) link = link.next;
    return link;
  }

  /** @internal Throws unless this is a sprite whose every change would reach its holders. */
  static check(sprite: Sprite): void {
    if (!(sprite instanceof Sprite)) throw new TypeError(`${describeItem(Object(sprite))} is not a Sprite`);
    // Looking for fields is slow, so it is done only before the first link, or when a value gives one away.
    const agrees =
      sprite.x === sprite.#x &&
      sprite.y === sprite.#y &&
      sprite.width === sprite.#width &&
      sprite.height === sprite.#height;
    if (agrees && sprite.#links) return;
    const hidden = ACCESSORS.find(Object.prototype.propertyIsEnumerable, sprite);
    if (hidden || !agrees) {
      throw new TypeError(`${describeItem(sprite)} hides Sprite's ${hidden ?? "box"}: assign it, do not declare it`);
    }
  }

  /** @internal Joins a holder that the sprite is not in. Call it first: it throws if the box could go stale. */
  static link(sprite: Sprite, holder: Holder, slot = 0): Link {
    Sprite.check(sprite);
    let link = Sprite.linkTo(sprite, undefined);
    if (!link) link = sprite.#links = { holder, slot, next: sprite.#links };
    link.holder = holder;
    link.slot = slot;
    return link;
  }

  /** @internal Harmless if the sprite is not in the holder. */
  static unlink(sprite: Sprite, holder: Holder): void {
    const link = Sprite.linkTo(sprite, holder);
    if (link) link.holder = undefined;
  }

  /** @internal */
  static leaveAll(sprite: Sprite): void {
    for (let link = sprite.#links; link; link = link.next) link.holder?.delete(sprite);
  }

  /** @internal Makes `kill()` return the sprite to this pool. */
  static adopt(sprite: Sprite, pool: Owner): void {
    sprite.#pool = pool;
  }
}
