import { BoundingBox, type HashGridCell, type HashGridProxy, SparseHashGrid } from "excalibur";
import type { Contender } from "../index/frames.js";

type Thing = { id: number; bounds: BoundingBox };

/**
 * Excalibur's grid keeps the cells, and the pairs are read straight from them. That spares it the colliders of its own
 * broad phase, and the sets in which that notes every candidate. Under churn an object is reused, as a pool would.
 */
export const hashGrid =
  (size: number): Contender =>
  (scene, visit) => {
    const { ids, x, y, width, height, moving, count } = scene;
    const things = Array.from(ids, (id): Thing => ({ id, bounds: new BoundingBox() }));
    const place = (end: number): void => {
      for (let i = 0; i < end; i++) {
        const id = ids[i];
        const { bounds } = things[i];
        things[i].id = id;
        bounds.left = x[id];
        bounds.top = y[id];
        bounds.right = x[id] + width[id];
        bounds.bottom = y[id] + height[id];
      }
    };
    place(count);
    const grid = new SparseHashGrid<Thing>({ size });
    for (const thing of things) grid.track(thing);
    const movers = things.slice(0, moving);
    const moverProxies = [...grid.objectToProxy.values()].slice(0, moving);

    /** A pair counts in the first cell that both are in. */
    const meet = (a: HashGridProxy<Thing>, b: HashGridProxy<Thing>, cell: HashGridCell<Thing>): void => {
      const one = a.bounds;
      const other = b.bounds;
      if (one.left >= other.right || other.left >= one.right || one.top >= other.bottom || other.top >= one.bottom)
        return;
      if (Math.max(a.leftX, b.leftX) === cell.x && Math.max(a.topY, b.topY) === cell.y) visit(a.object.id, b.object.id);
    };
    const walkCells = (): void => {
      for (const cell of grid.sparseHashGrid.values()) {
        const { proxies } = cell;
        for (let i = 1; i < proxies.length; i++) for (let j = 0; j < i; j++) meet(proxies[i], proxies[j], cell);
      }
    };
    const walkMovers = (): void => {
      for (const proxy of moverProxies) {
        for (const cell of proxy.cells) {
          for (const other of cell.proxies) if (other.object.id > proxy.object.id) meet(proxy, other, cell);
        }
      }
    };
    const walk = moving < count ? walkMovers : walkCells;
    return {
      before: () => place(moving),
      run() {
        grid.update(movers);
        walk();
      },
    };
  };
