import { LEVEL_NAMES, loadLevel } from "hitgrid/platformer";
import { createStep, encodeSnapshot, PlatformerEnv, randomAgent } from "hitgrid/rl";
import { checksum } from "../../src/platformer/checksum.js";

/** A change in any of these means that saved replays and snapshots no longer play as they did. */
export const GOLDEN_HASHES = {
  meadow: "280fb7d8dfc92ecf",
  hillside: "aab9accdead75532",
  gaps: "f2a1f56643112b25",
  shells: "d9e1e86d3192620c",
  ferries: "68dcad6479236ba3",
  tower: "c3090668af1669ff",
  cavern: "e20974a79bce215a",
  marathon: "bda3431a552058ed",
  gauntlet: "319cdab4ce78b835",
};

/** Plays each shipped level, and hashes every bit of every observation, reward and state on the way. */
export function hashRuns() {
  return Object.fromEntries(LEVEL_NAMES.map((name, i) => [name, hashRun(name, i)]));
}

function hashRun(name, seed) {
  const env = new PlatformerEnv({ level: loadLevel(name), persona: "master", frameSkip: 7, settings: { lives: 2 } });
  const agent = randomAgent(env.actionSpace, seed);
  const into = env.reset({ seed }, createStep());
  let hashes = "";
  for (let i = 0; i < 500; i++) {
    const { observation, reward } = env.ended ? env.reset(undefined, into) : env.step(agent(), into);
    hashes += `${checksum(new Uint8Array(observation.buffer))} ${reward} ${checksum(encodeSnapshot(env.snapshot()))}`;
  }
  return checksum(new TextEncoder().encode(hashes));
}
