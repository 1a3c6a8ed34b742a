import { createCanvas } from "@napi-rs/canvas";
import { pixelsOverlap } from "hitgrid";
import { expect, test } from "vitest";
import { arrowFrames } from "../../demos/swarm/arrow-frames.js";
import { Swarm } from "../../demos/swarm/swarm.js";

const frames = arrowFrames(createCanvas);
const boxesOverlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const run = (swarm, steps) => Array.from({ length: steps }, () => swarm.step(1 / 60));

test.each([
  ["boxes", boxesOverlap],
  ["pixels", pixelsOverlap],
])("the swarm finds the same touching %s as testing every pair", (kind, touch) => {
  const swarm = Object.assign(new Swarm(frames), { pixelExact: kind === "pixels" });
  for (const [count, cellSize] of [
    [300, 64],
    [450, 16],
    [100, undefined],
  ]) {
    swarm.setCount(count);
    swarm.setCellSize(cellSize);
    run(swarm, 100);
    const arrows = [...swarm.arrows];
    const pairs = arrows.flatMap((a, i) => arrows.slice(0, i).flatMap((b) => (touch(a, b) ? [[a, b]] : [])));
    expect([arrows.length, swarm.touchingPairs]).toEqual([count, pairs.length]);
    expect(arrows.filter((arrow) => arrow.touching)).toHaveLength(new Set(pairs.flat()).size);
    expect(swarm.arrows.inSync()).toBe(true);
  }
});

test("arrows stay in the field and face their heading", () => {
  const swarm = new Swarm(frames);
  run(swarm, 1000);
  const field = { x: 0, y: 0, width: 800, height: 600 };
  for (const arrow of swarm.arrows) {
    expect(boxesOverlap(arrow, field)).toBe(true);
    const degrees = Math.round((Math.atan2(arrow.velocityY, arrow.velocityX) * 180) / Math.PI);
    expect(arrow.frame === frames.get(degrees)).toBe(true);
  }
  expect(frames.size).toBe(36);
});

test("a spark lasts 0.35 s, and then is free again", () => {
  const swarm = new Swarm(frames);
  while (swarm.sparks.size === 0) swarm.step(1 / 60);
  swarm.setCount(0);
  swarm.step(0.34);
  expect(swarm.sparkPool.available).toBeLessThan(40);
  swarm.step(0.02);
  expect([swarm.sparks.size, swarm.sparkPool.available]).toEqual([0, 40]);
});
