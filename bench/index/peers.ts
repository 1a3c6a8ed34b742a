// The peers' frames. The libraries count shared edges as overlaps, so what they report gets the strict test too.
import boxIntersect from "box-intersect";
import Flatbush from "flatbush";
import { DynamicTree } from "planck";
import RBush, { type BBox } from "rbush";
import type { Scene } from "../scenes/scene.js";
import type { Contender, Visit } from "./frames.js";

export type Entry = BBox & { id: number };

export function overlaps({ x, y, width, height }: Scene, a: number, b: number): boolean {
  return x[a] < x[b] + width[b] && x[b] < x[a] + width[a] && y[a] < y[b] + height[b] && y[b] < y[a] + height[a];
}

export function flatbushOf({ x, y, width, height }: Scene, ids: Int32Array, nodeSize: number): Flatbush {
  const tree = new Flatbush(ids.length, nodeSize);
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    tree.add(x[id], y[id], x[id] + width[id], y[id] + height[id]);
  }
  tree.finish();
  return tree;
}

export function entryOf({ x, y, width, height }: Scene, id: number): Entry {
  return { minX: x[id], minY: y[id], maxX: x[id] + width[id], maxY: y[id] + height[id], id };
}

export function aabbOf({ x, y, width, height }: Scene, id: number) {
  return { lowerBound: { x: x[id], y: y[id] }, upperBound: { x: x[id] + width[id], y: y[id] + height[id] } };
}

const split = ({ ids, moving }: Scene): Int32Array[] => [ids.subarray(0, moving), ids.subarray(moving)];

/** It is built afresh, and asked in its own order for the sake of the cache. A filter spares it the result arrays. */
const flatbush =
  (nodeSize: number): Contender =>
  (scene, visit) => {
    const { x, y, width, height } = scene;
    const [movers, others] = split(scene);
    const still = others.length > 0 ? flatbushOf(scene, others, nodeSize) : undefined;
    let asking = 0;
    const meetMover = (i: number): boolean => {
      if (movers[i] > asking && overlaps(scene, asking, movers[i])) visit(asking, movers[i]);
      return false;
    };
    const meetStill = (i: number): boolean => {
      if (overlaps(scene, asking, others[i])) visit(asking, others[i]);
      return false;
    };
    return {
      run() {
        const tree = flatbushOf(scene, movers, nodeSize);
        for (const i of tree.search(tree.minX, tree.minY, tree.maxX, tree.maxY)) {
          asking = movers[i];
          const right = x[asking] + width[asking];
          const bottom = y[asking] + height[asking];
          tree.search(x[asking], y[asking], right, bottom, meetMover);
          still?.search(x[asking], y[asking], right, bottom, meetStill);
        }
      },
    };
  };

/** Its arrays are made once and written over. */
const sweeping: Contender = (scene, visit) => {
  const { x, y, width, height } = scene;
  const [movers, others] = split(scene);
  const write = (box: number[], id: number): number[] => {
    box[0] = x[id];
    box[1] = y[id];
    box[2] = x[id] + width[id];
    box[3] = y[id] + height[id];
    return box;
  };
  const [moving, still] = [movers, others].map((ids) => Array.from(ids, (id) => write([0.5, 0.5, 0.5, 0.5], id)));
  const meet = (theirs: Int32Array) => (a: number, b: number) => {
    if (overlaps(scene, movers[a], theirs[b])) visit(movers[a], theirs[b]);
  };
  const [meetMover, meetStill] = [meet(movers), meet(others)];
  return {
    run() {
      for (let i = 0; i < movers.length; i++) write(moving[i], movers[i]);
      boxIntersect(moving, meetMover);
      if (still.length > 0) boxIntersect(moving, still, meetStill);
    },
  };
};

