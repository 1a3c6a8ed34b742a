// Copies levels/*.txt into a module, so that browsers have them too. Run it after changing a level.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const root = new URL("../", import.meta.url);
const entries = readdirSync(new URL("levels", root))
  .filter((file) => file.endsWith(".txt"))
  .sort()
  .map((file) => {
    const name = file.replace(/^\d+-|\.txt$/g, "");
    const text = readFileSync(new URL(`levels/${file}`, root), "utf8").replaceAll("\r\n", "\n");
    return `  ${name}: \`${text}\`,\n`;
  });

writeFileSync(
  new URL("src/platformer/level-texts.ts", root),
  `// Generated from levels/*.txt by scripts/embed-levels.mjs. Do not edit.
export const LEVEL_TEXTS: Readonly<Record<string, string>> = {
${entries.join("")}};
`,
);
