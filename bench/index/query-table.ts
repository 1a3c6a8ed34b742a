import { BoxIndex } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";
import { printTable, race } from "../measure.js";
import { type Recipe, Scene } from "../scenes/scene.js";
import { summary } from "./frame-table.js";
import { type Ask, type Setting, SPOTS, type Spot, works } from "./works.js";

export function settingOf(recipe: Recipe, count: number): Setting {
  const scene = new Scene(recipe, count);
  const index = new BoxIndex();
  index.load(scene, scene.ids);
  const random = createRandom(2);
  const bounds = scene.bounds();
  const spots = Array.from({ length: SPOTS }, (_, i): Spot => {
    const id = Math.floor(random() * count);
    const area = i % 4 ? { x: scene.x[id] - 40, y: scene.y[id] - 40, width: 80, height: 80 } : bounds;
    const angle = 2 * Math.PI * random();
    const [x, y] = [area.x + random() * area.width, area.y + random() * area.height];
    return { x, y, dx: Math.cos(angle), dy: Math.sin(angle) };
  });
  return { scene, index, spots };
}

/** A batch of questions to time, and the answers to the first. */
export function batchOf(ask: Ask, batch: number): { run: () => void; answers: number[] } {
  let next = 0;
  const run = (): void => {
    for (let i = 0; i < batch; i++) ask(next++ % SPOTS);
  };
  return { run, answers: Array.from({ length: batch }, (_, i) => ask(i)) };
}

/** A cell has our nanoseconds, and the peer's time over ours. */
export function printQueries(recipes: [string, Recipe][], count: number, budget: number): void {
  const ratios = Object.keys(works).map((): number[] => []);
  const rows = recipes.map(([name, recipe]) => {
    const setting = settingOf(recipe, count);
    const cells = Object.entries(works).map(([title, { batch, ours, theirs }], column) => {
      const [own, ...others] = [ours(setting), ...theirs(setting)].map((ask) => batchOf(ask, batch));
      const tolerance = title.endsWith("raycast") ? 1e-6 : 0;
      for (const { answers } of others) {
        const wrong = answers.findIndex((answer, i) => !(Math.abs(answer - own.answers[i]) <= tolerance));
        if (wrong >= 0) throw new Error(`${title} on ${name}: ${answers[wrong]} against ${own.answers[wrong]}`);
      }
      const [time, ...times] = race([own, ...others], { budget });
      const gain = Math.min(...times) / time;
      ratios[column].push(gain);
      return `${Math.round((1e6 * time) / batch).toLocaleString("en-US")} ns, ${gain.toFixed(1)}x`;
    });
    return [name, ...cells];
  });
  const header = [`${count.toLocaleString("en-US")} boxes`, ...Object.keys(works)];
  printTable(header, [...rows, ["mean (least)", ...ratios.map(summary)]]);
}
