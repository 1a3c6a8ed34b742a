import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { expect, test } from "vitest";

/** Each folder's entry point, in the order of the table in the architecture page. */
const table = readFileSync("docs/architecture.md", "utf8").matchAll(/^\| `src\/(\w+)` +\|.*\| (\S+) +\|\r?$/gm);
const entryPoints = new Map([...table].map(([, folder, entry]) => [folder, entry]));
const folders = [...entryPoints.keys()];

const imports = readdirSync("src", { recursive: true })
  .map((file) => file.replaceAll(sep, "/"))
  .filter((file) => file.endsWith(".ts") && file.includes("/"))
  .flatMap((file) => {
    const found = readFileSync(`src/${file}`, "utf8").matchAll(
      /^(?:import|export|\})[^"\n]*from "(.+)";|import\("(.+?)"\)/gm,
    );
    return [...found].map((match) => ({ file, folder: file.split("/")[0], name: match[1] ?? match[2] }));
  });

test("the architecture page lists every folder", () => {
  expect(
    readdirSync("src")
      .filter((name) => name !== "index.ts")
      .sort(),
  ).toEqual(folders.toSorted());
  expect(imports.length).toBeGreaterThan(100);
});

test("a folder imports only from those above it", () => {
  const upward = imports.filter(({ file, folder, name }) => {
    if (!name.startsWith(".")) return name.startsWith("hitgrid");
    const place = folders.indexOf(posix.join(posix.dirname(file), name).split("/")[0]);
    return place < 0 || place > folders.indexOf(folder);
  });
  expect(upward.map(({ file, name }) => `${file}: ${name}`)).toEqual([]);
});

test("only the command line imports Node's modules", () => {
  expect(imports.filter(({ folder, name }) => name.startsWith("node:") && folder !== "cli")).toEqual([]);
});

test("the main entry point has no dependency", () => {
  const external = imports.filter(({ name }) => !name.startsWith("."));
  expect(external.filter(({ folder }) => entryPoints.get(folder) === "`hitgrid`")).toEqual([]);
});
