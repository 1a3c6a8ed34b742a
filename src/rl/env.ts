import { badValue } from "../geometry/limits.js";
import { Game, type GameOptions, type GameSnapshot, STEPS_PER_SECOND } from "../platformer/index.js";
import { checkOptions } from "../platformer/level.js";
import { createValues, setLength } from "../platformer/snapshot.js";
import { createObservationSpace, OBSERVATION, writeObservation } from "./observation.js";
import { clearParts, MEMORY_LENGTH, type Persona, type PersonaName, Rewarder } from "./personas.js";
import { ACTION_BUTTONS, type ActionSet, type BoxSpace, badAction, type Discrete, isAction } from "./spaces.js";
import { createStep, type Outcome, type Step } from "./step.js";

export interface EnvOptions extends GameOptions {
  /** `simple`, unless given. */
  persona?: PersonaName | Persona | Rewarder;
  /** Calls of `step` after which an episode is truncated. No limit but the game's timer, unless given. */
  maxSteps?: number;
  /** Sixtieths of a second for which each action is held. 1, unless given. */
  frameSkip?: number;
  /** `basic`, the default, has eight actions; `all` has every combination of buttons. */
  actions?: ActionSet;
}

/** An environment's whole state as plain data. It survives `structuredClone` and JSON. Its layout is private. */
export interface Snapshot extends GameSnapshot {
  episode: number[];
}

// `episode` holds the steps taken, whether the step limit was hit, the next episode's seed, and the persona's memory.
const MEMORY_AT = 3;

/** 2^30 over the golden ratio, and odd: seeds repeat only after 2^30 episodes, and neighbouring ones stay apart. */
const SEED_STRIDE = 663_608_943;

/** The platformer as a reinforcement-learning environment, with Gymnasium's meanings. */
export class PlatformerEnv {
  readonly actionSpace: Discrete;
  /** The buttons that each action holds. */
  readonly actionButtons: readonly number[];
  readonly frameSkip: number;
  readonly maxSteps: number;
  /** For drawing and reading. `game.status.seed` is the seed of this episode. */
  readonly game: Game;
  /** @internal Calls of `step` in this episode. */
  steps = 0;

  private readonly rewarder: Rewarder;
  private readonly memory = new Float64Array(MEMORY_LENGTH);
  private atLimit = false;
  private nextSeed = 0;
  private space: BoxSpace | undefined = undefined;
  /** The state before a step that a persona's function could fail. */
  private before: Snapshot | undefined = undefined;

  constructor(options: EnvOptions = {}) {
    checkOptions(options, "new PlatformerEnv({ level })");
    const { maxSteps = Infinity, frameSkip = 1, actions = "basic" } = options;
    if (maxSteps !== Infinity) checkCount("maxSteps", maxSteps);
    checkCount("frameSkip", frameSkip);
    if (!Object.hasOwn(ACTION_BUTTONS, actions)) throw badValue("actions", "the options", actions, '"basic" or "all"');
    this.maxSteps = maxSteps;
    this.frameSkip = frameSkip;
    this.actionButtons = ACTION_BUTTONS[actions];
    this.actionSpace = { n: this.actionButtons.length };
    this.rewarder = Rewarder.of(options.persona);
    this.game = new Game(options);
  }

  get observationSpace(): BoxSpace {
    this.space ??= createObservationSpace();
    return this.space;
  }

  /** Is the episode over, so that `step` would throw? */
  get ended(): boolean {
    return this.atLimit || this.game.status.ending !== null;
  }

  /** Starts an episode. Without a seed, the first has seed 0, and each later one follows from the one before. */
  reset(options?: { seed?: number }, into: Step = createStep()): Step {
    checkOptions(options, "reset({ seed })");
    checkStep(into);
    this.restart(options?.seed);
    this.report(into);
    writeObservation(this.game, into.observation, 0);
    return into;
  }

  /**
   * A bad action, an episode that has ended, or a persona's function that fails, throws and changes nothing. `into` is
   * filled and returned.
   */
  step(action: number, into: Step = createStep()): Step {
    const n = this.actionButtons.length;
    if (!isAction(action, n)) throw badAction(action, n, "step");
    checkStep(into);
    if (this.ended) throw new Error("The episode has ended: call reset() before the next step()");
    if (this.rewarder.mayThrow) this.advanceOrUndo(action, into);
    else this.advance(action, into);
    writeObservation(this.game, into.observation, 0);
    return into;
  }

