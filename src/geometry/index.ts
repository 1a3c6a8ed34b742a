export type { Box } from "./box.js";
export { MAX_COORDINATE } from "./limits.js";