/** Bulk loading beats removing and inserting when everything moves. */
const rbush: Contender = (scene, visit) => {
  const [movers, others] = split(scene);
  const still = new RBush<Entry>().load(Array.from(others, (id) => entryOf(scene, id)));
  const tree = new RBush<Entry>();
  return {
    run() {
      const entries: Entry[] = [];
      for (let i = 0; i < movers.length; i++) entries.push(entryOf(scene, movers[i]));
      for (const entry of tree.clear().load(entries).all()) {
        for (const { id } of tree.search(entry))
          if (id > entry.id && overlaps(scene, entry.id, id)) visit(entry.id, id);
        if (others.length === 0) continue;
        for (const { id } of still.search(entry)) if (overlaps(scene, entry.id, id)) visit(entry.id, id);
      }
    },
  };
};

/** Given each displacement, it fattens a box ahead of its motion and reinserts it less often. */
const planck: Contender = (scene, visit) => {
  const tree = new DynamicTree<number>();
  const proxies: number[] = [];
  for (const id of scene.ids) proxies[id] = tree.createProxy(aabbOf(scene, id), id);
  const [lastX, lastY] = [scene.x.slice(), scene.y.slice()];
  const [movers] = split(scene);
  let asking = 0;
  const meet = (proxy: number): boolean => {
    const id = tree.getUserData(proxy);
    if (id > asking && overlaps(scene, asking, id)) visit(asking, id);
    return true;
  };
  return {
    run() {
      for (const id of scene.deleted) tree.destroyProxy(proxies[id]);
      for (const id of scene.spawned) proxies[id] = tree.createProxy(aabbOf(scene, id), id);
      for (const id of movers) {
        tree.moveProxy(proxies[id], aabbOf(scene, id), { x: scene.x[id] - lastX[id], y: scene.y[id] - lastY[id] });
      }
      lastX.set(scene.x);
      lastY.set(scene.y);
      for (asking of movers) tree.query(aabbOf(scene, asking), meet);
    },
  };
};

/** A Map from a small integer key to an array of ids. A pair counts in the cell where its overlap begins. */
const mapOfCells =
  (cell: number): Contender =>
  (scene, visit) => {
    const { x, y, width, height } = scene;
    const [movers, others] = split(scene);
    type Cells = Map<number, number[]>;
    const meetAll = (id: number, list: number[] | undefined, column: number, row: number): void => {
      if (!list) return;
      for (const other of list) {
        if (!overlaps(scene, id, other) || Math.floor(Math.max(x[id], x[other]) / cell) !== column) continue;
        if (Math.floor(Math.max(y[id], y[other]) / cell) === row) visit(id, other);
      }
    };
    const fill = (ids: Int32Array, meeting: boolean, still?: Cells): Cells => {
      const cells: Cells = new Map();
      for (let i = 0; i < ids.length; i++) {
        const id = ids[i];
        for (let row = Math.floor(y[id] / cell); row <= (y[id] + height[id]) / cell; row++) {
          for (let column = Math.floor(x[id] / cell); column <= (x[id] + width[id]) / cell; column++) {
            const key = (Math.imul(row, 0x9e3779b1) + (column | 0)) & 0x3fffffff;
            const list = cells.get(key);
            if (meeting) meetAll(id, list, column, row);
            if (still) meetAll(id, still.get(key), column, row);
            if (list) list.push(id);
            else cells.set(key, [id]);
          }
        }
      }
      return cells;
    };
    const still = others.length > 0 ? fill(others, false) : undefined;
    return { run: () => void fill(movers, true, still) };
  };

export function visitAllPairs(scene: Scene, visit: Visit): void {
  const { ids, moving, count } = scene;
  for (let i = 0; i < moving; i++) {
    for (let j = i + 1; j < count; j++) if (overlaps(scene, ids[i], ids[j])) visit(ids[i], ids[j]);
  }
}

/** Each setting of a peer runs as a peer of its own, so the best one counts. */
export const peers: Record<string, Contender> = {
  "flatbush 4": flatbush(4),
  "flatbush 8": flatbush(8),
  "flatbush 16": flatbush(16),
  "box-intersect": sweeping,
  rbush,
  planck,
  ...Object.fromEntries([8, 16, 32, 64, 128, 256].map((cell) => [`Map ${cell}`, mapOfCells(cell)])),
  "all pairs": (scene, visit) => ({ run: () => visitAllPairs(scene, visit) }),
};
