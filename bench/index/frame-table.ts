import { type Recipe, Scene } from "../scenes/scene.js";
import { figure, geometricMean, printTable, race } from "../timing.js";
import { barChart } from "./chart.js";
import { byLoad, byObjects, bySet, type Contender } from "./frames.js";
import { peers } from "./peers.js";

const ours: Record<string, Contender> = { load: byLoad, set: bySet, objects: byObjects };

let pairs = 0;
let checksum = 0;

function visit(a: number, b: number): void {
  pairs++;
  checksum = (checksum + Math.imul(a + 1, b + 1)) & 0x3fffffff;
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

const isLibrary = (rival: string): boolean => !rival.startsWith("Map") && rival !== "all pairs";

/** The milliseconds of a frame through each of our fronts, and the peers' from best to worst. */
function compete(recipe: Recipe, count: number, rivals: string[], budget: number) {
  const runners = [...Object.values(ours), ...rivals.map((rival) => peers[rival])].map((contender) =>
    enter(contender, recipe, count),
  );
  for (const { answer } of runners) {
    if (answer !== runners[0].answer) throw new Error(`${recipe.title}: ${answer} against ${runners[0].answer}`);
  }
  const own = race(runners, { budget, samples: count < 1e6 ? 5 : 3 });
  const theirs = own.splice(-rivals.length).map((time, i) => ({ rival: rivals[i], time }));
  return { own, theirs: theirs.sort((a, b) => a.time - b.time) };
}

/** A peer that is far behind the best of its kind is not run at the larger sizes. Returns a chart, as SVG. */
export function printFrames(recipes: [string, Recipe][], sizes: number[], budget: number): string {
  const results = recipes.map(([name, recipe]) => {
    let rivals = Object.keys(peers);
    return sizes.map((count) => {
      rivals = rivals.filter((rival) => rival !== "all pairs" || count <= 1000);
      const { own, theirs } = compete(recipe, count, rivals, budget);
      const bestOf = (library: boolean) => theirs.filter(({ rival }) => isLibrary(rival) === library)[0];
      const allowance = count < 1000 ? Infinity : count < 100_000 ? 2.5 : 1.15;
      rivals = theirs
        .filter(({ rival, time }) => time < allowance * bestOf(isLibrary(rival)).time)
        .map(({ rival }) => rival);
      console.error(`${name} at ${count}: ${theirs.map(({ rival, time }) => `${rival} ${figure(time)}`).join(", ")}`);
      return { own, library: bestOf(true).time, plain: bestOf(false).time, best: theirs[0].time };
    });
  });

  const labels = sizes.map((count) => count.toLocaleString("en-US"));
  const gain = (time: number, { own }: { own: number[] }): string => `${(time / own[0]).toFixed(1)}x`;
  console.log("By `load`: milliseconds, then the fastest peer's time over ours, then the fastest library's.\n");
  printTable(
    ["scene", ...labels],
    results.map((row, i) => [
      recipes[i][1].title,
      ...row.map((cell) => `${figure(cell.own[0])}, ${gain(cell.best, cell)}, ${gain(cell.library, cell)}`),
    ]),
  );
  printTable(
    ["mean (least)", ...labels],
    (["best", "library"] as const).flatMap((kind) =>
      Object.keys(ours).map((front, f) => [
        `${front}, against the fastest ${kind === "best" ? "peer" : "library"}`,
        ...sizes.map((_, i) => summary(results.map((row) => row[i][kind] / row[i].own[f]))),
      ]),
    ),
  );

  const shown = Math.max(sizes.indexOf(100_000), 0);
  return barChart(
    `Milliseconds for a frame of ${labels[shown]} boxes`,
    ["hitgrid", "best Map of cells", "best library"],
    results.map(({ [shown]: cell }, i) => ({
      label: recipes[i][1].title,
      values: [cell.own[0], cell.plain, cell.library],
    })),
  );
}

export function summary(gains: number[]): string {
  return `${figure(geometricMean(gains))}x (${figure(Math.min(...gains))}x)`;
}
