import { World } from "hitgrid";
import { describe, expect, test } from "vitest";
import { box, worldWith } from "./support.js";

describe("a moving solid", () => {
  test.each([{ solid: true }, { oneWay: true }])("keeps its rider on top and grounded: %j", (options) => {
    const [platform, rider] = [box(0, 100, 64, 8), box(10, 84, 16, 16)];
    const world = new World().add(platform, options).add(rider);
    for (let step = 0; step < 20; step++) {
      world.move(platform, 0, step < 10 ? -3 : 3);
      expect(rider.y + 16).toBe(platform.y);
      expect(world.move(rider, 0, 0).grounded).toBe(true);
    }
    expect(platform.y).toBe(100);
  });

  test("keeps a rider through thousands of fractional steps", () => {
    const [platform, rider] = [box(0.3, 100.1, 6.4, 0.8), box(1, 90, 1.7, 1.3)];
    const world = new World().add(platform, { solid: true }).add(rider);
    world.move(rider, 0, 50);
    let lost = 0;
    for (let step = 0; step < 5000; step++) {
      const { contacts } = world.move(platform, 3 * Math.sin(step / 50), -7 * Math.sin(step / 17));
      if (contacts.length > 0 || rider.y + 1.3 > platform.y || !world.move(rider, 0, 0).grounded) lost++;
    }
    expect(lost).toBe(0);
    expect(rider.x - platform.x).toBeCloseTo(0.7, 6);
  });

  test("carries a stack, and a plank across two crates only once", () => {
    const crates = [box(0, 90, 10, 10), box(10, 90, 10, 10), box(5, 85, 10, 5)];
    const [platform, rider] = [box(0, 100, 64, 8), box(6, 80, 5, 5)];
    const world = worldWith([], rider);
    for (const solid of [platform, ...crates]) world.add(solid, { solid: true });
    for (const [dx, dy] of [
      [7, -20],
      [-3, 50],
    ])
      world.move(platform, dx, dy);
    expect([...crates, rider].map(({ x, y }) => [x, y])).toEqual([
      [4, 120],
      [14, 120],
      [9, 115],
      [10, 110],
    ]);
  });

  test("leaves a rider behind at a wall, uncrushed", () => {
    const [platform, rider] = [box(0, 100, 64, 8), box(10, 84, 16, 16)];
    const world = worldWith([box(30, 0, 10, 95)], rider).add(platform, { solid: true });
    expect(world.move(platform, 10, 0).crushed).toBe(false);
    expect([platform.x, rider.x]).toEqual([10, 14]);
  });

  test("carries nothing with carries: false", () => {
    const [cart, walker] = [box(0, 100, 64, 8), box(10, 84, 16, 16)];
    worldWith([], walker).add(cart, { solid: true, carries: false }).move(cart, 10, 0);
    expect(walker.x).toBe(10);
  });

  test("pushes what is in its way at any speed, and nothing else", () => {
    const [ram, ahead, beside] = [box(0, 0, 10, 10), box(500, 5, 2, 2), box(500, 10, 2, 2)];
    const result = worldWith([], ahead, beside).add(ram, { solid: true }).move(ram, 1e6, 0);
    expect(result).toMatchObject({ contacts: [], crushed: false });
    expect([ram.x, ahead.x, beside.x]).toEqual([1e6, 1e6 + 10, 500]);
  });

  test("stops at a body that has no room, and names it", () => {
    const [ram, victim, lucky] = [box(0, 0, 10, 30), box(12, 0, 8, 8), box(14, 20, 8, 8)];
    const world = worldWith([box(30, 0, 10, 10)], victim, lucky).add(ram, { solid: true });
    expect(world.move(ram, 24, 0)).toMatchObject({
      contacts: [{ other: victim, time: 0.5, normalX: -1, normalY: 0 }],
      crushed: true,
    });
    expect([ram.x, victim.x, lucky.x]).toEqual([12, 22, 22]);
  });

  test("does not crush a body that just fits", () => {
    const [ram, body] = [box(0, 0, 10, 30), box(12, 0, 8, 8)];
    expect(
      worldWith([box(30, 0, 9, 9)], body)
        .add(ram, { solid: true })
        .move(ram, 12, 0).crushed,
    ).toBe(false);
  });

  test("crushes a rider against a ceiling, unless it is one-way", () => {
    for (const oneWay of [false, true]) {
      const [lift, tall, short] = [box(0, 100, 64, 8), box(10, 84, 16, 16), box(40, 96, 4, 4)];
      const world = worldWith([box(0, 70, 64, 10)], tall, short).add(lift, { solid: true, oneWay });
      expect(world.move(lift, 0, -10).crushed).toBe(!oneWay);
      expect([lift.y, tall.y, short.y]).toEqual(oneWay ? [90, 80, 86] : [96, 80, 92]);
    }
  });

  test("that is one-way picks up what it rises under, and passes all else", () => {
    const [lift, above, beside] = [box(0, 100, 64, 8), box(10, 80, 16, 16), box(66, 90, 16, 16)];
    worldWith([], above, beside).add(lift, { oneWay: true }).move(lift, 10, -10);
    expect([above.y, beside.x, beside.y]).toEqual([74, 66, 90]);
  });

  test("is stopped by another solid body", () => {
    const [ram, post] = [box(0, 0, 10, 10), box(20, 0, 10, 10)];
    const result = new World().add(ram, { solid: true }).add(post, { solid: true }).move(ram, 50, 0);
    expect([ram.x, post.x, result.crushed]).toEqual([10, 20, false]);
  });
});
