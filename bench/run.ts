// `npm run bench -- [suite] [options]` runs bench/<suite>/main.ts against the built package.
import { existsSync, readdirSync } from "node:fs";

const main = (suite: string): URL => new URL(`${suite}/main.ts`, import.meta.url);
const suite = process.argv[2]?.match(/^\w/) ? process.argv.splice(2, 1)[0] : "index";

if (existsSync(main(suite))) {
  await import(main(suite).href);
} else {
  const suites = readdirSync(new URL(".", import.meta.url)).filter((name) => existsSync(main(name)));
  console.error(`There is no suite "${suite}". Choose from: ${suites.join(", ")}`);
  process.exitCode = 2;
}
