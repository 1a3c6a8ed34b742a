import { World } from "hitgrid";
import { describe, expect, test } from "vitest";
import { box, normals, range, worldWith } from "./support.js";

const floor = (count = 8) => range(count, (i) => box(16 * i, 16, 16, 16));

describe("move", () => {
  test("slides along a floor of tiles without catching on the seams", () => {
    const body = box(0, 0, 16, 16);
    const result = worldWith(floor(), body).move(body, 40, 1);
    expect(body).toMatchObject({ x: 40, y: 0 });
    expect(normals(result)).toEqual([[0, -1]]);
    expect(result.grounded).toBe(true);
  });

  test("slides down a wall of tiles from a seam", () => {
    const body = box(0, 0, 16, 16);
    const wall = range(8, (i) => box(16, 16 * i, 16, 16));
    const result = worldWith(wall, body).move(body, 1, 40);
    expect(body).toMatchObject({ x: 0, y: 40 });
    expect(normals(result)).toEqual([[-1, 0]]);
    expect(result.grounded).toBe(false);
  });

  test("leaves a solid that it touches at a corner with no contact", () => {
    const body = box(0, 32, 16, 16);
    expect(worldWith([box(16, 0, 32, 32)], body).move(body, -4, -4).contacts).toEqual([]);
    expect(body).toMatchObject({ x: -4, y: 28 });
  });

  test("stops at a thin wall, and says when", () => {
    const body = box(0, 0, 4, 4);
    const wall = box(50, -20, 1, 40);
    expect(worldWith([wall], body).move(body, 100, 0)).toEqual({
      contacts: [{ other: wall, time: 0.46, normalX: -1, normalY: 0 }],
      grounded: false,
      crushed: false,
    });
    expect(body.x).toBe(46);
  });

  test("passes a one-way platform from within, and lands on it from above", () => {
    const [within, above] = [box(10, 90, 16, 16), box(10, 80, 16, 16)];
    const world = worldWith([{ ...box(0, 100, 64, 16), oneWay: true }], within, above);
    expect(world.move(within, 0, 2).contacts).toEqual([]);
    expect(world.move(above, 0, 10).grounded).toBe(true);
    expect([within.y, above.y]).toEqual([92, 84]);
  });

  test("keeps a rider on top and grounded as its platform rises and falls", () => {
    const [platform, rider] = [box(0, 100, 64, 8), box(10, 84, 16, 16)];
    const world = new World().add(platform, { solid: true }).add(rider);
    for (let step = 0; step < 20; step++) {
      world.move(platform, 0, step < 10 ? -3 : 3);
      expect(rider.y + 16).toBe(platform.y);
      expect(world.move(rider, 0, 0).grounded).toBe(true);
    }
    expect(platform.y).toBe(100);
  });
});
