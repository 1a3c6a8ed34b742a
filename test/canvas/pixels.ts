import { createCanvas } from "@napi-rs/canvas";

export const options = { createCanvas };
export const blank = (width, height) => createCanvas(width, height).getContext("2d");

/** A canvas with each `[colour, x, y, width, height]` filled in. */
export function paint(width, height, ...patches) {
  const context = blank(width, height);
  for (const [colour, ...box] of patches) {
    context.fillStyle = colour;
    context.fillRect(...box);
  }
  return context.canvas;
}

/** The bounds of the pixels that have some of one channel (red 0, green 1, blue 2, alpha 3), as x, y, width, height. */
export function boundsOf(canvas, channel = 3) {
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const lit = Array.from({ length: data.length / 4 }, (_, i) => i).filter((i) => data[4 * i + channel] > 0);
  if (lit.length === 0) return undefined;
  const [xs, ys] = [lit.map((i) => i % width), lit.map((i) => Math.floor(i / width))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top];
}
