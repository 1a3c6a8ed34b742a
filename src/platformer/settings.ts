import { badValue } from "../geometry/limits.js";

/** The game always runs at this many steps a second. */
export const STEPS_PER_SECOND = 60;

/** How the game feels. Plain JSON: lengths are in pixels and times in seconds, unless a name says otherwise. */
export interface Settings {
  /** Top speed without the run button, with it, and when crouching. */
  walkSpeed: number;
  runSpeed: number;
  crawlSpeed: number;
  /** On the ground: gaining speed, losing it with no button held, and losing it against the button. */
  acceleration: number;
  friction: number;
  skidDeceleration: number;
  /** Steering in the air, and losing speed there with no button held. */
  airAcceleration: number;
  airFriction: number;
  /** Upward speed of a jump from standing, and how much a full run adds. */
  jumpSpeed: number;
  runJumpBonus: number;
  /** Gravity while rising with jump held, while rising without, and otherwise. */
  jumpGravity: number;
  releaseGravity: number;
  gravity: number;
  maxFallSpeed: number;
  /** How long after leaving a ledge a jump still works. */
  coyoteTime: number;
  /** How long before landing a press of jump is remembered. */
  jumpBufferTime: number;
  /** Upward speed after a stomp. */
  bounceSpeed: number;
  enemySpeed: number;
  /** The fraction by which the seed makes each enemy faster or slower. */
  enemySpeedSpread: number;
  shellSpeed: number;
  itemSpeed: number;
  platformSpeed: number;
  /** Enemies wake this many columns and rows from the player. */
  wakeColumns: number;
  wakeRows: number;
  starTime: number;
  /** How long enemies are harmless after one has shrunk the player. */
  recoveryTime: number;
  /** The timer starts at `baseTime`, plus `timePerTile` for each tile of the way to the goal. */
  baseTime: number;
  timePerTile: number;
  /** How long without progress ends the game. 0 turns anti-stall off. */
  stallTime: number;
  lives: number;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = Object.freeze({
  walkSpeed: 210,
  runSpeed: 360,
  crawlSpeed: 90,
  acceleration: 900,
  friction: 1200,
  skidDeceleration: 2400,
  airAcceleration: 840,
  airFriction: 240,
  jumpSpeed: 660,
  runJumpBonus: 75,
  jumpGravity: 1500,
  releaseGravity: 5400,
  gravity: 1920,
  maxFallSpeed: 720,
  coyoteTime: 0.1,
  jumpBufferTime: 0.1,
  bounceSpeed: 600,
  enemySpeed: 60,
  enemySpeedSpread: 0.2,
  shellSpeed: 420,
  itemSpeed: 120,
  platformSpeed: 90,
  wakeColumns: 13,
  wakeRows: 9,
  starTime: 10,
  recoveryTime: 2,
  baseTime: 200,
  timePerTile: 0.5,
  stallTime: 15,
  lives: 1,
});

/** The least and greatest value of a setting, and whether it must be whole. */
function rangeOf(name: string): [least: number, greatest: number, whole?: true] {
  if (name === "lives") return [1, 1e6, true];
  if (name.startsWith("wake")) return [1, 100, true];
  if (name === "enemySpeedSpread") return [0, 1];
  // Bodies are tested against each other where they end a step, so none may jump over another within one.
  if (/Speed$|Bonus$/.test(name)) return [name === "runJumpBonus" || name === "enemySpeed" ? 0 : 1, 1200];
  return [/gravity$/i.test(name) ? 1 : 0, 1e6];
}

const resolved = new WeakSet<object>();

/**
 * The defaults with some changes. An unknown name or a value out of range throws a `RangeError`. An earlier result is
 * returned as it is, so that games can share it.
 */
export function resolveSettings(changes: Partial<Settings> = {}): Readonly<Settings> {
  if (resolved.has(changes)) return changes as Settings;
  const settings = { ...DEFAULT_SETTINGS };
  for (const [name, value] of Object.entries(changes)) {
    if (!Object.hasOwn(settings, name)) {
      throw new RangeError(`Unknown setting ${JSON.stringify(name)}: use one of ${Object.keys(settings).join(", ")}`);
    }
    if (value === undefined) continue;
    const [least, greatest, whole] = rangeOf(name);
    if (typeof value !== "number" || !(value >= least && value <= greatest) || (whole && !Number.isInteger(value))) {
      throw badValue(name, "the settings", value, `a ${whole ? "whole " : ""}number from ${least} to ${greatest}`);
    }
    settings[name as keyof Settings] = value;
  }
  resolved.add(settings);
  return Object.freeze(settings);
}

/** Seconds as a whole number of steps. */
export function stepsIn(seconds: number): number {
  return Math.round(seconds * STEPS_PER_SECOND) | 0;
}
