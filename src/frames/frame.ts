import type { Mask } from "./mask.js";

/** A picture that a sprite can show, in any renderer. One pixel is one world unit. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  /** The solid pixels. A frame with no mask is solid throughout. */
  readonly mask?: Mask;
}
