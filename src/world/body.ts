import type { Box } from "../geometry/box.js";
import type { SolidFlags } from "./types.js";

// A kind is a set of these bits. The last four say what something is to one move.
export const SOLID = 1;
export const ONE_WAY = 2;
export const SENSOR = 4;
/** The moving solid pushes it. With `ONE_WAY`, only upward, and it never stops the solid. */
export const LOOSE = 8;
/** It stands on the moving solid. */
export const RIDER = 16;
/** The move began inside it. */
export const EMBEDDED = 32;
/** A plain body that the moving sensor may pass through. */
export const SENSED = 64;

export function kindOf({ oneWay, sensor }: SolidFlags, solid: boolean | undefined): number {
  return sensor ? SENSOR : oneWay ? SOLID | ONE_WAY : solid ? SOLID : 0;
}

/** What a world knows of one body. The record stays with its slot, and serves the next body to take that. */
export class Body {
  /** Undefined while the slot is free. */
  item: Box = undefined as never;
  /** 0 while the slot is free, and never the same twice: a body that is added again is another body. */
  serial = 0;
  kind = 0;
  layer = 0;
  mask = 0;
  carries = true;
  /** The last move in which it was a rider. */
  carriedBy = 0;
  /** Its slot among the obstacles, or -1. */
  obstacleSlot = -1;
  /** The slot of the body that was looked up after it last time. */
  successor = 0;

  /** In a world with `bounds`: the x, y, width and height of the box that it was last put in, and the item's x and y. */
  former: number[] | undefined = undefined;

  /** The edges of an area, at first inside out, and then up to `nearEnd` the slots of the level's solids that touch it. */
  readonly near = [0.5, 0.5, 0, 0];
  nearEnd = 4;
  /** The area's margin, in quarters of the shorter side of the region that it was made for. */
  spread = 4;

  constructor(public slot: number) {}

  meets(other: Body): boolean {
    return (this.mask & other.layer) !== 0 && (other.mask & this.layer) !== 0;
  }
}
