import { Group, Mask, pixelsOverlap, SpatialGroup, Sprite, World } from "hitgrid";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/geometry/random.js";

const boxOf = ({ x, y, width, height }) => [x, y, width, height];

test("the centre moves the box and keeps its size", () => {
  const sprite = Object.assign(new Sprite({ width: 10, height: 4 }), { centerX: 50, centerY: 20 });
  expect(boxOf(sprite)).toEqual([45, 18, 10, 4]);
  expect([sprite.centerX, sprite.centerY]).toEqual([50, 20]);
});

test("a frame resizes the box about its centre", () => {
  const sprite = new Sprite({ x: 10, y: 10, width: 10, height: 10 });
  sprite.frame = { width: 20, height: 4 };
  expect(boxOf(sprite)).toEqual([5, 13, 20, 4]);
  sprite.frame = undefined;
  expect(boxOf(sprite)).toEqual([5, 13, 20, 4]);
});

test.each([
  ["x", Number.NaN],
  ["y", 1e23],
  ["width", -1],
  ["height", Number.POSITIVE_INFINITY],
  ["centerX", "3"],
  ["centerY", undefined],
  ["frame", { width: 2, height: Number.NaN }],
])("a bad %s is refused by name, and changes nothing", (field, value) => {
  class Ship extends Sprite {}
  const ship = new Ship({ x: 1, y: 2, width: 3, height: 4 });
  const group = new SpatialGroup().add(ship);
  expect(() => Object.assign(ship, { [field]: value })).toThrow(new RegExp(`${field} of Ship is`));
  expect(boxOf(ship)).toEqual([1, 2, 3, 4]);
  expect(group.inSync()).toBe(true);
});

test.each([Group, SpatialGroup])("%o refuses what could go stale, and then adds nothing", (Kind) => {
  const withField = (name, value) => Object.defineProperty(new Sprite(), name, { value, enumerable: true });
  class Wide extends Sprite {
    get width() {
      return 6;
    }
  }
  const group = new Kind();
  expect(() => group.add(new Sprite(), withField("width", 6))).toThrow(/hides Sprite's width/);
  expect(() => group.add(withField("x", 0))).toThrow(/hides Sprite's x/);
  expect(() => group.add(new Wide())).toThrow(/Wide hides/);
  expect(() => group.add([new Sprite()])).toThrow(/Array is not a Sprite/);
  expect(() => group.add(undefined)).toThrow(/not a Sprite/);
  expect([group.size, group.has(undefined), group.delete({})]).toEqual([0, false, false]);
});

describe.each([Group, SpatialGroup, World])("a sprite whose base constructor joins a %o", (Kind) => {
  class Joiner extends Sprite {
    constructor(holder) {
      super({ width: 1, height: 1 });
      holder.add(this);
    }
  }

  test.each(["x", "y", "width", "height"])("cannot go on to declare %s", (name) => {
    // The test compiler turns class fields into assignments.
    const Late = new Function("Joiner", `return class extends Joiner { ${name} = 6; }`)(Joiner);
    const holder = new Kind();
    for (let i = 0; i < 2; i++) expect(() => new Late(holder)).toThrow(new RegExp(`redefine property: ${name}`));
    expect((holder.bodies ?? holder).inSync?.()).not.toBe(false);
  });

  test("keeps its own class's accessors, and shows no new field", () => {
    class Snapped extends Joiner {
      get x() {
        return super.x;
      }
      set x(value) {
        super.x = Math.round(value);
      }
    }
    const holder = new Kind();
    const sprite = Object.assign(new Snapped(holder), { x: 40.4, y: 9 });
    expect([boxOf(sprite), Object.keys(sprite)]).toEqual([[40, 9, 1, 1], []]);
    expect(holder.query?.(sprite) ?? [...holder]).toEqual([sprite]);
  });
});

test("a field that hides the frame is refused, unless it is a counter", () => {
  const withFrame = (value) => Object.defineProperty(new Sprite(), "frame", { value, enumerable: true });
  expect(() => new Group().add(withFrame({ width: 1, height: 1 }))).toThrow(/hides Sprite's frame/);
  expect(new Group().add(withFrame(0)).size).toBe(1);
});

test("a subclass may use any other name for its own fields", () => {
  const sprite = Object.assign(new Sprite(), { links: 1, pool: 2, groups: 3, slot: 4 });
  const group = new SpatialGroup().add(sprite);
  sprite.kill();
  expect([group.size, sprite.alive]).toEqual([0, false]);
});

test("the pixel pass reports just the pairs that share a solid pixel", () => {
  const random = createRandom(5);
  const frames = [7, 12, 40].map((side) => ({
    width: side,
    height: side,
    mask: new Mask(side, side, (x, y) => x === y),
  }));
  const sprites = Array.from({ length: 200 }, (_, i) =>
    Object.assign(new Sprite({ width: 3, height: 2 }), { frame: frames[i % 4], x: random() * 150, y: random() * 150 }),
  );
  const solids = (sprite) => {
    const [x, y] = [Math.round(sprite.x), Math.round(sprite.y)];
    const pixel = (_, i) => ({ x: x + i, y: y + i, width: 1, height: 1 });
    return sprite.frame ? Array.from({ length: sprite.width }, pixel) : [sprite];
  };
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const group = new SpatialGroup().add(...sprites);
  const expected = group.pairs().filter(([a, b]) => solids(a).some((one) => solids(b).some((two) => meet(one, two))));
  const found = [];
  group.forEachPixelPair((a, b) => {
    if (found.push([a, b]) === 1) group.forEachPixelPair(() => {});
  });
  const keys = (pairs) =>
    pairs
      .map((pair) =>
        pair
          .map((sprite) => sprites.indexOf(sprite))
          .sort()
          .join(),
      )
      .sort();
  expect(keys(found)).toEqual(keys(expected));
  expect(found.length).toBeGreaterThan(20);
  expect(found.length).toBeLessThan(group.pairs().length / 2);
  expect(found.every(([a, b]) => pixelsOverlap(b, a))).toBe(true);
});
