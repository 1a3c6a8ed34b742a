import type { Body } from "./body.js";
import type { Scene } from "./scene.js";
import { ENDINGS, type Status } from "./status.js";

/** A game's whole state as plain data. It survives `structuredClone` and JSON. The layout of `values` is private. */
export interface GameSnapshot {
  /** The level's hash. */
  level: string;
  values: number[];
}

// `values` holds the status, the words of `spent` and of `visited`, the player, and then each actor in order of id.
const STATUS_LENGTH = 22;
const BODY_LENGTH = 9;

/** An empty list that V8 already keeps as floats, so that the code which fills and reads it meets one kind alone. */
export function createValues(): number[] {
  return [0.5].slice(1);
}

/** Filling a list of the right length is much quicker than growing it on the way. */
export function setLength(values: number[], length: number): void {
  while (values.length < length) values.push(0);
  if (values.length > length) values.length = length;
}

export function saveScene(scene: Scene, into: GameSnapshot): void {
  const { values } = into;
  const { actors, actorCount } = scene;
  const spent = scene.spent.words;
  const visited = scene.visited.words;
  const visitedAt = STATUS_LENGTH + spent.length;
  const playerAt = visitedAt + visited.length;
  into.level = scene.level.hash;
  setLength(values, playerAt + (1 + actorCount) * BODY_LENGTH);
  saveStatus(scene.status, values);
  for (let i = 0; i < spent.length; i++) values[STATUS_LENGTH + i] = spent[i];
  for (let i = 0; i < visited.length; i++) values[visitedAt + i] = visited[i];
  for (let i = 0; i <= actorCount; i++)
    saveBody(i === 0 ? scene.player : actors[i - 1], values, playerAt + i * BODY_LENGTH);
}

/** Throws, before anything has changed, unless the snapshot is a sound one of this level. */
export function loadScene(scene: Scene, snapshot: GameSnapshot): void {
  const { player, actors, world } = scene;
  const spent = scene.spent.words;
  const visited = scene.visited.words;
  const playerAt = STATUS_LENGTH + spent.length + visited.length;
  checkSnapshot(scene, snapshot, playerAt);

  const { values } = snapshot;
  loadStatus(scene.status, values);
  for (let i = 0; i < spent.length; i++) {
    const bits = values[STATUS_LENGTH + i] | 0;
    if (bits !== spent[i]) scene.setSpent(i, bits);
  }
  for (let i = 0; i < visited.length; i++) visited[i] = values[STATUS_LENGTH + spent.length + i];
  loadBody(player, values, playerAt);
  world.refresh(player);

  // Both lists are in order of id, so one pass finds the actors that leave, stay and arrive.
  let kept = 0;
  for (let at = playerAt + BODY_LENGTH; at < values.length; at += BODY_LENGTH, kept++) {
    const id = values[at] | 0;
    while (kept < scene.actorCount && actors[kept].id < id) scene.removeActor(actors[kept]);
    const actor = scene.bodyOf(id);
    loadBody(actor, values, at);
    if (kept < scene.actorCount && actors[kept] === actor) world.refresh(actor);
    else scene.addActor(actor);
  }
  while (kept < scene.actorCount) scene.removeActor(actors[kept]);
}

function checkSnapshot({ level, layout }: Scene, snapshot: GameSnapshot, playerAt: number): void {
  if (!Array.isArray(snapshot?.values)) throw new TypeError("restore needs a snapshot, as snapshot() returns it");
  if (snapshot.level !== level.hash) {
    throw new Error(
      `The snapshot is of another level: its hash is ${snapshot.level}, and this level's is ${level.hash}`,
    );
  }
  const { values } = snapshot;
  let sound = values.length > playerAt && (values.length - playerAt) % BODY_LENGTH === 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(typeof value === "number" && Math.abs(value) <= 1e12)) sound = false;
  }
  for (let at = playerAt, last = -2; sound && at < values.length; last = values[at], at += BODY_LENGTH) {
    const id = values[at] | 0;
    const canMove = at === playerAt ? id === -1 : id < layout.things.length && layout.things[id]?.actor !== undefined;
    sound = id === values[at] && id > last && canMove && values[at + 3] > 0;
  }
  if (!sound) throw new RangeError("The snapshot is damaged: it holds values that no game of this level could have");
}

function saveStatus(status: Status, values: number[]): void {
  values[0] = status.seed;
  values[1] = status.frame;
  values[2] = status.ending === null ? -1 : ENDINGS.indexOf(status.ending);
  values[3] = status.lives;
  values[4] = status.timeLeft;
  values[5] = status.score;
  values[6] = status.coins;
  values[7] = status.kills;
  values[8] = status.buttons;
  values[9] = status.big ? 1 : 0;
  values[10] = status.starLeft;
  values[11] = status.recoveryLeft;
  values[12] = status.jumping ? 1 : 0;
  values[13] = status.coyote;
  values[14] = status.jumpBuffer;
  values[15] = status.column;
  values[16] = status.row;
  values[17] = status.distance;
  values[18] = status.bestDistance;
  values[19] = status.offRoute ? 1 : 0;
  values[20] = status.heading;
  values[21] = status.stalled;
}

// `| 0` keeps a whole number a small integer, where the array would hand it over as a float.
function loadStatus(status: Status, values: number[]): void {
  status.seed = values[0] >>> 0;
  status.frame = values[1] | 0;
  status.ending = values[2] < 0 ? null : (ENDINGS[values[2]] ?? null);
  status.lives = values[3] | 0;
  status.timeLeft = values[4] | 0;
  status.score = values[5] | 0;
  status.coins = values[6] | 0;
  status.kills = values[7] | 0;
  status.buttons = values[8] | 0;
  status.big = values[9] === 1;
  status.starLeft = values[10] | 0;
  status.recoveryLeft = values[11] | 0;
  status.jumping = values[12] === 1;
  status.coyote = values[13] | 0;
  status.jumpBuffer = values[14] | 0;
  status.column = values[15] | 0;
  status.row = values[16] | 0;
  status.distance = values[17];
  status.bestDistance = values[18];
  status.offRoute = values[19] === 1;
  status.heading = values[20] | 0;
  status.stalled = values[21] | 0;
}

function saveBody(body: Body, values: number[], at: number): void {
  values[at] = body.id;
  values[at + 1] = body.x;
  values[at + 2] = body.y;
  values[at + 3] = body.height;
  values[at + 4] = body.vx;
  values[at + 5] = body.vy;
  values[at + 6] = body.facing;
  values[at + 7] = body.grounded ? 1 : 0;
  values[at + 8] = body.grace;
}

function loadBody(body: Body, values: number[], at: number): void {
  body.x = values[at + 1];
  body.y = values[at + 2];
  body.height = values[at + 3] | 0;
  body.vx = values[at + 4];
  body.vy = values[at + 5];
  body.facing = values[at + 6] | 0;
  body.grounded = values[at + 7] === 1;
  body.grace = values[at + 8] | 0;
}
