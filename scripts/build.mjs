import { execSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { build } from "vite";

rmSync("dist", { recursive: true, force: true });
execSync("tsc -p tsconfig.build.json", { stdio: "inherit" });
writeFileSync("dist/player/page.js", await bundlePage());

/** The game page as one classic script, styles included, for the command line to serve or to put inside a report. */
async function bundlePage() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, lib: { entry: "src/player/page/index.ts", name: "hitgridPlayer", formats: ["iife"] } },
  });
  // Either of these, in a string, would upset the HTML parser in an inline script.
  return output[0].code.replace(/<(?=\/script|!--)/gi, "\\x3C");
}
