import { badValue } from "../geometry/limits.js";
import { Sprite } from "./sprite.js";
import { watchForStaleFields } from "./stale-fields.js";

/** Anything that an object can join and leave: a group, a hash, a world, a `Set`, or show and hide hooks. */
export interface PoolGroup<T> {
  add: (item: T) => unknown;
  delete: (item: T) => unknown;
}

export interface PoolOptions<T, Args extends unknown[]> {
  /** How many objects to make up front. */
  size: number;
  create: () => T;
  /** Readies an object for a new life. It is given the arguments of `acquire`. */
  reset: (item: T, ...args: Args) => void;
  /** Joined after `reset`, and left on release. */
  groups?: readonly PoolGroup<NoInfer<T>>[];
  /** With nothing free, `acquire` gives `undefined` ("skip", the default), takes the oldest, or makes one more. */
  whenEmpty?: "skip" | "recycle" | "grow";
  /** For development, as it is slow: told of each field that `reset` left as an earlier life had changed it. */
  onStaleField?: (field: string, item: NoInfer<T>) => void;
}

// Objects are numbered from 1. Each is on the free stack, or in use, or neither while the caller's code has it (`reset`
// and the groups). So that code may call the pool, and cannot take or free it again. A pool that recycles keeps those in
// use in a ring. Number 0 is the stack's floor and the ring's fixed point: the oldest in use comes next after it.
const NOT_IN_USE = -1;

// An object carries its number under this key, which is three times as quick as a Map. The Map serves the rest:
// frozen objects, numbers and strings.
const NUMBER = /* @__PURE__ */ Symbol();

/** Objects made up front and used again. `acquire` and `release` take constant time and make no garbage. */
export class Pool<T, Args extends unknown[] = []> {
  private readonly create: () => T;
  private readonly reset: (item: T, ...args: Args) => void;
  private readonly groups: readonly PoolGroup<T>[];
  private readonly grows: boolean;
  private readonly recycles: boolean;
  private readonly items = [undefined as T];
  private readonly numbers = new Map<T, number>();
  private readonly previous = [0];
  private readonly next = [0];
  private firstFree = 0;
  private freeCount = 0;
  private holdsSprites = false;

  constructor(options: PoolOptions<T, Args>) {
    const { size, groups = [], whenEmpty = "skip", onStaleField } = options;
    if (size !== size >>> 0 || size > 2 ** 24) throw badValue("size", "a Pool", size, "a whole number from 0 to 2^24");
    if (!["skip", "recycle", "grow"].includes(whenEmpty)) {
      throw badValue("whenEmpty", "a Pool", whenEmpty, '"skip", "recycle" or "grow"');
    }
    for (const name of ["create", "reset"] as const) {
      if (typeof options[name] !== "function") throw badValue(name, "a Pool", options[name], "a function");
    }
    const { create, reset } = onStaleField ? watchForStaleFields(options, onStaleField) : options;
    this.create = create;
    this.reset = reset;
    this.groups = [...groups];
    this.grows = whenEmpty === "grow";
    this.recycles = whenEmpty === "recycle";
    for (let i = 0; i < size; i++) this.grow();
  }

  /** How many objects the pool has made. */
  get size(): number {
    return this.numbers.size;
  }

  /** How many are free. */
  get available(): number {
    return this.freeCount;
  }

  /** Resets a free object and adds it to the groups. If either throws, the object is free again and in no group. */
  acquire(...args: Args): T | undefined {
    const { items, groups, previous, next } = this;
    if (this.firstFree === 0) {
      if (this.grows) this.grow();
      else if (this.recycles) this.release(items[next[0]]);
      if (this.firstFree === 0) return undefined;
    }
    const number = this.firstFree;
    const item = items[number];
    this.firstFree = next[number];
    this.freeCount--;
    let joined = 0;
    try {
      this.reset(item, ...args);
      for (; joined < groups.length; joined++) groups[joined].add(item);
    } catch (error) {
      this.retire(number, joined);
      throw error;
    }
    previous[number] = 0;
    if (this.recycles === true) {
      const newest = previous[0];
      previous[number] = newest;
      next[number] = 0;
      next[newest] = previous[0] = number;
    }
    return item;
  }

  /**
   * Takes an object out of the groups and frees it; a sprite leaves its other groups too.
   * Returns false, and does nothing, if the object is not in use or is not this pool's.
   */
  release(item: T): boolean {
    const { items, groups, previous, next } = this;
    const carried = (item as { [NUMBER]?: number } | undefined)?.[NUMBER];
    const number = carried !== undefined && items[carried] === item ? carried : this.numbers.get(item);
    if (number === undefined || previous[number] === NOT_IN_USE) return false;
    if (this.recycles === true) {
      next[previous[number]] = next[number];
      previous[next[number]] = previous[number];
    }
    previous[number] = NOT_IN_USE;
    if (groups.length > 0 || this.holdsSprites) this.retire(number, groups.length);
    else this.makeFree(number);
    return true;
  }

  /** Releases everything in use. */
  releaseAll(): void {
    for (const item of this.items) this.release(item);
  }

  private grow(): void {
    const item = this.create();
    if (item === undefined || this.numbers.has(item)) throw new TypeError("A Pool's create must return a new object");
    const number = this.items.push(item) - 1;
    this.numbers.set(item, number);
    this.previous.push(NOT_IN_USE);
    Reflect.defineProperty(Object(item), NUMBER, { value: number });
    if (item instanceof Sprite) {
      item.$state.pool = this as Pool<T & Sprite, Args> & this;
      this.holdsSprites = true;
    }
    this.makeFree(number);
  }

  // Leaves the first `joined` groups, last first. A group that throws does not stop the rest.
  private retire(number: number, joined: number): void {
    const item = this.items[number];
    let left = joined;
    try {
      while (left > 0) this.groups[--left].delete(item);
    } catch (error) {
      this.retire(number, left);
      throw error;
    }
    if (item instanceof Sprite) item.$state.leaveAll();
    this.makeFree(number);
  }

  private makeFree(number: number): void {
    this.next[number] = this.firstFree;
    this.firstFree = number;
    this.freeCount++;
  }
}
