// Enemies, power-ups and moving platforms: how they move, wake and go back to sleep.
import { scramble } from "../geometry/random.js";
import type { MoveResult } from "../world/index.js";
import { BIG_HEIGHT, Body, columnOf, rowOf } from "./body.js";
import type { Solid, Thing } from "./layout.js";
import { isFloor, TILE_SIZE } from "./legends.js";
import type { Scene } from "./scene.js";
import { STEPS_PER_SECOND } from "./settings.js";
import type { Track } from "./tracks.js";

/** An actor stays awake for this many tiles beyond the window that wakes it. */
const SLEEP_MARGIN = 3;
const STAR_BOUNCE_SPEED = 540;

const actorMove: { into: MoveResult<Body | Solid> } = { into: { contacts: [], grounded: false, crushed: false } };

/** Moves the enemies, shells and power-ups, and then the platforms. */
export function moveActors(scene: Scene): void {
  const { actors, actorCount } = scene;
  let platforms = 0;
  for (let i = 0; i < actorCount; i++) {
    if (actors[i].kind === "platform") platforms++;
    else walk(scene, actors[i]);
  }
  for (let i = 0; platforms > 0 && i < actorCount; i++) if (actors[i].kind === "platform") glide(scene, actors[i]);
}

/** Walks on, falls, and turns at walls. */
function walk(scene: Scene, actor: Body): void {
  const { settings } = scene;
  if (!actor.grounded) actor.vy = Math.min(actor.vy + settings.gravity / STEPS_PER_SECOND, settings.maxFallSpeed);
  else if (actor.kind === "shelled" && isAtLedge(scene, actor)) turn(actor);

  scene.fixtures.fileAhead(actor);
  const { contacts, grounded } = scene.world.move(
    actor,
    actor.vx / STEPS_PER_SECOND,
    actor.vy / STEPS_PER_SECOND,
    actorMove,
  );
  for (let i = 0; i < contacts.length; i++) {
    const { normalX, normalY } = contacts[i];
    if (normalX * actor.vx < 0) turn(actor);
    if (normalY > 0 && actor.vy < 0) actor.vy = 0;
  }
  const landed = grounded && actor.vy >= 0;
  if (landed) actor.vy = actor.kind === "star" ? -STAR_BOUNCE_SPEED : 0;
  actor.grounded = landed && actor.kind !== "star";
}

function turn(actor: Body): void {
  actor.facing = -actor.facing;
  actor.vx = 0 - actor.vx;
}

function isAtLedge({ level }: Scene, actor: Body): boolean {
  const below = rowOf(actor) + 1;
  const ahead = Math.floor((actor.x + actor.width / 2 + actor.facing * 8) / TILE_SIZE) | 0;
  return !isFloor(level.tileAt(ahead, below)) && isFloor(level.tileAt(columnOf(actor), below));
}

const place = { x: 0.5, y: 0.5 };

/** Finds where a platform is now. That depends on the clock alone, so it is the same whenever the platform wakes. */
function findPlace({ status, settings }: Scene, { column, row, vertical, before, after }: Track): void {
  const length = (before + after) * TILE_SIZE;
  const travelled = before * TILE_SIZE + (status.frame * settings.platformSpeed) / STEPS_PER_SECOND;
  const lap = travelled - Math.floor(travelled / (2 * length)) * 2 * length;
  const shift = length - Math.abs(lap - length) - before * TILE_SIZE;
  place.x = column * TILE_SIZE + (vertical ? 0 : shift);
  place.y = row * TILE_SIZE + (vertical ? shift : 0);
}

/** A platform keeps to its track, whatever tiles it brushes. */
function isBody(other: Body | Solid): boolean {
  return other instanceof Body;
}

const platformMove = { into: actorMove.into, filter: isBody };

function glide(scene: Scene, platform: Body): void {
  findPlace(scene, scene.layout.things[platform.id].track as Track);
  const dx = place.x - platform.x;
  const dy = place.y - platform.y;
  platform.vx = dx * STEPS_PER_SECOND;
  platform.vy = dy * STEPS_PER_SECOND;
  // Bricks stop what it carries.
  scene.fixtures.fileAround(platform, (Math.ceil(Math.abs(dx) + Math.abs(dy)) | 0) + BIG_HEIGHT + 2);
  scene.world.move(platform, dx, dy, platformMove);
}

