// The half of the benchmark that runs in Chromium, as the global `bench`.
import atlas from "us-atlas/counties-albers-10m.json" with { type: "json" };
import { enter } from "../index/frame-table.js";
import { byLoad, byObjects, type Contender } from "../index/frames.js";
import { peers as libraries } from "../index/peers.js";
import { type Atlas, atlasRecipes } from "../scenes/atlas.js";
import type { Recipe } from "../scenes/scene.js";
import { synthetic } from "../scenes/synthetic.js";
import { median, race } from "../timing.js";
import { hashGrid } from "./excalibur.js";
import { arcadeOverlap, arcadeTree } from "./phaser.js";

const recipes: Record<string, Recipe> = { ...synthetic, ...atlasRecipes(atlas as unknown as Atlas) };
const ours: Record<string, Contender> = { load: byLoad, objects: byObjects };
const settingsOf = (name: string): Contender[] =>
  Object.entries(libraries).flatMap(([label, contender]) => (label.startsWith(name) ? [contender] : []));

/** Each peer at each of its settings. */
const peers: Record<string, Contender[]> = {
  "Phaser overlap": [4, 8, 16].map(arcadeOverlap),
  "Phaser tree": [4, 8, 16].map(arcadeTree),
  Excalibur: [8, 16, 32, 64, 128, 256].map(hashGrid),
  flatbush: settingsOf("flatbush"),
  Map: settingsOf("Map"),
};

/** A peer's setting runs at the next size if it is within this factor of the peer's best. */
const SETTING_ALLOWANCE = 1.3;
/** Past this size only a peer's best setting runs, and only if it is within `PEER_ALLOWANCE` of the best peer. */
const LARGE = 10_000;
const PEER_ALLOWANCE = 4;

/** Milliseconds a frame, by name. A peer that was dropped is absent. */
export type Times = Record<"ours" | "peers", Record<string, number>>;

/** Ten ticks of an isolated page's clock, in milliseconds. */
const COARSE = 0.05;

/** The time of a frame that lasts only a few ticks. A median of its readings is a whole tick, but their mean is true. */
function fineTime({ before, run }: ReturnType<typeof enter>, frames = 100): number {
  const mean = (): number => {
    let total = 0;
    for (let i = 0; i < frames; i++) {
      before();
      const start = performance.now();
      run();
      total += performance.now() - start;
    }
    return total / frames;
  };
  return median(Array.from({ length: 5 }, mean));
}

function timeScene(name: string, sizes: number[], budget: number): Times[] {
  let rivals = Object.entries(peers).flatMap(([peer, settings]) =>
    settings.map((contender) => ({ peer, contender, time: 0 })),
  );
  const bestOf = (peer: string) => rivals.find((rival) => rival.peer === peer) as (typeof rivals)[number];
  return sizes.map((count, sizeIndex) => {
    if (sizeIndex > 0) {
      rivals = rivals.filter(({ peer, time }, i) =>
        count > LARGE
          ? rivals[i] === bestOf(peer) && time < PEER_ALLOWANCE * rivals[0].time
          : time < SETTING_ALLOWANCE * bestOf(peer).time,
      );
    }
    const contenders = [...Object.values(ours), ...rivals.map(({ contender }) => contender)];
    const runners = contenders.map((contender) => enter(contender, recipes[name], count));
    const wrong = runners.find(({ answer }) => answer !== runners[0].answer);
    if (wrong) throw new Error(`${name} at ${count}: ${wrong.answer} against ${runners[0].answer}`);
    const readings = race(runners, { budget, samples: count > LARGE ? 3 : 5 });
    const times = readings.map((time, i) => (time < COARSE ? fineTime(runners[i]) : time));
    const theirs = times.splice(-rivals.length);
    rivals = rivals.map((rival, i) => ({ ...rival, time: theirs[i] })).sort((a, b) => a.time - b.time);
    return {
      ours: Object.fromEntries(Object.keys(ours).map((front, i) => [front, times[i]])),
      peers: Object.fromEntries(rivals.map(({ peer }) => [peer, bestOf(peer).time])),
    };
  });
}

/** A frame through one of our interfaces, run until it is steady. */
function warmFrame(front: string, name: string, count: number) {
  const frame = enter(ours[front], recipes[name], count);
  race([frame], { budget: 100 });
  return frame;
}

const names = { scenes: Object.keys(recipes), fronts: Object.keys(ours), peers: Object.keys(peers) };
const api = { names, timeScene, warmFrame };

declare global {
  var bench: typeof api;
}
globalThis.bench = api;
