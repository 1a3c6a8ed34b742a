/** The greatest magnitude of a coordinate or size. Whole numbers up to here, and their sums, are exact. */
export const MAX_COORDINATE = 1e15;

// These two are so short that V8 inlines them anywhere. A loop that passed floats to a real call would make garbage.

export function isCoordinate(value: number): boolean {
  return typeof value === "number" && value >= -1e15 && value <= 1e15;
}

export function isSize(value: number): boolean {
  return typeof value === "number" && value >= 0 && value <= 1e15;
}

export function isBox(x: number, y: number, width: number, height: number): boolean {
  if (typeof x !== "number" || typeof y !== "number" || typeof width !== "number" || typeof height !== "number")
    return false;
  // One sum settles nearly every box.
  if (Math.abs(x) + Math.abs(y) + width + height <= 1e15) return width >= 0 && height >= 0;
  return isCoordinate(x) && isCoordinate(y) && isSize(width) && isSize(height);
}

/** The error for one bad value, such as "x of id 7 is NaN: it must be a number within ±1e15". */
export function badValue(name: string, owner: string, value: unknown, rule = "a number within ±1e15"): RangeError {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  return new RangeError(`${name} of ${owner} is ${shown}: it must be ${rule}`);
}

/** The error for a size that `isSize` refused. */
export function badSize(name: string, owner: string, value: unknown): RangeError {
  return badValue(name, owner, value, "a number from 0 to 1e15");
}

/** The error for a box that `isBox` refused. It names the first bad field. */
export function badBox(owner: string, x: number, y: number, width: number, height: number): RangeError {
  if (x === undefined) return badValue("x", owner, x, "a number, as in { x, y, width, height }");
  if (!isCoordinate(x)) return badValue("x", owner, x);
  if (!isCoordinate(y)) return badValue("y", owner, y);
  return isSize(width) ? badSize("height", owner, height) : badSize("width", owner, width);
}

/** Refuses a number, a function or a list in place of options, as other libraries take them: it would be ignored. */
export function checkOptions(options: unknown, usage: string): void {
  if (options === undefined || (typeof options === "object" && options !== null && !(Symbol.iterator in options)))
    return;
  throw new TypeError(`The options must be an object, as in ${usage}`);
}

/** Names one of the caller's objects in an error, by its class and its `name`, `label` or `id`. */
export function describeItem(item: object): string {
  const { name, label, id } = item as Record<string, unknown>;
  const tag = [name, label, id].find((value) => typeof value === "number" || (value && typeof value === "string"));
  const kind = item.constructor?.name;
  return `${kind && kind !== "Object" ? kind : "item"}${tag === undefined ? "" : ` ${JSON.stringify(tag)}`}`;
}
