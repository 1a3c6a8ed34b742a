// A worker thread: it answers each task that it is sent.
import { parentPort } from "node:worker_threads";
import { type Level, parseLevel } from "../../platformer/index.js";
import { playRun, type Run, type RunPlan } from "../../playtest/runs.js";
import { type Solution, type SolveOptions, solve } from "../../playtest/solve.js";
import { messageOf } from "../terminal.js";

export type Task = Pick<Level, "text" | "legend"> & ({ solve: SolveOptions } | { plan: RunPlan; patience: number });
export type Answer = { result: Solution | Run } | { error: string };

/** Tasks come a level at a time, and games of one `Level` share what is worked out from it. */
let level: Level | undefined;

function answer(task: Task): Answer {
  try {
    if (level?.text !== task.text || level.legend !== task.legend)
      level = parseLevel(task.text, { legend: task.legend });
    return { result: "solve" in task ? solve(level, task.solve) : playRun(level, task.plan, task.patience) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

parentPort?.on("message", (task: Task) => parentPort?.postMessage(answer(task)));
