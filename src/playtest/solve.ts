import { badValue } from "../geometry/limits.js";
import { Game, type Level, type Route, type Settings, STEPS_PER_SECOND } from "../platformer/index.js";
import { type LevelSource, type Place, placeOf, type Replay, recordReplay } from "./replay.js";
import { buttonsTo, distanceLeft, type Objective, Search } from "./search.js";

export interface SolveOptions {
  /** Anti-stall is off unless these turn it on. */
  settings?: Partial<Settings>;
  /** Varies the enemies' speeds. 0, unless given. */
  seed?: number;
  /** The game steps that the search may play. Unless given, it goes on for as long as it keeps getting further. */
  budget?: number;
  /** How the replay is to refer to the level. By its text, unless given. */
  source?: LevelSource;
  /** Called with the steps played so far, after about every 15,000. A usual level is solved before the first call. */
  onProgress?: (searched: number) => void;
}

interface Effort {
  /** The game steps that the search played, and those that it was allowed. It finishes the state that it is on. */
  searched: number;
  budget: number;
}

export interface Solved extends Effort {
  solved: true;
  /** The length of the win. It is a quick one, but need not be the quickest. */
  steps: number;
  seconds: number;
  coins: number;
  kills: number;
  replay: Replay;
}

/** No route was found. That is no proof that there is none. */
export interface Unsolved extends Effort {
  solved: false;
  /** `dry`: no state was left that the search could tell from those it had tried. `budget`: its steps ran out. */
  reason: "dry" | "budget";
  /** The ground nearest to the goal that was reached. `progress` is the share of the way there, from 0 to 1. */
  furthest: Place & { progress: number; tilesLeft: number };
  /** What the level's coarse route suggests: walls all round the goal, or a way that no jump seems to cover. */
  hint: "walled-in" | "out-of-reach" | null;
}

export type Solution = Solved | Unsolved;

/** The largest budget. A search's memory grows with its steps. */
export const MAX_BUDGET = 30_000_000;

const PROGRESS_STEPS = 15_000;

const HINTS: Record<Route["model"], Unsolved["hint"]> = { jumping: null, flying: "out-of-reach", digging: "walled-in" };

/** Searches for a win without losing a life. The same level and options give the same answer on every machine. */
export function solve(level: Level, options: SolveOptions = {}): Solution {
  const { seed = 0, source } = options;
  const settings = testSettings(options.settings);
  const game = new Game({ level, settings });
  const { budget } = options;
  if (budget !== undefined && !(Number.isInteger(budget) && budget >= 1 && budget <= MAX_BUDGET)) {
    throw badValue("budget", "the options", budget, `a whole number from 1 to ${MAX_BUDGET}`);
  }
  game.reset(seed);
  const search = new Search(game, reachTheGoal(game));
  const patience = patienceFor(game.route);
  const allowed = (): number => budget ?? Math.min(search.advancedAt + patience, MAX_BUDGET);
  for (let reportAt = PROGRESS_STEPS; !search.best && !search.isDry && search.steps < allowed(); search.expand()) {
    if (search.steps < reportAt) continue;
    options.onProgress?.(search.steps);
    reportAt += PROGRESS_STEPS;
  }
  const effort = { searched: search.steps, budget: allowed() };

  if (search.best) {
    const replay = recordReplay({ level, settings, seed, source, actions: buttonsTo(search.best) });
    const { ending, steps, coins, kills } = replay.outcome;
    if (ending !== "goal") throw new Error("The search's win failed in a fresh game: this is a bug in hitgrid");
    return { solved: true, steps, seconds: steps / STEPS_PER_SECOND, coins, kills, ...effort, replay };
  }
  search.goTo(search.furthest);
  const tilesLeft = game.status.distance;
  const progress = Math.max(1 - tilesLeft / Math.max(game.route.length, 1), 0);
  const furthest = { ...placeOf(game), progress, tilesLeft: Math.round(tilesLeft) };
  return { solved: false, reason: search.isDry ? "dry" : "budget", furthest, hint: HINTS[game.route.model], ...effort };
}

/** Anti-stall serves training. A person may wait for a slow platform, so the search may too. */
export function testSettings(changes?: Partial<Settings>): Partial<Settings> {
  return { stallTime: 0, ...changes };
}

/**
 * The steps for which the search goes on without getting a tile further. A level in which the route's model finds no
 * way by jumping can seldom be won, and gets few.
 */
function patienceFor({ model, length }: Route): number {
  return (model === "jumping" ? 1_000_000 : 120_000) + 150 * length;
}

/** Time costs less than a run gains in it, so the search presses on, and prefers a quick way without insisting on it. */
const COST_OF_A_SECOND = 3;
const COST_OF_A_CHANGE = 0.02;
/** Where jumping alone seems not to do, the way may be to grow and break through. */
const WORTH_OF_A_TOOL = 4;

function reachTheGoal(game: Game): Objective {
  const worth = game.route.model === "jumping" ? 0 : WORTH_OF_A_TOOL;
  return {
    isHasty: true,
    charge: ({ time, powerUp, brick }) => time * COST_OF_A_SECOND - (powerUp + brick) * worth,
    chargeMove: (changed) => (changed ? COST_OF_A_CHANGE : 0),
    estimate: () => distanceLeft(game),
    chargeArrival: () => undefined,
  };
}
