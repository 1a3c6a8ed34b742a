// `npm run bench -- maps [peer | growth]`
import assert from "node:assert/strict";
import { promisify } from "node:util";
import { loadLdtk, loadTiled, type TileMap, toSolids } from "hitgrid/maps";
import { parse } from "tmx-parser";
import { figure, median, printTable } from "../measure.js";
import { caveCells, objectsTmx, WRITERS } from "./files.js";

const parseWithPeer = promisify(parse);

async function load(format: string, text: string): Promise<TileMap> {
  return format === "LDtk" ? ((await loadLdtk(text)).get("Cave") as TileMap) : loadTiled(text);
}

/** The median time of an asynchronous load. The first run is a warm-up. */
async function loadTime(run: () => Promise<unknown>, samples: number): Promise<number> {
  const times: number[] = [];
  for (let i = 0; i <= samples; i++) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return median(times.slice(1));
}

function memoryUsed(): number {
  // Buffers are given back one collection late.
  gc?.();
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function peer(): Promise<void> {
  const rows = [];
  for (const [side, samples] of [
    [100, 301],
    [1000, 9],
  ]) {
    const cells = caveCells(side, side);
    for (const format of ["TMX, CSV", "TMX, zlib"]) {
      const text = WRITERS[format](cells, side, side);
      assert.deepEqual(
        (await loadTiled(text)).layers[0].tiles.map(({ x, y, id }) => `${(y * side + x) / 16} ${id}`).join(),
        (await parseWithPeer(text, ".")).layers[0].tiles.flatMap((tile, i) => (tile ? `${i} ${tile.gid}` : [])).join(),
      );
      const ours = await loadTime(() => loadTiled(text), samples);
      const theirs = await loadTime(() => parseWithPeer(text, "."), samples);
      const withTiles = await loadTime(async () => (await loadTiled(text)).layers[0].tiles, samples);
      rows.push([`${figure(side)} x ${figure(side)}`, format, theirs, ours, `${figure(theirs / ours)}x`, withTiles]);
    }
  }
  const text = objectsTmx(10_000);
  assert.deepEqual(
    (await loadTiled(text)).objects.map(({ x, y, properties }) => [x, y, properties.gold]),
    (await parseWithPeer(text, ".")).layers[0].objects.map(({ x, y, properties }) => [x, y, properties.gold]),
  );
  const ours = await loadTime(() => loadTiled(text), 9);
  const theirs = await loadTime(() => parseWithPeer(text, "."), 9);
  rows.push(["10,000 objects", "TMX", theirs, ours, `${figure(theirs / ours)}x`, ""]);
  printTable(["map", "format", "tmx-parser, ms", "hitgrid, ms", "ratio", "hitgrid and `tiles`, ms"], rows);
}

async function growthRow(format: string, cells: Uint32Array, columns: number) {
  const text = WRITERS[format](cells, columns, cells.length / columns);
  const before = memoryUsed();
  const map = await load(format, text);
  const megabytes = (memoryUsed() - before) / 1e6;
  const time = await loadTime(() => load(format, text), 3);
  const start = performance.now();
  const solids = toSolids(map, "rock").length;
  return [cells.length, format, time, megabytes, performance.now() - start, solids];
}

async function growth(): Promise<void> {
  const rows = [];
  for (const columns of [1000, 10_000]) {
    const cells = caveCells(columns, 1000);
    for (const format of Object.keys(WRITERS)) rows.push(await growthRow(format, cells, columns));
  }
  printTable(["cells", "format", "load, ms", "memory, MB", "toSolids, ms", "solids"], rows);
}

const parts: Record<string, () => Promise<void>> = { peer, growth };
const chosen = process.argv[2];
if (chosen && !(chosen in parts)) throw new Error(`There is no part "${chosen}". Choose from: peer, growth`);
for (const name of chosen ? [chosen] : Object.keys(parts)) await parts[name]();
