import { createRandom } from "../geometry/random.js";
import type { Discrete } from "./spaces.js";

/** An agent to compare against: each call gives an action chosen evenly at random, the same ones for the same seed. */
export function randomAgent(actionSpace: Discrete, seed = 0): () => number {
  const random = createRandom(seed);
  return () => (random() * actionSpace.n) | 0;
}
