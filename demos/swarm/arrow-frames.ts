import { RotationCache } from "hitgrid";
import { type CanvasFrame, type Context, type FrameOptions, rotatedFrames } from "hitgrid/canvas";

const OUTLINE = [
  [20, 6],
  [0, 12],
  [5, 6],
  [0, 0],
];

/** An arrow that points right at 0 degrees, in steps of 10. */
export function arrowFrames(
  createCanvas: NonNullable<FrameOptions["createCanvas"]> = (width, height) => new OffscreenCanvas(width, height),
): RotationCache<CanvasFrame> {
  const context = createCanvas(20, 12).getContext("2d") as Context;
  context.fillStyle = "#7cc4fa";
  for (const [x, y] of OUTLINE) context.lineTo(x, y);
  context.fill();
  return new RotationCache(rotatedFrames(context.canvas, { createCanvas }), { step: 10 });
}
