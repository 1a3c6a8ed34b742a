// World beside bump-ts, Rapier and check2d, on 100,000 tiles. Parts: move, contacts, culling, slant, games, garbage.
import { Camera, World } from "hitgrid";
import { garbagePerRun, medianTime, printTable } from "../measure.js";
import { check2dContacts, hitgridContacts } from "./contacts.js";
import { GAMES } from "./games.js";
import { bumpMover, type Frame, hitgridMover, rapierMover } from "./movers.js";
import { makeScene, type Scene } from "./scene.js";

const TILES = 100_000;
const COUNTS = [100, 10_000];
/** Frames before any timing, in which the walkers land. */
const LANDING = 20;

/** Nanoseconds a move, and where the walkers were after landing. */
function timeMoves(count: number, make: (scene: Scene) => Frame): [number, Scene["walkers"]] {
  const scene = makeScene(TILES, count);
  const frame = make(scene);
  for (let i = 0; i < LANDING; i++) frame();
  const landed = structuredClone(scene.walkers);
  globalThis.gc?.();
  return [(1e6 * medianTime(frame, { budget: 300 })) / count, landed];
}

function move(): void {
  const rows = COUNTS.flatMap((count) =>
    [false, true].flatMap((solid) => {
      const [ours, places] = timeMoves(count, (scene) => hitgridMover(scene, solid));
      const peers: [string, number, (scene: Scene) => Frame][] = [
        ["bump-ts", 1e-6, (scene) => bumpMover(scene, solid)],
      ];
      if (!solid) peers.push(["Rapier", 1, rapierMover]);
      return peers.map(([name, tolerance, make]) => {
        const [time, theirs] = timeMoves(count, make);
        const same = places.filter(({ x, y }, i) => Math.hypot(x - theirs[i].x, y - theirs[i].y) <= tolerance);
        const agreement = `${((100 * same.length) / count).toFixed(1)}%`;
        return [count, solid ? "tiles and bodies" : "tiles", ours, name, time, time / ours, agreement];
      });
    }),
  );
  printTable(["bodies", "blocked by", "hitgrid, ns a move", "peer", "peer, ns", "ratio", "same place"], rows);
}

/** A scene whose walkers are as crowded, however many they are. */
const crowd = (count: number): Scene => makeScene(TILES, count, Math.sqrt(count / 100_000));

function contacts(): void {
  const rows = COUNTS.map((count) => {
    const ours = hitgridContacts(crowd(count));
    const peers = [0, 4, 12].map((padding) => check2dContacts(crowd(count), padding));
    let events = 0;
    for (let i = 0; i < 5; i++) {
      const { enter, stay, exit, depth } = ours();
      for (const other of peers.map((peer) => peer())) {
        const same = other.enter === enter && other.stay === stay && other.exit === exit;
        if (!same || Math.abs(other.depth - depth) > 1e-6 * depth)
          throw new Error(`check2d found ${JSON.stringify(other)}, and hitgrid ${[enter, stay, exit, depth]}`);
      }
      events = enter + stay + exit;
    }
    const time = medianTime(ours);
    const best = Math.min(...peers.map((peer) => medianTime(peer)));
    return [count, events, 1000 * time, 1000 * best, best / time];
  });
  printTable(["bodies", "events a frame", "hitgrid, µs a frame", "check2d, µs", "ratio"], rows);
}

/** A frame of following a target round one patch of the level, and visiting what is in view. It returns how many. */
function cullingFrame(tileCount: number): () => number {
  const { tiles, walkers, width, height } = makeScene(tileCount, tileCount / 10);
  const world = new World({ solids: tiles });
  for (const walker of walkers) world.add(walker);
  const camera = new Camera({ width: 800, height: 600, level: { x: 0, y: 0, width, height } });
  const target = { x: 0.5, y: 0.5 };
  let seen = 0;
  let frame = 0;
  const draw = () => seen++;
  return () => {
    target.x = width / 2 + 1500 * Math.sin(++frame / 100);
    target.y = height / 2 + 1500 * Math.cos(frame / 130);
    camera.follow(target, 1 / 60);
    seen = 0;
    world.forEachIn(camera.view, draw);
    return seen;
  };
}

function culling(): void {
  const sizes = [10_000, 1_000_000];
  const results = sizes.map((size) => {
    const frame = cullingFrame(size);
    const run = () => Array.from({ length: 1000 }, frame).reduce((sum, seen) => sum + seen) / 1000;
    return [run(), medianTime(run)];
  });
  printTable(
    ["tiles", "bodies", "in view", "µs a frame", "against the smallest"],
    results.map(([seen, time], i) => [sizes[i], sizes[i] / 10, seen, time, time / results[0][1]]),
  );
}

/** Corner to corner through a level of sensors, so that nothing cuts the move short. */
function slant(): void {
  const rows = [1000, TILES].map((size) => {
    const { tiles, width, height } = makeScene(size, 0);
    const body = { x: 0, y: 0, width: 12, height: 14 };
    const world = new World({ solids: tiles.map((tile) => ({ sensor: true, ...tile })) }).add(body);
    let met = 0;
    const time = medianTime(() => {
      body.x = body.y = 0;
      met = world.move(body, width, height).contacts.length;
      world.updateContacts({});
    });
    return [size, met, 1000 * time];
  });
  printTable(["tiles", "sensors met", "µs for the move and its events"], rows);
}

function games(): void {
  const rows = Object.entries(GAMES).map(([name, make]) => {
    const [usual, large] = [1000, 10_000].map((count) => (1e6 * medianTime(make(count), { budget: 150 })) / count);
    return [name, usual, large, large / usual];
  });
  printTable(["game", "1,000 bodies, ns a body a frame", "10,000 bodies", "growth"], rows);
}

function garbage(): void {
  const rows = COUNTS.map((count) => {
    const frames = [hitgridMover(crowd(count), false), hitgridMover(crowd(count), true), hitgridContacts(crowd(count))];
    return [count, ...frames.map((frame) => garbagePerRun(frame, count > 100 ? 50 : 5000))];
  });
  printTable(["bodies", "moving, bytes a frame", "moving as solids", "contact events"], rows);
  printTable(["culling, bytes a frame"], [[garbagePerRun(cullingFrame(TILES), 5000)]]);
}

const parts = { move, contacts, culling, slant, games, garbage };
const wanted = process.argv[2];
if (wanted && !(wanted in parts)) throw new Error(`There is no part "${wanted}": use ${Object.keys(parts).join(", ")}`);
for (const [name, run] of Object.entries(parts)) if (!wanted || wanted === name) run();
