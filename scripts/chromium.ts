import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { createServer } from "vite";

/** Starts the Chromium that `CHROMIUM` names, or the one on the PATH. */
export function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium was not found: install it, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Serves the demos, as `npm start` does, on a free loopback port. `url` ends in a slash. */
export async function serveDemos(): Promise<{ url: string; close: () => Promise<void> }> {
  const configFile = fileURLToPath(new URL("../vite.config.ts", import.meta.url));
  const server = await createServer({ configFile, logLevel: "error", server: { port: 0, watch: null } });
  await server.listen();
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
