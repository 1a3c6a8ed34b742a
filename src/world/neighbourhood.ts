import type { Kernel } from "../spatial/kernel.js";
import { region } from "../spatial/region.js";
import type { BodyIndex } from "./body-index.js";

/**
 * What stands still around one body, so that most of its moves ask no hash at all. It is only a shortlist: what it
 * holds is tested exactly, so no result depends on it.
 */
export class Neighbourhood {
  /** The slots of all the level's solids that touch the area, up to `solidCount`, and then of obstacle bodies. */
  readonly slots: number[] = [];
  solidCount = 0;
  count = 0;
  /** The `BodyIndex.era` in which the obstacle bodies were listed, and the last in which they were wanted. */
  era = -1;
  private askedIn = -1;
  private left = Number.NaN;
  private top = Number.NaN;
  private right = Number.NaN;
  private bottom = Number.NaN;
  /** The area's margin, as a share of the region's girth. It shrinks among many solids and grows among few. */
  private spread = 0.5;

  /** Makes the area cover the region. */
  cover(solids: Kernel): void {
    const covered = region[0] >= this.left && region[1] >= this.top && region[2] <= this.right;
    if (!(covered && region[3] <= this.bottom)) this.recentre(solids);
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

  /** Appends a hash's slots that touch the area. */
  private list(kernel: Kernel): void {
    const left = region[0];
    const top = region[1];
    const right = region[2];
    const bottom = region[3];
    region[0] = this.left;
    region[1] = this.top;
    region[2] = this.right;
    region[3] = this.bottom;
    const { found } = kernel;
    const base = found.length;
    kernel.collect(true);
    for (let i = base; i < found.length; i++) this.slots[this.count++] = found.data[i];
    found.length = base;
    region[0] = left;
    region[1] = top;
    region[2] = right;
    region[3] = bottom;
  }

  private recentre(solids: Kernel): void {
    if (this.count > 12 && this.spread > 0.2) this.spread /= 2;
    if (this.count < 4 && this.spread < 2) this.spread *= 2;
    const margin = this.spread * (region[2] - region[0] + (region[3] - region[1]));
    this.left = region[0] - margin;
    this.top = region[1] - margin;
    this.right = region[2] + margin;
    this.bottom = region[3] + margin;
    this.count = 0;
    this.era = -1;
    this.list(solids);
    this.solidCount = this.count;
  }
}
