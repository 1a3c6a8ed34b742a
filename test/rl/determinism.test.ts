import { expect, test } from "vitest";
import { GOLDEN_HASHES, hashRuns } from "./recorded-runs.js";

test("recorded runs give their golden hashes in Node", () => {
  expect(hashRuns()).toEqual(GOLDEN_HASHES);
});
