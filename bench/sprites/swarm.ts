// The Swarm demo's step, with its bounces and sparks.
import assert from "node:assert/strict";
import { createCanvas } from "@napi-rs/canvas";
import { arrowFrames } from "../../demos/swarm/arrow-frames.js";
import { Swarm } from "../../demos/swarm/swarm.js";
import { garbagePerRun, medianTime, printTable } from "../measure.js";

const frames = arrowFrames(createCanvas);
const rows = [];
for (const count of [300, 5000, 50_000]) {
  for (const pixelExact of [false, true]) {
    const swarm = new Swarm(frames, count);
    swarm.pixelExact = pixelExact;
    const step = (): void => swarm.step(1 / 60);
    const time = medianTime(step, { budget: 400 });
    // Enough steps that code run once a step is compiled by then: compiling allocates, once, a few kilobytes.
    const garbage = garbagePerRun(step, Math.max(60, Math.ceil(600_000 / count)));
    assert(swarm.sparks.size > 0 && swarm.touchingPairs > 0 && swarm.arrows.inSync());
    rows.push([count, pixelExact ? "pixels" : "boxes", time, Math.round(garbage)]);
  }
}
printTable(["arrows", "hits by", "ms a step", "bytes a step"], rows);
