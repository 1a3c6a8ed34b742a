import type { Kernel } from "../spatial/kernel.js";
import { region } from "../spatial/region.js";

/**
 * A box moving in a straight line, from time 0 to 1. Each array is by axis: 0 for x and 1 for y.
 *
 * The corner is at `start + delta * time`. An axis that is stopped gets its final place as `start` and 0 as `delta`, so
 * every time is measured from the beginning of the move, and rounding never piles up.
 */
export class Path {
  /** Where the corner was before the move. */
  readonly origin = new Float64Array(2);
  readonly start = new Float64Array(2);
  readonly delta = new Float64Array(2);
  readonly size = new Float64Array(2);
  /** Edges this close are taken to be level: a few units in the last place. */
  readonly slack = new Float64Array(2);
  /** A long move is taken in legs. This one runs from `now` to `until`. */
  now = 0.5;
  until = 0.5;

  /** Sets `slack` for this leg, and `region` to all that the leg could touch. */
  protected boundLeg(): void {
    const { origin, start, delta, size, slack, now, until } = this;
    for (let axis = 0; axis < 2; axis++) {
      const from = start[axis] + delta[axis] * now;
      const to = start[axis] + delta[axis] * until;
      // The share of the size allows for a level that was laid out from far away and passes near zero.
      const rounding = (Math.abs(origin[axis]) + Math.abs(to) + 2048 * size[axis]) * 2 ** -51;
      const margin = rounding < 0.125 ? rounding : 0.125;
      slack[axis] = margin;
      region[axis] = (from < to ? from : to) - 4 * margin;
      region[axis + 2] = (from < to ? to : from) + size[axis] + 4 * margin;
    }
  }

  /** Like `kernel.collect`, for a long slanted leg: the cost follows the path, and not the area of the region. */
  protected collectAlong(kernel: Kernel): void {
    const { boxes, found } = kernel;
    const tree = kernel.treeIfItPays();
    const offer = tree ? tree.strays.data : kernel.liveSlots();
    const count = tree ? tree.strays.length : kernel.size;
    for (let i = 0; i < count; i++) if (this.passes(boxes, 4 * offer[i])) found.push(offer[i]);
    if (!tree) return;
    tree.waste += count;
    const { nodes, bounds, order } = tree;
    pending[0] = 0;
    for (let depth = 1; depth > 0; ) {
      const node = pending[--depth];
      if (!this.passes(bounds, 4 * node)) continue;
      const child = nodes[3 * node + 2];
      if (child !== 0) {
        pending[depth++] = child;
        pending[depth++] = child + 1;
        continue;
      }
      for (let i = nodes[3 * node]; i < nodes[3 * node + 1]; i++) {
        if (order[i] >= 0 && this.passes(boxes, 4 * order[i])) found.push(order[i]);
      }
    }
  }

  /** Whether this leg comes near the box at offset `at`. Neither `delta` may be zero. */
  private passes(boxes: Float64Array, at: number): boolean {
    const { start, delta, size, slack } = this;
    let enter = this.now;
    let leave = this.until;
    for (let axis = 0; axis < 2; axis++) {
      const low = (boxes[at + axis] - start[axis] - size[axis] - 4 * slack[axis]) / delta[axis];
      const high = (boxes[at + axis + 2] - start[axis] + 4 * slack[axis]) / delta[axis];
      enter = Math.max(enter, Math.min(low, high));
      leave = Math.min(leave, Math.max(low, high));
    }
    return enter <= leave;
  }
}

/** Nodes of the tree that are still to be visited. */
const pending: number[] = [];
