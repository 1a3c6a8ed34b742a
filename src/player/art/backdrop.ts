import type { Context } from "../../canvas/index.js";
import type { Box } from "../../geometry/box.js";
import { at, fill, glow, noise, oval, traceLine, traceOval } from "./brush.js";
import type { Theme } from "./themes.js";

/** A line of mountains or hills. `depth` is the share of the camera's movement that it follows. */
interface Ridge {
  depth: number;
  /** Above the bottom of the level: its lowest point, and how far it rises from there. */
  base: number;
  relief: number;
  /** Between one peak or valley and the next. */
  spacing: number;
  /** Wooded hills are round, and have trees this tall. Mountains have none. */
  trees: number;
}

const RIDGES: readonly Ridge[] = [
  { depth: 0.08, base: 150, relief: 150, spacing: 105, trees: 0 },
  { depth: 0.16, base: 115, relief: 100, spacing: 80, trees: 0 },
  { depth: 0.3, base: 90, relief: 60, spacing: 190, trees: 26 },
  { depth: 0.5, base: 45, relief: 60, spacing: 230, trees: 48 },
];

export function drawSky(context: Context, { sky }: Theme, { x, y, width, height }: Box): void {
  const paint = context.createLinearGradient(0, y, 0, y + height);
  paint.addColorStop(0, sky[0]);
  paint.addColorStop(0.45, sky[1]);
  paint.addColorStop(0.8, sky[2]);
  context.fillStyle = paint;
  context.fillRect(x, y, width, height);
}

/** Covers the view with all that lies behind a level, whose bottom edge is at `floor`. */
export function drawBackdrop(context: Context, theme: Theme, view: Box, floor: number, time: number): void {
  drawSky(context, theme, view);
  const climbed = floor - view.y - view.height;
  at(context, view.x, view.y, () => {
    if (theme.starry) drawStars(context, view, time);
    glow(context, theme.sun, view.width * 0.74, view.height * 0.27, 130);
    oval(context, theme.sun, view.width * 0.74, view.height * 0.27, 26);
    drawClouds(context, theme, view, time);
    RIDGES.forEach((ridge, index) => {
      const shift = view.x * ridge.depth;
      // The ridges sink ever more slowly, so that a long climb keeps a horizon.
      const sunk = 600 * ridge.depth * Math.tanh(climbed / 900);
      at(context, -shift, view.height + sunk, () => {
        fill(context, theme.ridges[index], () => traceRidge(context, ridge, index, shift, shift + view.width));
        if (ridge.trees > 0) return;
        fill(context, `${theme.sun}24`, () => traceSunnySides(context, ridge, index, shift, shift + view.width));
      });
    });
  });
}

function drawStars(context: Context, { width, height }: Box, time: number): void {
  fill(context, "#ffffffa0", () => {
    for (let star = 0; star < 60; star++) {
      const radius = 0.5 + 0.5 * noise(star, 3) + 0.25 * Math.sin(time * 2 + star);
      traceOval(context, noise(star, 1) * width, noise(star, 2) ** 2 * height * 0.55, radius);
    }
  });
}

function drawClouds(context: Context, theme: Theme, view: Box, time: number): void {
  const spacing = 230;
  const shift = view.x * 0.05 + time * 5;
  fill(context, theme.cloud, () => {
    for (let cloud = Math.floor(shift / spacing) - 1; cloud * spacing < shift + view.width; cloud++) {
      const x = (cloud + noise(cloud, 4) * 0.4) * spacing - shift;
      const y = view.height * (0.12 + 0.28 * noise(cloud, 5));
      const width = 70 + 60 * noise(cloud, 6);
      context.roundRect(x, y, width, 14, 7);
      context.roundRect(x + width * 0.18, y - 11, width * 0.5, 20, 10);
      context.roundRect(x + width * 0.45, y + 9, width * 0.7, 11, 6);
    }
  });
}

/** The height of a ridge's peaks, which have the odd numbers, and of its valleys. */
function heightOf({ base, relief }: Ridge, seed: number, index: number): number {
  return base + relief * (0.55 * noise(index, seed) + 0.45 * (index & 1));
}

/** Traces the face of each peak that is turned to the sun, with a jagged edge to its shade. */
function traceSunnySides(context: Context, ridge: Ridge, seed: number, from: number, to: number): void {
  const { spacing } = ridge;
  for (let peak = (Math.floor(from / spacing) - 2) | 1; (peak - 1) * spacing < to; peak += 2) {
    const x = peak * spacing;
    const top = -heightOf(ridge, seed, peak);
    const valley = -heightOf(ridge, seed, peak + 1);
    const jag = 8 + 14 * noise(peak, seed + 40);
    traceLine(context, [x, top, x + spacing, valley, x + spacing * 1.4, 0, x + jag, 0]);
    context.lineTo(x + 2 * jag, top * 0.55);
    context.lineTo(x - jag / 2, top * 0.72);
    context.lineTo(x + jag / 2, top * 0.86);
  }
}

/** Traces a ridge between two values of x, standing on y = 0. */
function traceRidge(context: Context, ridge: Ridge, seed: number, from: number, to: number): void {
  const { spacing, trees } = ridge;
  const knot = (index: number): number => heightOf(ridge, seed, index);
  const top = (x: number): number => {
    const index = Math.floor(x / spacing);
    const along = x / spacing - index;
    return -knot(index) - (knot(index + 1) - knot(index)) * along * along * (3 - 2 * along);
  };
  const stride = trees > 0 ? trees * 0.45 : spacing;
  const first = Math.floor(from / stride) - 1;
  const last = Math.ceil(to / stride) + 1;
  context.moveTo(first * stride, 1);
  for (let i = first; i <= last; i++) context.lineTo(i * stride, top(i * stride));
  context.lineTo(last * stride, 1);
  for (let i = first; trees > 0 && i <= last; i++) {
    if (noise(i >> 2, seed + 10) < 0.35 || noise(i, seed + 20) < 0.3) continue;
    tracePine(context, i * stride, top(i * stride) + 4, trees * (0.65 + 0.6 * noise(i, seed + 30)));
  }
}

function tracePine(context: Context, x: number, y: number, height: number): void {
  for (let tier = 0; tier < 3; tier++) {
    const bottom = y - height * 0.24 * tier;
    const reach = height * (0.3 - 0.065 * tier);
    traceLine(context, [x - reach, bottom, x, bottom - height * 0.52, x + reach, bottom]);
  }
}
