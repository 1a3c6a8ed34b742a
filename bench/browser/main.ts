// The index's frame in Chromium, beside Phaser's Arcade physics and Excalibur's hash grid.
// npm run bench -- browser [--part frame|garbage] [--scenes uniform,beams] [--sizes 1000,10000] [--budget MS]
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import { launchChromium } from "../../scripts/chromium.js";
import { summary } from "../index/frame-table.js";
import { figure, printTable } from "../measure.js";
import { garbagePerFrame } from "./garbage.js";
import type { Times } from "./page.js";
import { servePage } from "./serve.js";

type Names = typeof bench.names;

const text = { type: "string" } as const;
const { values } = parseArgs({ options: { part: text, scenes: text, sizes: text, budget: text } });
const sizes = values.sizes?.split(",").map(Number) ?? [1000, 10_000, 100_000];
const budget = Number(values.budget ?? 45);
const wanted = (part: string): boolean => (values.part ?? part) === part;
/** The size that gets a row for each scene. */
const detailed = sizes.includes(10_000) ? 10_000 : sizes[sizes.length - 1];

/** How many times faster `front` is than `peer`, over the scenes in which that peer ran. */
function gainsOver(peer: string, front: string, scenes: Times[]): string {
  const gains = scenes.filter(({ peers }) => peer in peers).map(({ ours, peers }) => peers[peer] / ours[front]);
  if (gains.length === 0) return "dropped";
  return gains.length < scenes.length ? `${summary(gains)}, ${gains.length} of ${scenes.length}` : summary(gains);
}

async function printFrames(page: Page, { scenes, fronts, peers }: Names): Promise<void> {
  // The first scene would otherwise pay for compiling everyone's code.
  await page.evaluate(() => bench.timeScene("uniform", [1000], 100));
  const results: Times[][] = [];
  for (const scene of scenes) {
    results.push(await page.evaluate((args) => bench.timeScene(...args), [scene, sizes, budget] as const));
  }
  for (const times of results.flat()) times.peers.best = Math.min(...Object.values(times.peers));
  const columns = [...peers, "best"];
  const at = (count: number): Times[] => results.map((bySize) => bySize[sizes.indexOf(count)]);
  console.log("Times faster than each peer: geometric mean (least) over the scenes.\n");
  printTable(
    ["boxes", "through", ...columns],
    sizes.flatMap((count) =>
      fronts.map((front) => [count, front, ...columns.map((peer) => gainsOver(peer, front, at(count)))]),
    ),
  );
  console.log(`Milliseconds a frame, with ${figure(detailed)} boxes.\n`);
  printTable(
    ["scene", ...fronts, ...peers, "best peer / load"],
    at(detailed).map((times, i) => [
      scenes[i],
      ...fronts.map((front) => times.ours[front]),
      ...peers.map((peer) => times.peers[peer] ?? "dropped"),
      `${figure(times.peers.best / times.ours.load)}x`,
    ]),
  );
}

async function printGarbage(page: Page, { scenes, fronts }: Names): Promise<void> {
  const rows = [];
  for (const front of fronts) {
    const row: (string | number)[] = [front];
    for (const scene of scenes) row.push(Math.round(await garbagePerFrame(page, front, scene, detailed)));
    rows.push(row);
  }
  console.log(`Bytes of garbage a frame, with ${figure(detailed)} boxes.\n`);
  printTable(["through", ...scenes], rows);
}

const browser = await launchChromium();
try {
  const server = await servePage();
  try {
    const page = await browser.newPage();
    page.on("pageerror", console.error);
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.waitForFunction(() => "bench" in globalThis);
    assert(await page.evaluate(() => crossOriginIsolated), "The page is not isolated, so its clock is coarse");
    const names = await page.evaluate(() => bench.names);
    const scenes = values.scenes?.split(",") ?? names.scenes;
    for (const scene of scenes) {
      assert(names.scenes.includes(scene), `There is no scene "${scene}". Choose from: ${names.scenes.join(", ")}`);
    }
    console.log(`Chromium ${browser.version()}\n`);
    if (wanted("frame")) await printFrames(page, { ...names, scenes });
    if (wanted("garbage")) await printGarbage(page, { ...names, scenes });
  } finally {
    await server.close();
  }
} finally {
  await browser.close();
}
