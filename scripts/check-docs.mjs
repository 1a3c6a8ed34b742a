// Compiles each TypeScript example in the docs against the built package, and checks that relative links lead somewhere.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);
const folder = ".docs-examples";
let examples = 0;

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const page of pages) {
  const text = readFileSync(page, "utf8");
  for (const { 1: code, index } of text.matchAll(/^```ts\r?\n(.*?)^```/gms)) {
    // Blank lines in front make the compiler's line numbers those of the page.
    const lead = "\n".repeat(text.slice(0, index).split("\n").length);
    writeFileSync(join(folder, `${basename(page)}.${++examples}.ts`), `${lead}${code}export {};\n`);
  }
  for (const [, link] of text.matchAll(/\]\((?!\w+:)([^)#\s]+)[^)]*\)/g)) {
    if (existsSync(join(dirname(page), link))) continue;
    console.error(`${page}: the link to ${link} leads nowhere`);
    process.exitCode = 1;
  }
}

const compilerOptions = { noEmit: true, noUnusedLocals: false, useDefineForClassFields: true };
writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ extends: "../tsconfig.base.json", compilerOptions }));
if (spawnSync(`tsc -p ${folder}`, { shell: true, stdio: "inherit" }).status !== 0) process.exitCode = 1;
rmSync(folder, { recursive: true });
console.log(`Checked ${examples} examples in ${pages.length} pages`);
