import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("TypeScript rejects a field that hides the box, and infers the arguments of update and acquire", () => {
  const { stdout, status } = spawnSync("npx --no -- tsc -p test/sprites/fixtures", { shell: true, encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});
