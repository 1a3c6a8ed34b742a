import type { Box } from "../geometry/box.js";
import { badBox, badValue, isBox, isCoordinate } from "../geometry/limits.js";
import type { Point } from "../geometry/shapes.js";

/** How many bits are set in each 16-bit number. The first mask fills it. */
const BIT_COUNTS = /* @__PURE__ */ new Uint8Array(65536);

/** Which pixels of a picture are solid, one bit each. A mask never changes. */
export class Mask {
  readonly width: number;
  readonly height: number;
  // Strips 32 pixels wide, each a run of one word a row, with the leftmost pixel in the lowest bit. A scan goes down
  // each run of columns that lies in one strip of both masks, so that a row is one word of each. A shift takes its
  // count modulo 32, which is the column's place in its strip.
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
    this.#words = new Int32Array(Math.ceil(width / 32) * height);
    if (BIT_COUNTS[1] === 0)
      for (let bits = 1; bits < 65536; bits++) BIT_COUNTS[bits] = BIT_COUNTS[bits >> 1] + (bits & 1);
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
    return this.#meets(other, wholeOffset(offsetX), wholeOffset(offsetY), undefined);
  }

  /** The number of solid pixels that the masks share. */
  overlapArea(other: Mask, offsetX: number, offsetY: number): number {
    const dx = wholeOffset(offsetX);
    const dy = wholeOffset(offsetY);
    const top = max(this.#top, other.#top + dy);
    const bottom = min(this.#bottom, other.#bottom + dy);
    const right = min(this.#right, other.#right + dx);
    const mine = this.#words;
    const theirs = other.#words;
    let area = 0;
    for (let x = max(this.#left, other.#left + dx); x < right; x = nextRun(x, dx)) {
      const theirX = (x - dx) | 0;
      const strip = stripOf(x, this.height);
      const across = (stripOf(theirX, other.height) - dy - strip) | 0;
      for (let at = (strip + top) | 0, end = (strip + bottom) | 0; at < end; at++) {
        const shared = (mine[at] >>> x) & (theirs[(at + across) | 0] >>> theirX);
        area = (area + BIT_COUNTS[shared & 65535] + BIT_COUNTS[shared >>> 16]) | 0;
      }
    }
    return area;
  }

  /** The first shared pixel in reading order (the leftmost of the top row), in this mask's coordinates. */
  overlapPoint(other: Mask, offsetX: number, offsetY: number, into = { x: 0, y: 0 }): typeof into | undefined {
    return this.#meets(other, wholeOffset(offsetX), wholeOffset(offsetY), into) ? into : undefined;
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

  // Whether any pixel is shared. `first` is given the first of them.
  #meets(other: Mask, dx: number, dy: number, first: Point | undefined): boolean {
    const top = max(this.#top, other.#top + dy);
    let bottom = min(this.#bottom, other.#bottom + dy);
    const right = min(this.#right, other.#right + dx);
    const mine = this.#words;
    const theirs = other.#words;
    let found = false;
    for (let x = max(this.#left, other.#left + dx); x < right && top < bottom; x = nextRun(x, dx)) {
      const theirX = (x - dx) | 0;
      const myStrip = stripOf(x, this.height);
      const theirStrip = (stripOf(theirX, other.height) - dy) | 0;
      // Solid shapes that overlap at all mostly do so in the middle row of those that they share.
      const middle = (top + bottom) >> 1;
      if (!first && (mine[(myStrip + middle) | 0] >>> x) & (theirs[(theirStrip + middle) | 0] >>> theirX)) return true;
      for (let y = top; y < bottom; y++) {
        const shared = (mine[(myStrip + y) | 0] >>> x) & (theirs[(theirStrip + y) | 0] >>> theirX);
        if (shared === 0) continue;
        if (!first) return true;
        first.x = x + 31 - Math.clz32(shared & -shared);
        first.y = bottom = y;
        found = true;
      }
    }
    return found;
  }
}

/** The next column after `x` that starts a strip, in this mask or in one at offset `dx`. */
function nextRun(x: number, dx: number): number {
  return (x + 32 - max(x & 31, (x - dx) & 31)) | 0;
}

/** Where the strip that holds column `x` begins. */
function stripOf(x: number, height: number): number {
  return Math.imul(x >> 5, height);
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
  return offset === (offset << 1) >> 1 ? offset | 0 : roundOffset(offset);
}

function roundOffset(offset: number): number {
  if (!isCoordinate(offset)) throw badValue("offset", "a mask", offset);
  return Math.round(Math.max(-1e9, Math.min(offset, 1e9))) | 0;
}
