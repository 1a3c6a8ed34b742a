import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, type InlineConfig, type PreviewServer, preview } from "vite";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const modified = (relative: string): number => statSync(path(relative), { throwIfNoEntry: false })?.mtimeMs ?? 0;

const config: InlineConfig = {
  configFile: false,
  root: path("."),
  logLevel: "error",
  resolve: { alias: { hitgrid: path("../../dist/index.js") } },
  // box-intersect comes along with the other peers, and expects Node's name for the global object.
  define: { global: "globalThis" },
  // The count of garbage finds functions by name.
  build: { minify: false },
  preview: {
    host: "127.0.0.1",
    port: 0,
    // Only an isolated page has a clock finer than a tenth of a millisecond.
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
};

/** Installs the engines if need be, bundles the page with the built package, and serves it on loopback. */
export async function servePage(): Promise<PreviewServer> {
  if (modified("node_modules/.package-lock.json") < modified("package.json")) {
    const install = "npm install --no-package-lock --ignore-scripts --no-audit --no-fund";
    execSync(install, { cwd: config.root, stdio: ["ignore", "ignore", "inherit"] });
  }
  await build(config);
  return preview(config);
}
