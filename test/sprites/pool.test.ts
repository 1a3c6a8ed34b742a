import fc from "fast-check";
import { Group, Pool, SpatialGroup, SpatialHash, Sprite } from "hitgrid";
import { expect, test, vi } from "vitest";

const poolOf = (size, options = {}) => new Pool({ size, create: () => ({}), reset() {}, ...options });
const spritePool = (size, ...groups) =>
  poolOf(size, {
    create: () => new Sprite({ width: 8, height: 8 }),
    reset: (sprite, x = 0) => Object.assign(sprite, { x, y: x }),
    groups,
  });
const fail = () => expect.fail("broken");

test("a second release is harmless", () => {
  const pool = poolOf(2);
  const item = pool.acquire();
  expect([pool.release(item), pool.release(item)]).toEqual([true, false]);
  expect(pool.acquire()).not.toBe(pool.acquire());
  expect(pool.acquire()).toBeUndefined();
});

test("an object that the pool did not make never enters it", () => {
  const pool = poolOf(1);
  expect([{}, undefined, poolOf(1).acquire()].map((item) => pool.release(item))).toEqual([false, false, false]);
  expect(pool.available).toBe(1);
});

test.each([SpatialGroup, SpatialHash])("in a %o, a reused object is found only at its new place", (Kind) => {
  const index = new Kind();
  const pool = spritePool(1, index);
  pool.release(pool.acquire(0));
  pool.acquire(500);
  expect([0, 500].map((x) => index.query({ x, y: x, width: 8, height: 8 }).length)).toEqual([0, 1]);
});

test("a sprite released and acquired inside a pair visitor gets none of its old pairs", () => {
  const group = new SpatialGroup();
  const pool = spritePool(1, group);
  const bullet = pool.acquire(0);
  group.add(...[-5, 5].map((x) => new Sprite({ x, width: 8, height: 8 })));
  const visit = vi.fn(() => pool.release(bullet) && pool.acquire(1));
  group.forEachPair(visit);
  expect(visit).toHaveBeenCalledTimes(1);
  expect([bullet.alive, group.queryPoint(4, 4)[0] === bullet, group.inSync()]).toEqual([true, true, true]);
});

test("kill returns a sprite to its pool, and out of every group", () => {
  const [own, other, hooks] = [new Group(), new Group(), { add: vi.fn(), delete: vi.fn() }];
  const pool = spritePool(20, own, hooks);
  for (let i = 0; i < 100; i++) {
    const sprite = pool.acquire();
    other.add(sprite);
    sprite.kill();
    sprite.kill();
  }
  expect([pool.available, own.size, other.size, hooks.delete.mock.calls.length]).toEqual([20, 0, 0, 100]);
});

test("a reset or a group that throws loses no object and leaves none in a group", () => {
  const [first, last] = [new Set(), new Set()];
  const around = (hooks) => poolOf(1, { groups: [first, { add() {}, delete() {}, ...hooks }, last] });
  const pools = [poolOf(1, { reset: fail, groups: [first] }), around({ add: fail }), around({ delete: fail })];
  for (const pool of pools) {
    expect(() => pool.release(pool.acquire())).toThrow("broken");
    expect([pool.available, first.size, last.size]).toEqual([1, 0, 0]);
  }
});

test("a hook that calls the pool cannot free or take the object twice", () => {
  const seen = [];
  const meddle = (item) => seen.push(pool.release(item), pool.acquire());
  const pool = poolOf(1, { reset: meddle, groups: [{ add: meddle, delete: meddle }], whenEmpty: "recycle" });
  pool.release(pool.acquire());
  expect(seen).toEqual([false, undefined, false, undefined, false, undefined]);
  expect(pool.available).toBe(1);
});

