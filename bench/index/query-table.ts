import { type Box, BoxIndex } from "hitgrid";
import { DynamicTree } from "planck";
import RBush from "rbush";
import { createRandom } from "../../src/geometry/random.js";
import { printTable, race } from "../measure.js";
import { type Recipe, Scene } from "../scenes/scene.js";
import { summary } from "./frame-table.js";
import { aabbOf, type Entry, entryOf, flatbushOf } from "./peers.js";

/** Answers question number `i` with a number that any right answer shares. */
type Ask = (i: number) => number;

/** Places to ask about: three in four beside a box, and the rest anywhere in the scene's bounds. */
interface Spot {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export interface Setting {
  scene: Scene;
  index: BoxIndex;
  spots: Spot[];
}

interface Work {
  /** Questions in one timed batch. */
  batch: number;
  ours: (setting: Setting) => Ask;
  /** The peer, once for each of its settings. */
  theirs: (setting: Setting) => Ask[];
}

const SPOTS = 16384;
const RAY_LENGTH = 2000;

const flatbushes = (scene: Scene) => [4, 8, 16].map((nodeSize) => flatbushOf(scene, scene.ids, nodeSize));

function boxQuery(width: number, height: number, batch: number): Work {
  const boxes = (spots: Spot[]): Box[] =>
    spots.map(({ x, y }) => ({ x: x - width / 2, y: y - height / 2, width, height }));
  return {
    batch,
    ours: ({ index, spots }) => {
      const asked = boxes(spots);
      return (i) => index.query(asked[i]).length;
    },
    theirs: ({ scene, spots }) => {
      // flatbush counts shared edges, so its query is one float smaller on each side.
      const step = (edge: number): number => 0.6 * Number.EPSILON * Math.abs(edge);
      const asked = boxes(spots).map(({ x, y }) => {
        const [right, bottom] = [x + width, y + height];
        return [x + step(x), y + step(y), right - step(right), bottom - step(bottom)];
      });
      return flatbushes(scene).map((tree) => (i) => {
        const box = asked[i];
        return tree.search(box[0], box[1], box[2], box[3]).length;
      });
    },
  };
}

function nearest(k: number): Work {
  const distance = ({ x, y, width, height }: Scene, id: number, spot: Spot): number =>
    Math.max(x[id] - spot.x, 0, spot.x - (x[id] + width[id])) +
    Math.max(y[id] - spot.y, 0, spot.y - (y[id] + height[id]));
  return {
    batch: 500,
    ours:
      ({ scene, index, spots }) =>
      (i) =>
        distance(scene, index.nearest(spots[i].x, spots[i].y, k)[k - 1], spots[i]),
    theirs: ({ scene, spots }) =>
      flatbushes(scene).map(
        (tree) => (i) => distance(scene, tree.neighbors(spots[i].x, spots[i].y, k)[k - 1], spots[i]),
      ),
  };
}

const raycast: Work = {
  batch: 200,
  ours: ({ index, spots }) => {
    const reach = { maxDistance: RAY_LENGTH };
    return (i) => index.raycast(spots[i].x, spots[i].y, spots[i].dx, spots[i].dy, reach)?.distance ?? RAY_LENGTH;
  },
  // Each hit clips the ray, and a hit at its start ends the search.
  theirs: ({ scene, spots }) => {
    const { x, y, width, height } = scene;
    const tree = new DynamicTree<number>();
    for (const id of scene.ids) tree.createProxy(aabbOf(scene, id), id);
    let spot = spots[0];
    let first = RAY_LENGTH;
    const clip = (_: unknown, proxy: number): number => {
      const id = tree.getUserData(proxy);
      const [left, right] = [(x[id] - spot.x) / spot.dx, (x[id] + width[id] - spot.x) / spot.dx];
      const [top, bottom] = [(y[id] - spot.y) / spot.dy, (y[id] + height[id] - spot.y) / spot.dy];
      const enter = Math.max(Math.min(left, right), Math.min(top, bottom), 0);
      if (enter > Math.min(Math.max(left, right), Math.max(top, bottom), first)) return -1;
      first = enter;
      return first / RAY_LENGTH;
    };
    const ask: Ask = (i) => {
      spot = spots[i];
      first = RAY_LENGTH;
      const end = { x: spot.x + RAY_LENGTH * spot.dx, y: spot.y + RAY_LENGTH * spot.dy };
      tree.rayCast({ p1: { x: spot.x, y: spot.y }, p2: end, maxFraction: 1 }, clip);
      return first;
    };
    return [ask];
  },
};

/** Each call nudges the next box, to and fro on alternate rounds, and counts what it then touches. */
function eachInTurn(scene: Scene, spots: Spot[], moveAndAsk: (id: number, box: Box) => number): Ask {
  const box = { x: 0.5, y: 0.5, width: 0.5, height: 0.5 };
  let calls = 0;
  return () => {
    const id = calls % scene.count;
    const stride = Math.floor(calls++ / scene.count) % 2 ? -1.5 : 1.5;
    box.x = scene.x[id] + stride * spots[id % SPOTS].dx;
    box.y = scene.y[id] + stride * spots[id % SPOTS].dy;
    box.width = scene.width[id];
    box.height = scene.height[id];
    return moveAndAsk(id, box);
  };
}

const moveOne: Work = {
  batch: 500,
  ours: ({ scene, spots }) => {
    const index = new BoxIndex({ touching: true });
    index.load(scene, scene.ids);
    return eachInTurn(scene, spots, (id, box) => {
      index.set(id, box.x, box.y, box.width, box.height);
      return index.query(box).length;
    });
  },
  theirs: ({ scene, spots }) =>
    [9, 16].map((nodeSize) => {
      const entries = Array.from(scene.ids, (id) => entryOf(scene, id));
      const tree = new RBush<Entry>(nodeSize).load(entries);
      return eachInTurn(scene, spots, (id, { x, y, width, height }) => {
        const entry = entries[id];
        tree.remove(entry);
        entry.minX = x;
        entry.minY = y;
        entry.maxX = x + width;
        entry.maxY = y + height;
        return tree.insert(entry).search(entry).length;
      });
    }),
};

export const works: Record<string, Work> = {
  "32 px box": boxQuery(32, 32, 1000),
  "800 x 600 box": boxQuery(800, 600, 50),
  "nearest 1": nearest(1),
  "nearest 10": nearest(10),
  raycast,
  "move one, query": moveOne,
};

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
      const tolerance = title === "raycast" ? 1e-6 : 0;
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
