import type { Kernel } from "../spatial/kernel.js";
import { region as sharedRegion } from "../spatial/region.js";
import type { BodyIndex } from "./body-index.js";

// V8 treats a module's own constant as one, and reloads an import on every use.
const region = sharedRegion;
/** The area is made small enough to hold no more solids than this, so the lists are allocated once. */
const ROOM = 14;

/**
 * What stands still around one body, so that most of its moves ask no hash at all. It is only a shortlist: what it
 * holds is tested exactly, so no result depends on it.
 */
export class Neighbourhood {
  /** The slots of all the level's solids that touch the area, up to `solidCount`, and then of obstacle bodies. */
  readonly slots: number[] = [];
  /** The area's edges, and then those of each of its solids, copied here to be near each other in memory. */
  edges: number[] = new Array(4).fill(Number.NaN);
  solidCount = 0;
  count = 0;
  /** The `BodyIndex.era` in which the obstacle bodies were listed, and the last in which they were wanted. */
  era = -1;
  private askedIn = -1;
  /** The area's margin, in quarters of the region's shorter side. */
  private spread = 4;

  /** Makes the area cover the region. */
  cover(solids: Kernel): void {
    const { edges } = this;
    const covered = region[0] >= edges[0] && region[1] >= edges[1] && region[2] <= edges[2] && region[3] <= edges[3];
    // A long list is left by a long move, and would slow the short ones after it.
    if (!covered || this.solidCount > 64) this.recentre(solids);
  }

  /** Lists the obstacle bodies, but only when asked twice in an era: among many that move, no era lasts that long. */
  listObstacles({ kernel, records, era }: BodyIndex): boolean {
    if (this.askedIn !== era) {
      this.askedIn = era;
      return false;
    }
    const { found } = kernel;
    const base = this.collect(kernel);
    this.count = this.solidCount;
    while (found.length > base) {
      const slot = found.data[--found.length];
      if (records[slot].kind !== 0) this.slots[this.count++] = slot;
    }
    this.era = era;
    return true;
  }

  private recentre(solids: Kernel): void {
    const { found, boxes } = solids;
    const base = found.length;
    if (this.edges.length === 4) this.edges = new Array(4 + 4 * ROOM).fill(0.5);
    if (this.solidCount < ROOM / 3 && this.spread < 32) this.spread <<= 1;
    const { edges, slots } = this;
    for (; ; this.spread >>= 1) {
      const margin = (this.spread / 4) * Math.min(region[2] - region[0], region[3] - region[1]);
      for (let edge = 0; edge < 4; edge++) edges[edge] = region[edge] + (edge < 2 ? -margin : margin);
      this.collect(solids);
      if (found.length - base <= ROOM || this.spread === 1) break;
      found.length = base;
    }
    this.era = -1;
    this.count = this.solidCount = found.length - base;
    found.length = base;
    for (let i = 0; i < this.count; i++) {
      const slot = found.data[base + i];
      slots[i] = slot;
      for (let edge = 0; edge < 4; edge++) edges[4 * i + 4 + edge] = boxes[4 * slot + edge];
    }
  }

  /** Puts what touches the area on a hash's stack of results, and returns where it begins. */
  private collect(kernel: Kernel): number {
    const base = kernel.found.length;
    this.swapWithRegion();
    kernel.collect(true);
    this.swapWithRegion();
    return base;
  }

  private swapWithRegion(): void {
    for (let edge = 0; edge < 4; edge++) {
      const own = this.edges[edge];
      this.edges[edge] = region[edge];
      region[edge] = own;
    }
  }
}

export function touchesRegion(boxes: Float64Array, slot: number): boolean {
  const at = slot << 2;
  return (
    boxes[at] <= region[2] && boxes[at + 2] >= region[0] && boxes[at + 1] <= region[3] && boxes[at + 3] >= region[1]
  );
}
