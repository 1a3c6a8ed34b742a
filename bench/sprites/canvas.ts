// Cached frames beside turning the context for each sprite, in Chromium.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import { launchChromium } from "../../scripts/chromium.js";
import { median, printTable } from "../measure.js";
import type { drawBothWays } from "./canvas-page.js";

const entry = fileURLToPath(new URL("canvas-page.ts", import.meta.url));
const [{ output }] = (await build({
  configFile: false,
  logLevel: "error",
  build: { write: false, lib: { entry, name: "bench", formats: ["iife"] } },
})) as Rolldown.RolldownOutput[];

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.addScriptTag({ content: output[0].code });
  const rows = [];
  for (const side of [20, 64]) {
    for (const count of [300, 3000]) {
      const [cached, turned] = await page.evaluate<ReturnType<typeof drawBothWays>>(
        `bench.drawBothWays(${count}, ${side})`,
      );
      assert(Math.abs(cached.ink / turned.ink - 1) < 0.02);
      const [ours, theirs] = [median(cached.times), median(turned.times)];
      rows.push([`${side} x ${side / 2}`, count, ours, theirs, theirs / ours]);
    }
  }
  printTable(["picture", "sprites", "cached ms", "turned each time ms", "times faster"], rows);
} finally {
  await browser.close();
}
