import { type Box, BoxIndex } from "hitgrid";
import { bytesInUse, garbagePerRun, printTable } from "../measure.js";
import { type Recipe, Scene } from "../scenes/scene.js";
import { byLoad, byObjects, bySet } from "./frames.js";

/** Bytes a box after frames alone, and after every other structure has been called into being too. */
function bytesPerBox(recipe: Recipe, count: number): number[] {
  const scene = new Scene(recipe, count);
  const start = bytesInUse();
  const index = new BoxIndex();
  for (let frame = 0; frame < 3; frame++) {
    scene.step();
    index.load(scene, scene.ids);
    index.forEachPair(() => {});
  }
  const afterFrames = bytesInUse();
  for (const id of scene.ids.subarray(0, count / 100)) {
    const box = scene.box(id);
    index.set(id, box.x + 1, box.y, box.width, box.height);
    index.query(box);
    // A ray from far away is what takes the tree.
    index.raycast(box.x - 1e9, box.y - 1e9, 1, 1);
  }
  // Reading both keeps them alive until the last measurement is taken.
  return [afterFrames, bytesInUse()].map((bytes) => (bytes - start) / Math.min(index.size, scene.count));
}

/** Bytes of garbage in a frame of 2,000 boxes through each front, and in a round of the visitor queries. */
function garbage(recipe: Recipe): number[] {
  const ignore = (): void => {};
  const frames = [byLoad, bySet, byObjects].map((contender) => {
    const scene = new Scene(recipe, 2000);
    const frame = contender(scene, ignore);
    const step = (): void => {
      scene.step();
      frame.before?.();
    };
    const stepAndRun = (): void => {
      step();
      frame.run();
    };
    return Math.max(0, garbagePerRun(stepAndRun, 600) - garbagePerRun(step, 200));
  });
  const scene = new Scene(recipe, 2000);
  const index = new BoxIndex();
  const boxes: Box[] = Array.from({ length: 100 }, (_, id) => scene.box(id));
  const ask = (): void => {
    for (let i = 0; i < boxes.length; i++) {
      index.forEachIn(boxes[i], ignore);
      index.forEachInCircle(boxes[i].x, boxes[i].y, 20.5, ignore);
    }
  };
  index.load(scene, scene.ids);
  return [...frames, garbagePerRun(ask, 200)];
}

export function printMemory(recipes: [string, Recipe][], count: number): void {
  printTable(
    ["scene", "bytes a box: frames", "with every query", "garbage a frame: load", "set", "objects", "200 queries"],
    recipes.map(([name, recipe]) => [name, ...[...bytesPerBox(recipe, count), ...garbage(recipe)].map(Math.round)]),
  );
}
