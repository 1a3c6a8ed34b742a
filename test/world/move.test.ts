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

  test("drops through a one-way platform that the filter refuses", () => {
    const body = box(10, 84, 16, 16);
    const world = worldWith([{ ...box(0, 100, 64, 16), oneWay: true }], body);
    expect(world.move(body, 0, 1, { filter: (other) => !other.oneWay }).grounded).toBe(false);
    world.move(body, 0, 40);
    expect(body.y).toBe(125);
  });

  test("drops through one-way solids and bodies alike with dropThrough, and through nothing else", () => {
    const body = box(10, 84, 16, 16);
    const world = worldWith([{ ...box(0, 100, 64, 4), oneWay: true }, box(0, 140, 64, 4)], body);
    world.add(box(0, 120, 64, 4), { oneWay: true });
    expect(world.move(body, 0, 1, { dropThrough: true }).grounded).toBe(false);
    expect(world.move(body, 0, 90, { dropThrough: true }).grounded).toBe(true);
    expect(body.y).toBe(124);
  });

  test("jumps up through a one-way platform, and walks through its side", () => {
    const body = box(-30, 98, 16, 16);
    const world = worldWith([{ ...box(0, 100, 64, 16), oneWay: true }], body);
    expect(world.move(body, 40, 30).contacts).toEqual([]);
    expect(world.move(body, 0, -44)).toMatchObject({ contacts: [], grounded: false });
    expect(world.move(body, 0, 0).grounded).toBe(true);
  });

  test("stops at the first contact with slide: false", () => {
    const body = box(0, -10, 16, 16);
    worldWith(floor(), body).move(body, 40, 20, { slide: false });
    expect(body).toMatchObject({ x: 20, y: 0 });
  });

  test("lands on a corner that it meets exactly", () => {
    const body = box(-20, -4, 16, 16);
    expect(normals(worldWith(floor(), body).move(body, 8, 8))).toEqual([[0, -1]]);
    expect(body).toMatchObject({ x: -12, y: 0 });
  });

  test("is not held up by a corner when its sideways speed has all but died", () => {
    const body = box(-16, 0, 16, 16);
    worldWith(floor(), body).move(body, 1e-20, 8);
    expect(body.y).toBe(8);
  });

  test("is no longer grounded once it has walked off a ledge", () => {
    const body = box(0, 0, 16, 16);
    expect(worldWith(floor(1), body).move(body, 16, 1).grounded).toBe(false);
  });

  test("reports both faces of an inner corner, and every tile of a face, in order", () => {
    const body = box(4, -8, 16, 16);
    const solids = [box(40, -32, 16, 48), ...floor()].reverse();
    const { contacts } = worldWith(solids, body).move(body, 32, 32);
    expect(contacts.map(({ other, time }) => [other.x, time])).toEqual([
      [0, 0.25],
      [16, 0.25],
      [40, 0.625],
    ]);
  });

  test.each([0, 1e9, -1e15 + 100])("fits a gap of exactly its size, %d from the origin", (far) => {
    const body = box(far + 16, far - 20, 16, 16);
    const walls = range(8, (i) => box(far + 32 * (i & 1), far + 16 * (i >> 1), 16, 16));
    const world = worldWith(walls, body);
    expect(world.move(body, 0, 40)).toMatchObject({ contacts: [], grounded: false });
    world.move(body, 3, 50);
    expect(body).toMatchObject({ x: far + 16, y: far + 70 });
  });

  test("stands on a gap that is too narrow by a hair", () => {
    const body = box(16, -20, 16, 16);
    const world = worldWith([box(0, 0, 16, 16), box(32 - 2 ** -48, 0, 16, 16)], body);
    expect(world.move(body, 0, 90).grounded).toBe(true);
    expect(world.move(body, 0, 0).grounded).toBe(true);
    expect(body.y).toBe(-16);
  });

  test("does not let a point through a seam, or through a wall of no width", () => {
    const point = box(32, 0, 0, 0);
    const world = worldWith([...floor(), box(100, -50, 0, 70)], point);
    expect(world.move(point, 0, 100).grounded).toBe(true);
    for (let step = 0; step < 5; step++) world.move(point, 24, 1);
    expect(point.x).toBeCloseTo(100, 9);
    world.move(point, -50, 1);
    expect(point.x).toBeCloseTo(50, 9);
    expect(point.y).toBe(16);
  });

  test("is stopped at any speed", () => {
    for (const [dx, dy] of [
      [1e15, 0],
      [1e15, 1e15],
      [1e9, 3],
    ]) {
      const body = box(0, 0, 0.1, 0.1);
      worldWith([box(50, -20, 0.001, 400), box(-20, 70, 400, 0.001)], body).move(body, dx, dy);
      expect(body.x).toBe(49.9);
      expect(body.y).toBeCloseTo(Math.min(dy, 69.9), 9);
    }
  });

  test("crosses a void and a floor of 20,000 tiles in one move", () => {
    const body = box(-1e9, 0, 16, 16);
    worldWith([...floor(20_000), box(319_000, 0, 16, 16)], body).move(body, 1e12, 0);
    expect(body).toMatchObject({ x: 318_984, y: 0 });
  });

  test("can leave a solid that it starts deep in, by any side", () => {
    for (const [dx, dy] of [
      [0, 0],
      [90, 0],
      [-90, 0],
      [0, 90],
      [3, -90],
    ]) {
      const body = box(10, 12, 16, 16);
      worldWith(
        range(4, (i) => box(16 * (i & 1), 16 * (i >> 1), 16, 16)),
        body,
      ).move(body, dx, dy);
      expect(body).toMatchObject({ x: 10 + dx, y: 12 + dy });
    }
  });

  test("neither sinks through a floor that it starts a little way into, nor sticks in it", () => {
    const body = box(4, 2, 16, 16);
    const world = worldWith([box(0, 16, 200, 16)], body);
    expect(world.move(body, 5, 50).grounded).toBe(true);
    expect(body).toMatchObject({ x: 9, y: 2 });
    world.move(body, 0, -5);
    world.move(body, 0, 50);
    expect(body.y).toBe(0);
  });

  test("reports sensors on its way, with no normal, and none behind a wall", () => {
    const body = box(0, 0, 10, 10);
    const [near, far] = [20, 70].map((x) => ({ ...box(x, 0, 5, 5), sensor: true }));
    const [coin, wall] = [box(40, 0, 5, 5), box(60, 0, 5, 50)];
    const { contacts } = worldWith([far, wall, near], body).add(coin, { sensor: true }).move(body, 100, 0);
    expect(contacts).toEqual([
      { other: near, time: 0.1, normalX: 0, normalY: 0 },
      { other: coin, time: 0.3, normalX: 0, normalY: 0 },
      { other: wall, time: 0.5, normalX: -1, normalY: 0 },
    ]);
  });

  test("is blocked only by solid bodies whose layer and mask agree with its own", () => {
    const body = box(0, 0, 10, 10);
    const world = new World().add(body, { layer: 2, mask: 1 | 4 }).add(box(20, 0, 5, 5));
    world.add(box(30, 0, 5, 5), { solid: true, layer: 8 }).add(box(40, 0, 5, 5), { solid: true, mask: 1 });
    world.add(box(50, 0, 5, 5), { solid: true, layer: 4 }).move(body, 100, 0);
    expect(body.x).toBe(40);
  });

  test("is blocked by solid bodies wherever they are put, as hundreds come and go", () => {
    const body = box(0, 0, 10, 10);
    const posts = range(300, (i) => box(20 + 20 * i, 0, 5, 5));
    const world = worldWith([], body);
    for (const post of posts) world.add(post, { solid: true });
    for (const post of posts.slice(0, 297)) world.delete(post);
    world.add(posts[297], { solid: false });
    posts[298].y = 50;
    world.refresh();
    expect(world.move(body, 1e4, 0).contacts.map(({ other }) => other)).toEqual([posts[299]]);
  });

  test("sees a teleport of its own body", () => {
    const body = box(0, -500, 16, 16);
    const world = worldWith(floor(), body);
    body.y = -1;
    expect(world.move(body, 0, 5).grounded).toBe(true);
    expect(world.bodies.inSync()).toBe(true);
  });

  test("overwrites a result only when it is given as `into`", () => {
    const body = box(8, 0, 16, 16);
    const world = worldWith(floor(), body);
    const [kept, into] = [world.move(body, 0, 1), world.move(body, 0, 1)];
    expect(world.move(body, 0, -5, { into })).toBe(into);
    expect(into).toEqual({ contacts: [], grounded: false, crushed: false });
    expect(kept.contacts.map(({ other }) => other.x)).toEqual([0, 16]);
  });

  test("lets a filter query, and survives one that tries to edit", () => {
    const body = box(0, -5, 16, 16);
    const world = worldWith(floor(), body);
    expect(() => world.move(body, 0, 9, { filter: () => world.delete(body) })).toThrow(/filter cannot delete/);
    world.move(body, 0, 9, { filter: () => world.query(box(100, 0, 5, 50)).length > 0 });
    expect(body.y).toBe(0);
  });

  test("refuses a bad move, and leaves the body where it was", () => {
    const body = { ...box(5, 0, 1, 1), name: "hero" };
    const world = worldWith([], body);
    expect(() => world.move(body, Number.NaN, 0)).toThrow('dx of the move of item "hero" is NaN');
    expect(() => world.move(body, 1e15, 0)).toThrow(/after the move/);
    expect(() => world.move(box(0, 0, 1, 1), 1, 0)).toThrow(/not in this world/);
    expect(world.query(box(5, 0, 1, 1))).toEqual([{ ...box(5, 0, 1, 1), name: "hero" }]);
  });
});
