import { Game, loadLevel, parseLevel } from "hitgrid/platformer";
import { PlatformerEnv, VectorEnv } from "hitgrid/rl";
import { expect, test } from "vitest";

test("a bare seed, level or legend is refused, and not taken for the defaults", () => {
  expect(() => new PlatformerEnv().reset(42)).toThrow("reset({ seed })");
  expect(() => new VectorEnv({ count: 2 }).reset([1, 2])).toThrow("reset({ seed })");
  expect(() => new PlatformerEnv("gaps")).toThrow("new PlatformerEnv({ level })");
  expect(() => new Game(loadLevel("gaps"))).toThrow("new Game({ level })");
  expect(() => parseLevel("--\nXX", "vglc")).toThrow("{ legend }");
});

test("half a result or a damaged snapshot is refused, and changes nothing", () => {
  const env = new PlatformerEnv();
  const damaged = env.snapshot();
  damaged.episode[0] = null;
  env.step(2);
  const before = env.snapshot();
  expect(() => env.step(2, { observation: env.observe() })).toThrow("createStep()");
  expect(() => env.observe(new Uint8Array(316))).toThrow("Float32Array");
  expect(() => env.restore(damaged)).toThrow("damaged");
  expect(env.snapshot()).toEqual(before);
});
