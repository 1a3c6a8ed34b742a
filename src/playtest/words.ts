// Phrases that the report and the command line share.
import type { Ending } from "../platformer/index.js";

import type { Solution } from "./solve.js";
import type { WinRate } from "./statistics.js";

export const ENDING_WORDS: Readonly<Record<Ending, string>> = {
  goal: "reached the goal",
  enemy: "was killed by an enemy",
  spike: "hit spikes",
  pit: "fell into a pit",
  time: "ran out of time",
  stall: "got stuck",
};

export const CAUSE_WORDS: Readonly<Record<Exclude<Ending, "goal">, string>> = {
  enemy: "Enemy",
  spike: "Spikes",
  pit: "Pit",
  time: "Out of time",
  stall: "Stuck",
};

const HINT_WORDS = {
  "walled-in": "The goal seems to be walled off from the start.",
  "out-of-reach": "The way seems to need a jump that is too long or too high.",
};

/** A verdict, and then sentences of detail. */
export function describeSolution(solution: Solution): string[] {
  if (solution.solved) {
    const { seconds, steps, coins, kills } = solution;
    return [
      `solved in ${seconds.toFixed(1)} s of play (${plural(steps, "step")}, ${plural(coins, "coin")}, ${plural(kills, "kill")}).`,
    ];
  }
  const { furthest, reason, hint, searched, budget } = solution;
  const end =
    reason === "dry" ? `ran dry after ${plural(searched, "step")}` : `hit its budget of ${plural(budget, "step")}`;
  return [
    "no route found.",
    `The search got ${Math.floor(100 * furthest.progress)}% of the way, to ${placeInWords(furthest)}, and ${end}.`,
    ...(hint ? [HINT_WORDS[hint]] : []),
    "A route that the search missed may still exist.",
  ];
}

export function placeInWords({ line, column }: { line: number; column: number }): string {
  return `line ${line}, column ${column}`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : nouns}`;
}

export function percent(share: number, decimals = 0): string {
  return `${Number((100 * share).toFixed(decimals))}%`;
}

export function intervalInWords({ interval }: WinRate): string {
  return `${Math.round(100 * interval.low)}-${percent(interval.high)}`;
}

/** A mean to one decimal, or a dash where there is none. */
export function figure(mean: number | null): string {
  return mean === null ? "-" : mean.toFixed(1);
}
