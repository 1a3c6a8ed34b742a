import type { Box } from "./box.js";
import { describeItem } from "./limits.js";
import { BOX, checkVertex, type Polygon, type Shape } from "./shapes.js";

/** Outlines are measured from this nearby point, so they are as precise far from the origin as near it. */
export const anchor: Float64Array = /* @__PURE__ */ new Float64Array(2);

/**
 * A box or polygon as its edges, clockwise on the screen. Each is four numbers: the x and y of its start, and of its
 * outward normal. Normals are not made unit vectors, so whole numbers give exact answers.
 */
export class Outline {
  edges: Float64Array = new Float64Array(64);
  /** The numbers in use. */
  length = 0;

  load(shape: Shape, kind: number): this {
    if (kind === BOX) this.loadBox(shape as Box);
    else this.loadPolygon(shape as Polygon);
    return this;
  }

  private loadBox({ x, y, width, height }: Box): void {
    const { edges } = this;
    edges[0] = edges[12] = x - anchor[0];
    edges[1] = edges[5] = y - anchor[1];
    edges[4] = edges[8] = x + width - anchor[0];
    edges[9] = edges[13] = y + height - anchor[1];
    edges[2] = edges[7] = edges[10] = edges[15] = 0;
    edges[3] = edges[14] = -1;
    edges[6] = edges[11] = 1;
    this.length = 16;
  }

  private loadPolygon(polygon: Polygon): void {
    const { points } = polygon;
    const count = points.length;
    if (this.edges.length < 4 * count) this.edges = new Float64Array(8 * count);
    const { edges } = this;
    const first = points[0];
    let area = 0;
    for (let i = 0; i < count; i++) {
      checkVertex(polygon, i);
      const from = points[i > 0 ? i - 1 : 0];
      area += (from.x - first.x) * (points[i].y - first.y) - (from.y - first.y) * (points[i].x - first.x);
    }

    const x = (polygon.x ?? 0) - anchor[0];
    const y = (polygon.y ?? 0) - anchor[1];
    let length = 0;
    let from = first;
    for (let i = 1; i <= count; i++) {
      const to = i === count ? first : points[area > 0 ? i : count - i];
      const across = to.x - from.x;
      const down = to.y - from.y;
      // A point that repeats the last, to within rounding, has no direction to give.
      if (Math.abs(across) + Math.abs(down) <= 1e-15 * (Math.abs(to.x) + Math.abs(to.y))) continue;
      edges[length++] = x + from.x;
      edges[length++] = y + from.y;
      edges[length++] = down;
      edges[length++] = -across;
      from = to;
    }
    this.length = length;
    if (area === 0 || !this.isConvex()) throw new RangeError(`${describeItem(polygon)} is not a convex polygon`);
  }

  /** Whether the normals turn one way, and only once round. Points in a row may bend by a rounding error. */
  private isConvex(): boolean {
    const { edges, length } = this;
    let rounds = 0;
    for (let at = 0, last = length - 4; at < length; last = at, at += 4) {
      const turn = edges[last + 2] * edges[at + 3] - edges[last + 3] * edges[at + 2];
      const along = edges[last + 2] * edges[at + 2] + edges[last + 3] * edges[at + 3];
      if (turn <= 0 && turn < -1e-9 * along) return false;
      if (turn > 1e-9 * along && edges[last + 3] < 0 && edges[at + 3] >= 0) rounds++;
    }
    return rounds <= 1;
  }
}
