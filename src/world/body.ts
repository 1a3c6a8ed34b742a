import type { Box } from "../geometry/box.js";
import type { Crossings } from "./crossings.js";
import { Neighbourhood } from "./neighbourhood.js";
import type { SolidFlags } from "./types.js";

// A kind is a set of these bits. The last three say what something is to one move.
export const SOLID = 1;
export const ONE_WAY = 2;
export const SENSOR = 4;
/** The moving solid pushes it. With `ONE_WAY`, only upward, and it never stops the solid. */
export const LOOSE = 8;
/** It stands on the moving solid. */
export const RIDER = 16;
/** The move began inside it. */
export const EMBEDDED = 32;

export function kindOf({ oneWay, sensor }: SolidFlags, solid: boolean | undefined): number {
  if (sensor) return SENSOR;
  return oneWay ? SOLID | ONE_WAY : solid ? SOLID : 0;
}

/** What a world knows of one body. The record stays with its slot, and serves the next body to take that. */
export class Body {
  /** Undefined while the slot is free. */
  item: Box = undefined as never;
  /** Changes when the body is deleted, so one that is added again is another body. */
  serial = 0;
  kind = 0;
  layer = 0;
  mask = 0;
  carries = true;
  /** The last move in which it was a rider. */
  carriedBy = 0;
  /** Made when it first crosses a sensor. */
  crossings: Crossings | undefined = undefined;
  readonly around = new Neighbourhood();
  /** The level's sensors alone, made by the first `updateContacts` that needs it. */
  sensorsAround: Neighbourhood | undefined = undefined;
  /** Whether it is on its hash's list of restless obstacles. */
  restless = false;
  /** The body that was looked up after it last time. */
  successor: Body = this;

  constructor(public slot: number) {}

  meets(other: Body): boolean {
    return (this.mask & other.layer) !== 0 && (other.mask & this.layer) !== 0;
  }
}
