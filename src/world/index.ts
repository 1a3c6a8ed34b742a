export { Camera, type CameraOptions } from "./camera.js";
export type {
  BodyOptions,
  Contact,
  ContactHandlers,
  MoveOptions,
  MoveResult,
  SolidFlags,
  WorldOptions,
} from "./types.js";
export { World } from "./world.js";
