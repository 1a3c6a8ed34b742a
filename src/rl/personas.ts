import { badValue } from "../geometry/limits.js";
import type { Events } from "../platformer/index.js";

/** The reward for one of each event. A missing weight is 0. */
export type Weights = Partial<Record<keyof RewardWeights, number>>;

/**
 * Gives a step's reward. `memory` is `MEMORY_LENGTH` numbers for whatever must be remembered: each environment has its
 * own, which starts an episode as zeros and is part of its snapshots. The events are overwritten by the next step.
 */
export type RewardFunction = (events: Readonly<Events>, memory: Float64Array) => number;

export type Persona = Weights | RewardFunction;

export type PersonaName = "simple" | "speedrunner" | "collector" | "hunter" | "master";

export const MEMORY_LENGTH = 8;

/** No event but time can be repeated without end, and time is never paid for, so none of these can be farmed. */
export const PERSONAS: Readonly<Record<PersonaName, Readonly<Weights>>> = {
  simple: { progress: 0.1, win: 5, death: -1, stall: -1 },
  speedrunner: { progress: 0.1, win: 5, death: -2, stall: -2, time: -0.3 },
  collector: { progress: 0.05, coin: 1, powerUp: 1, win: 5, death: -2, stall: -2 },
  hunter: { progress: 0.05, kill: 2, powerUp: 1, win: 5, hurt: -0.5, death: -2, stall: -2 },
  master: { progress: 0.1, coin: 0.4, kill: 0.8, powerUp: 1, win: 8, hurt: -1, death: -4, stall: -4, time: -0.1 },
};

/** A step's reward, by cause. The parts add up to the reward; that of a function is all in `custom`. */
export class RewardParts {
  progress = 0;
  coin = 0;
  kill = 0;
  powerUp = 0;
  brick = 0;
  hurt = 0;
  death = 0;
  win = 0;
  stall = 0;
  score = 0;
  time = 0;
  custom = 0;
}

type RewardWeights = Omit<RewardParts, "custom">;

/** Turns events into reward for one persona. It holds no state, so games may share one. */
export class Rewarder {
  private readonly weights = new RewardParts();
  private readonly custom: RewardFunction | undefined;

  /** Throws for an unknown persona or event, or a weight that is not a finite number. */
  constructor(persona: PersonaName | Persona = "simple") {
    this.custom = typeof persona === "function" ? persona : undefined;
    if (typeof persona === "function") return;
    const weights = typeof persona === "string" && Object.hasOwn(PERSONAS, persona) ? PERSONAS[persona] : persona;
    if (typeof weights !== "object" || weights === null) {
      const names = Object.keys(PERSONAS).join(", ");
      throw new RangeError(`Unknown persona ${JSON.stringify(persona)}: use one of ${names}, weights or a function`);
    }
    const events = Object.keys(this.weights).filter((name) => name !== "custom");
    for (const [name, weight = 0] of Object.entries(weights)) {
      if (!events.includes(name)) {
        throw new RangeError(`Unknown event ${JSON.stringify(name)} in the persona: use one of ${events.join(", ")}`);
      }
      if (!Number.isFinite(weight)) throw badValue(name, "the persona", weight, "a finite number");
      this.weights[name as keyof RewardWeights] = weight;
    }
  }

  /** @internal */
  static of(persona: PersonaName | Persona | Rewarder | undefined): Rewarder {
    return persona instanceof Rewarder ? persona : new Rewarder(persona);
  }

  /** @internal Does it call a function of the user's, which may throw? */
  get mayThrow(): boolean {
    return this.custom !== undefined;
  }

  /** Writes a step's reward and its parts into an object of the caller's. `memory` goes to a persona's function. */
  pay(events: Readonly<Events>, memory: Float64Array, parts: RewardParts, into: { reward: number }): void {
    const { weights } = this;
    const custom = this.custom ? this.custom(events, memory) : 0;
    if (!Number.isFinite(custom)) throw badValue("The reward", "the persona's function", custom, "a finite number");
    // Adding 0 turns the -0 of a penalty that did not apply into 0.
    parts.progress = events.progress * weights.progress + 0;
    parts.coin = events.coin * weights.coin + 0;
    parts.kill = events.kill * weights.kill + 0;
    parts.powerUp = events.powerUp * weights.powerUp + 0;
    parts.brick = events.brick * weights.brick + 0;
    parts.hurt = events.hurt * weights.hurt + 0;
    parts.death = events.death * weights.death + 0;
    parts.win = events.win * weights.win + 0;
    parts.stall = events.stall * weights.stall + 0;
    parts.score = events.score * weights.score + 0;
    parts.time = events.time * weights.time + 0;
    parts.custom = custom;
    const gains = parts.progress + parts.coin + parts.kill + parts.powerUp + parts.brick;
    into.reward = gains + parts.hurt + parts.death + parts.win + parts.stall + parts.score + parts.time + custom;
  }
}

/** Sets every part to 0. */
export function clearParts(parts: RewardParts): void {
  parts.progress = parts.coin = parts.kill = parts.powerUp = parts.brick = parts.hurt = 0;
  parts.death = parts.win = parts.stall = parts.score = parts.time = parts.custom = 0;
}
