import { Sprite } from "./sprite.js";

type Fields = Record<string, unknown>;

interface Lifecycle<T, Args extends unknown[]> {
  create: () => T;
  reset: (item: T, ...args: Args) => void;
}

/**
 * Wraps a pool's `create` and `reset` to report each field that differs from when it was made, and that `reset`
 * does not assign. Assignments are trapped, not inferred: `reset` may well assign the value that is already there.
 * It looks into the objects that only this item holds, one level down.
 */
export function watchForStaleFields<T, Args extends unknown[]>(
  { create, reset }: Lifecycle<T, Args>,
  report: (field: string, item: T) => void,
): Lifecycle<T, Args> {
  // Each object's fields as made, or null if two items share it.
  const made = new WeakMap<object, Fields | null>();
  // Emptying a collection cannot be trapped, so one is stale if its size changed in a life and not in the reset.
  const lastSizes = new WeakMap<object, unknown>();
  return {
    create() {
      const item = create();
      for (const [part] of partsOf(item)) made.set(part, made.has(part) ? null : fieldsOf(part));
      return item;
    },
    reset(item, ...args) {
      const stale: string[] = [];
      const finishers: (() => void)[] = [];
      for (const [part, prefix] of partsOf(item)) {
        const first = made.get(part);
        if (!first) continue;
        const size = sizeOf(part);
        if (size && size !== (lastSizes.get(part) ?? size)) {
          finishers.push(() => sizeOf(part) === size && stale.push(`${prefix}size`));
        }
        finishers.push(() => lastSizes.set(part, sizeOf(part)));
        for (const [key, value] of Object.entries(fieldsOf(part))) {
          if (!Object.is(value, first[key])) finishers.push(trap(part, key, () => stale.push(prefix + key)));
        }
      }
      try {
        reset(item, ...args);
      } finally {
        for (const finish of finishers) finish();
      }
      for (const field of stale) report(field, item);
    },
  };
}

function partsOf(item: unknown): [part: object, prefix: string][] {
  const children = Object.entries(item ?? {}).map(([key, value]) => [value, `${key}.`]);
  return [[item, ""], ...children].filter(([part]) => part && typeof part === "object") as [object, string][];
}

function fieldsOf(part: object): Fields {
  if (part instanceof Sprite) {
    const { x, y, width, height, frame } = part;
    return { ...part, x, y, ...(frame ? { frame } : { width, height }) };
  }
  return Symbol.iterator in part || Object.isSealed(part) ? {} : { ...part };
}

function sizeOf(part: object): unknown {
  return Symbol.iterator in part && ((part as Fields).size ?? (part as Fields).length);
}

// Watches a field until the function that this returns is called, which calls `untouched` if nothing changed it.
function trap(part: object, key: string, untouched: () => void): () => void {
  const fields = part as Fields;
  const value = fields[key];
  const own = Object.getOwnPropertyDescriptor(part, key);
  const restore = (): unknown => (own ? Object.defineProperty(part, key, own) : delete fields[key]);
  const get = (): unknown => (own ? value : Reflect.get(Sprite.prototype, key, part));
  const set = (next: unknown): void => {
    restore();
    fields[key] = next;
  };
  Reflect.defineProperty(part, key, { configurable: true, get, set });
  return () => {
    if (Object.getOwnPropertyDescriptor(part, key)?.set !== set) return;
    restore();
    // A sprite's box also changes through its `frame`, which sets off no trap.
    if (Object.is(fields[key], value)) untouched();
  };
}
