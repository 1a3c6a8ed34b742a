import { badValue, isCoordinate, isSize } from "../geometry/limits.js";
import { CanvasFrame, uprightCopy } from "./canvas-frame.js";
import { blankContext, type FrameOptions, type Picture } from "./context.js";

export interface RotationOptions extends FrameOptions {
  /** The default is 1. */
  scale?: number;
  /** False keeps pixel art sharp. The default is true. */
  smoothing?: boolean;
}

/**
 * The `make` function for a `RotationCache`. Each frame is the source, as it is now, scaled and turned clockwise about
 * its centre, on the smallest canvas that holds it.
 */
export function rotatedFrames(
  source: Picture | CanvasFrame,
  options: RotationOptions = {},
): (degrees: number) => CanvasFrame {
  const { scale = 1, smoothing = true } = options;
  if (!(isSize(scale) && scale > 0)) throw badValue("scale", "a frame", scale, "a number above 0");
  // Turning a copy keeps the neighbours in a sheet from bleeding in at the edges.
  const upright = uprightCopy(source instanceof CanvasFrame ? source : new CanvasFrame(source), options).canvas;
  return (degrees) => {
    if (!isCoordinate(degrees)) throw badValue("degrees", "a rotation", degrees);
    const cos = scale * Math.cos((degrees * Math.PI) / 180);
    const sin = scale * Math.sin((degrees * Math.PI) / 180);
    // The cosine of a right angle is not quite 0, and must not cost a row of pixels.
    const span = (along: number, across: number): number =>
      Math.ceil(Math.abs(along * cos) + Math.abs(across * sin) - 1e-6);
    const context = blankContext(span(upright.width, upright.height), span(upright.height, upright.width), options);
    const { canvas } = context;
    context.imageSmoothingEnabled = smoothing;
    context.setTransform(cos, sin, -sin, cos, canvas.width / 2, canvas.height / 2);
    context.drawImage(upright, -upright.width / 2, -upright.height / 2);
    return new CanvasFrame(canvas, undefined, options);
  };
}
