import { scramble } from "../geometry/random.js";
import { flatness } from "./keys.js";
import { Level } from "./level.js";
import { overlap } from "./region.js";

const SAMPLES = 48;
/** Above this many others to a bucket, smaller cells are tried. */
const CROWDED = 3;

const widths = /* @__PURE__ */ new Float64Array(SAMPLES);
const heights = /* @__PURE__ */ new Float64Array(SAMPLES);

/**
 * A level that chooses its own cells. A cell should hold about one box, and be some seven times as tall for its width
 * as the boxes are, since crossing a row costs a whole entry and crossing a column costs almost nothing.
 */
export class TunedLevel extends Level {
  /** The size of a typical box. */
  width = 0.5;
  height = 0.5;
  /** The area that each box has to itself, where the boxes are. */
  area = 0.5;
  /** How far a box may creep before queries are better off with it filed again. */
  leeway = 0.5;
  /** How far apart a few of the boxes are. */
  private spread = 0.5;
  private sampledArea = 0.5;
  private tunedSpread = 0.5;
  private tunedSize = 0;
  private tunedCount = 0;
  private tunedRest = 0;
  private tunedCrowding = 0.5;

  /** `rowHeight` is the caller's choice, or 0. */
  constructor(
    touching: boolean,
    private readonly rowHeight: number,
  ) {
    super(touching);
  }

  /** Files at least one of the boxes, and leaves the others in `rest`. */
  pack(boxes: Float64Array, slots: Int32Array, size: number, scratch: Int32Array): void {
    this.lend(scratch);
    this.measureSpread(boxes, slots, size);
    if (this.tunedSize > 0) this.stage(boxes, slots, size);
    if (this.tunedSize === 0 || this.hasDrifted()) this.tune(boxes, slots, size);
  }

  private measureSpread(boxes: Float64Array, slots: Int32Array, size: number): void {
    let spread = 0;
    for (let i = 0, last = slots[0] << 2; i < 12; i++) {
      const at = slots[(scramble(i) >>> 2) % size] << 2;
      spread += Math.abs(boxes[at] - boxes[last]) + Math.abs(boxes[at | 1] - boxes[last | 1]);
      last = at;
    }
    this.spread = spread;
  }

  private hasDrifted(): boolean {
    return (
      this.size <= 0.7 * this.tunedSize ||
      this.count > 1.4 * this.tunedCount ||
      this.rest.length > 1.5 * this.tunedRest + 0.05 * this.size ||
      this.crowding > 1.5 * this.tunedCrowding + 1 ||
      this.crowding < 0.4 * this.tunedCrowding - 0.5 ||
      this.spread > 2.5 * this.tunedSpread
    );
  }

  private tune(boxes: Float64Array, slots: Int32Array, size: number): void {
    this.flat = 0;
    this.skew = 1;
    this.sample(boxes, slots, size);
    this.chooseCells();
    this.stage(boxes, slots, size);
    // The bounds overstate the area of boxes that come in clusters, and only crowding shows it.
    for (let round = 0; round < 48 && this.crowding > CROWDED && this.relieveCrowd(boxes); round++) {
      this.stage(boxes, slots, size);
    }
    while (this.size === 0) {
      this.scaleX /= 8;
      this.scaleY /= 8;
      this.stage(boxes, slots, size);
    }
    this.tunedSpread = this.spread;
    this.tunedSize = this.size;
    this.tunedCount = this.count;
    this.tunedRest = this.rest.length;
    this.tunedCrowding = this.crowding;
  }