test("each policy follows a plain list of the objects in use", () => {
  const steps = fc.array(fc.oneof(fc.constant("acquire"), fc.nat(7), fc.constantFrom("acquire", "throw", "all")), {
    size: "medium",
  });
  const follows = fc.property(
    fc.nat(5),
    fc.constantFrom("skip", "recycle", "grow"),
    steps,
    (size, whenEmpty, steps) => {
      const made = [];
      const members = new Set();
      const create = () => made[made.push({ id: made.length }) - 1];
      const pool = poolOf(size, {
        create,
        reset: (_, step) => step === "throw" && fail(),
        groups: [members],
        whenEmpty,
      });
      expect(made).toHaveLength(size);
      let used = [];
      for (const step of steps) {
        const empty = used.length === made.length;
        if (step === "all") {
          pool.releaseAll();
          used = [];
        } else if (typeof step === "number") {
          expect(pool.release(made[step])).toBe(used.includes(made[step]));
          used = used.filter((item) => item !== made[step]);
        } else if (empty && (whenEmpty === "skip" || (whenEmpty === "recycle" && size === 0))) {
          expect(pool.acquire(step)).toBeUndefined();
        } else {
          if (empty && whenEmpty === "recycle") used.shift();
          if (step === "throw") expect(() => pool.acquire(step)).toThrow("broken");
          else used.push(pool.acquire(step));
        }
        expect([...members]).toEqual(used);
        expect([pool.size, pool.available]).toEqual([made.length, made.length - used.length]);
        if (whenEmpty !== "grow") expect(made).toHaveLength(size);
      }
    },
  );
  fc.assert(follows, { seed: 7, numRuns: 100 });
});

test("bad options are refused by name", () => {
  const shared = {};
  for (const size of [-1, 1.5, Number.NaN, 1e9]) expect(() => poolOf(size)).toThrow(/size of a Pool/);
  expect(() => poolOf(1, { whenEmpty: "wait" })).toThrow(/whenEmpty.*"wait"/);
  expect(() => poolOf(2, { create: () => shared })).toThrow(/new object/);
});

test("onStaleField names just the fields that reset left from an earlier life", () => {
  const game = { score: 0 };
  const stale = [];
  const pool = poolOf(2, {
    create: () =>
      Object.assign(new Sprite(), { game, age: 0, hurt: false, velocity: { x: 0, y: 0 }, hit: [], trail: [] }),
    reset(sprite) {
      Object.assign(sprite, { centerX: 5, age: 3 });
      sprite.velocity.x = 1;
      sprite.trail.length = 0;
    },
    groups: [new SpatialGroup()],
    onStaleField: (field) => stale.push(field),
  });
  pool.acquire().kill();
  const sprite = pool.acquire();
  expect(stale).toEqual([]);

  Object.assign(sprite, { width: 9, hurt: true, target: "tower" });
  sprite.velocity.y = 2;
  sprite.hit.push(1);
  sprite.trail.push(1);
  game.score++;
  sprite.kill();
  expect(pool.acquire()).toBe(sprite);
  expect(stale.sort()).toEqual(["hit.size", "hurt", "target", "velocity.y", "width"]);
  expect(Object.getOwnPropertyDescriptor(sprite, "hurt")).toMatchObject({ value: true, writable: true });
  expect(Object.hasOwn(sprite, "width")).toBe(false);
});

test("onStaleField knows that a frame sets the size", () => {
  const onStaleField = vi.fn();
  const reset = (sprite, width) => Object.assign(sprite, { frame: { width, height: 2 }, x: 1, y: 1 });
  const pool = poolOf(1, { create: () => new Sprite(), reset, onStaleField });
  for (const width of [4, 4, 6]) pool.acquire(width).kill();
  expect(onStaleField).not.toHaveBeenCalled();
});

test.each([
  ["numbers", (id) => id],
  ["frozen objects", (id) => Object.freeze({ id })],
])("%s can be pooled", (_, make) => {
  let made = 0;
  const pool = poolOf(2, { create: () => make(made++) });
  const items = [pool.acquire(), pool.acquire()];
  expect([...items, ...items].map((item) => pool.release(item))).toEqual([true, true, false, false]);
});

test("a copy of a pooled object is not the object", () => {
  const pool = poolOf(1);
  const item = pool.acquire();
  expect([{ ...item }, Object.create(item), item].map((copy) => pool.release(copy))).toEqual([false, false, true]);
});

test("a pool with no reset is refused when it is made", () => {
  expect(() => new Pool({ size: 1, create: () => ({}) })).toThrow(/reset of a Pool is undefined/);
});

test("an object can be frozen after it is made, or be in two pools", () => {
  const item = {};
  const [first, second] = [0, 1].map(() => poolOf(1, { create: () => item }));
  Object.freeze(first.acquire());
  expect([second.release(item), second.acquire() === item]).toEqual([false, true]);
  expect([second, second, first, first].map((pool) => pool.release(item))).toEqual([true, false, true, false]);
});
