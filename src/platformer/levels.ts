import { type Level, parseLevel } from "./level.js";
import { LEVEL_TEXTS } from "./level-texts.js";

/** The levels that ship with the package, from trivial to hard. */
export const LEVEL_NAMES: readonly string[] = Object.keys(LEVEL_TEXTS);

const loaded = new Map<string, Level>();

/** A shipped level, by name; the first, if none is given. Each is read once, so its games share a static hash. */
export function loadLevel(name: string = LEVEL_NAMES[0]): Level {
  if (!LEVEL_NAMES.includes(name)) {
    throw new RangeError(`Unknown level ${JSON.stringify(name)}: use one of ${LEVEL_NAMES.join(", ")}`);
  }
  const level = loaded.get(name) ?? parseLevel(LEVEL_TEXTS[name]);
  loaded.set(name, level);
  return level;
}
