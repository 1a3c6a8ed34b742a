// The few strokes that all the art is made of. None needs `Path2D`, which Node has no global for.
import type { Context } from "../../canvas/index.js";
import type { Box } from "../../geometry/box.js";
import { scramble } from "../../geometry/random.js";
import { TILE_SIZE } from "../../platformer/index.js";

export const TURN = 2 * Math.PI;
export const FONT = '"Trebuchet MS", "DejaVu Sans", Arial, sans-serif';

type Paint = string | CanvasGradient;

/** A number from 0 up to 1 that is always the same for a pair of integers. */
export function noise(first: number, second = 0): number {
  return (scramble(scramble(first) ^ second) >>> 0) / 2 ** 32;
}

/** Fills, in one go, all the outlines that `trace` adds. Shapes that abut then show no seam. */
export function fill(context: Context, paint: Paint, trace: () => void): void {
  context.beginPath();
  trace();
  context.fillStyle = paint;
  context.fill();
}

export function stroke(context: Context, paint: Paint, width: number, trace: () => void): void {
  context.beginPath();
  trace();
  context.strokeStyle = paint;
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  context.stroke();
}

export function traceOval(context: Context, x: number, y: number, radiusX: number, radiusY = radiusX): void {
  context.moveTo(x + radiusX, y);
  context.ellipse(x, y, radiusX, radiusY, 0, 0, TURN);
}

/** `points` is x, y, x, y and so on. */
export function traceLine(context: Context, points: readonly number[]): void {
  context.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
}

export function oval(context: Context, paint: Paint, x: number, y: number, radiusX: number, radiusY = radiusX): void {
  fill(context, paint, () => traceOval(context, x, y, radiusX, radiusY));
}

export function polygon(context: Context, paint: Paint, points: readonly number[]): void {
  fill(context, paint, () => traceLine(context, points));
}

export function line(context: Context, paint: Paint, width: number, points: readonly number[]): void {
  stroke(context, paint, width, () => traceLine(context, points));
}

/** A box with round corners. A list of radii runs clockwise from the top left. */
export function slab(
  context: Context,
  paint: Paint,
  [x, y, width, height]: readonly [x: number, y: number, width: number, height: number],
  radii: number | number[],
): void {
  fill(context, paint, () => context.roundRect(x, y, width, height, radii));
}

/** A star with four hollow sides. */
export function sparkle(context: Context, paint: Paint, x: number, y: number, radius: number): void {
  const waist = radius / 5;
  fill(context, paint, () => {
    context.moveTo(x, y - radius);
    context.quadraticCurveTo(x + waist, y - waist, x + radius, y);
    context.quadraticCurveTo(x + waist, y + waist, x, y + radius);
    context.quadraticCurveTo(x - waist, y + waist, x - radius, y);
    context.quadraticCurveTo(x - waist, y - waist, x, y - radius);
  });
}

/** A soft light. `color` is "#rrggbb". */
export function glow(context: Context, color: string, x: number, y: number, radius: number): void {
  const light = context.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, `${color}90`);
  light.addColorStop(0.45, `${color}30`);
  light.addColorStop(1, `${color}00`);
  oval(context, light, x, y, radius);
}

/** Draws with the origin moved, and then undoes whatever `draw` did to the context's state. */
export function at(context: Context, x: number, y: number, draw: () => void): void {
  context.save();
  context.translate(x, y);
  draw();
  context.restore();
}

/** Some columns and rows of tiles. `right` and `bottom` are one past the last. */
export interface Cells {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The tiles of a level, and of the sky above it, that a view shows, with one more all round for art that overhangs. */
export function cellsIn(view: Box, level: { columns: number; rows: number }): Cells {
  return {
    left: Math.max(Math.floor(view.x / TILE_SIZE) - 1, 0),
    top: Math.floor(view.y / TILE_SIZE) - 1,
    right: Math.min(Math.ceil((view.x + view.width) / TILE_SIZE) + 1, level.columns),
    bottom: Math.min(Math.ceil((view.y + view.height) / TILE_SIZE) + 1, level.rows),
  };
}
