import { cp, mkdtemp } from "node:fs/promises";
import { basename, join } from "node:path";
import { preview } from "vite";
import { afterAll, expect, inject, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/chromium.js";
import { CHECKOUT, run } from "./shell.js";

let browser: Awaited<ReturnType<typeof launchChromium>> | undefined;
afterAll(() => browser?.close());

/** Copies a folder out of the checkout, and installs its dependencies there, with hitgrid from `source`. */
export async function installCopy(folder, source = inject("tarball")) {
  const project = await mkdtemp(join(inject("scratch"), `${basename(folder)}-`));
  const filter = (path) => !["node_modules", "dist"].includes(basename(path));
  await cp(join(CHECKOUT, folder), project, { recursive: true, filter });
  await run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `hitgrid@${source}`);
  return project;
}

/** Opens a URL in Chromium until the test ends. Any error in the page fails the test. */
export async function openUrl(url) {
  browser ??= await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1000, height: 720 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Serves a folder's files as they are, and opens one. */
export async function openFolder(outDir, path = "", headers = {}) {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0, headers },
  });
  onTestFinished(() => server.close());
  return openUrl(server.resolvedUrls.local[0] + path);
}

/** Opens an empty page with the project's `hitgrid`, and the module at `path` in its node_modules as `engine`. */
export async function openWithEngine(project, path) {
  await cp(join(CHECKOUT, "test/package/fixtures/empty.html"), join(project, "empty.html"));
  const page = await openFolder(project, "empty.html");
  await page.evaluate(`(async () => {
    window.hitgrid = await import("/node_modules/hitgrid/dist/index.js");
    window.engine = await import("/node_modules/${path}");
  })()`);
  return page;
}
