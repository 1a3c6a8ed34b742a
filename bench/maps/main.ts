// `npm run bench -- maps [peer | growth]`
import assert from "node:assert/strict";
import { promisify } from "node:util";
import { loadLdtk, loadTiled, type TileMap, toSolids } from "hitgrid/maps";
import { parse } from "tmx-parser";
import { figure, median, printTable } from "../measure.js";
import { caveCells, OBJECT_KINDS, objectsTmx, WRITERS } from "./files.js";

const parseWithPeer = promisify(parse);

async function load(format: string, text: string): Promise<TileMap> {
  return format === "LDtk" ? ((await loadLdtk(text)).get("Cave") as TileMap) : loadTiled(text);
}

/** The median time of each asynchronous load. They take turns of three, and the first turn is a warm-up. */
async function loadTimes(runs: (() => Promise<unknown>)[], turns: number): Promise<number[]> {
  const times = runs.map((): number[] => []);
  for (let turn = 0; turn <= turns; turn++) {
    for (const [index, run] of runs.entries()) {
      for (let repeat = 0; repeat < 3; repeat++) {
        const start = performance.now();
        await run();
        if (turn > 0) times[index].push(performance.now() - start);
      }
    }
  }
  return times.map(median);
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
  for (const [side, turns] of [
    [100, 100],
    [1000, 3],
  ]) {
    const cells = caveCells(side, side);
    for (const format of ["TMX, CSV", "TMX, zlib"]) {
      const text = WRITERS[format](cells, side, side);
      assert.deepEqual(
        (await loadTiled(text)).layers[0].tiles.map(({ x, y, id }) => `${(y * side + x) / 16} ${id}`).join(),
        (await parseWithPeer(text, ".")).layers[0].tiles.flatMap((tile, i) => (tile ? `${i} ${tile.gid}` : [])).join(),
      );
      const [ours, theirs] = await loadTimes([() => loadTiled(text), () => parseWithPeer(text, ".")], turns);
      const [withTiles] = await loadTimes([async () => (await loadTiled(text)).layers[0].tiles], turns);
      rows.push([`${figure(side)} x ${figure(side)}`, format, theirs, ours, `${figure(theirs / ours)}x`, withTiles]);
    }
  }
  for (const kind of Object.keys(OBJECT_KINDS)) {
    const text = objectsTmx(10_000, kind);
    assert.deepEqual(
      (await loadTiled(text)).objects.map(({ x, y, properties }) => [x, y, properties.gold]),
      (await parseWithPeer(text, ".")).layers[0].objects.map(({ x, y, properties }) => [x, y, properties.gold]),
    );
    const [ours, theirs] = await loadTimes([() => loadTiled(text), () => parseWithPeer(text, ".")], 4);
    rows.push(["10,000 objects", `TMX, ${kind}`, theirs, ours, `${figure(theirs / ours)}x`, ""]);
  }
  printTable(["map", "format", "tmx-parser, ms", "hitgrid, ms", "ratio", "hitgrid and `tiles`, ms"], rows);
}

async function growthRow(format: string, cells: Uint32Array, columns: number) {
  const text = WRITERS[format](cells, columns, cells.length / columns);
  const before = memoryUsed();
  const map = await load(format, text);
  const megabytes = (memoryUsed() - before) / 1e6;
  const [time] = await loadTimes([() => load(format, text)], 1);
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
