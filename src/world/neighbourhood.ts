import type { Kernel } from "../spatial/kernel.js";
import { region as sharedRegion } from "../spatial/region.js";
import type { BodyIndex } from "./body-index.js";

const region = sharedRegion;

/**
 * What stands still around one body, so that most of its moves ask no hash at all. It is only a shortlist: what it
 * holds is tested exactly, so no result depends on it.
 */
export class Neighbourhood {
  /** The slots of all the level's solids that touch the area, up to `solidCount`, and then of obstacle bodies. */
  readonly slots: number[] = [];
  /** The area's edges, and then those of each of its solids, copied here to be near each other in memory. */
  readonly edges: number[] = [0.5, 0.5, -0.5, -0.5];
  solidCount = 0;
  count = 0;
  /** The `BodyIndex.era` in which the obstacle bodies were listed, and the last in which they were wanted. */
  era = -1;
  private askedIn = -1;
  /** The area's margin, in quarters of the region's shorter side. It shrinks among many solids. */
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
    const { slots, solidCount } = this;
    this.count = solidCount;
    this.list(kernel);
    const { count } = this;
    this.count = solidCount;
    for (let i = solidCount; i < count; i++) if (records[slots[i]].kind !== 0) slots[this.count++] = slots[i];
    this.era = era;
    return true;
  }

  private recentre(solids: Kernel): void {
    const { edges, slots } = this;
    if (this.count > 16 && this.spread > 1) this.spread >>= 1;
    if (this.count < 6 && this.spread < 16) this.spread <<= 1;
    const margin = (this.spread / 4) * Math.min(region[2] - region[0], region[3] - region[1]);
    for (let edge = 0; edge < 4; edge++) edges[edge] = region[edge] + (edge < 2 ? -margin : margin);
    this.count = 0;
    this.era = -1;
    this.list(solids);
    this.solidCount = this.count;
    const { boxes } = solids;
    for (let at = 0; at < 4 * this.count; at++) edges[at + 4] = boxes[4 * slots[at >> 2] + (at & 3)];
  }

  /** Appends a hash's slots that touch the area. */
  private list(kernel: Kernel): void {
    const { found } = kernel;
    const base = found.length;
    this.swapWithRegion();
    kernel.collect(true);
    this.swapWithRegion();
    for (let i = base; i < found.length; i++) this.slots[this.count++] = found.data[i];
    found.length = base;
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
