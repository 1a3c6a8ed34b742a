// 1,000 objects are alive. Each turn ends one life and starts another.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { Pool } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";
import { garbagePerRun, printTable, race } from "../measure.js";

interface Particle {
  x: number;
  y: number;
  age: number;
  trail?: Float32Array;
}
interface Deepool {
  use(): Particle;
  recycle(particle: Particle): void;
  grow(count: number): void;
}
const deepool: { create(make: () => Particle): Deepool } = createRequire(import.meta.url)("deepool");

const ALIVE = 1000;
const TURNS = 20_000;
const random = createRandom(1);
const ORDERS = {
  "oldest first": Int32Array.from({ length: TURNS }, (_, turn) => turn % ALIVE),
  "at random": Int32Array.from({ length: TURNS }, () => random() * ALIVE),
};
const KINDS: Record<string, () => Particle> = {
  "3 numbers": () => ({ x: 0.5, y: 0.5, age: 0 }),
  "with a 1 kB buffer": () => ({ x: 0.5, y: 0.5, age: 0, trail: new Float32Array(256) }),
};

function reset(particle: Particle, turn: number): void {
  particle.x = turn + 0.5;
  particle.y = turn - 0.5;
  particle.age = 0;
}

// Each contender has a loop of its own, so that no call site is shared.
type Contender = (create: () => Particle, order: Int32Array) => { alive: Particle[]; run: () => void };

const withPool: Contender = (create, order) => {
  const pool = new Pool({ size: ALIVE, create, reset });
  const alive = Array.from({ length: ALIVE }, () => pool.acquire(0) as Particle);
  const run = (): void => {
    for (let turn = 0; turn < TURNS; turn++) {
      pool.release(alive[order[turn]]);
      alive[order[turn]] = pool.acquire(turn) as Particle;
    }
  };
  return { alive, run };
};

const withDeepool: Contender = (create, order) => {
  const pool = deepool.create(create);
  pool.grow(ALIVE);
  const alive = Array.from({ length: ALIVE }, () => pool.use());
  const run = (): void => {
    for (let turn = 0; turn < TURNS; turn++) {
      pool.recycle(alive[order[turn]]);
      const particle = pool.use();
      reset(particle, turn);
      alive[order[turn]] = particle;
    }
  };
  return { alive, run };
};

const withNew: Contender = (create, order) => {
  const alive = Array.from({ length: ALIVE }, create);
  const run = (): void => {
    for (let turn = 0; turn < TURNS; turn++) {
      const particle = create();
      reset(particle, turn);
      alive[order[turn]] = particle;
    }
  };
  return { alive, run };
};

// The loop and `reset` alone, which no pool could beat.
const withNothing: Contender = (create, order) => {
  const alive = Array.from({ length: ALIVE }, create);
  const run = (): void => {
    for (let turn = 0; turn < TURNS; turn++) {
      const particle = alive[order[turn]];
      reset(particle, turn);
      alive[order[turn]] = particle;
    }
  };
  return { alive, run };
};

const rows = [];
for (const [kind, create] of Object.entries(KINDS)) {
  for (const [ending, order] of Object.entries(ORDERS)) {
    const contenders = [withPool, withDeepool, withNew, withNothing].map((contender) => contender(create, order));
    const times = race(contenders, { budget: 150 }).map((time) => (1e6 * time) / TURNS);
    const garbage = [contenders[0], contenders[2]].map(({ run }) => Math.round(garbagePerRun(run, 2) / TURNS));
    for (const { alive } of contenders) assert.deepEqual(alive, contenders[0].alive);
    rows.push([kind, ending, ...times, ...garbage]);
  }
}
printTable(
  ["object", "lives end", "Pool ns", "deepool ns", "allocation ns", "loop alone ns", "Pool bytes", "allocation bytes"],
  rows,
);
