export type { Batch } from "./batch.js";
export { type EnvOptions, PlatformerEnv, type Snapshot } from "./env.js";
export { OBSERVATION, Observer, observedCorner } from "./observation.js";
export {
  MEMORY_LENGTH,
  PERSONAS,
  type Persona,
  type PersonaName,
  Rewarder,
  type RewardFunction,
  RewardParts,
  type Weights,
} from "./personas.js";
export { randomAgent } from "./random-agent.js";
export { decodeSnapshot, encodeSnapshot } from "./snapshot-bytes.js";
export { ACTION_BUTTONS, type ActionSet, type BoxSpace, type Discrete } from "./spaces.js";
export { createStep, type Info, type Step } from "./step.js";
export { type AutoresetMode, MAX_BATCH_SIZE, VectorEnv, type VectorOptions } from "./vector-env.js";
