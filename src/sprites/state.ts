import type { Frame } from "../frames/frame.js";
import type { Kernel } from "../spatial/kernel.js";
import type { Sprite } from "./sprite.js";

/** @internal A container of sprites: a group or a world. */
export interface Holder {
  /** Called by `kill()`. It must give up its link. */
  delete(sprite: Sprite): unknown;
  /** Called by a group that keeps this holder's members, with the count of those that joined before. */
  spriteJoined?(sprite: Sprite, link: Link, serial: number): void;
  /** Called after each change to the sprite's box, which is valid. A holder that gives the link a `kernel` needs none. */
  spriteMoved?(sprite: Sprite, slot: number): void;
}

/** @internal A sprite's place in one holder. A link with no holder waits for reuse, so rejoining makes no garbage. */
export class Link {
  holder: Holder | undefined = undefined;
  /** Where to write the box on each change, in `slot`. */
  kernel: Kernel | undefined = undefined;
  slot = 0;
  /** The sprite's place in a group's roster. */
  place = 0;

  constructor(readonly next: Link | undefined) {}

  clear(): void {
    this.holder = this.kernel = undefined;
  }
}

/**
 * @internal All that the package keeps for a sprite. A game has many classes of sprite, and code that reads fields from
 * more than four is several times slower and allocates each fraction. This one class keeps that code monomorphic.
 */
export class SpriteState {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  links: Link | undefined = undefined;
  frame: Frame | undefined = undefined;
  pool: { release(sprite: Sprite): boolean } | undefined = undefined;
  /** Whether the sprite has passed `Sprite.check`. */
  trusted = false;
  /** The link to write through, if `announce` found that no other needs telling. Joining a holder forgets it. */
  direct: Link | undefined = undefined;
  // Reached through a field and `call`, which V8 does not inline. Inlined, it would make the setters too large to be
  // inlined in their turn, and a fraction passed to a setter that is not inlined is allocated.
  private readonly announce = announce;

  constructor(readonly sprite: Sprite) {}

  moved(): void {
    this.announce.call(undefined, this);
  }

  // When most sprites move, the index drops its structures, and the rest of the moves need only store two edges.
  movedInX(): void {
    const link = this.direct;
    if (link?.kernel?.watched === false) this.storeX(link.kernel.boxes, link.slot << 2);
    else this.moved();
  }

  movedInY(): void {
    const link = this.direct;
    if (link?.kernel?.watched === false) this.storeY(link.kernel.boxes, link.slot << 2);
    else this.moved();
  }

  storeX(boxes: Float64Array, at: number): void {
    boxes[at] = this.x;
    boxes[at | 2] = this.x + this.width;
  }

  storeY(boxes: Float64Array, at: number): void {
    boxes[at | 1] = this.y;
    boxes[at | 3] = this.y + this.height;
  }

  store(kernel: Kernel, slot: number): void {
    this.storeX(kernel.boxes, slot << 2);
    this.storeY(kernel.boxes, slot << 2);
    kernel.changed(slot);
  }

  leaveAll(): void {
    for (let link = this.links; link !== undefined; link = link.next) link.holder?.delete(this.sprite);
  }
}

/** @internal The furthest that any frame has reached outside its sprite's box. Culling looks this far beyond a view. */
export const overhang = { greatest: 0 };

/** @internal Call it when a sprite that has a frame is resized. */
export function noteOverhang({ frame, width, height }: SpriteState): void {
  if (frame) overhang.greatest = Math.max(overhang.greatest, (frame.width - width) / 2, (frame.height - height) / 2);
}

// Indexes are written first: `spriteMoved` may run the caller's code, which may query them, or throw.
function announce(state: SpriteState): void {
  let listeners = 0;
  let written: Link | undefined;
  for (let link = state.links; link !== undefined; link = link.next) {
    if (link.kernel !== undefined) {
      state.store(link.kernel, link.slot);
      written = link;
    }
    if (link.kernel !== undefined || link.holder?.spriteMoved !== undefined) listeners++;
  }
  state.direct = listeners === 1 ? written : undefined;
  if (state.direct !== undefined) return;
  for (let link = state.links; link !== undefined; link = link.next)
    link.holder?.spriteMoved?.(state.sprite, link.slot);
}
