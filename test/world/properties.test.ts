import { phaserBounds, World } from "hitgrid";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/geometry/random.js";
import { box, overlaps, range, updateLog } from "./support.js";

// For a longer search, set SEEDS in the environment.
const SEEDS = Number(process.env.SEEDS ?? 2);
const SIDE = 24;

/** Tile sizes and offsets: whole, fractional, across zero, and far away. */
const grids = [
  [16, 0],
  [0.1, 0],
  [1 / 3, -4],
  [7.3, 1e6 + 0.1],
  [0.7, -1e9],
  [16, 1e14],
];

function scene(tile, offset, seed) {
  const random = createRandom(seed);
  const cells = range(SIDE * SIDE, (i) => [i % SIDE, Math.floor(i / SIDE)]);
  const solids = [];
  const free = [];
  for (const cell of cells) {
    const border = cell.some((value) => value === 0 || value === SIDE - 1);
    const [x, y] = cell.map((value) => offset + value * tile);
    (border || random() < 0.2 ? solids : free).push({ ...box(x, y, tile, tile), name: `${cell}` });
  }
  const step = () => {
    const kind = random();
    if (kind < 0.2) return 0;
    if (kind < 0.5) return tile * Math.round(random() * 6 - 3);
    return tile * (random() - 0.5) * (kind < 0.9 ? 3 : 10 ** (random() * 8 - 4));
  };
  const spawn = (scale) => {
    const [cell] = free.splice(random() * free.length, 1);
    const body = { ...cell, width: tile * scale, height: tile * (random() < 0.5 ? scale : 0.7) };
    return solids.some((solid) => overlaps(body, solid)) ? spawn(scale) : body;
  };
  return { random, solids, step, spawn };
}

/** Whether a box that goes straight from one corner to another is ever more than `depth` inside a solid. */
function passesThrough(from, to, { width, height }, solid, depth) {
  let [enter, leave] = [0, 1];
  for (const [axis, own, size] of [
    ["x", width, solid.width],
    ["y", height, solid.height],
  ]) {
    const ends = [solid[axis] - own + depth, solid[axis] + size - depth];
    const times = ends.map((end) => (end - from[axis]) / (to[axis] - from[axis]));
    [enter, leave] = [Math.max(enter, Math.min(...times)), Math.min(leave, Math.max(...times))];
  }
  return enter < leave;
}

describe.each(grids)("among tiles of %d, offset by %d", (tile, offset) => {
  const depth = tile * 1e-9 + Math.abs(offset) * 4e-15;

  test.each(["boxes", "sprites"])("no move of %s ends in a solid, passes through one or stops short", (kind) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const { random, solids, step, spawn } = scene(tile, offset, seed);
      const bounds = kind === "sprites" ? phaserBounds : undefined;
      const world = new World({ solids, bounds });
      for (const scale of [1, 0.5, 0.3 + random() / 2]) {
        const body = spawn(scale);
        const read = () => {
          const into = { ...body };
          bounds?.(body, into);
          return into;
        };
        if (bounds) {
          const { x, y, width, height } = body;
          Object.assign(body, box(x + width / 2, y + height / 2, width * 2, height * 4));
          Object.assign(body, { originX: 0.5, originY: 0.5, scaleX: 0.5, scaleY: 0.25 });
          if (solids.some((solid) => overlaps(read(), solid))) continue;
        }
        world.add(body);
        for (let i = 0; i < 150; i++) {
          const [from, dx, dy] = [read(), step(), step()];
          const { contacts } = world.move(body, dx, dy);
          const to = read();
          const stop = (normal) => contacts.find((contact) => contact[normal])?.time ?? 1;
          const at = (time) => ({
            x: from.x + dx * Math.min(time, stop("normalX")),
            y: from.y + dy * Math.min(time, stop("normalY")),
          });
          const bend = at(Math.min(stop("normalX"), stop("normalY")));
          const faults = [
            solids.some((solid) => overlaps(to, solid)) && "inside",
            solids.some((s) => passesThrough(from, bend, to, s, depth) || passesThrough(bend, to, to, s, depth)) &&
              "through",
            Math.max(Math.abs(at(1).x - to.x), Math.abs(at(1).y - to.y)) > depth && "short",
          ].filter(Boolean);
          if (faults.length > 0) expect({ seed, from, dx, dy, to, contacts, faults }).toBeUndefined();
        }
        expect(world.bodies.inSync()).toBe(true);
      }
    }
  });

  test("a body slides along floors, ceilings and walls whose faces differ by rounding", () => {
    const random = createRandom(5);
    for (let round = 0; round < 8 * SEEDS; round++) {
      const [upright, sign] = [round & 1, round & 2 ? -1 : 1];
      const turn = (x, y, width, height) => (upright ? box(y, x, height, width) : box(x, y, width, height));
      // Each tile's face is worked out from another row, as in a wall of merged columns.
      const solids = range(60, (i) => {
        const rows = 1 + (i % 5);
        const y = sign > 0 ? offset + (7 - rows) * tile + rows * tile : offset + (7 - rows) * tile;
        return turn(offset + i * tile, y, tile, rows * tile);
      });
      const size = round & 4 ? tile : tile * (0.5 + random());
      const body = turn(offset, offset + (7 - 3 * sign) * tile, size, size);
      const world = new World({ solids }).add(body);
      const move = (along, into) => world.move(body, ...(upright ? [sign * into, along] : [along, sign * into]));
      move(0, 9 * tile);
      for (let i = 0; i < 40; i++) {
        const along = round & 4 ? tile : tile * random();
        const { contacts, grounded } = move(along, [0, along, tile * random()][i % 3]);
        expect(contacts.filter((contact) => (upright ? contact.normalY : contact.normalX))).toEqual([]);
        expect([grounded, solids.some((solid) => overlaps(body, solid))]).toEqual([!upright && sign > 0, false]);
      }
    }
  });

  test("moving solids leave nothing inside a solid", () => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const { random, solids, step, spawn } = scene(tile, offset, seed);
      const world = new World({ solids });
      const bodies = range(90, (i) => ({ ...spawn(i % 4 ? 0.6 : 0.9), solid: i % 3 === 0 }));
      for (const body of bodies) world.add(body, body);
      for (let i = 0; i < 600; i++) {
        const [body, dx, dy] = [bodies[Math.floor(random() * 90)], step(), step()];
        world.move(body, dx, dy);
        const stuck = world.bodies.pairs().filter(([a, b]) => a.solid || b.solid);
        world.bodies.forEachPairWith(world.solids, (a, b) => stuck.push([a, b]));
        if (stuck.length > 0) expect({ seed, i, body, dx, dy, stuck }).toBeUndefined();
      }
      expect(world.bodies.inSync()).toBe(true);
    }
  });
});

