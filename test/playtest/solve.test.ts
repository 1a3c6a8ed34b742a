import fc from "fast-check";
import { Game, LEVEL_NAMES, loadLevel, parseLevel } from "hitgrid/platformer";
import { replayButtons, solve } from "hitgrid/playtest";
import { PlatformerEnv } from "hitgrid/rl";
import { expect, test } from "vitest";
import { Heap } from "../../src/playtest/heap.js";
import { FLAT, gap, TWO_CELLS, WALLED_IN } from "./levels.js";

function expectWin(level, options = {}) {
  const solution = solve(level, options);
  expect(solution.solved).toBe(true);
  const { replay } = solution;
  const env = new PlatformerEnv({ level, settings: replay.settings, actions: "all" });
  let step = env.reset({ seed: replay.seed });
  for (const buttons of replayButtons(replay)) step = env.step(buttons, step);
  expect(step.info).toMatchObject({ won: true, steps: solution.steps, coins: solution.coins });
  return solution;
}

test.each(LEVEL_NAMES)("the win found in %s wins in an environment", (name) => {
  expectWin(loadLevel(name));
});

test("the same level gives the same answer", () => {
  expect(solve(loadLevel("shells"), { seed: 3 })).toEqual(solve(loadLevel("shells"), { seed: 3 }));
});

test.each([
  ["a jump at the limit of a run", [gap(11)]],
  ["a drop through a platform", ["#.P...#", "###=###", "#.....#", "#...G.#", "#######"]],
  ["a walk away from the goal", ["#G#P..........#", "#.###########.#", "#.............#", "###############"]],
  [
    "a ferry that takes half a minute to come",
    [`.P${".".repeat(66)}G`, `####${":".repeat(25)}~~~${":".repeat(30)}########`],
  ],
  [
    "growing, to break through bricks",
    ["################", "#............G.#", "#RRRRRRRRRRRRRR#", "#..............#", "#....<.........#"].concat([
      "#..............#",
      "#..............#",
      "#.P......###...#",
      "################",
    ]),
  ],
])("it finds a route that needs %s", (_, rows) => {
  expectWin(parseLevel(rows.join("\n")));
});

test("a jump at the limit of a run does not blind it to the stairs that follow", () => {
  const floors = Array.from({ length: 12 }, (_, i) => [
    "",
    "",
    `${i % 2 ? "#".repeat(9) : ".".repeat(4)}`.padEnd(13, i % 2 ? "." : "#"),
  ]);
  const tower = ["......G", ...floors.flat(), "", ""].map((row) => `${".".repeat(30)}#${row.padEnd(13, ".")}#`);
  const level = parseLevel(
    [...tower, `.P${".".repeat(42)}#`, `${"#".repeat(16)}${".".repeat(11)}${"#".repeat(18)}`].join("\n"),
  );
  expect(new Game({ level }).route.model).toBe("jumping");
  expect(expectWin(level).searched).toBeLessThan(60_000);
});

test("by default, each tile gained renews its budget", () => {
  const { budget, searched } = solve(parseLevel(WALLED_IN));
  const patience = 120_000 + 150 * new Game({ level: parseLevel(WALLED_IN) }).route.length;
  expect(budget).toBeGreaterThan(patience);
  expect(searched).toBeGreaterThanOrEqual(budget);
});

test("it plays by the settings, and with lives to spare it loses none", () => {
  expect(solve(parseLevel(gap(8)), { settings: { runSpeed: 210 }, budget: 30_000 }).solved).toBe(false);
  expect(
    expectWin(parseLevel(gap(16)), { settings: { runSpeed: 700, acceleration: 3000, lives: 3 } }).steps,
  ).toBeLessThan(200);
});

test("at a 40-tile gap it stops at its budget, and says that it reached the edge", () => {
  const solution = solve(parseLevel(gap(40)), { budget: 20_000 });
  expect(solution).toMatchObject({
    solved: false,
    reason: "budget",
    hint: "out-of-reach",
    furthest: { line: 3, column: 21 },
  });
  expect(solution.searched).toBeLessThan(20_200);
});

test("a walled-in goal gets a short search", () => {
  const solution = solve(parseLevel(WALLED_IN));
  expect(solution).toMatchObject({ solved: false, hint: "walled-in" });
  expect(solution.searched).toBeLessThan(300_000);
});

test("in a closed cell the search runs dry", () => {
  expect(solve(parseLevel(TWO_CELLS))).toMatchObject({
    solved: false,
    reason: "dry",
    furthest: { line: 2, column: 2 },
  });
});

test.each([0, 1.5, Number.NaN, 1e12])("a budget of %s is refused", (budget) => {
  expect(() => solve(parseLevel(FLAT), { budget })).toThrow(/budget of the options/);
});

test("the heap gives its items in order, whatever their ranks have been changed to", () => {
  const changes = fc.array(fc.tuple(fc.nat(30), fc.integer({ min: -20, max: 20 })), { maxLength: 120, size: "max" });
  const property = fc.property(changes, (list) => {
    const heap = new Heap();
    const items = new Map();
    for (const [id, rank] of list) {
      items.set(id, Object.assign(items.get(id) ?? { slot: -1 }, { rank }));
      heap.place(items.get(id));
    }
    const ranks = [...items.values()].map(({ rank }) => rank).sort((a, b) => a - b);
    expect(ranks.map(() => heap.takeFirst().rank)).toEqual(ranks);
    expect(heap.first).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});
