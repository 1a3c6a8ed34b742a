// Two pictures at random offsets where their boxes overlap, which are the pairs that a broad phase hands over.
import assert from "node:assert/strict";
import { Mask } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";
import { printTable, race } from "../measure.js";

const OFFSETS = 20_000;

/** Each takes a point from -1 to 1 on both axes. */
const SHAPES: Record<string, (x: number, y: number) => boolean> = {
  disc: (x, y) => Math.hypot(x, y) < 1,
  ring: (x, y) => Math.abs(Math.hypot(x, y) - 0.9) < 0.1,
  arrow: (x, y) => Math.abs(y) < 0.3 * (1 - x),
};

function paint(shape: (x: number, y: number) => boolean, side: number): Uint8Array {
  const scaled = (pixel: number): number => (2 * pixel + 1) / side - 1;
  return Uint8Array.from(
    { length: side * side },
    (_, i) => 255 * +shape(scaled(i % side), scaled(Math.floor(i / side))),
  );
}

// The peer at its best: alpha bytes alone, only the shared rectangle, and a stop at the first hit when that will do.
function alphaOverlap(alpha: Uint8Array, side: number, dx: number, dy: number, anyWillDo: boolean): number {
  const right = Math.min(side, side + dx);
  const bottom = Math.min(side, side + dy);
  const shift = dy * side + dx;
  let area = 0;
  for (let y = Math.max(0, dy); y < bottom; y++) {
    for (let at = y * side + Math.max(0, dx), end = y * side + right; at < end; at++) {
      if (alpha[at] > 127 && alpha[at - shift] > 127) {
        if (anyWillDo) return 1;
        area++;
      }
    }
  }
  return area;
}

const rows = [];
for (const [name, shape] of Object.entries(SHAPES)) {
  for (const side of [16, 32, 64, 128]) {
    const alpha = paint(shape, side);
    const mask = new Mask(side, side, (x, y) => alpha[y * side + x] > 127);
    const random = createRandom(side);
    const offsets = Int32Array.from({ length: 2 * OFFSETS }, () => Math.floor(random() * (2 * side - 1)) - side + 1);
    const byMask = (anyWillDo: boolean): number => {
      let sum = 0;
      for (let i = 0; i < offsets.length; i += 2) {
        sum += anyWillDo
          ? +mask.overlaps(mask, offsets[i], offsets[i + 1])
          : mask.overlapArea(mask, offsets[i], offsets[i + 1]);
      }
      return sum;
    };
    const byAlpha = (anyWillDo: boolean): number => {
      let sum = 0;
      for (let i = 0; i < offsets.length; i += 2)
        sum += alphaOverlap(alpha, side, offsets[i], offsets[i + 1], anyWillDo);
      return sum;
    };
    const columns = [true, false].flatMap((anyWillDo) => {
      assert.equal(byMask(anyWillDo), byAlpha(anyWillDo));
      const runners = [byMask, byAlpha].map((by) => ({ run: () => by(anyWillDo) }));
      const [ours, theirs] = race(runners, { budget: 30, samples: 3 });
      return [(1e6 * ours) / OFFSETS, theirs / ours];
    });
    rows.push([name, side, ...columns]);
  }
}
printTable(["shape", "side", "overlaps ns", "times faster", "overlapArea ns", "times faster"], rows);
