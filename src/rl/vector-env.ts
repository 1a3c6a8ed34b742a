import { badValue } from "../geometry/limits.js";
import { foldSeed } from "../platformer/game.js";
import { type Level, resolveSettings } from "../platformer/index.js";
import { checkOptions } from "../platformer/level.js";
import { checkCount, type EnvOptions, PlatformerEnv, type Snapshot } from "./env.js";
import { OBSERVATION } from "./observation.js";
import { cellsOf, PACKING } from "./packing.js";
import { clearParts, Rewarder } from "./personas.js";
import { PREFETCH_FROM, PREFETCH_GROUP, prefetch } from "./prefetch.js";
import { type BoxSpace, badAction, type Discrete, isAction } from "./spaces.js";
import { createInfo, createStep, type Info, type Step } from "./step.js";

/** When an environment whose episode has ended starts its next, as in Gymnasium's `AutoresetMode`. */
export type AutoresetMode = "next-step" | "same-step" | "disabled";

const AUTORESET_MODES: readonly AutoresetMode[] = ["next-step", "same-step", "disabled"];

/** The most environments in one batch. */
export const MAX_BATCH_SIZE = 65_536;

export interface VectorOptions extends EnvOptions {
  /** How many environments. */
  count: number;
  /** Environment `i` plays level `i % levels.length`. Give this or `level`, not both. */
  levels?: readonly Level[];
  /** `next-step`, unless given. */
  autoreset?: AutoresetMode;
}

/** The results of a batch, with one entry, or one run of `OBSERVATION.length`, for each environment. */
export class Batch {
  readonly observations: Float32Array;
  readonly rewards: Float64Array;
  /** 1 or 0. */
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  readonly infos: Info[];
  /** In `same-step` mode, the last observation and info of each episode that ended in this step. Otherwise empty. */
  readonly finalObservations: Float32Array;
  readonly finalInfos: Info[];
  /** @internal Each environment's window on the arrays above. */
  readonly steps: Step[];
  /** @internal */
  readonly finalViews: Float32Array[];

  /** @internal */
  constructor(count: number, finalCount: number, packed: boolean) {
    const { length } = packed ? PACKING : OBSERVATION;
    const viewsOf = (all: Float32Array): Float32Array[] =>
      Array.from({ length: all.length / length }, (_, i) => all.subarray(i * length, (i + 1) * length));
    this.observations = new Float32Array(count * length);
    this.rewards = new Float64Array(count);
    this.terminated = new Uint8Array(count);
    this.truncated = new Uint8Array(count);
    this.steps = viewsOf(this.observations).map((view) => createStep(view));
    if (packed) for (const step of this.steps) step.packedCells = cellsOf(step.observation);
    this.infos = this.steps.map(({ info }) => info);
    this.finalObservations = new Float32Array(finalCount * length);
    this.finalViews = viewsOf(this.finalObservations);
    this.finalInfos = this.finalViews.map(createInfo);
  }
}

/** Steps many environments at once. Those on the same level share its static hash. */
export class VectorEnv {
  readonly count: number;
  readonly autoreset: AutoresetMode;
  /** Those of one environment. */
  readonly actionSpace: Discrete;
  readonly observationSpace: BoxSpace;
  /** The batch keeps no state apart from these, so each may be read, snapshotted or restored on its own. */
  readonly envs: readonly PlatformerEnv[];

  constructor(options: VectorOptions) {
    const { count, level, levels, autoreset = "next-step" } = options;
    checkCount("count", count);
    if (count > MAX_BATCH_SIZE) throw badValue("count", "the options", count, `at most ${MAX_BATCH_SIZE}`);
    if (!AUTORESET_MODES.includes(autoreset)) {
      throw badValue("autoreset", "the options", autoreset, `one of ${AUTORESET_MODES.join(", ")}`);
    }
    if (level && levels) throw new TypeError("Give level or levels, not both");
    if (levels && !(levels.length >= 1 && levels.length <= count)) {
      throw badValue(
        "levels.length",
        "the options",
        levels.length,
        `from 1 to count (${count}), so that each is played`,
      );
    }
    this.count = count;
    this.autoreset = autoreset;
    // The less that each environment has of its own, the more of the batch stays in the processor's cache.
    const shared = { ...options, settings: resolveSettings(options.settings), persona: Rewarder.of(options.persona) };
    this.envs = Array.from(
      { length: count },
      (_, i) => new PlatformerEnv({ ...shared, level: levels ? levels[i % levels.length] : level }),
    );
    this.actionSpace = this.envs[0].actionSpace;
    this.observationSpace = this.envs[0].observationSpace;
    // Unless they are given seeds, the environments must still differ.
    this.envs.forEach((env, i) => {
      env.seedNextEpisode(i);
    });
  }

