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
  #links: Link | undefined;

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

  /** Whether the sprite is in at least one group or world. */
  get alive(): boolean {
    let link = this.#links;
    while (link && !link.holder) link = link.next;
    return link !== undefined;
  }

  /** Does nothing until overridden. A group passes on all the arguments of its own `update`. */
  update(_dt: number, ..._rest: never[]): void {}

  /** Leaves every group and world. */
  kill(): void {
    for (let link = this.#links; link; link = link.next) link.holder?.delete(this);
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

  /** @internal The sprite's link to this holder, if it has one. */
  static linkTo(sprite: Sprite, holder: Holder | undefined): Link | undefined {
    let link = sprite.#links;
    while (link && link.holder !== holder) link = link.next;
    return link;
  }

  /** @internal Joins a holder that the sprite is not in. Call it first: it throws if the box could go stale. */
  static link(sprite: Sprite, holder: Holder, slot = 0): Link {
    let link = Sprite.linkTo(sprite, undefined);
    if (!link) {
      const hidden = ACCESSORS.find((name) => Object.hasOwn(sprite, name));
      if (hidden) {
        throw new TypeError(
          `${describeItem(sprite)} has a field "${hidden}" that hides Sprite's: assign it in the constructor`,
        );
      }
      link = sprite.#links = { holder, slot, next: sprite.#links };
    }
    link.holder = holder;
    link.slot = slot;
    return link;
  }

  /** @internal Harmless if the sprite is not in the holder. */
  static unlink(sprite: Sprite, holder: Holder): void {
    const link = Sprite.linkTo(sprite, holder);
    if (link) link.holder = undefined;
  }
}