  /** Estimates size and area from scattered boxes: the first few would mislead on sorted input. */
  private sample(boxes: Float64Array, slots: Int32Array, size: number): void {
    const count = Math.min(size, SAMPLES);
    let minX = Number.POSITIVE_INFINITY;
    let minY = Number.POSITIVE_INFINITY;
    let maxX = Number.NEGATIVE_INFINITY;
    let maxY = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < count; i++) {
      const at = 4 * slots[size > SAMPLES ? (scramble(i) >>> 1) % size : i];
      widths[i] = boxes[at + 2] - boxes[at];
      heights[i] = boxes[at + 3] - boxes[at + 1];
      minX = Math.min(minX, boxes[at]);
      minY = Math.min(minY, boxes[at + 1]);
      maxX = Math.max(maxX, boxes[at + 2]);
      maxY = Math.max(maxY, boxes[at + 3]);
    }
    trimmedMean(widths, count);
    trimmedMean(heights, count);
    this.width = widths[0];
    this.height = heights[0];
    // Points on a line have no area, but they do have a spacing.
    const spacing = Math.max(maxX - minX, maxY - minY) / size || 1;
    this.area = this.sampledArea = (Math.max(maxX - minX, spacing) * Math.max(maxY - minY, spacing)) / size;
  }

  /** Changes the cells in the first of these ways that may thin out the buckets. False means that none is left. */
  private relieveCrowd(boxes: Float64Array): boolean {
    const { scaleX, scaleY } = this;
    const entry = this.fitCrowd(boxes);
    const member = 4 * this.entries[entry + 2];
    const flat = flatness(boxes, member);
    const stacked = this.isStacked(boxes, entry);
    // No cell separates flat boxes parked on one spot. In a level of their own they need not meet at all.
    if (stacked && flat !== 0) {
      const changed = flat !== this.flat;
      this.flat = flat;
      return changed;
    }
    const refines = (): boolean => {
      this.chooseCells();
      return this.scaleX * this.scaleY > scaleX * scaleY;
    };
    this.area /= Math.min(this.crowding / 1.2, 512);
    if (refines()) return true;
    if (!stacked && this.skew === 1) {
      // Rooms set a power of two apart share their buckets, until the cells are no power of two.
      this.skew = Math.PI / 4;
      this.area = this.sampledArea;
      this.chooseCells();
      return true;
    }
    // A crowd of unlike shapes has no telling mean. Cells that fit one member pass the others on to the next level.
    const { width, height } = this;
    this.width = boxes[member + 2] - boxes[member];
    this.height = boxes[member + 3] - boxes[member + 1];
    if (!stacked && this.crowding > 4 * CROWDED && refines()) return true;
    this.width = width;
    this.height = height;
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    return false;
  }

  /** Takes the typical size from all boxes, each weighed by its crowd. Returns the first entry of the worst crowd. */
  private fitCrowd(boxes: Float64Array): number {
    const { entries, starts, count } = this;
    let weights = 0;
    let width = 0;
    let height = 0;
    let worst = 0;
    for (let at = 0, greatest = 0; at < 4 * count; at += 4) {
      const box = 4 * entries[at + 2];
      const bucket = entries[at + 3] >> 6;
      const weight = starts[bucket + 1] - starts[bucket] - 1;
      weights += weight;
      width += weight * (boxes[box + 2] - boxes[box]);
      height += weight * (boxes[box + 3] - boxes[box + 1]);
      if (weight <= greatest) continue;
      worst = at;
      greatest = weight;
    }
    this.width = width / weights;
    this.height = height / weights;
    return worst;
  }

  /** Whether a fair share of the boxes in the bucket that begins with this entry truly meet. */
  private isStacked(boxes: Float64Array, first: number): boolean {
    const { entries } = this;
    const end = 4 * this.starts[(entries[first + 3] >> 6) + 1];
    let meetings = 0;
    for (let at = first + 4; at < end; at += 4)
      meetings += overlap(boxes, 4 * entries[at - 2], boxes, 4 * entries[at + 2], true);
    return 32 * meetings > end - first;
  }

  private chooseCells(): void {
    const area = Math.max(this.area, 1e-200);
    const blur = Math.sqrt(area) / 4;
    this.leeway = Math.max(1.5 * blur, Math.min(this.width, this.height) / 4);
    const aspect = (this.height + blur) / (this.width + blur);
    const rowHeight = this.rowHeight || Math.max(2 * this.height, 2.7 * Math.sqrt(area * aspect));
    this.scaleY = (64 * this.skew) / nearestPowerOfTwo(rowHeight);
    this.scaleX =
      (32 * this.skew) / nearestPowerOfTwo(Math.max(area / Math.max(64 / this.scaleY, blur), this.width / 6));
  }
}

function nearestPowerOfTwo(value: number): number {
  let power = 1;
  while (power > value * Math.SQRT2 && power > 1e-100) power /= 2;
  while (power < value * Math.SQRT1_2) power *= 2;
  return power;
}

/** Leaves in `values[0]` their mean, less the few that are far above it. */
function trimmedMean(values: Float64Array, count: number): void {
  let mean = Number.POSITIVE_INFINITY;
  for (let round = 0; round < 3; round++) {
    let sum = 0;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (values[i] > 8 * mean) continue;
      sum += values[i];
      kept++;
    }
    mean = sum / kept;
  }
  values[0] = mean;
}
