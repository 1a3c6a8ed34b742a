import { badSize, badValue, isCoordinate } from "../geometry/limits.js";

export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** XML spells numbers as text. Anything that is not such a text comes back as it is. */
export function parseNumber(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const parsed = +value;
  return Number.isNaN(parsed) || (parsed === 0 && !value.trim()) ? value : parsed;
}

/** One record of a map file. It hands out checked values, and its errors say where in the file it is. */
export class Fields {
  readonly data: Data;

  constructor(
    data: unknown,
    private readonly label: string,
    /** The path, relative to the map, of the file that holds the record. Empty for the map itself. */
    readonly file: string,
    private readonly parent?: Fields,
  ) {
    this.data = isData(data) ? data : {};
    if (this.data !== data) throw this.error("it must be a JSON object");
  }

  /** Such as `the map, layer "Items", object 7`. */
  get place(): string {
    if (!this.parent) return this.label;
    const { name, identifier, __identifier, id } = this.data;
    const title = name || identifier || __identifier;
    const tag = `${title ? ` ${JSON.stringify(title)}` : ""}${id && !title ? ` ${id}` : ""}`;
    return `${this.parent.place}, ${this.label}${tag}`;
  }

  error(message: string, cause?: unknown): Error {
    return explain(`${this.place}: ${message}`, cause);
  }

  has(key: string): boolean {
    const value = this.data[key];
    return value !== undefined && value !== null;
  }

  /** With no `fallback`, the field is required. */
  number(key: string, fallback?: number): number {
    const value = parseNumber(this.data[key] ?? fallback) as number;
    if (value === undefined) throw this.error(`${key} is missing`);
    if (!isCoordinate(value)) throw badValue(key, this.place, value);
    return value;
  }

  size(key: string, fallback?: number): number {
    const value = this.number(key, fallback);
    if (value < 0) throw badSize(key, this.place, value);
    return value;
  }

  positive(key: string, fallback?: number): number {
    const value = this.number(key, fallback);
    if (value <= 0) throw badValue(key, this.place, value, "above 0");
    return value;
  }

  count(key: string, fallback?: number): number {
    const value = this.size(key, fallback);
    if (!Number.isInteger(value)) throw badValue(key, this.place, value, "a whole number");
    return value;
  }

  pair(key: string, fallback?: [number, number]): [number, number] {
    const value = this.data[key] ?? fallback;
    if (Array.isArray(value) && isCoordinate(value[0]) && isCoordinate(value[1])) return [value[0], value[1]];
    throw badValue(key, this.place, value, "two numbers");
  }

  /** Empty when absent. */
  text(key: string): string {
    const value = this.data[key] ?? "";
    if (typeof value === "string") return value;
    if (typeof value === "object") throw this.error(`${key} must be text`);
    return String(value);
  }

  flag(key: string, fallback: boolean): boolean {
    const written = this.data[key] ?? fallback;
    if (typeof written === "boolean") return written;
    const value = String(written).trim().toLowerCase();
    if (value === "true" || value === "1") return true;
    if (value === "false" || value === "0") return false;
    throw badValue(key, this.place, written, "true or false");
  }

  /** Empty when absent. */
  list(key: string): unknown[] {
    const value = this.data[key] ?? [];
    if (!Array.isArray(value)) throw this.error(`${key} must be a list`);
    return value;
  }

  /** A record inside this one. An absent one has no fields. */
  child(label: string, data = this.data[label]): Fields {
    return new Fields(data ?? {}, label, this.file, this);
  }

  children(key: string, label: string): Fields[] {
    return this.list(key).map((data) => this.child(label, data));
  }
}

/** An error that also says, and keeps, what a library or the caller's `read` threw. */
export function explain(message: string, cause?: unknown): Error {
  if (cause === undefined) return new Error(message);
  return new Error(`${message}: ${cause instanceof Error ? cause.message : cause}`, { cause });
}
