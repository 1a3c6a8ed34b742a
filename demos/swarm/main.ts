import { element, everyFrame, show } from "../shared/page.js";
import { arrowFrames } from "./arrow-frames.js";
import { type Policy, Swarm } from "./swarm.js";
import { SwarmView } from "./view.js";

const REPORT_MILLISECONDS = 250;

const canvas = element<HTMLCanvasElement>("stage");
const count = element<HTMLInputElement>("count");
const grid = element<HTMLInputElement>("grid");
const swarm = new Swarm(arrowFrames());
const view = new SwarmView(canvas.getContext("2d") as CanvasRenderingContext2D, swarm);

function onInput(id: string, apply: (control: HTMLInputElement) => void): void {
  const control = element<HTMLInputElement>(id);
  control.addEventListener("input", () => apply(control));
}

function setCount(wanted: number): void {
  swarm.setCount(wanted);
  count.valueAsNumber = swarm.arrows.size;
}

onInput("count", ({ valueAsNumber }) => setCount(valueAsNumber));
onInput("cell-size", ({ value }) => swarm.setCellSize(Number(value) || undefined));
onInput("policy", ({ value }) => swarm.setPolicy(value as Policy));
onInput("pixel-exact", ({ checked }) => {
  swarm.pixelExact = checked;
});
onInput("grid", ({ checked }) => {
  view.showGrid = checked;
});

const KEYS: Record<string, () => void> = {
  " ": () => setCount(swarm.arrows.size + 50),
  x: () => setCount(swarm.arrows.size - 50),
  g: () => grid.click(),
};
addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  view.pointer = { x: Math.round(offsetX * scale), y: Math.round(offsetY * scale) };
});

function report(framesASecond: number): void {
  const { arrows, sparkPool } = swarm;
  show({
    arrows: arrows.size,
    field: `${Math.round(swarm.width)} × ${Math.round(swarm.height)}`,
    cell: arrows.cellSize,
    "all-pairs": Math.max(0, (arrows.size * (arrows.size - 1)) / 2),
    "hash-tests": arrows.tests,
    touching: swarm.touchingPairs,
    "free-sparks": `${sparkPool.available} of ${sparkPool.size}`,
    angles: swarm.frames.size,
    rate: Math.round(framesASecond),
    sync: arrows.inSync() ? "yes" : "NO",
  });
}

let frames = 0;
let reportedAt = performance.now();
everyFrame((seconds) => {
  swarm.step(seconds);
  view.draw();
  frames++;
  const elapsed = performance.now() - reportedAt;
  if (elapsed < REPORT_MILLISECONDS) return;
  report((1000 * frames) / elapsed);
  frames = 0;
  reportedAt += elapsed;
});
