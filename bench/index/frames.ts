// A frame takes in where the boxes now are, and visits each overlapping pair in which at least one box moves.
import { type Box, BoxIndex, SpatialHash } from "hitgrid";
import type { Scene } from "../scenes/scene.js";

export type Visit = (a: number, b: number) => void;

export interface Frame {
  run: () => void;
  /** Work that the game would have done in moving its own objects. It is not timed. */
  before?: () => void;
}

export type Contender = (scene: Scene, visit: Visit) => Frame;

function throughIds(update: (index: BoxIndex, scene: Scene) => void): Contender {
  return (scene, visit) => {
    const movers = new BoxIndex();
    const still = new BoxIndex();
    still.load(scene, scene.ids.subarray(scene.moving));
    return {
      run() {
        update(movers, scene);
        movers.forEachPair(visit);
        if (still.size > 0) movers.forEachPairWith(still, visit);
      },
    };
  };
}

export const byLoad = throughIds((index, scene) => index.load(scene, scene.recipe.churn ? scene.ids : scene.moving));

export const bySet = throughIds((index, { ids, deleted, moving, x, y, width, height }) => {
  for (let i = 0; i < deleted.length; i++) index.delete(deleted[i]);
  for (let i = 0; i < moving; i++) {
    const id = ids[i];
    index.set(id, x[id], y[id], width[id], height[id]);
  }
});

export const byObjects: Contender = (scene, visit) => {
  type Thing = Box & { id: number };
  const things = Array.from(scene.x, (x, id): Thing => ({ id, x, y: 0.5, width: 0.5, height: 0.5 }));
  const place = (count: number): void => {
    for (let i = 0; i < count; i++) {
      const thing = things[scene.ids[i]];
      thing.x = scene.x[thing.id];
      thing.y = scene.y[thing.id];
      thing.width = scene.width[thing.id];
      thing.height = scene.height[thing.id];
    }
  };
  const movers = new SpatialHash<Thing>();
  const still = new SpatialHash<Thing>();
  place(scene.count);
  for (const [i, id] of scene.ids.entries()) (i < scene.moving ? movers : still).add(things[id]);
  const visitThings = (a: Thing, b: Thing): void => visit(a.id, b.id);
  return {
    before: () => place(scene.moving),
    run() {
      for (let i = 0; i < scene.deleted.length; i++) {
        movers.delete(things[scene.deleted[i]]);
        movers.add(things[scene.spawned[i]]);
      }
      movers.refresh();
      movers.forEachPair(visitThings);
      if (still.size > 0) movers.forEachPairWith(still, visitThings);
    },
  };
};
