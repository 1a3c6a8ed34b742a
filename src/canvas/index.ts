export { CanvasFrame, cutAtlas, cutSheet, drawFrame } from "./canvas-frame.js";
export type { Context, FrameOptions, Picture } from "./context.js";
export { drawGroup } from "./draw-group.js";
export { drawHash, type HashStyle } from "./draw-hash.js";
export { type RotationOptions, rotatedFrames } from "./rotated-frames.js";
