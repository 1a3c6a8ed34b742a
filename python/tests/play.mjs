// Plays the episodes that standard input describes with the TypeScript environment, and prints every step as JSON.
import { readFileSync } from "node:fs";
import { loadLevel } from "hitgrid/platformer";
import { PlatformerEnv } from "hitgrid/rl";

const { level, options, seed, actions } = JSON.parse(readFileSync(0, "utf8"));
const env = new PlatformerEnv({ level: loadLevel(level), ...options });
const steps = [env.reset({ seed })];
for (const action of actions) steps.push(env.ended ? env.reset() : env.step(action));
console.log(JSON.stringify(steps.map((step) => ({ ...step, observation: [...step.observation] }))));
