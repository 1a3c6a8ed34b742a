import { describe, expect, test } from "vitest";
import { box, range, worldWith } from "./support.js";

const places = (bodies) => bodies.map(({ x, y }) => [x, y]);

function worldWithPile(level, solids, ...riders) {
  const world = worldWith(level, ...riders);
  for (const solid of solids) world.add(solid, { solid: true });
  return world;
}

describe("a pile on a moving solid", () => {
  test("stops as one when a deep pyramid meets a ceiling", () => {
    const bricks = range(40, (row) => range(40 - row, (i) => box(5 * row + 10 * i, -10 - 10 * row, 10, 10))).flat();
    const lift = box(0, 0, 400, 10);
    const expected = bricks.map(({ x, y }) => [x + 2, y - 3]);
    const world = worldWithPile([box(0, -413, 400, 10)], [lift, ...bricks]);
    expect(world.move(lift, 2, -8).crushed).toBe(true);
    expect(places([lift, ...bricks])).toEqual([[2, -3], ...expected]);
  });

  test("may be deeper than the call stack", () => {
    const tower = range(10_000, (i) => box(0, -10 * i, 10, 10));
    const world = worldWithPile([], tower);
    world.move(tower[0], 3, -4);
    world.move(tower[0], -1, 9);
    expect(tower.every(({ x, y }, i) => x === 2 && y === 5 - 10 * i)).toBe(true);
  });

  test("at rest is not looked at when gravity presses its lowest crate", () => {
    const tower = range(5, (i) => box(0, -10 * i, 10, 10));
    const world = worldWithPile([box(0, 10, 10, 10)], tower);
    let reads = 0;
    Object.defineProperty(tower[4], "x", { get: () => 0 * reads++ });
    expect(world.move(tower[0], 0, 3).grounded).toBe(true);
    expect(reads).toBe(0);
  });

  test.each([-10, 10])("keeps its shape where a plank overhangs a crate, going %i sideways", (dx) => {
    const [lift, short, tall, plank] = [
      box(0, 100, 90, 8),
      box(20, 90, 10, 10),
      box(30, 88, 10, 12),
      box(15, 84, 30, 4),
    ];
    const all = [lift, short, tall, plank, box(45, 70, 10, 30), box(5, 70, 10, 30)];
    const expected = all.map(({ x, y }) => [x + dx, y - 10]);
    expect(worldWithPile([], all).move(lift, dx, -10).crushed).toBe(false);
    expect(places(all)).toEqual(expected);
  });

  test("takes a rider in front of a crate only as far as the crate", () => {
    const [platform, crate, rider] = [box(0, 100, 64, 8), box(0, 90, 10, 10), box(10, 90, 10, 10)];
    worldWithPile([], [platform, crate], rider).move(platform, 5, 0);
    expect([crate.x, rider.x]).toEqual([5, 15]);
  });

  test("leaves a rider on the crate that a wall has stopped", () => {
    const [platform, crate, rider] = [box(0, 100, 64, 8), box(0, 90, 10, 10), box(2, 85, 5, 5)];
    worldWithPile([box(12, 92, 5, 5)], [platform, crate], rider).move(platform, 20, 0);
    expect([crate.x, rider.x]).toEqual([2, 4]);
  });

  test("lets go of a rider that was teleported with no refresh", () => {
    const [platform, rider] = [box(0, 100, 64, 8), box(10, 90, 10, 10)];
    const world = worldWithPile([], [platform], rider);
    Object.assign(rider, { x: -500, y: -500 });
    world.move(platform, 5, 5);
    expect(places([rider])).toEqual([[-500, -500]]);
  });
});