  observe(into: Float32Array = new Float32Array(OBSERVATION.length)): Float32Array {
    checkObservation(into);
    writeObservation(this.game, into, 0);
    return into;
  }

  snapshot(into: Snapshot = { level: "", values: createValues(), episode: createValues() }): Snapshot {
    const { memory } = this;
    const { episode } = into;
    this.game.snapshot(into);
    setLength(episode, MEMORY_AT + MEMORY_LENGTH);
    episode[0] = this.steps;
    episode[1] = this.atLimit ? 1 : 0;
    episode[2] = this.nextSeed;
    for (let i = 0; i < memory.length; i++) episode[MEMORY_AT + i] = memory[i];
    return into;
  }

  /** Takes a snapshot from any environment of a level with the same tiles. Otherwise it throws and changes nothing. */
  restore(snapshot: Snapshot): void {
    const episode = snapshot?.episode;
    if (!Array.isArray(episode) || episode.length !== MEMORY_AT + MEMORY_LENGTH) {
      throw new TypeError("restore needs a snapshot, as an environment's snapshot() returns it");
    }
    for (let i = 0; i < episode.length; i++) {
      if (typeof episode[i] !== "number") throw new RangeError("The snapshot is damaged: it holds more than numbers");
    }
    this.game.restore(snapshot);
    this.steps = episode[0] | 0;
    this.atLimit = episode[1] === 1;
    this.nextSeed = episode[2] | 0;
    const { memory } = this;
    for (let i = 0; i < memory.length; i++) memory[i] = episode[MEMORY_AT + i];
  }

  /** @internal Starts a new environment from another seed than 0. */
  seedNextEpisode(seed: number): void {
    this.game.reset(seed);
    this.nextSeed = seed;
  }

  /** @internal */
  restart(seed?: number): void {
    this.game.reset(seed ?? this.nextSeed);
    this.nextSeed = (this.game.status.seed + SEED_STRIDE) & 0x3fffffff;
    this.steps = 0;
    this.atLimit = false;
    this.memory.fill(0);
  }

  /** @internal Takes a step that the caller has checked. */
  advance(action: number, into: Outcome): void {
    const events = this.game.step(this.actionButtons[action], this.frameSkip);
    this.atLimit = ++this.steps >= this.maxSteps;
    this.rewarder.pay(events, this.memory, into.info.rewardParts, into);
    this.describe(into);
  }

  /** @internal How things stand, with no reward. */
  report(into: Outcome): void {
    into.reward = 0;
    clearParts(into.info.rewardParts);
    this.describe(into);
  }

  private advanceOrUndo(action: number, into: Outcome): void {
    this.before = this.snapshot(this.before);
    try {
      this.advance(action, into);
    } catch (error) {
      this.restore(this.before);
      throw error;
    }
  }

  private describe(into: Outcome): void {
    const { player, status } = this.game;
    const { info } = into;
    into.terminated = status.ending !== null && status.ending !== "stall";
    into.truncated = !into.terminated && this.ended;
    info.x = player.x;
    info.y = player.y;
    info.vx = player.vx;
    info.vy = player.vy;
    info.grounded = player.grounded;
    info.won = status.ending === "goal";
    info.ending = status.ending ?? (this.atLimit ? "step-limit" : null);
    info.score = status.score;
    info.coins = status.coins;
    info.kills = status.kills;
    info.lives = status.lives;
    info.powerUp = status.starLeft > 0 ? "star" : status.big ? "growth" : "none";
    info.timeLeft = status.timeLeft / STEPS_PER_SECOND;
    info.distance = status.distance;
    info.steps = this.steps;
  }
}

export function checkCount(name: string, value: number): void {
  if (!Number.isInteger(value) || value < 1) throw badValue(name, "the options", value, "a whole number from 1 up");
}

function checkStep(into: Step): void {
  checkObservation(into.observation);
  if (into.info?.rewardParts === undefined) throw new TypeError("into must come from createStep(), reset() or step()");
}

function checkObservation(observation: Float32Array): void {
  if (observation?.length !== OBSERVATION.length || observation.BYTES_PER_ELEMENT < 4) {
    throw new RangeError(`An observation needs a Float32Array of length ${OBSERVATION.length}`);
  }
}
