/**
 * Turns a counter into 32 well-mixed bits, the same on every engine. Successive counters make a seeded
 * generator whose whole state is one integer.
 */
export function scramble(counter: number): number {
  let bits = Math.imul(counter + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A seeded generator of numbers from 0 up to, but not including, 1. */
export function createRandom(seed: number): () => number {
  let counter = scramble(seed);
  return () => {
    counter = (counter + 1) | 0;
    return (scramble(counter) >>> 0) / 2 ** 32;
  };
}
