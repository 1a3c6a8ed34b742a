export { Group } from "./group.js";
export { pixelsOverlap } from "./pixels.js";
export { Pool, type PoolGroup, type PoolOptions } from "./pool.js";
export { SpatialGroup } from "./spatial-group.js";
export { Sprite } from "./sprite.js";
