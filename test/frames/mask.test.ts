import fc from "fast-check";
import { Mask } from "hitgrid";
import { expect, test } from "vitest";
import { createRandom } from "../../src/geometry/random.js";

const full = (width, height) => new Mask(width, height, () => true);

const pictures = fc
  .record({ width: fc.nat(100), height: fc.nat(9), seed: fc.nat(), density: fc.constantFrom(0, 0.01, 0.1, 0.5, 1) })
  .map(({ width, height, seed, density }) => {
    const random = createRandom(seed);
    const pixels = [];
    const data = new Uint8ClampedArray(width * height * 4);
    for (let i = 0; i < width * height; i++) {
      if (random() >= density) continue;
      data[4 * i + 3] = 255;
      pixels.push({ x: i % width, y: Math.floor(i / width) });
    }
    const has = (x, y) => x >= 0 && x < width && data[4 * (y * width + x) + 3] > 0;
    return { pixels, has, mask: Mask.fromImageData({ width, height, data }) };
  });

test("full masks of 33 and 32 pixels overlap rightly on each side of a word's edge", () => {
  const areas = [1, 31, 32, 33, -31, -32].map((x) => full(33, 1).overlapArea(full(32, 1), x, 0));
  expect(areas).toEqual([32, 2, 1, 0, 1, 0]);
});

test("overlap, area and first point agree with a loop over pixels", () => {
  const offsets = fc.tuple(fc.integer({ min: -70, max: 70 }), fc.integer({ min: -6, max: 6 }));
  const agrees = fc.property(pictures, pictures, offsets, (a, b, [dx, dy]) => {
    const shared = a.pixels.filter(({ x, y }) => b.has(x - dx, y - dy));
    expect(a.mask.overlapArea(b.mask, dx, dy)).toBe(shared.length);
    expect(a.mask.overlaps(b.mask, dx, dy)).toBe(shared.length > 0);
    expect(a.mask.overlapPoint(b.mask, dx, dy)).toEqual(shared[0]);
    expect(a.mask.area).toBe(a.pixels.length);
    expect(a.mask.get(dx + 0.5, dy + 0.5)).toBe(a.has(dx, dy));
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
});

test("a box overlaps a mask when it overlaps one of its pixels", () => {
  const halves = (min, max) => fc.integer({ min: 2 * min, max: 2 * max }).map((value) => value / 2);
  const boxes = fc.record({ x: halves(-9, 100), y: halves(-3, 9), width: halves(0, 70), height: halves(0, 4) });
  const agrees = fc.property(pictures, boxes, ({ mask, pixels }, box) => {
    const hit = ({ x, y }) => x < box.x + box.width && box.x < x + 1 && y < box.y + box.height && box.y < y + 1;
    expect(mask.overlapsBox(box)).toBe(pixels.some(hit));
  });
  fc.assert(agrees, { seed: 2, numRuns: 2000 });
});

test("a pixel is solid when its alpha is above the threshold", () => {
  const image = { width: 4, height: 1, data: [0, 1, 127, 128].flatMap((alpha) => [9, 9, 9, alpha]) };
  expect([undefined, 0, 128].map((threshold) => Mask.fromImageData(image, threshold).area)).toEqual([1, 3, 0]);
});

test("offsets are rounded, and far ones do not wrap around", () => {
  const areas = [0.4, 0.6, 2 ** 32, -(2 ** 31), 1e15].map((x) => full(4, 1).overlapArea(full(4, 1), x, 0));
  expect(areas).toEqual([4, 3, 0, 0, 0]);
  expect(full(4, 4).overlaps(full(4, 4), 0, 2 ** 32)).toBe(false);
});

test("the first point goes into the caller's object", () => {
  const into = { x: 0, y: 0 };
  expect(full(40, 4).overlapPoint(full(2, 2), 35, 1, into)).toBe(into);
  expect(into).toEqual({ x: 35, y: 1 });
});

test("bad input is refused by name", () => {
  expect(() => full(2, 2).overlaps(full(2, 2), Number.NaN, 0)).toThrow(/offset.*NaN/);
  expect(() => Mask.fromImageData({ width: 2, height: 2, data: [0, 0, 0, 0] })).toThrow(/data.length.*is 4/);
  expect(() => Mask.fromImageData({ width: 0, height: 0, data: [] }, Number.NaN)).toThrow(/alphaThreshold/);
  expect(() => full(1.5, 2)).toThrow(/1.5 x 2/);
  expect(() => full(1e5, 1e5)).toThrow(RangeError);
});