/** Puts to sleep whatever has fallen out of the level or been left behind. An enemy then starts again from home. */
export function retireActors(scene: Scene): void {
  const { status, settings, actors } = scene;
  const columns = settings.wakeColumns + SLEEP_MARGIN;
  const rows = settings.wakeRows + SLEEP_MARGIN;
  for (let i = scene.actorCount - 1; i >= 0; i--) {
    const actor = actors[i];
    if (actor.grace > 0) actor.grace--;
    const isNear =
      actor.kind === "platform"
        ? isInWindow(scene.layout.things[actor.id], status.column, status.row, columns, rows)
        : Math.abs(columnOf(actor) - status.column) <= columns &&
          Math.abs(rowOf(actor) - status.row) <= rows &&
          actor.y < scene.level.height;
    if (!isNear) scene.removeActor(actor);
  }
}

/** Is a thing's home, or any of its track, within so many columns and rows of a cell? */
export function isInWindow(thing: Thing, column: number, row: number, columns: number, rows: number): boolean {
  const { x, y, width, height } = thing.home;
  return x <= column + columns && x + width > column - columns && y <= row + rows && y + height > row - rows;
}

const window = { x: 0, y: 0, width: 0, height: 0 };
const found: number[] = [];
let foundCount = 0;

function note(id: number): void {
  found[foundCount++] = id;
}

/**
 * Centres the window on the player, and wakes what it newly takes in. An enemy whose home was already inside stays
 * asleep, or one that wandered off would reappear beside the player.
 */
export function wakeActors(scene: Scene, afresh: boolean): void {
  const { status, player, layout, settings } = scene;
  const column = columnOf(player);
  const row = rowOf(player);
  if (
    afresh ||
    uncovers(layout.sleeperColumns, status.column, column, settings.wakeColumns) ||
    uncovers(layout.sleeperRows, status.row, row, settings.wakeRows)
  ) {
    wakeAround(scene, column, row, afresh);
  }
  status.column = column;
  status.row = row;
}

/** Does the window's leading edge pass a marked line, as its middle goes from one line to another? */
function uncovers(marks: Uint8Array, from: number, to: number, reach: number): boolean {
  if (from === to) return false;
  const last = Math.min(to > from ? to + reach : from - reach - 1, marks.length - 1);
  for (let line = Math.max(to > from ? from + reach + 1 : to - reach, 0); line <= last; line++) {
    if (marks[line] === 1) return true;
  }
  return false;
}

function wakeAround(scene: Scene, column: number, row: number, afresh: boolean): void {
  const { status, layout } = scene;
  const { wakeColumns, wakeRows } = scene.settings;
  window.x = column - wakeColumns;
  window.y = row - wakeRows;
  window.width = 2 * wakeColumns + 1;
  window.height = 2 * wakeRows + 1;
  foundCount = 0;
  layout.sleepers.forEachIn(window, note);
  for (let i = 0; i < foundCount; i++) {
    const id = found[i];
    const isNew = afresh || !isInWindow(layout.things[id], status.column, status.row, wakeColumns, wakeRows);
    if (isNew && !scene.spent.has(id) && !scene.isAwake(id)) scene.addActor(bodyAtHome(scene, id));
  }
}

/** The body of an enemy or platform that is asleep, as it would wake now. */
export function bodyAtHome(scene: Scene, id: number): Body {
  const { status, settings, player } = scene;
  const thing = scene.layout.things[id];
  const body = scene.bodyOf(id).standIn(thing);
  if (thing.track) {
    findPlace(scene, thing.track);
    body.x = place.x;
    body.y = place.y;
  } else {
    const luck = (scramble(scramble(status.seed | 0) ^ id) >> 16) / 2 ** 15;
    body.facing = body.x < player.x ? 1 : -1;
    body.vx = body.facing * settings.enemySpeed * (1 + settings.enemySpeedSpread * luck) + 0;
  }
  return body;
}
