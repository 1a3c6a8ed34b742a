// A batch's results as the body of a reply: a record of numbers for each environment, and then the observations.
import { ENDINGS } from "../../platformer/index.js";
import { type Batch, type Info, RewardParts } from "../../rl/index.js";
import { PACKING } from "../../rl/packing.js";
import type { Body } from "./protocol.js";

const ENDING_CHOICES: readonly Info["ending"][] = [null, ...ENDINGS, "step-limit"];
const POWER_UP_CHOICES: readonly Info["powerUp"][] = ["none", "growth", "star"];

/** How to read a number: as it is, as a whole number, as 0 or 1, or as an index into a list of values. */
type FieldType = "float" | "integer" | "boolean" | readonly (string | null)[];

/** In the order of `writeInfo`. */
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
export const RECORD_LAYOUT = {
  info: Object.entries(INFO_TYPES).map(([name, type]) => ({ name, type })),
  // A persona's function cannot be sent, so there is never a custom part.
  rewardParts: Object.keys(new RewardParts()).filter((name) => name !== "custom"),
};

/** An observation's first `scalarCount` values are floats, and each of the rest is a byte that counts `cellUnit`s. */
export const OBSERVATION_LAYOUT = { scalarCount: PACKING.scalarCount, cellUnit: PACKING.cellUnit };

const INFO_AT = 3;
const RECORD_LENGTH = INFO_AT + RECORD_LAYOUT.info.length + RECORD_LAYOUT.rewardParts.length;

/** Encodes one packed `Batch`, again and again. Each body is overwritten by the next. */
export class ResultWriter {
  private readonly batch: Batch;
  private readonly records: Float64Array;
  private readonly finalObservations: Float32Array;

  constructor(batch: Batch) {
    this.batch = batch;
    this.records = new Float64Array((batch.infos.length + batch.finalInfos.length) * RECORD_LENGTH);
    this.finalObservations = new Float32Array(batch.finalObservations.length);
  }

  /** With `finals`, each episode that ended adds a row: its last record and observation, before it was reset. */
  write(finals: boolean): Body {
    const { batch, records, finalObservations } = this;
    const { length } = PACKING;
    const count = batch.infos.length;
    let ended = 0;
    for (let i = 0; i < count; i++) {
      this.writeRecord(i, batch.infos[i], i * RECORD_LENGTH);
      if (!finals || (batch.terminated[i] | batch.truncated[i]) === 0) continue;
      this.writeRecord(i, batch.finalInfos[i], (count + ended) * RECORD_LENGTH);
      finalObservations.set(batch.finalObservations.subarray(i * length, (i + 1) * length), ended++ * length);
    }
    if (ended === 0) return [records.subarray(0, count * RECORD_LENGTH), batch.observations];
    return [
      records.subarray(0, (count + ended) * RECORD_LENGTH),
      batch.observations,
      finalObservations.subarray(0, ended * length),
    ];
  }

  private writeRecord(index: number, info: Info, at: number): void {
    const { batch, records } = this;
    records[at] = batch.rewards[index];
    records[at + 1] = batch.terminated[index];
    records[at + 2] = batch.truncated[index];
    writeInfo(info, records, at + INFO_AT);
  }
}

// Spelled out, because a loop over the names would box every fraction and take longer than the step itself.
function writeInfo(info: Info, into: Float64Array, at: number): void {
  const parts = info.rewardParts;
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
