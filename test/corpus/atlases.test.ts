import { readFileSync } from "node:fs";
import { parseAtlas } from "hitgrid";
import { expect, test } from "vitest";

const read = (name) => parseAtlas(readFileSync(`../shared/corpus/atlases/${name}.json`, "utf8"));

test.each([
  ["beetle", 3],
  ["building1", 5],
  ["fighter", 30],
])("%s has %d frames, each within its picture, and no two partly overlap in the sheet", (name, count) => {
  const { frames, image } = read(name);
  expect([frames.length, image]).toEqual([count, `${name}.png`]);
  for (const { region: a, trim, width, height } of frames) {
    expect(trim.x + trim.width).toBeLessThanOrEqual(width);
    expect(trim.y + trim.height).toBeLessThanOrEqual(height);
    for (const { region: b } of frames) {
      if (a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height)
        expect(b).toEqual(a);
    }
  }
});

test("TexturePacker's rotated frames, anchors and animations are read", () => {
  const atlas = read("building1");
  expect(atlas.get("star4.png")).toMatchObject({
    width: 32,
    height: 32,
    rotated: true,
    region: { x: 98, y: 63, width: 27, height: 30 },
    trim: { x: 1, y: 3, width: 30, height: 27 },
    pivot: { x: 0.5, y: 0.5 },
  });
  expect(atlas.animations.get("star")).toEqual(atlas.frames.slice(1));
});

test("Aseprite's tags and durations are read", () => {
  const { frames, animations } = read("beetle");
  const order = (tag) => animations.get(tag).map((frame) => frames.indexOf(frame));
  expect(order("Loop")).toEqual([0, 1, 2, 1]);
  expect(order("Animation 2")).toEqual([2, 1]);
  expect(frames.map((frame) => frame.duration)).toEqual([500, 500, 500]);
});
