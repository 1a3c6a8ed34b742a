import type { Box } from "../geometry/box.js";
import { badBox, badValue, isBox, isCoordinate } from "../geometry/limits.js";

/** Which pixels of a picture are solid, one bit each. A mask never changes. */
export class Mask {
  readonly width: number;
  readonly height: number;
  // Strips 32 pixels wide, each a run of one word a row, with the leftmost pixel in the lowest bit.
  // An empty strip lies on either side, so that a shifted read needs no test for the edge.
  readonly #words: Int32Array;
  // The tight bounds of the solid pixels. Nothing outside them is scanned.
  #left: number;
  #top: number;
  #right = 0;
  #bottom = 0;

  /** `isSolid` is asked once about each pixel. */
  constructor(width: number, height: number, isSolid: (x: number, y: number) => boolean) {
    if (width !== width >>> 0 || height !== height >>> 0 || (width + 64) * height > 2 ** 29) {
      throw badValue("size", "a mask", `${width} x ${height}`, "whole numbers, within 2^29 pixels");
    }
    this.width = this.#left = width;
    this.height = this.#top = height;
    this.#words = new Int32Array((Math.ceil(width / 32) + 2) * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (!isSolid(x, y)) continue;
        this.#words[stripOf(x, height) + y] |= 1 << (x & 31);
        this.#left = Math.min(this.#left, x);
        this.#top = Math.min(this.#top, y);
        this.#right = Math.max(this.#right, x + 1);
        this.#bottom = y + 1;
      }
    }
  }

  /** From RGBA bytes. A pixel is solid when its alpha is above `alphaThreshold`. */
  static fromImageData(image: { width: number; height: number; data: ArrayLike<number> }, alphaThreshold = 127): Mask {
    const { width, height, data } = image;
    if (data?.length !== width * height * 4) {
      throw badValue("data.length", `a ${width} x ${height} image`, data?.length, "4 bytes a pixel");
    }
    if (!(alphaThreshold >= 0 && alphaThreshold <= 255)) {
      throw badValue("alphaThreshold", "a mask", alphaThreshold, "from 0 to 255");
    }
    return new Mask(width, height, (x, y) => data[(y * width + x) * 4 + 3] > alphaThreshold);
  }

  /** The number of solid pixels. They are counted on each call. */
  get area(): number {
    return this.overlapArea(this, 0, 0);
  }

  /** Whether the pixel under this point is solid. Outside the mask, none is. */
  get(x: number, y: number): boolean {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside && ((this.#words[stripOf(x, this.height) + (y | 0)] >> (x & 31)) & 1) === 1;
  }

  /** Whether the masks share a solid pixel. The offset is `other`'s top left in this mask, rounded to a pixel. */
  overlaps(other: Mask, offsetX: number, offsetY: number): boolean {
    return this.#scan(other, wholeOffset(offsetX), wholeOffset(offsetY), true) > 0;
  }

  /** The number of solid pixels that the masks share. */
  overlapArea(other: Mask, offsetX: number, offsetY: number): number {
    return this.#scan(other, wholeOffset(offsetX), wholeOffset(offsetY), false);
  }

  /** The first shared pixel in reading order (the leftmost of the top row), in this mask's coordinates. */
  overlapPoint(other: Mask, offsetX: number, offsetY: number, into = { x: 0, y: 0 }): typeof into | undefined {
    const dx = wholeOffset(offsetX);
    const dy = wholeOffset(offsetY);
    for (let y = max(this.#top, other.#top + dy); y < min(this.#bottom, other.#bottom + dy); y++) {
      for (let x = max(this.#left, other.#left + dx) & ~31; x < min(this.#right, other.#right + dx); x += 32) {
        const facing = wordAt(other.#words, stripOf(x - dx, other.height) + y - dy, other.height, -dx & 31);
        const shared = this.#words[stripOf(x, this.height) + y] & facing;
        if (shared === 0) continue;
        into.x = x + 31 - Math.clz32(shared & -shared);
        into.y = y;
        return into;
      }
    }
    return undefined;
  }

  /** Whether a box, in this mask's coordinates, overlaps a solid pixel. */
  overlapsBox({ x, y, width, height }: Box): boolean {
    if (!isBox(x, y, width, height)) throw badBox("the box", x, y, width, height);
    const left = Math.max(this.#left, Math.floor(x));
    const right = Math.min(this.#right, Math.ceil(x + width));
    const bottom = Math.min(this.#bottom, y + height);
    for (let column = left; column < right; column = (column | 31) + 1) {
      const covered = (-1 >>> (32 - Math.min(32, right - column))) << (column & 31);
      const strip = stripOf(column, this.height);
      for (let row = Math.max(this.#top, Math.floor(y)); row < bottom; row++) {
        if (this.#words[strip + row] & covered) return true;
      }
    }
    return false;
  }

  // Counts shared pixels, or with `anyWillDo` gives 1 as soon as it finds one.
  #scan(other: Mask, offsetX: number, offsetY: number, anyWillDo: boolean): number {
    const left = max(this.#left, other.#left + offsetX);
    const right = min(this.#right, other.#right + offsetX);
    const top = max(this.#top, other.#top + offsetY);
    const bottom = min(this.#bottom, other.#bottom + offsetY);
    if (left >= right || top >= bottom) return 0;
    const mine = this.#words;
    const theirs = other.#words;
    const myHeight = this.height;
    const theirHeight = other.height;
    const shift = -offsetX & 31;
    if (anyWillDo) {
      // Solid shapes that overlap at all mostly do so in the middle of the rectangle that they share.
      const x = ((left + right) >> 1) & ~31;
      const y = (top + bottom) >> 1;
      const facing = wordAt(theirs, stripOf(x - offsetX, theirHeight) + y - offsetY, theirHeight, shift);
      if ((mine[stripOf(x, myHeight) + y] & facing) !== 0) return 1;
    }
    let area = 0;
    for (let x = left & ~31; x < right; x += 32) {
      const strip = stripOf(x, myHeight);
      const across = (stripOf(x - offsetX, theirHeight) - offsetY - strip) | 0;
      const end = (strip + bottom) | 0;
      let at = (strip + top) | 0;
      if (anyWillDo) {
        for (; at < end; at++) if ((mine[at] & wordAt(theirs, (at + across) | 0, theirHeight, shift)) !== 0) return 1;
      } else {
        for (; at < end; at++)
          area = (area + countBits(mine[at] & wordAt(theirs, (at + across) | 0, theirHeight, shift))) | 0;
      }
    }
    return area;
  }
}

/** Where the strip that holds column `x` begins. */
function stripOf(x: number, height: number): number {
  return Math.imul((x >> 5) + 1, height);
}

/** 32 pixels of a row, from bit `shift` of one word on into the next strip. A single shift by 32 would shift by 0. */
function wordAt(words: Int32Array, at: number, height: number, shift: number): number {
  return (words[at] >>> shift) | ((words[(at + height) | 0] << 1) << (31 - shift));
}

// These have no branch: which edge wins is a coin toss, and a wrong guess costs as much as scanning a small mask.
function max(a: number, b: number): number {
  return (a - ((a - b) & ((a - b) >> 31))) | 0;
}

function min(a: number, b: number): number {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

// Offsets past any mask's size are all alike, so clamping keeps the scan in small integers.
function wholeOffset(offset: number): number {
  if (offset === (offset << 1) >> 1) return offset | 0;
  if (!isCoordinate(offset)) throw badValue("offset", "a mask", offset);
  return Math.round(Math.max(-1e9, Math.min(offset, 1e9))) | 0;
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
