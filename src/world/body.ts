import type { Box } from "../geometry/box.js";
import { region } from "../spatial/region.js";
import type { SolidIndex } from "./solid-index.js";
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
  item!: Box;
  /** Changes when the body is deleted, so one that is added again is another body. */
  serial = 0;
  kind = 0;
  layer = 0;
  mask = 0;
  carries = true;
  /** The last move that carried it sideways. */
  carriedBy = 0;
  /** The first `crossings` are sensors that it has moved into since contacts were updated. */
  readonly crossed: (Box | undefined)[] = [];
  crossings = 0;
  /** The first `nearbyCount` are the slots of all the level's solids that touch the area below. */
  readonly nearby: number[] = [];
  nearbyCount = 0;
  private left = Number.NaN;
  private top = Number.NaN;
  private right = Number.NaN;
  private bottom = Number.NaN;

  constructor(public slot: number) {}

  meets(other: Body): boolean {
    return (this.mask & other.layer) !== 0 && (other.mask & this.layer) !== 0;
  }

  /** Makes `nearby` cover the region. The level never changes, so the list is good until the body leaves its area. */
  lookAround(solids: SolidIndex): void {
    const covered = region[0] >= this.left && region[1] >= this.top && region[2] <= this.right;
    if (!(covered && region[3] <= this.bottom)) this.findNearby(solids);
  }

  private findNearby({ kernel, grain }: SolidIndex): void {
    const left = region[0];
    const top = region[1];
    const right = region[2];
    const bottom = region[3];
    this.left = region[0] -= grain;
    this.top = region[1] -= grain;
    this.right = region[2] += grain;
    this.bottom = region[3] += grain;
    const { found } = kernel;
    const base = found.length;
    kernel.collect(true);
    this.nearbyCount = found.length - base;
    for (let i = 0; i < this.nearbyCount; i++) this.nearby[i] = found.data[base + i];
    found.length = base;
    region[0] = left;
    region[1] = top;
    region[2] = right;
    region[3] = bottom;
  }
}
