import { expect, test } from "vitest";
import { GOLDEN_HASHES } from "../rl/recorded-runs.js";
import { useDemos } from "../support/demo-page.js";

const open = useDemos();

test("recorded runs give their golden hashes in Chromium", async () => {
  // Any file of the server gives the page an origin to import from.
  const page = await open("shared/style.css");
  const path = `/@fs${new URL("../rl/recorded-runs.ts", import.meta.url).pathname}`;
  // As text, because the test runner would rewrite an `import()` in a function.
  const hashes = await page.evaluate(`import(${JSON.stringify(path)}).then(({ hashRuns }) => hashRuns())`);
  expect(hashes).toEqual(GOLDEN_HASHES);
});
