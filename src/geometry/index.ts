export type { Box } from "./box.js";
export { MAX_COORDINATE } from "./limits.js";
export { overlaps, type Push, pushOut } from "./push-out.js";
export { raycastShape, type ShapeHit } from "./raycast-shape.js";
export { type Circle, type Point, type Polygon, type Shape, shapeBounds } from "./shapes.js";
