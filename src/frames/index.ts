export { type Atlas, type AtlasFrame, frameAt, parseAtlas } from "./atlas.js";
export type { Frame } from "./frame.js";
export { Mask } from "./mask.js";
export { RotationCache } from "./rotation-cache.js";
export { sliceSheet } from "./sheet.js";
