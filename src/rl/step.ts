import type { Ending } from "../platformer/index.js";
import { OBSERVATION } from "./observation.js";
import { RewardParts } from "./personas.js";

export interface Info {
  /** The top left corner of the player's box, in pixels, and its velocity, in pixels a second. */
  x: number;
  y: number;
  vx: number;
  vy: number;
  grounded: boolean;
  won: boolean;
  /** Why the episode is over, or `null` while it goes on. */
  ending: Ending | "step-limit" | null;
  score: number;
  coins: number;
  kills: number;
  lives: number;
  /** A star hides whether the player is also big. */
  powerUp: "none" | "growth" | "star";
  /** In seconds. */
  timeLeft: number;
  /** To the goal along the route, in tiles. */
  distance: number;
  /** Calls of `step` in this episode. */
  steps: number;
  rewardParts: RewardParts;
}

/** What a step gives besides its observation. */
export interface Outcome {
  reward: number;
  terminated: boolean;
  truncated: boolean;
  info: Info;
}

export interface Step extends Outcome {
  observation: Float32Array;
}

export function createInfo(): Info {
  return {
    x: 0,
    y: 0,
    vx: 0,
    vy: 0,
    grounded: false,
    won: false,
    ending: null,
    score: 0,
    coins: 0,
    kills: 0,
    lives: 0,
    powerUp: "none",
    timeLeft: 0,
    distance: 0,
    steps: 0,
    rewardParts: new RewardParts(),
  };
}

/** A blank result to pass as `into`. Its observation may be a view of a larger buffer. */
export function createStep(observation: Float32Array = new Float32Array(OBSERVATION.length)): Step {
  return { observation, reward: 0, terminated: false, truncated: false, info: createInfo() };
}
