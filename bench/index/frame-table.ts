import { figure, geometricMean, printTable, race } from "../measure.js";
import { type Recipe, Scene } from "../scenes/scene.js";
import { byLoad, byObjects, bySet, type Contender } from "./frames.js";
import { peers } from "./peers.js";

const ours: Record<string, Contender> = { load: byLoad, set: bySet, objects: byObjects };

let pairs = 0;
let checksum = 0;

function visit(a: number, b: number): void {
  pairs++;
  checksum = (checksum + Math.imul(a + 1, b + 1)) | 0;
}

/** A contender on a scene of its own, with a digest of the pairs of its first frame. */
export function enter(contender: Contender, recipe: Recipe, count: number) {
  const scene = new Scene(recipe, count);
  const frame = contender(scene, visit);
  const before = (): void => {
    scene.step();
    frame.before?.();
  };
  before();
  pairs = checksum = 0;
  frame.run();
  return { run: frame.run, before, answer: `${pairs} pairs, checksum ${checksum}` };
}

/** One row for each scene and size. A peer that is far behind the best is not run at the larger sizes. */
export function printFrames(recipes: [string, Recipe][], sizes: number[], budget: number): void {
  const ratios = sizes.map(() => Object.keys(ours).map((): number[] => []));
  const rows = recipes.flatMap(([name, recipe]) => {
    let rivals = Object.keys(peers);
    return sizes.map((count, sizeIndex) => {
      rivals = rivals.filter((rival) => rival !== "all pairs" || count <= 1000);
      const contenders = [...Object.values(ours), ...rivals.map((rival) => peers[rival])];
      const runners = contenders.map((contender) => enter(contender, recipe, count));
      for (const { answer } of runners) {
        if (answer !== runners[0].answer)
          throw new Error(`${name} at ${count}: ${answer} against ${runners[0].answer}`);
      }
      const own = race(runners, { budget, samples: count < 1e6 ? 5 : 3 });
      const theirs = own.splice(-rivals.length).map((time, i) => ({ rival: rivals[i], time }));
      const [best] = theirs.sort((a, b) => a.time - b.time);
      const allowance = count < 1000 ? Infinity : count < 100_000 ? 3 : 1.5;
      rivals = theirs.filter(({ time }) => time < allowance * best.time).map(({ rival }) => rival);
      const gains = own.map((time) => best.time / time);
      for (const [front, gain] of gains.entries()) ratios[sizeIndex][front].push(gain);
      const label = count.toLocaleString("en-US");
      return [name, label, own[0], best.rival, best.time, ...gains.map((gain) => `${gain.toFixed(1)}x`)];
    });
  });
  printTable(["scene", "boxes", "load, ms", "best peer", "its ms", ...Object.keys(ours)], rows);
  printTable(
    ["boxes", ...Object.keys(ours).map((front) => `${front}: mean (least)`)],
    sizes.map((count, i) => [count.toLocaleString("en-US"), ...ratios[i].map(summary)]),
  );
}

export function summary(gains: number[]): string {
  return `${figure(geometricMean(gains))}x (${figure(Math.min(...gains))}x)`;
}
