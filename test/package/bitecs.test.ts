import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installCopy } from "./project.js";
import { run } from "./shell.js";

const DUMP_STATE = `
import { query } from "bitecs";
import { index, Position, world } from "./main.ts";
const entities = [...query(world, [Position])].map((id) => ({ id, x: Position.x[id], y: Position.y[id] }));
console.log(JSON.stringify({ entities, ids: [...index], pairs: index.pairs().length }));
`;

test("the bitECS example compiles and runs, and its index holds the live entities and their pairs", async () => {
  const project = await installCopy("examples/bitecs");
  await run(project, "npm", "run", "build");
  await writeFile(join(project, "dump.ts"), DUMP_STATE);
  const lines = (await run(project, "npx", "tsx", "dump.ts")).trim().split("\n");
  const { entities, ids, pairs } = JSON.parse(lines.at(-1));

  expect(lines.at(-2)).toMatch(new RegExp(`^frame 120: ${entities.length} left, [1-9]\\d* burning$`));
  expect(entities.length).toBeLessThan(10_000);
  expect(ids.toSorted()).toEqual(entities.map(({ id }) => id).toSorted());
  let expected = 0;
  for (const a of entities) {
    for (const b of entities) expected += +(a.id < b.id && Math.abs(a.x - b.x) < 8 && Math.abs(a.y - b.y) < 8);
  }
  expect(pairs).toBe(expected);
}, 180_000);
