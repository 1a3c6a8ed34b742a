// An observation in under a third of the bytes, for another process to expand: the scalars as 32-bit floats, and then
// each cell of the planes as a signed byte that counts quarters. Every value that a cell can have is exact in those.
import { LENGTH, QUARTERS, TERRAIN } from "./window.js";

export const PACKING = {
  scalarCount: TERRAIN,
  /** What 1 in a cell's byte stands for. */
  cellUnit: 1 / QUARTERS,
  /** In floats, with padding. */
  length: TERRAIN + Math.ceil((LENGTH - TERRAIN) / Float32Array.BYTES_PER_ELEMENT),
} as const;

/** The cells of a packed observation, at the indices that they have in a plain one. Below those lie the scalars. */
export function cellsOf({ buffer, byteOffset }: Float32Array): Int8Array {
  return new Int8Array(buffer, byteOffset + TERRAIN * Float32Array.BYTES_PER_ELEMENT - TERRAIN, LENGTH);
}
