// Games unlike the platformer that the world was tuned on. Each takes a number of bodies, and keeps their density.
import { type BodyOptions, type Box, type MoveResult, World } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";
import type { Frame } from "./movers.js";
import { TILE, type Walker } from "./scene.js";

const into: MoveResult<Box> = { contacts: [], grounded: false, crushed: false };
const sliding = { into };
const stopping = { into, slide: false };
const handlers = { enter() {}, exit() {} };

/** A walled square, seen from above, with a share of its cells filled by pillars. */
class Arena {
  readonly random = createRandom(7);
  readonly world: World;
  private readonly side: number;

  constructor(cells: number, pillars: number) {
    const columns = Math.ceil(Math.sqrt(cells));
    const solids: Box[] = [];
    for (let row = -1; row <= columns; row++) {
      for (let column = -1; column <= columns; column++) {
        const isWall = row < 0 || column < 0 || row === columns || column === columns;
        if (isWall || this.random() < pillars)
          solids.push({ x: TILE * column, y: TILE * row, width: TILE, height: TILE });
      }
    }
    this.side = TILE * columns;
    this.world = new World({ solids });
  }

  spawn(count: number, size: number, speed: number, options?: BodyOptions): Walker[] {
    return Array.from({ length: count }, () => {
      const body = { x: 0.5, y: 0.5, width: size, height: size, vx: 0.5, vy: 0.5 };
      this.scatter(body);
      body.vx = speed * (2 * this.random() - 1);
      body.vy = speed * (2 * this.random() - 1);
      this.world.add(body, options);
      return body;
    });
  }

  scatter(body: Box): void {
    body.x = this.random() * (this.side - body.width);
    body.y = this.random() * (this.side - body.height);
  }
}

function bounce(world: World, bodies: Walker[], options = sliding): void {
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    const { contacts } = world.move(body, body.vx, body.vy, options);
    for (let k = 0; k < contacts.length; k++) {
      if (contacts[k].normalX * body.vx < 0) body.vx = -body.vx;
      if (contacts[k].normalY * body.vy < 0) body.vy = -body.vy;
    }
  }
}

function crowd(count: number, options?: BodyOptions, coins = 0): Frame {
  const arena = new Arena(8 * count, 0.05);
  const bodies = arena.spawn(count, 10, 2, options);
  arena.spawn(coins, 8, 0, { sensor: true });
  return () => bounce(arena.world, bodies);
}

/** With `targets`, the bullets are sensors among as many bodies that stand still, and contacts are updated. */
function bullets(count: number, speed: number, targets = false): Frame {
  const arena = new Arena(100 * count, 0.02);
  const bodies = arena.spawn(count, 2, speed, { sensor: targets });
  arena.spawn(targets ? count : 0, 12, 0);
  return () => {
    bounce(arena.world, bodies, stopping);
    if (targets) arena.world.updateContacts(handlers);
  };
}

/** One body that is as wide as `count` tiles paces a floor of them. */
function giant(count: number): Frame {
  const solids = Array.from({ length: 2 * count }, (_, i) => ({ x: TILE * i, y: 0, width: TILE, height: TILE }));
  const body = { x: 0.5, y: -TILE * count, width: TILE * count, height: TILE * count, vx: 0.5, vy: 0.5 };
  const world = new World({ solids }).add(body);
  let frame = 0;
  return () => world.move(body, frame++ & 64 ? -2.5 : 2.5, 1, sliding);
}

/** Each lift carries two stacks of three crates, with a plain body on each and one between them. All of those fall. */
function lifts(count: number): Frame {
  const world = new World();
  const put = (x: number, y: number, width: number, solid: boolean): Walker => {
    const body = { x, y, width, height: 10, vx: 0, vy: 1 };
    world.add(body, { solid });
    return body;
  };
  const columns = Math.ceil(Math.sqrt(count / 10));
  const riders: Walker[] = [];
  const platforms = Array.from({ length: count / 10 }, (_, i) => {
    const x = 200.5 * (i % columns);
    const y = 200 * Math.floor(i / columns);
    for (let k = 0; k < 8; k++) riders.push(put(x + 40 * (k & 1), y - 10 - 10 * (k >> 1), 10, k < 6));
    riders.push(put(x + 20, y - 10, 10, false));
    return put(x, y, 64, true);
  });
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < platforms.length; i++) {
      world.move(platforms[i], (frame + i) & 32 ? 1.25 : -1.25, (frame + i) & 16 ? 0.75 : -0.75, sliding);
    }
    bounce(world, riders);
    for (let i = 0; i < riders.length; i++) riders[i].vy = 1;
  };
}

/** Crates in ten towers, all under gravity. */
function towers(count: number): Frame {
  const world = new World({ solids: [{ x: 0, y: 0, width: 200, height: TILE }] });
  const crates = Array.from({ length: count }, (_, i) => {
    const crate = { x: 20 * (i % 10), y: -10 - 10 * Math.floor(i / 10), width: 10, height: 10, vx: 0.5, vy: 0.5 };
    world.add(crate, { solid: true });
    return crate;
  });
  return () => {
    for (let i = 0; i < count; i++) world.move(crates[i], 0, 0.5, sliding);
  };
}

/** Every frame, a tenth of a crowd and of its coins are deleted, and come back elsewhere. */
function churn(count: number): Frame {
  const arena = new Arena(8 * count, 0.05);
  const { world } = arena;
  const asCoin = { sensor: true };
  const bodies = arena.spawn(count, 10, 2);
  const coins = arena.spawn(count / 10, 8, 0, asCoin);
  let frame = 0;
  const respawn = (list: Walker[], options?: BodyOptions): void => {
    for (let i = frame % 10; i < list.length; i += 10) {
      world.delete(list[i]);
      arena.scatter(list[i]);
      world.add(list[i], options);
    }
  };
  return () => {
    frame++;
    respawn(bodies);
    respawn(coins, asCoin);
    bounce(world, bodies);
    world.updateContacts(handlers);
  };
}

export const GAMES: Record<string, (count: number) => Frame> = {
  "a top-down crowd": (count) => crowd(count),
  "the crowd, among coins": (count) => crowd(count, undefined, count / 4),
  "the crowd, all solid": (count) => crowd(count, { solid: true, carries: false }),
  "bullets, 50 px a frame": (count) => bullets(count, 50),
  "bullets, 2,000 px a frame": (count) => bullets(count, 2000),
  "sensor bullets, with events": (count) => bullets(count, 50, true),
  "a giant, for each tile under it": giant,
  "lifts with stacks of riders": lifts,
  "towers of crates under gravity": towers,
  "a crowd that comes and goes, with events": churn,
};
