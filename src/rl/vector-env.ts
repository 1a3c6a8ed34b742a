import { badValue } from "../geometry/limits.js";
import { foldSeed } from "../platformer/game.js";
import { type Level, resolveSettings } from "../platformer/index.js";
import { checkOptions } from "../platformer/level.js";
import { Batch, type Results } from "./batch.js";
import { checkCount, type EnvOptions, PlatformerEnv, type Snapshot } from "./env.js";
import { Rewarder } from "./personas.js";
import { PREFETCH_FROM, PREFETCH_GROUP, prefetch } from "./prefetch.js";
import { type BoxSpace, badAction, type Discrete, isAction } from "./spaces.js";
import { createStep, type Outcome } from "./step.js";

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

export interface ResetOptions {
  /** One gives environment `i` `seed + i`. A list gives each its own, or with `null` leaves it to its generator. */
  seed?: number | ArrayLike<number | null | undefined>;
  /** Only the environments whose entry is set are reset. */
  mask?: ArrayLike<number | boolean>;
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

  private readonly outcome: Outcome = createStep();
  /** The states before a step, if a persona's function could fail it. */
  private readonly before: Snapshot[] | undefined;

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
    this.before = shared.persona.mayThrow ? this.snapshot() : undefined;
  }

  /** A blank result to pass as `into`. */
  createBatch(): Batch {
    return new Batch(this.count, this.autoreset === "same-step" ? this.count : 0);
  }

  /** Resets the environments, or some of them, and reports on all. */
  reset(options: ResetOptions = {}, into: Batch = this.createBatch()): Batch {
    this.checkBatch(into);
    this.restart(options);
    return this.observe(into);
  }

  /** Reports on every environment as it now is, with no reward. */
  observe(into: Batch = this.createBatch()): Batch {
    this.checkBatch(into);
    this.report(into);
    return into;
  }

  /**
   * If any action is bad, or in `disabled` mode any episode has ended, it throws and no environment changes. Nor does
   * any if a persona's function fails, and `into` is then as `observe` leaves it.
   */
  step(actions: ArrayLike<number>, into: Batch = this.createBatch()): Batch {
    const { envs, before } = this;
    this.checkBatch(into);
    this.checkStep(actions);
    if (before) for (let i = 0; i < envs.length; i++) envs[i].snapshot(before[i]);
    try {
      this.advance(actions, into);
    } catch (error) {
      if (before) this.restore(before);
      this.report(into);
      throw error;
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

  /** @internal */
  restart(options: ResetOptions): void {
    checkOptions(options, "reset({ seed })");
    const { seed, mask } = options;
    if (mask) this.checkLength("mask", mask);
    if (typeof seed === "object" && seed !== null) this.checkLength("seed", seed);
    const seeds = this.envs.map((_, i) => {
      const own = typeof seed === "object" ? seed?.[i] : typeof seed === "number" ? seed + i : seed;
      return own === undefined || own === null ? undefined : foldSeed(own);
    });
    for (const [i, env] of this.envs.entries()) if (!mask || mask[i]) env.restart(seeds[i]);
  }

  /** @internal */
  report(into: Results): void {
    const { envs, outcome } = this;
    for (let i = 0; i < envs.length; i++) {
      outcome.info = into.infoOf(i);
      envs[i].report(outcome);
      into.write(i, envs[i].game, outcome);
    }
  }

  /** @internal Takes a step that `checkStep` has passed. */
  advance(actions: ArrayLike<number>, into: Results): void {
    const { envs, count, outcome } = this;
    const sameStep = this.autoreset === "same-step";
    for (let i = 0; i < count; i++) {
      if (count >= PREFETCH_FROM && i % PREFETCH_GROUP === 0) {
        prefetch(envs, into, i, Math.min(i + PREFETCH_GROUP, count));
      }
      const env = envs[i];
      outcome.info = into.infoOf(i);
      // In same-step mode an episode can only be over here if it was restored so.
      if (env.ended) {
        env.restart();
        env.report(outcome);
      } else env.advance(actions[i], outcome);
      if (sameStep && env.ended) this.startNext(i, into);
      into.write(i, env.game, outcome);
    }
  }

  /** @internal */
  checkStep(actions: ArrayLike<number>): void {
    const { envs, count, autoreset } = this;
    const { n } = this.actionSpace;
    this.checkLength("actions", actions);
    for (let i = 0; i < count; i++) {
      if (!isAction(actions[i], n)) throw badAction(actions[i], n, `environment ${i}`);
      if (autoreset === "disabled" && envs[i].ended) {
        throw new Error(`The episode of environment ${i} has ended: reset it, with a mask, before the next step()`);
      }
    }
  }

  /** Leaves `outcome` with the reward and flags of the episode that has ended, and the info of the next. */
  private startNext(index: number, into: Results): void {
    const { outcome } = this;
    const { reward, terminated, truncated } = outcome;
    const env = this.envs[index];
    into.writeFinal(index, env.game, outcome);
    outcome.info = into.infoOf(index);
    env.restart();
    env.report(outcome);
    outcome.reward = reward;
    outcome.terminated = terminated;
    outcome.truncated = truncated;
  }

  private checkLength(name: string, list: ArrayLike<unknown>): void {
    if (list?.length !== this.count) {
      throw badValue("The length", name, list?.length, `${this.count}, one for each environment`);
    }
  }

  private checkBatch(batch: Batch): void {
    const finalCount = this.autoreset === "same-step" ? this.count : 0;
    if (!(batch instanceof Batch) || batch.infos.length !== this.count || batch.finalInfos.length < finalCount) {
      throw new TypeError("into must come from this vector environment's createBatch(), reset() or step()");
    }
  }
}
