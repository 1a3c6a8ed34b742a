import { type Response, System } from "check2d";
import { type Box, pushOut, World } from "hitgrid";
import type { Scene, Walker } from "./scene.js";

/**
 * What a frame found: the events of each kind, and the total depth of the pushes. It is a class because bump-ts uses
 * objects as maps, which uses up V8's shapes for literals of four fields. A later one turns into a dictionary at
 * its first fraction, and then allocates each.
 */
class Tally {
  enter = 0;
  stay = 0;
  exit = 0;
  depth = 0;
}
export type ContactFrame = () => Tally;

/** The top-down motion of a crowd: there and back, through each other and over the tiles. */
function drift(walker: Walker, frame: number): void {
  const sign = frame & 32 ? -1 : 1;
  walker.x += sign * walker.vx;
  walker.y += (sign * walker.vx * walker.vx) / 8;
}

/** One tile in twenty is a sensor. The others give no events, so the peer is spared them. */
const isSensor = (_: Box, i: number): boolean => i % 20 === 0;

export function hitgridContacts({ tiles, walkers }: Scene): ContactFrame {
  const world = new World({ solids: tiles.map((tile, i) => ({ sensor: isSensor(tile, i), ...tile })) });
  for (const walker of walkers) world.add(walker);
  const tally = new Tally();
  const push = { x: 0, y: 0, depth: 0, normalX: 0, normalY: 0 };
  const handlers = {
    enter(a: Box, b: Box) {
      tally.enter++;
      if (pushOut(a, b, push)) tally.depth += push.depth;
    },
    stay(a: Box, b: Box) {
      tally.stay++;
      if (pushOut(a, b, push)) tally.depth += push.depth;
    },
    exit() {
      tally.exit++;
    },
  };
  let frame = 0;
  return () => {
    tally.enter = tally.stay = tally.exit = tally.depth = 0;
    frame++;
    for (let i = 0; i < walkers.length; i++) drift(walkers[i], frame);
    world.updateContacts(handlers);
    return tally;
  };
}

/** check2d has no events, so two sets of pair numbers tell them apart. Each pair gets one exact test. */
export function check2dContacts({ tiles, walkers }: Scene, padding: number): ContactFrame {
  const system = new System();
  const bodies = walkers.map(({ x, y, width, height }, id) =>
    system.createBox({ x, y }, width, height, { padding, userData: { id } }),
  );
  const sensors = tiles.filter(isSensor);
  for (const [i, { x, y, width, height }] of sensors.entries()) {
    system.createBox({ x, y }, width, height, { isStatic: true, userData: { id: walkers.length + i } });
  }
  const stride = walkers.length + sensors.length;
  const response: Response = system.response;
  let before = new Set<number>();
  let frame = 0;
  return () => {
    const tally = new Tally();
    const now = new Set<number>();
    frame++;
    for (let i = 0; i < walkers.length; i++) {
      drift(walkers[i], frame);
      bodies[i].setPosition(walkers[i].x, walkers[i].y);
    }
    for (let i = 0; i < bodies.length; i++) {
      for (const other of system.search(bodies[i])) {
        if (other.userData.id <= i || !system.checkCollision(bodies[i], other) || response.overlap === 0) continue;
        const key = i * stride + other.userData.id;
        now.add(key);
        tally[before.has(key) ? "stay" : "enter"]++;
        tally.depth += response.overlap;
      }
    }
    tally.exit = before.size - tally.stay;
    before = now;
    return tally;
  };
}
