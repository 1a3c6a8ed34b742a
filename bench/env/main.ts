// Steps a second beside Gymnasium's CartPole-v1. Parts: rate, levels, garbage. PYTHON names an interpreter with gymnasium.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Game, LEVEL_NAMES, type Level, loadLevel, parseLevel } from "hitgrid/platformer";
import { ACTION_BUTTONS, createStep, PlatformerEnv, randomAgent, VectorEnv } from "hitgrid/rl";
import { garbagePerRun, median, printTable } from "../measure.js";

const STEPS = 2 ** 16;
const ROUNDS = 7;
const ACTIONS = Uint8Array.from({ length: STEPS }, randomAgent({ n: 8 }, 1));

/** Takes `STEPS` steps, with the resets that they need. */
type Run = () => void;

function stepping(level: Level, reuse = true): Run {
  const env = new PlatformerEnv({ level });
  const into = reuse ? createStep() : undefined;
  return () => {
    for (let i = 0; i < STEPS; i++) {
      const { terminated, truncated } = env.step(ACTIONS[i], into);
      if (terminated || truncated) env.reset(undefined, into);
    }
  };
}

/** As a search does: every step is taken from a restored state, and saved. The two branches play different episodes. */
function branching(level: Level): Run {
  const env = new PlatformerEnv({ level });
  const into = createStep();
  const branches = [env.snapshot(), env.snapshot()];
  return () => {
    for (let i = 0; i < STEPS; i++) {
      const branch = branches[(i >> 3) & 1];
      env.restore(branch);
      const { terminated, truncated } = env.step(ACTIONS[i], into);
      if (terminated || truncated) env.reset(undefined, into);
      env.snapshot(branch);
    }
  };
}

function batching(level: Level, count: number): Run {
  const envs = new VectorEnv({ level, count, autoreset: "same-step" });
  const into = envs.reset();
  const batches = Array.from({ length: STEPS / count }, (_, i) => ACTIONS.subarray(i * count, (i + 1) * count));
  return () => {
    for (let i = 0; i < batches.length; i++) envs.step(batches[i], into);
  };
}

function playing(level: Level): Run {
  const game = new Game({ level });
  return () => {
    for (let i = 0; i < STEPS; i++) {
      game.step(ACTION_BUTTONS.basic[ACTIONS[i]]);
      if (game.status.ending !== null) game.reset(i);
    }
  };
}

/** The level laid end to end, with one start and one goal. */
function repeated(level: Level, times: number): Level {
  const rows = level.text.trimEnd().split("\n");
  const copy = (row: string, i: number): string =>
    row
      .padEnd(level.columns)
      .replace("P", i === 0 ? "P" : " ")
      .replace("G", i === times - 1 ? "G" : " ");
  return parseLevel(rows.map((row) => Array.from({ length: times }, (_, i) => copy(row, i)).join("")).join("\n"));
}

function rateOf(run: Run): number {
  const start = performance.now();
  run();
  return (1000 * STEPS) / (performance.now() - start);
}

/** Rounds are interleaved, so that a change in the machine's pace falls on all alike. */
async function compareRates(runs: [name: string, run: Run][]): Promise<void> {
  const python = process.env.PYTHON ?? "python3";
  const peer = spawn(python, [fileURLToPath(new URL("cartpole.py", import.meta.url))], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  peer.on("error", () => peer.stdout.destroy());
  peer.stdin.on("error", () => peer.stdout.destroy());
  const answers = createInterface(peer.stdout)[Symbol.asyncIterator]();
  const peerRates: number[] = [];
  const rates = runs.map((): number[] => []);
  for (let round = -2; round < ROUNDS; round++) {
    peer.stdin.write("\n");
    const answer = await answers.next();
    if (answer.done) throw new Error(`${python} could not run CartPole: set PYTHON to an interpreter with gymnasium`);
    const ours = runs.map(([, run]) => rateOf(run));
    if (round < 0) continue;
    peerRates.push(Number(answer.value));
    for (const [i, rate] of ours.entries()) rates[i].push(rate);
  }
  peer.stdin.end();
  const cartPole = median(peerRates);
  printTable(
    ["what", "steps a second", "times CartPole"],
    [
      ['gymnasium.make("CartPole-v1")', cartPole, 1],
      ...runs.map(([name], i) => [name, median(rates[i]), median(rates[i]) / cartPole]),
    ],
  );
}

const marathon = loadLevel("marathon");
/** A bare floor with an enemy on every eighth tile. */
const crowded = parseLevel(`P${"       E".repeat(24).padEnd(198)}G\n${"#".repeat(200)}`);
const part = process.argv[2];
const runs: [string, Run][] = [
  ["`step` with `into`, 200 tiles", stepping(marathon)],
  ["the same, 2,000 tiles", stepping(repeated(marathon, 10))],
  ["the same, 200 tiles with 24 enemies in a row", stepping(crowded)],
  ["`restore`, `step` and `snapshot`", branching(marathon)],
  ["`VectorEnv` of 256", batching(marathon, 256)],
  ["`VectorEnv` of 1,024", batching(marathon, 1024)],
  ["`Game` alone", playing(marathon)],
];

if (!part || part === "rate") await compareRates([...runs, ["`step` without `into`", stepping(marathon, false)]]);
if (!part || part === "levels") await compareRates(LEVEL_NAMES.map((name) => [name, stepping(loadLevel(name))]));
if (!part || part === "garbage") {
  // A rule's first use, such as the first star, sends its code back to the interpreter for a while.
  for (let round = 0; round < ROUNDS; round++) for (const [, run] of runs) run();
  printTable(
    ["what", "bytes of garbage a step"],
    runs.map(([name, run]) => [name, garbagePerRun(run, 2) / STEPS]),
  );
}
