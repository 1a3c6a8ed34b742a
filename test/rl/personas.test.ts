import { loadLevel, parseLevel } from "hitgrid/platformer";
import { PERSONAS, PlatformerEnv, randomAgent } from "hitgrid/rl";
import { expect, test } from "vitest";

const [LEFT, RIGHT, JUMP] = [1, 2, 3];
const NAMES = Object.keys(PERSONAS);

function total(env, action, steps) {
  let sum = 0;
  for (let i = 0; i < steps && !env.ended; i++) sum += env.step(action).reward;
  return sum;
}

test("there are five, and simple is the default", () => {
  expect(NAMES).toEqual(["simple", "speedrunner", "collector", "hunter", "master"]);
  expect(total(new PlatformerEnv(), RIGHT, 999)).toBe(total(new PlatformerEnv({ persona: "simple" }), RIGHT, 999));
});

test.each(NAMES)("%s cannot be farmed by pacing, jumping or dying", (persona) => {
  const level = parseLevel(["   ?", "", `^   PCC${" ".repeat(20)}G`, "#".repeat(28)].join("\n"));
  const env = new PlatformerEnv({ level, persona, settings: { lives: 99, stallTime: 0 } });
  const laps = Array.from({ length: 10 }, () => {
    let sum = total(env, RIGHT, 35) + total(env, JUMP, 60);
    for (const { lives } = env.game.status; env.game.status.lives === lives; ) sum += env.step(LEFT).reward;
    return sum - PERSONAS[persona].death;
  });
  expect(laps[0]).toBeGreaterThan(laps[1]);
  for (const lap of laps.slice(1)) expect(lap).toBeLessThan(1e-9);
});

test("each specialist values its own thing most", () => {
  const gainFrom = (event) => NAMES.map((name) => (PERSONAS[name][event] ?? 0) / PERSONAS[name].progress);
  const keenest = (gains) => NAMES[gains.indexOf(Math.max(...gains))];
  expect([gainFrom("time").map(Math.abs), gainFrom("coin"), gainFrom("kill")].map(keenest)).toEqual([
    "speedrunner",
    "collector",
    "hunter",
  ]);
});

test("a table of weights pays for each event, and the parts add up to the reward", () => {
  const level = parseLevel("P C C G\n#######");
  const env = new PlatformerEnv({ level, frameSkip: 999, persona: { progress: 2, coin: 10, win: 100, time: -60 } });
  const { reward, info } = env.step(RIGHT);
  expect(info.rewardParts).toMatchObject({ progress: expect.closeTo(12), coin: 20, win: 100, death: 0, custom: 0 });
  expect(info.rewardParts.time).toBeCloseTo(-env.game.status.frame);
  expect(reward).toBeCloseTo(Object.values(info.rewardParts).reduce((sum, part) => sum + part));
});

test("a function is given the events, and a memory that each episode starts afresh", () => {
  const streak = (events, memory) => (events.coin ? ++memory[0] : 0);
  const env = new PlatformerEnv({ level: parseLevel("P C C C G\n#########"), persona: streak });
  expect([total(env, RIGHT, 999), env.reset().reward, total(env, RIGHT, 999)]).toEqual([6, 0, 6]);
});

test.each([
  ["a name", "master"],
  ["a function with memory", (events, memory) => memory[0]++ * events.progress],
])("two environments that share %s, stepped in turn, get the rewards that they would alone", (_, persona) => {
  const player = (seed) => {
    const env = new PlatformerEnv({ level: loadLevel("shells"), persona, frameSkip: 3 });
    const agent = randomAgent(env.actionSpace, seed);
    return () => (env.ended ? env.reset() : env.step(agent())).reward;
  };
  const alone = [1, 2].map((seed) => Array.from({ length: 500 }, player(seed)));
  const players = [1, 2].map(player);
  for (let i = 0; i < 500; i++) expect(players.map((step) => step())).toEqual([alone[0][i], alone[1][i]]);
});

test("a misspelt event, a bad weight or a bad reward is refused by name", () => {
  expect(() => new PlatformerEnv({ persona: { coins: 1 } })).toThrow(/Unknown event "coins".*coin, kill/);
  expect(() => new PlatformerEnv({ persona: { coin: Number.NaN } })).toThrow(/coin of the persona is NaN/);
  expect(() => new PlatformerEnv({ persona: () => undefined }).step(0)).toThrow(/reward .* is undefined/);
});
