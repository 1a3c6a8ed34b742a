import { phaserBounds, World } from "hitgrid";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/geometry/random.js";
import { box, normals, overlaps, range } from "./support.js";

const sprite = (x, y, width, height) => ({ ...box(x, y, width, height), originX: 0.5, originY: 0.5 });
const scale = (hero, by) => Object.assign(hero, { scaleX: by, scaleY: by });

function boxOf(item) {
  const into = {};
  phaserBounds(item, into);
  return into;
}

function standing(solids) {
  const hero = scale(sprite(20.3, 50, 60, 90), 0.33);
  const world = new World({ solids, bounds: phaserBounds }).add(hero);
  world.move(hero, 0, 100);
  return { world, hero };
}

describe("a sprite that grows about its centre", () => {
  test.each(["nothing", "refresh", "updateContacts"])(
    "stays on a one-way platform, with %s before the move",
    (call) => {
      const { world, hero } = standing([{ ...box(0, 100, 64, 8), oneWay: true }]);
      scale(hero, 0.34);
      if (call === "refresh") world.refresh(hero);
      if (call === "updateContacts") world.updateContacts({});
      expect(world.move(hero, 0, 5).grounded).toBe(true);
      expect([hero.x, hero.y]).toEqual([20.3, expect.closeTo(100 - 45 * 0.34, 9)]);
    },
  );

  test("catches on no seam as it squashes and stretches", () => {
    const tiles = range(60, (i) => box(16 * i, 100, 16, 16));
    const { world, hero } = standing(tiles);
    for (let step = 0; step < 200; step++) {
      scale(hero, 0.33 + 0.05 * Math.sin(step));
      expect(normals(world.move(hero, 3, 9)).every(([x, y]) => x === 0 && y === -1)).toBe(true);
      expect(tiles.some((tile) => overlaps(boxOf(hero), tile))).toBe(false);
    }
    expect(hero.x).toBeGreaterThan(620);
  });

  test("comes out of both faces of a corner", () => {
    const { world, hero } = standing([box(0, 100, 64, 8), box(40, 0, 8, 100)]);
    world.move(hero, 50, 0);
    world.move(scale(hero, 0.5), 0, 0);
    expect([hero.x, hero.y]).toEqual([expect.closeTo(25, 9), expect.closeTo(77.5, 9)]);
  });

  test("keeps its feet on the floor where there is no room above", () => {
    const { world, hero } = standing([box(0, 100, 64, 8), box(50, 0, 40, 69), box(64, 100, 64, 8)]);
    world.move(hero, 50, 0);
    world.move(scale(hero, 0.4), 0, 1);
    expect(hero.y).toBeCloseTo(82, 9);
  });

  test.each([{ solid: true }, { oneWay: true }])("stays on a lift that moves first: %j", (options) => {
    const { world, hero } = standing([]);
    const lift = sprite(20, 200.1, 64, 8);
    world.add(lift, options).move(hero, 0, 100);
    for (let step = 0; step < 40; step++) {
      scale(hero, 0.33 + step / 300);
      if (step & 1) world.updateContacts({});
      world.move(lift, 0.7, step < 20 ? -2.3 : 2.3);
      expect(world.move(hero, 0, 0).grounded).toBe(true);
    }
    expect(hero.x - lift.x).toBeCloseTo(0.3, 9);
  });

  test.each([
    [16, 0],
    [0.1, 0],
    [1 / 3, -4],
    [7.3, 1e6 + 0.1],
    [0.7, -1e9],
  ])("stays in a room of tiles of %d, offset by %d, however it is scaled and turned", (tile, offset) => {
    const random = createRandom(3);
    const at = (column, row) => box(offset + column * tile, offset + row * tile, tile, tile);
    const solids = range(12, (i) => [{ ...at(i, 11), oneWay: i % 4 > 1 }, at(0, i), at(11, i)]).flat();
    const hero = sprite(offset + 6 * tile, offset + 6 * tile, tile, 1.5 * tile);
    const world = new World({ solids, bounds: phaserBounds }).add(hero);
    for (let step = 0; step < 1000; step++) {
      Object.assign(hero, { scaleX: 4 * random() - 2, scaleY: 0.5 + random(), rotation: step & 1 ? random() : 0 });
      world.move(hero, tile * (4 * random() - 2), step % 3 ? tile * random() : 0);
      const inside = solids.filter((solid) => overlaps(boxOf(hero), solid));
      if (inside.length > 0 || hero.y > offset + 11 * tile) expect({ step, hero, inside }).toBeUndefined();
    }
    expect(world.bodies.inSync()).toBe(true);
  });

  test("is left where the game puts it", () => {
    const { world, hero } = standing([{ ...box(0, 100, 64, 8), oneWay: true }]);
    scale(hero, 0.34).y = 90;
    world.move(hero, 0, 5);
    expect(hero.y).toBe(95);
  });
});