test("worlds in one state give the same results, whatever their pasts", () => {
  const play = (seed, past) => {
    const { random, solids, step, spawn } = scene(seed & 1 ? 7.3 : 8, 0, seed);
    const bodies = range(120, (i) => ({
      ...spawn(0.5 + random() / 3),
      solid: i % (seed & 2 ? 30 : 5) === 0,
      sensor: i % (seed & 2 ? 30 : 5) === 1,
    }));
    for (const solid of solids) solid.sensor = random() < 0.2;
    const world = new World({ solids: past ? solids.toReversed() : solids, cellSize: past ? 3 : undefined });
    const clutter = range(past ? 500 : 0, (i) => box(i, i, 5, 5));
    for (const body of past ? [...clutter, ...bodies.toReversed()] : bodies) world.add(body, body);
    for (const body of clutter) world.delete(body);
    return range(20, () => [
      bodies.map((body) => JSON.stringify([world.move(body, step(), step()), body])),
      updateLog(world),
    ]);
  };
  for (let seed = 0; seed < 2 * SEEDS; seed++) expect(play(seed, true)).toEqual(play(seed, false));
});

test("a long slanted move asks only about what is near its path", () => {
  const solids = range(200 * 200, (i) => ({ ...box(10 * (i % 200), 10 * Math.floor(i / 200), 5, 5), sensor: true }));
  const body = box(-1e6, -1e6, 4, 4);
  const world = new World({ solids }).add(body);
  for (let round = 0; round < 30; round++) {
    let asked = 0;
    const distance = round & 1 ? -2e6 : 2e6;
    const { contacts } = world.move(body, distance, distance, { filter: () => ++asked > 0 });
    expect(contacts).toHaveLength(200);
    expect(asked).toBeLessThan(solids.length / 30);
  }
});

test.each(grids)("a filter that passes all changes no walk among tiles of %d, offset by %d", (tile, offset) => {
  const walk = (seed, options) => {
    const { random, solids, spawn } = scene(tile, offset, seed);
    for (const solid of solids) Object.assign(solid, { oneWay: random() < 0.1, sensor: random() < 0.05 });
    const world = new World({ solids });
    const bodies = range(40, (i) => ({ ...spawn(i & 1 ? 0.75 : random()), solid: i % 9 === 0, sensor: i % 9 === 1 }));
    for (const body of bodies) world.add(body, body);
    const step = (lean) => (random() < 0.3 ? 0 : tile * (Math.round(random() * 8 + lean) / 16 - 0.25));
    return range(2000, (i) => JSON.stringify([world.move(bodies[i % 40], step(0), step(3), options), bodies[i % 40]]));
  };
  for (let seed = 0; seed < SEEDS; seed++) expect(walk(seed)).toEqual(walk(seed, { filter: () => true }));
});
