import { setFlagsFromString } from "node:v8";
import { formatReplay } from "../../playtest/replay-file.js";
import { solve } from "../../playtest/solve.js";
import { describeSolution } from "../../playtest/words.js";
import { refuseToOverwrite, writeFile } from "../files.js";
import { openLevel, sourceOf } from "../levels.js";
import type { LevelOptions } from "../options.js";
import { Exit, printJson, say } from "../terminal.js";

interface SolveOptions extends LevelOptions {
  json?: boolean;
  out?: string;
  budget?: number;
  seed: number;
}

/** Above this, measuring the route and a single pass along it are long work already. */
const USUAL_TILES = 8000;

export async function runSolve(name: string, { legend, set, json, out, budget, seed }: SolveOptions): Promise<void> {
  const level = openLevel(name, legend);
  if (out !== undefined) refuseToOverwrite(out, [name]);
  // A usual level is solved before V8's optimising compiler has paid for itself, and on one core the compiler's thread
  // would take half of the time. So it is held back until the search turns out to be a long one.
  if (level.columns * level.rows <= USUAL_TILES) setFlagsFromString("--no-opt");
  const onProgress = (): void => setFlagsFromString("--opt");
  const solution = solve(level, {
    settings: set,
    seed,
    budget,
    onProgress,
    source: out ? sourceOf(name, out) : undefined,
  });
  const saves = solution.solved && out !== undefined;
  if (saves) await writeFile(out, formatReplay(solution.replay));
  if (!solution.solved) process.exitCode = Exit.failed;

  if (json) printJson({ level: name, ...solution, replay: saves ? out : undefined });
  else {
    const [verdict, ...details] = describeSolution(solution);
    say(`${name}: ${verdict}`);
    for (const line of details) say(line);
    if (!solution.solved && solution.reason === "budget") say("A larger --budget lets it search for longer.");
    if (saves) say(`Saved the replay as ${out}`);
  }
}
