// npm run bench -- soak [frames|burst]
// Spawns, moves and kills through every front. It fails if memory grows or an index falls out of sync.
import { type Box, BoxIndex, Pool, SpatialGroup, SpatialHash, type SpatialQueries, Sprite, World } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";
import { bytesInUse, medianTime, printTable } from "../measure.js";

/** One way to keep boxes in an index. */
interface Front {
  index: SpatialQueries<unknown>;
  spawn: (x: number, y: number) => Box;
  kill: (box: Box) => void;
  move: (box: Box, dx: number, dy: number) => void;
  /** Ends a frame's moves. */
  settle?: () => void;
}

const ignore = (): void => {};
const newBox = (x: number, y: number): Box => ({ x, y, width: 12, height: 12 });

function shift(box: Box, dx: number, dy: number): void {
  box.x += dx;
  box.y += dy;
}

const fronts: Record<string, () => Front> = {
  BoxIndex() {
    const index = new BoxIndex();
    const freeIds: number[] = [];
    const set = (box: Box): void => index.set((box as Box & { id: number }).id, box.x, box.y, 12, 12);
    return {
      index,
      spawn(x, y) {
        const box = { x, y, width: 12, height: 12, id: freeIds.pop() ?? index.size };
        set(box);
        return box;
      },
      kill(box) {
        const { id } = box as Box & { id: number };
        index.delete(id);
        freeIds.push(id);
      },
      move(box, dx, dy) {
        shift(box, dx, dy);
        set(box);
      },
    };
  },
  SpatialHash() {
    const index = new SpatialHash();
    const spawn = (x: number, y: number): Box => {
      const box = newBox(x, y);
      index.add(box);
      return box;
    };
    return { index, spawn, kill: (box) => index.delete(box), move: shift, settle: () => index.refresh() };
  },
  "SpatialGroup and Pool"() {
    const index = new SpatialGroup<Sprite>();
    const pool = new Pool({
      size: 100,
      create: () => new Sprite({ width: 12, height: 12 }),
      reset: (sprite, x: number, y: number) => void Object.assign(sprite, { x, y }),
      groups: [index],
      whenEmpty: "grow",
    });
    return { index, spawn: (x, y) => pool.acquire(x, y) as Sprite, kill: (box) => (box as Sprite).kill(), move: shift };
  },
  World() {
    const world = new World<Box>({ solids: [{ x: 100, y: 100, width: 50, height: 50 }] });
    const options = { into: { contacts: [], grounded: false, crushed: false } };
    const spawn = (x: number, y: number): Box => {
      const box = newBox(x, y);
      world.add(box);
      return box;
    };
    return {
      index: world.bodies,
      spawn,
      kill: (box) => world.delete(box),
      move: (box, dx, dy) => world.move(box, dx, dy, options),
      settle: () => world.updateContacts({ enter: ignore, exit: ignore }),
    };
  },
};

/** A frame that kills one of about `count` boxes, spawns one, moves some, and asks every kind of question. */
function game({ index, spawn, kill, move, settle }: Front, count: number): () => void {
  const random = createRandom(1);
  const span = 22 * Math.sqrt(count);
  const boxes = Array.from({ length: count }, () => spawn(span * random(), span * random()));
  return () => {
    const victim = Math.floor(random() * count);
    kill(boxes[victim]);
    boxes[victim] = spawn(span * random(), span * random());
    for (let i = victim % 4; i < count; i += 4) move(boxes[i], 4 * random() - 2, 4 * random() - 2);
    settle?.();
    index.forEachPair(ignore);
    index.forEachIn(boxes[victim], ignore);
    index.nearest(span * random(), span * random(), 1);
  };
}

function soak(name: string, frames: number): (string | number)[] {
  const front = fronts[name]();
  const frame = game(front, 48);
  const bytes = Array.from({ length: 10 }, () => {
    for (let i = 0; i < frames / 10; i++) frame();
    if (!front.index.inSync()) throw new Error(`${name} fell out of sync`);
    return bytesInUse();
  });
  // Hash tables swell and shrink, and a leak only rises.
  const growth = Math.min(...bytes.slice(7)) - bytes[1];
  if (growth > 500_000) throw new Error(`${name} grew by ${growth} bytes`);
  return [name, frames.toLocaleString("en-US"), growth / 1000];
}

function burst(name: string): (string | number)[] {
  const front = fronts[name]();
  const frame = game(front, 1000);
  const before = medianTime(frame);
  const start = bytesInUse();
  const rise = (): void => {
    const random = createRandom(2);
    const crowd = Array.from({ length: 1e6 }, () => front.spawn(1000 + 3e4 * random(), 3e4 * random()));
    frame();
    for (const box of crowd) front.kill(box);
  };
  rise();
  return [name, before, medianTime(frame), (bytesInUse() - start) / 1e6];
}

const [part] = process.argv.slice(2);
if (part !== "burst") {
  const rows = Object.keys(fronts).map((name) => soak(name, 1e6));
  printTable(["front", "frames", "growth after the first fifth, kB"], rows);
}
if (part !== "frames") {
  printTable(["front", "frame before a burst, ms", "after it, ms", "memory kept, MB"], Object.keys(fronts).map(burst));
}
