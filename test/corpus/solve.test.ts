import { readFileSync } from "node:fs";
import { parseLevel } from "hitgrid/platformer";
import { checkReplay, solve } from "hitgrid/playtest";
import { expect, test } from "vitest";

test.each(["1-1", "1-2", "1-3", "3-1", "4-2", "8-1"])(
  "the solver wins level %s of the VGLC, whatever the seed",
  (name) => {
    const text = readFileSync(new URL(`../../../shared/corpus/vglc/${name}.txt`, import.meta.url), "utf8");
    const level = parseLevel(text, { legend: "vglc" });
    for (let seed = 0; seed < 5; seed++) {
      const solution = solve(level, { seed, budget: 200_000 });
      expect(solution.solved).toBe(true);
      expect(checkReplay(solution.replay, level).won).toBe(true);
    }
  },
);
