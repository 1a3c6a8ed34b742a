import { expect } from "vitest";
import { createRandom } from "../../src/geometry/random.js";

/** Seeded ways to place a sprite: off-centre, mirrored, stretched, and half of them turned. */
export function poses(count) {
  const random = createRandom(7);
  const point = (reach) => ({ x: reach * (2 * random() - 1), y: reach * (2 * random() - 1) });
  return Array.from({ length: count }, (_, i) => ({
    position: point(500),
    anchor: i % 5 ? point(1.5) : { x: 0.5, y: 0.5 },
    scale: point(3),
    pivot: point(20),
    skew: point(i % 3 ? 0 : 0.5),
    origin: point(i % 7 ? 0 : 10),
    rotation: i % 2 ? 0 : 6 * random() - 3,
  }));
}

/** Each of `results` is a name, our box and the engine's. Phaser's matrices hold 32-bit floats. */
export function expectSameBoxes(results) {
  const differs = ([, ours, theirs]) =>
    !["x", "y", "width", "height"].every((field) => Math.abs(ours[field] - theirs[field]) < 1e-3);
  const oneOfEachKind = new Map(results.filter(differs).map((result) => [result[0], result]));
  expect([...oneOfEachKind.values()]).toEqual([]);
}
