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

// An entry is on the free stack, or in the ring of those in use, or in neither while the caller's code has it
// (`reset` and the groups). So that code may call the pool, and cannot be handed or release the same object.
class Entry<T> {
  older: Entry<T> | undefined = undefined;
  newer: Entry<T> | undefined = undefined;
  nextFree: Entry<T> | undefined = undefined;
  constructor(readonly item: T) {}
}

/** Objects made up front and used again. `acquire` and `release` take constant time and make no garbage. */
export class Pool<T, Args extends unknown[] = []> {
  readonly #create: () => T;
  readonly #reset: (item: T, ...args: Args) => void;
  readonly #groups: readonly PoolGroup<T>[];
  readonly #whenEmpty: string;
  readonly #entries = new Map<T, Entry<T>>();
  // The ring's fixed point: the oldest entry is its `newer`, and the newest its `older`.
  readonly #ring = new Entry(undefined as T);
  #free: Entry<T> | undefined;
  #available = 0;

  constructor(options: PoolOptions<T, Args>) {
    const { size, groups = [], whenEmpty = "skip", onStaleField } = options;
    if (size !== size >>> 0 || size > 2 ** 24) throw badValue("size", "a Pool", size, "a whole number from 0 to 2^24");
    if (!["skip", "recycle", "grow"].includes(whenEmpty)) {
      throw badValue("whenEmpty", "a Pool", whenEmpty, '"skip", "recycle" or "grow"');
    }
    const { create, reset } = onStaleField ? watchForStaleFields(options, onStaleField) : options;
    this.#create = create;
    this.#reset = reset;
    this.#groups = [...groups];
    this.#whenEmpty = whenEmpty;
    this.#ring.older = this.#ring.newer = this.#ring;
    for (let i = 0; i < size; i++) this.#grow();
  }

  /** How many objects the pool has made. */
  get size(): number {
    return this.#entries.size;
  }

  /** How many are free. */
  get available(): number {
    return this.#available;
  }

  /** Resets a free object and adds it to the groups. If either throws, the object is free again and in no group. */
  acquire(...args: Args): T | undefined {
    const ring = this.#ring;
    if (!this.#free) {
      if (this.#whenEmpty === "grow") this.#grow();
      else if (this.#whenEmpty === "recycle") this.release((ring.newer as Entry<T>).item);
    }
    const entry = this.#free;
    if (!entry) return undefined;
    this.#free = entry.nextFree;
    this.#available--;
    const groups = this.#groups;
    let joined = 0;
    try {
      this.#reset(entry.item, ...args);
      for (; joined < groups.length; joined++) groups[joined].add(entry.item);
    } catch (error) {
      this.#retire(entry, joined);
      throw error;
    }
    const newest = ring.older as Entry<T>;
    entry.older = newest;
    entry.newer = ring;
    newest.newer = ring.older = entry;
    return entry.item;
  }

  /**
   * Takes an object out of the groups and frees it; a sprite leaves its other groups too.
   * Returns false, and does nothing, if the object is not in use or is not this pool's.
   */
  release(item: T): boolean {
    // Objects mostly end in the order they began, and then need no lookup.
    const oldest = this.#ring.newer as Entry<T>;
    const entry = oldest.item === item && oldest !== this.#ring ? oldest : this.#entries.get(item);
    if (!entry?.older) return false;
    entry.older.newer = entry.newer;
    (entry.newer as Entry<T>).older = entry.older;
    entry.older = undefined;
    this.#retire(entry, this.#groups.length);
    return true;
  }

  /** Releases everything in use. */
  releaseAll(): void {
    for (const item of this.#entries.keys()) this.release(item);
  }

  #grow(): void {
    const item = this.#create();
    if (item === undefined || this.#entries.has(item)) throw new TypeError("A Pool's create must return a new object");
    const entry = new Entry(item);
    this.#entries.set(item, entry);
    if (item instanceof Sprite) Sprite.adopt(item, this as Pool<T & Sprite, Args> & this);
    this.#makeFree(entry);
  }

  // Leaves the first `joined` groups, last first. A group that throws does not stop the rest.
  #retire(entry: Entry<T>, joined: number): void {
    let left = joined;
    try {
      while (left > 0) this.#groups[--left].delete(entry.item);
    } catch (error) {
      this.#retire(entry, left);
      throw error;
    }
    if (entry.item instanceof Sprite) Sprite.leaveAll(entry.item);
    this.#makeFree(entry);
  }

  #makeFree(entry: Entry<T>): void {
    entry.nextFree = this.#free;
    this.#free = entry;
    this.#available++;
  }
}
