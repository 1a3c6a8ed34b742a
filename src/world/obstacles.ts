import type { Box } from "../geometry/box.js";
import { type Body, EMBEDDED, LOOSE, ONE_WAY, RIDER, SENSOR, SOLID } from "./body.js";
import type { BodyIndex } from "./body-index.js";
import { touchesRegion } from "./neighbourhood.js";
import { Path } from "./path.js";
import type { SolidIndex } from "./solid-index.js";

export type Filter = ((other: Box) => boolean) | undefined;

/** What lies near a path, copied out of both hashes. Each leg appends its own, from `first` to `count`. */
export class Obstacles extends Path {
  /** Four for each obstacle: minX, minY, maxX, maxY. */
  readonly edges: number[] = [0.5];
  /** 0 for one that this move ignores. */
  readonly kinds: number[] = [];
  /** A slot of the static hash, or the complement (~) of one of the dynamic hash. */
  readonly sources: number[] = [];
  first = 0;
  count = 0;
  /** Every bit of every kind that this move has come near. */
  seen = 0;
  /** Whether a filter is running. It must not start a move, since all moves share this space. */
  filtering = false;
  /** Whether the move began so deep in a solid that no way out is better than another. */
  protected buried = false;

  itemOf(bodies: BodyIndex, obstacle: number): Box {
    const source = this.sources[obstacle];
    return (source < 0 ? bodies.occupants[~source] : bodies.solids.occupants[source]) as Box;
  }

  /** Lists what this leg could touch. `slanted` is for a leg whose region is far larger than its path. */
  protected gather(bodies: BodyIndex, body: Body, slanted: boolean): void {
    this.first = this.count;
    this.boundLeg();
    const { solids } = bodies;
    const { boxes } = solids.kernel;
    if (slanted) this.gatherAlong(solids);
    else {
      const { around } = body;
      around.cover(solids.kernel);
      const { slots, solidCount } = around;
      for (let i = 0; i < solidCount; i++) {
        const slot = slots[i];
        if (touchesRegion(boxes, slot)) this.admit(boxes, slot, slot, solids.kinds[slot]);
      }
    }
    if (bodies.obstacleCount > 0) this.gatherBodies(bodies, body, slanted);
  }

  /** Drops from this leg's list what the move is to ignore. */
  protected sift(bodies: BodyIndex, filter: Filter): void {
    if (filter !== undefined) this.applyFilter(bodies, filter);
    if (this.seen & EMBEDDED) this.freeEmbedded();
  }

  private gatherAlong({ kernel, kinds }: SolidIndex): void {
    const { boxes, found } = kernel;
    const base = found.length;
    this.collectAlong(kernel);
    for (let i = base; i < found.length; i++) this.admit(boxes, found.data[i], found.data[i], kinds[found.data[i]]);
    found.length = base;
  }

  private gatherBodies(bodies: BodyIndex, body: Body, slanted: boolean): void {
    const { kernel, records } = bodies;
    const { found } = kernel;
    const base = found.length;
    if (slanted) this.collectAlong(kernel);
    else bodies.collectObstacles(body);
    for (let i = base; i < found.length; i++) {
      const other = records[found.data[i]];
      if (other === body || !body.meets(other)) continue;
      const kind = body.kind & SOLID ? this.kindToSolid(kernel.boxes, body, other) : other.kind;
      if (kind !== 0) this.admit(kernel.boxes, other.slot, ~other.slot, kind);
    }
    found.length = base;
  }

  /** What another body is to a solid one that moves. */
  private kindToSolid(boxes: Float64Array, body: Body, other: Body): number {
    const { origin, size, slack } = this;
    const at = other.slot << 2;
    const clearance = origin[1] - boxes[at + 3];
    const oneWay = body.kind & ONE_WAY;
    const rides =
      body.carries &&
      Math.abs(clearance) <= slack[1] &&
      origin[0] + size[0] - boxes[at] > slack[0] &&
      boxes[at + 2] - origin[0] > slack[0] &&
      // Two solids of no height would ride on each other.
      (boxes[at + 1] < origin[1] || !(other.kind & SOLID));
    if (rides) return RIDER | LOOSE | (other.kind & SENSOR ? ONE_WAY : oneWay);
    if (other.kind !== 0) return other.kind;
    return oneWay && clearance < -slack[1] ? 0 : LOOSE | oneWay;
  }

  private admit(boxes: Float64Array, slot: number, source: number, kind: number): void {
    const { origin, size, slack, edges, count } = this;
    const at = slot << 2;
    const minX = boxes[at];
    const minY = boxes[at + 1];
    const maxX = boxes[at + 2];
    const maxY = boxes[at + 3];
    if (origin[1] + size[1] - minY > slack[1] && kind !== SENSOR) {
      if (kind === (SOLID | ONE_WAY)) return;
      if (maxY - origin[1] > slack[1] && origin[0] + size[0] - minX > slack[0] && maxX - origin[0] > slack[0]) {
        if (kind & LOOSE) return;
        kind |= EMBEDDED;
      }
    }
    edges[4 * count] = minX;
    edges[4 * count + 1] = minY;
    edges[4 * count + 2] = maxX;
    edges[4 * count + 3] = maxY;
    this.kinds[count] = kind;
    this.sources[count] = source;
    this.seen |= kind;
    this.count = count + 1;
  }

  private applyFilter(bodies: BodyIndex, filter: (other: Box) => boolean): void {
    this.filtering = true;
    try {
      for (let i = this.first; i < this.count; i++) if (!filter(this.itemOf(bodies, i))) this.kinds[i] = 0;
    } finally {
      this.filtering = false;
    }
  }

  /**
   * A body that starts less than halfway into a solid may come out, but go no deeper: the nearest face is moved back to
   * meet it. One that starts deeper than that may leave all that it is in, by any side.
   */
  private freeEmbedded(): void {
    const { origin, size, edges, kinds, first, count } = this;
    for (let i = first; i < count; i++) {
      if (!(kinds[i] & EMBEDDED)) continue;
      const side = this.shallowestSide(origin, i);
      const axis = side & 1;
      const edge = side < 2 ? origin[axis] + size[axis] : origin[axis];
      if (this.depth(origin, i, side) >= size[axis] / 2) this.buried = true;
      edges[4 * i + side] = edge;
      // A solid thinner than the overlap has just been turned inside out.
      if (edges[4 * i + axis] > edges[4 * i + axis + 2]) edges[4 * i + (side ^ 2)] = edge;
    }
    if (this.buried) for (let i = first; i < count; i++) if (kinds[i] & EMBEDDED) kinds[i] = 0;
  }

  /** The edge of an obstacle that the box, with its corner here, is least far past: of all, or of one axis. */
  protected shallowestSide(corner: Float64Array, obstacle: number, axis = -1): number {
    if (axis >= 0)
      return this.depth(corner, obstacle, axis) <= this.depth(corner, obstacle, axis + 2) ? axis : axis + 2;
    const across = this.shallowestSide(corner, obstacle, 0);
    const upright = this.shallowestSide(corner, obstacle, 1);
    return this.depth(corner, obstacle, across) < this.depth(corner, obstacle, upright) ? across : upright;
  }

  /** How far the box, with its corner here, is past a side of an obstacle. */
  protected depth(corner: Float64Array, obstacle: number, side: number): number {
    const face = this.edges[4 * obstacle + side];
    return side < 2 ? corner[side] + this.size[side] - face : face - corner[side & 1];
  }
}
