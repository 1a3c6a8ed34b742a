import { element, everyFrame, show } from "../shared/page.js";
import { drawRange } from "./draw.js";
import { Range } from "./range.js";

const context = element<HTMLCanvasElement>("stage").getContext("2d") as CanvasRenderingContext2D;
const range = new Range();

const held = new Set<string>();
addEventListener("keydown", (event) => {
  if (!["Space", "ArrowLeft", "ArrowRight"].includes(event.code) || event.altKey || event.metaKey) return;
  event.preventDefault();
  held.add(event.code);
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

everyFrame((seconds) => {
  // Short steps keep a bullet from jumping a drone on a slow frame.
  const steps = Math.ceil(seconds * 30);
  const steering = Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft"));
  for (let i = 0; i < steps; i++) range.step(seconds / steps, steering, held.has("Space"));
  drawRange(context, range);
  show({
    flying: range.bullets.size,
    pooled: range.bulletPool.available,
    made: range.bulletPool.size,
    fired: range.fired,
    hits: range.hits,
    "in-range": range.inRange.length,
    "tower-hits": range.towerHits,
  });
});