  /** A blank result to pass as `into`. */
  createBatch(): Batch {
    return new Batch(this.count, this.autoreset === "same-step" ? this.count : 0, false);
  }

  /** @internal One whose observations are packed. */
  createPackedBatch(): Batch {
    return new Batch(this.count, this.autoreset === "same-step" ? this.count : 0, true);
  }

  /**
   * Resets the environments, or those whose `mask` entry is set, and reports on all. One `seed` gives environment `i`
   * `seed + i`; a list gives each its own, or with `null` or `undefined` leaves it to its generator.
   */
  reset(
    options: { seed?: number | ArrayLike<number | null | undefined>; mask?: ArrayLike<number | boolean> } = {},
    into: Batch = this.createBatch(),
  ): Batch {
    checkOptions(options, "reset({ seed })");
    const { seed, mask } = options;
    this.checkBatch(into);
    if (mask) this.checkLength("mask", mask);
    if (typeof seed === "object" && seed !== null) this.checkLength("seed", seed);
    const seeds = this.envs.map((_, i) => {
      const own = typeof seed === "object" ? seed?.[i] : typeof seed === "number" ? seed + i : seed;
      return own === undefined || own === null ? undefined : foldSeed(own);
    });
    this.envs.forEach((env, i) => {
      if (!mask || mask[i]) env.reset({ seed: seeds[i] }, into.steps[i]);
    });
    return this.observe(into);
  }

  /** Reports on every environment as it now is, with no reward. */
  observe(into: Batch = this.createBatch()): Batch {
    this.checkBatch(into);
    this.envs.forEach((env, i) => {
      const step = env.report(into.steps[i]);
      step.reward = 0;
      clearParts(step.info.rewardParts);
      record(step, into, i);
    });
    return into;
  }

  /** If any action is bad, or in `disabled` mode any episode has ended, it throws and no environment changes. */
  step(actions: ArrayLike<number>, into: Batch = this.createBatch()): Batch {
    const { envs, count, autoreset } = this;
    const { n } = this.actionSpace;
    this.checkBatch(into);
    this.checkLength("actions", actions);
    for (let i = 0; i < count; i++) {
      if (!isAction(actions[i], n)) throw badAction(actions[i], n, `environment ${i}`);
      if (autoreset === "disabled" && envs[i].ended) {
        throw new Error(`The episode of environment ${i} has ended: reset it, with a mask, before the next step()`);
      }
    }
    for (let i = 0; i < count; i++) {
      if (count >= PREFETCH_FROM && i % PREFETCH_GROUP === 0) {
        prefetch(envs, into.steps, i, Math.min(i + PREFETCH_GROUP, count));
      }
      const env = envs[i];
      const step = into.steps[i];
      // In same-step mode an episode can only be over here if it was restored so.
      if (env.ended) env.reset(undefined, step);
      else env.step(actions[i], step);
      record(step, into, i);
      if (autoreset === "same-step" && env.ended) {
        into.finalViews[i].set(step.observation);
        into.infos[i] = into.finalInfos[i];
        into.finalInfos[i] = step.info;
        step.info = into.infos[i];
        env.reset(undefined, step);
      }
    }
    return into;
  }

  /** One snapshot for each environment. */
  snapshot(): Snapshot[] {
    return this.envs.map((env) => env.snapshot());
  }

  /** If any snapshot is refused, it throws and no environment changes. */
  restore(snapshots: readonly Snapshot[]): void {
    this.checkLength("snapshots", snapshots);
    const restoreAll = (all: readonly Snapshot[]): void => {
      for (let i = 0; i < this.count; i++) this.envs[i].restore(all[i]);
    };
    const before = this.snapshot();
    try {
      restoreAll(snapshots);
    } catch (error) {
      restoreAll(before);
      throw error;
    }
  }

  private checkLength(name: string, list: ArrayLike<unknown>): void {
    if (list?.length !== this.count) {
      throw badValue("The length", name, list?.length, `${this.count}, one for each environment`);
    }
  }

  private checkBatch(batch: Batch): void {
    const finalCount = this.autoreset === "same-step" ? this.count : 0;
    if (!(batch instanceof Batch) || batch.steps.length !== this.count || batch.finalViews.length < finalCount) {
      throw new TypeError("into must come from this vector environment's createBatch(), reset() or step()");
    }
  }
}

function record(step: Step, into: Batch, i: number): void {
  into.rewards[i] = step.reward;
  into.terminated[i] = step.terminated ? 1 : 0;
  into.truncated[i] = step.truncated ? 1 : 0;
}
