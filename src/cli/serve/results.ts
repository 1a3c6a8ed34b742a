// A batch's results as the body of a reply: a record of numbers for each environment, and then the observations.
import { ENDINGS, type Game } from "../../platformer/index.js";
import type { Results } from "../../rl/batch.js";
import { type Info, RewardParts } from "../../rl/index.js";
import { OBSERVATION, PACKING, writeObservation, writePackedObservation } from "../../rl/observation.js";
import { createInfo, type Outcome } from "../../rl/step.js";
import type { Body } from "./protocol.js";

const ENDING_CHOICES: readonly Info["ending"][] = [null, ...ENDINGS, "step-limit"];
const POWER_UP_CHOICES: readonly Info["powerUp"][] = ["none", "growth", "star"];

/** How to read a number: as it is, as a whole number, as 0 or 1, or as an index into a list of values. */
type FieldType = "float" | "integer" | "boolean" | readonly (string | null)[];

/** In the order of `writeRecord`. */
const INFO_TYPES: Record<Exclude<keyof Info, "rewardParts">, FieldType> = {
  x: "float",
  y: "float",
  vx: "float",
  vy: "float",
  timeLeft: "float",
  distance: "float",
  score: "integer",
  coins: "integer",
  kills: "integer",
  lives: "integer",
  steps: "integer",
  grounded: "boolean",
  won: "boolean",
  ending: ENDING_CHOICES,
  powerUp: POWER_UP_CHOICES,
};

/** A record holds the reward, `terminated` and `truncated`, then these fields, then these parts of the reward. */
const RECORD_LAYOUT = {
  info: Object.entries(INFO_TYPES).map(([name, type]) => ({ name, type })),
  // A persona's function cannot be sent, so there is never a custom part.
  rewardParts: Object.keys(new RewardParts()).filter((name) => name !== "custom"),
};

const RECORD_LENGTH = 3 + RECORD_LAYOUT.info.length + RECORD_LAYOUT.rewardParts.length;

/** Takes a batch's results straight into a reply: a row for each environment, and then one for each final. */
export class ResultWriter implements Results {
  private readonly count: number;
  private readonly packs: boolean;
  /** Of an observation, in floats. */
  private readonly length: number;
  private readonly info = createInfo();
  private readonly records: Float64Array;
  private readonly floats: Float32Array;
  private readonly bytes: Int8Array;
  private readonly usualBody: Body;
  private rows: number;

  constructor(count: number, finalCount: number) {
    this.count = this.rows = count;
    // Expanding a single observation would cost the client more than sending it whole does.
    this.packs = count > 1;
    this.length = this.packs ? PACKING.length : OBSERVATION.length;
    this.records = new Float64Array((count + finalCount) * RECORD_LENGTH);
    this.floats = new Float32Array((count + finalCount) * this.length);
    this.bytes = new Int8Array(this.floats.buffer);
    this.usualBody = this.body();
  }

  /** An observation's first `scalarCount` values are floats, and each of the rest is a byte that counts `cellUnit`s. */
  describe(): object {
    const scalarCount = this.packs ? PACKING.scalarCount : OBSERVATION.length;
    return { ...RECORD_LAYOUT, scalarCount, cellUnit: PACKING.cellUnit };
  }

  infoOf(): Info {
    return this.info;
  }

  write(row: number, game: Game, outcome: Outcome): void {
    writeRecord(outcome, this.records, row * RECORD_LENGTH);
    if (this.packs) writePackedObservation(game, this.floats, this.bytes, row * this.length);
    else writeObservation(game, this.floats, row * this.length);
  }

  writeFinal(_index: number, game: Game, outcome: Outcome): void {
    this.write(this.rows++, game, outcome);
  }

  /** What has been written since the last call. The next results overwrite it. */
  finish(): Body {
    const body = this.rows === this.count ? this.usualBody : this.body();
    this.rows = this.count;
    return body;
  }

  private body(): Body {
    return [this.records.subarray(0, this.rows * RECORD_LENGTH), this.floats.subarray(0, this.rows * this.length)];
  }
}

// Spelled out, because a loop over the names would box every fraction and take longer than the step itself.
function writeRecord(outcome: Outcome, into: Float64Array, at: number): void {
  const { info } = outcome;
  const parts = info.rewardParts;
  into[at++] = outcome.reward;
  into[at++] = outcome.terminated ? 1 : 0;
  into[at++] = outcome.truncated ? 1 : 0;
  into[at++] = info.x;
  into[at++] = info.y;
  into[at++] = info.vx;
  into[at++] = info.vy;
  into[at++] = info.timeLeft;
  into[at++] = info.distance;
  into[at++] = info.score;
  into[at++] = info.coins;
  into[at++] = info.kills;
  into[at++] = info.lives;
  into[at++] = info.steps;
  into[at++] = info.grounded ? 1 : 0;
  into[at++] = info.won ? 1 : 0;
  into[at++] = info.ending === null ? 0 : ENDING_CHOICES.indexOf(info.ending);
  into[at++] = info.powerUp === "none" ? 0 : POWER_UP_CHOICES.indexOf(info.powerUp);
  into[at++] = parts.progress;
  into[at++] = parts.coin;
  into[at++] = parts.kill;
  into[at++] = parts.powerUp;
  into[at++] = parts.brick;
  into[at++] = parts.hurt;
  into[at++] = parts.death;
  into[at++] = parts.win;
  into[at++] = parts.stall;
  into[at++] = parts.score;
  into[at] = parts.time;
}
