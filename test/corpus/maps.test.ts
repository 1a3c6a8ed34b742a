import { readFileSync } from "node:fs";
import { loadLdtk, loadTiled, toSolids } from "hitgrid/maps";
import { expect, test } from "vitest";

const corpus = new URL("../../../shared/corpus/", import.meta.url);
const expected = JSON.parse(readFileSync(new URL("expected.json", corpus), "utf8"));

const sum = (values) => values.reduce((total, value) => total + value, 0);
const area = (boxes) => sum(boxes.map((box) => box.width * box.height));

function summarize(map) {
  return map.layers.map(({ name, tiles }) => {
    expect(area(toSolids(map, name))).toBe(area(tiles));
    const counts = [name, tiles.length, sum(tiles.map((tile) => tile.id))];
    if (tiles.length === 0) return counts;
    return [
      ...counts,
      Math.min(...tiles.map((tile) => tile.x)),
      Math.min(...tiles.map((tile) => tile.y)),
      Math.max(...tiles.map((tile) => tile.x + tile.width)),
      Math.max(...tiles.map((tile) => tile.y + tile.height)),
    ];
  });
}

test.each(Object.keys(expected))("%s gives the values of an independent reader", async (name) => {
  const url = new URL(name, corpus);
  const text = readFileSync(url, "utf8");
  const read = (path) => readFileSync(new URL(path, url), "utf8");
  const summary = name.endsWith(".ldtk")
    ? Object.fromEntries([...(await loadLdtk(text, { read }))].map(([key, level]) => [key, summarize(level)]))
    : summarize(await loadTiled(text, { read }));
  expect(summary).toEqual(expected[name]);
});
