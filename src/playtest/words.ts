// Phrases that the report and the command line share.
import type { Ending } from "../platformer/index.js";

export const ENDING_WORDS: Readonly<Record<Ending, string>> = {
  goal: "reached the goal",
  enemy: "was killed by an enemy",
  spike: "hit spikes",
  pit: "fell into a pit",
  time: "ran out of time",
  stall: "got stuck",
};

export function placeInWords({ line, column }: { line: number; column: number }): string {
  return `line ${line}, column ${column}`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
