// What happens when things meet.
import type { Box } from "../geometry/box.js";
import { type Body, isEnemy } from "./body.js";
import type { Solid } from "./layout.js";
import { isWall, TILE_SIZE } from "./legends.js";
import { playerMove } from "./player.js";
import { insertInOrder, type Scene } from "./scene.js";
import { stepsIn } from "./settings.js";
import { Button, type Ending, POINTS } from "./status.js";

/** Steps for which a shell ignores the player after a stomp or a kick. */
const SHELL_GRACE = 12;

/** Applies all of a step's meetings, and says whether one of them won the game or killed the player. */
export function resolveCollisions(scene: Scene): Ending | null {
  const { player, actors } = scene;
  const { contacts } = playerMove.into;
  let onGoal = false;
  let onSpike = false;
  let overhead: Body | Solid | undefined;
  for (let i = 0; i < contacts.length; i++) {
    const { other, normalY } = contacts[i];
    if (other.kind === "goal") onGoal = true;
    else if (other.kind === "spike") onSpike = true;
    else if (other.kind === "coin") takeCoin(scene, other);
    else if (normalY > 0 && other.id >= 0 && (!overhead || isMoreCentral(other, overhead, player))) overhead = other;
  }
  if (overhead) hitFromBelow(scene, overhead);

  // A shell may remove any actor, so the list is searched again after each.
  for (let i = 0; i < scene.actorCount; i++) {
    const shell = actors[i];
    if (shell.kind !== "shell" || shell.vx === 0) continue;
    const count = findTouching(scene, shell);
    for (let j = 0; j < count; j++) if (touching[j] !== shell && isEnemy(touching[j])) knockOut(scene, touching[j]);
    i = actors.indexOf(shell);
  }

  const killed = isNearActor(scene) && meetActors(scene);
  if (onGoal) return "goal";
  if (onSpike) return "spike";
  if (killed) return "enemy";
  return player.y > scene.level.height ? "pit" : null;
}

/** Of two blocks that the player's head meets, the one nearer its middle takes the hit; the left one, in a tie. */
function isMoreCentral(block: Box, rival: Box, player: Body): boolean {
  const ideal = player.x + (player.width - TILE_SIZE) / 2;
  const lead = Math.abs(rival.x - ideal) - Math.abs(block.x - ideal);
  return lead > 0 || (lead === 0 && block.x < rival.x);
}

const touching: Body[] = [];
let touchingCount = 0;

function note(body: Body): void {
  if (body.kind !== "player") insertInOrder(touching, touchingCount++, body);
}

/** Fills the start of `touching` with the bodies in a box, but for the player, in order of id. Returns how many. */
function findTouching({ world }: Scene, box: Box): number {
  touchingCount = 0;
  world.bodies.forEachIn(box, note);
  return touchingCount;
}

const aboveBlock = { x: 0, y: 0, width: TILE_SIZE, height: 4 };

function hitFromBelow(scene: Scene, block: Body | Solid): void {
  if (scene.spent.has(block.id)) return;
  const { tile, column, row } = scene.layout.things[block.id];
  aboveBlock.x = block.x;
  aboveBlock.y = block.y - aboveBlock.height;
  scene.fixtures.fileAround(aboveBlock, 0);
  const count = findTouching(scene, aboveBlock);
  for (let i = 0; i < count; i++) {
    if (touching[i].kind === "coin") takeCoin(scene, touching[i]);
    else if (isEnemy(touching[i])) knockOut(scene, touching[i]);
  }

  const breaks = tile === "brick" && scene.status.big;
  scene.onEffect?.(breaks ? "break" : "bump", block);
  if (breaks) {
    scene.spend(block.id);
    scene.events.brick++;
    score(scene, POINTS.brick);
  } else if (tile === "coin-block") takeCoin(scene, block);
  else if (tile !== "brick") {
    scene.spend(block.id);
    const item = scene.bodyOf(block.id).standIn(scene.layout.things[block.id]);
    item.y += isWall(scene.level.tileAt(column, row - 1)) ? item.height : -TILE_SIZE;
    item.facing = scene.player.facing;
    item.vx = item.facing * scene.settings.itemSpeed;
    scene.addActor(item);
  }
}

/** Most steps have no actor within a tile of the player, and need no query. */
function isNearActor({ player, actors, actorCount }: Scene): boolean {
  for (let i = 0; i < actorCount; i++) if (Math.abs(actors[i].x - player.x) < TILE_SIZE) return true;
  return false;
}

/** Returns whether an enemy has killed the player. Gifts come first, so a star protects from the step it is taken. */
function meetActors(scene: Scene): boolean {
  const { player, status, settings } = scene;
  const count = findTouching(scene, player);
  if (count === 0) return false;
  for (let i = 0; i < count; i++) {
    const body = touching[i];
    if (body.kind === "growth" || body.kind === "star") takePowerUp(scene, body);
  }

  let stomped = false;
  let struck = false;
  for (let i = 0; i < count; i++) {
    const enemy = touching[i];
    if (!isEnemy(enemy) || enemy.grace > 0) continue;
    const fromAbove = player.y + player.height > scene.feetBefore && scene.feetBefore <= enemy.y + enemy.height / 2;
    if (status.starLeft > 0) knockOut(scene, enemy);
    else if (enemy.kind === "shell" && enemy.vx === 0) {
      kick(scene, enemy);
      stomped ||= fromAbove;
    } else if (fromAbove) {
      stomp(scene, enemy);
      stomped = true;
    } else struck = true;
  }

  if (stomped) {
    player.vy = -settings.bounceSpeed;
    player.grounded = false;
    status.coyote = 0;
    status.jumping = (status.buttons & Button.jump) !== 0;
  }
  if (stomped || !struck || status.recoveryLeft > 0) return false;
  if (!status.big) return true;
  status.big = false;
  status.recoveryLeft = stepsIn(settings.recoveryTime);
  scene.events.hurt++;
  scene.onEffect?.("hurt", player);
  return false;
}

function takeCoin(scene: Scene, source: Body | Solid): void {
  scene.spend(source.id);
  scene.status.coins++;
  scene.events.coin++;
  score(scene, POINTS.coin);
  scene.onEffect?.("coin", source);
}

function takePowerUp(scene: Scene, item: Body): void {
  if (item.kind === "growth") scene.status.big = true;
  else scene.status.starLeft = stepsIn(scene.settings.starTime);
  scene.removeActor(item);
  scene.events.powerUp++;
  score(scene, POINTS.powerUp);
  scene.onEffect?.("power-up", item);
}

function stomp(scene: Scene, enemy: Body): void {
  scene.onEffect?.("stomp", enemy);
  countKill(scene, enemy);
  if (enemy.kind === "walker") scene.removeActor(enemy);
  else {
    enemy.become("shell");
    enemy.vx = 0;
    enemy.grace = SHELL_GRACE;
    scene.world.refresh(enemy);
  }
}

function kick(scene: Scene, shell: Body): void {
  const { player } = scene;
  shell.facing = player.x + player.width / 2 <= shell.x + shell.width / 2 ? 1 : -1;
  shell.vx = shell.facing * scene.settings.shellSpeed;
  shell.grace = SHELL_GRACE;
  scene.onEffect?.("kick", shell);
}

function knockOut(scene: Scene, enemy: Body): void {
  scene.onEffect?.("knock-out", enemy);
  countKill(scene, enemy);
  scene.removeActor(enemy);
}

/** Each enemy counts once: its shell is worth nothing more. */
function countKill(scene: Scene, enemy: Body): void {
  if (enemy.kind === "shell") return;
  scene.spend(enemy.id);
  scene.status.kills++;
  scene.events.kill++;
  score(scene, POINTS.kill);
}

export function score({ status, events }: Scene, points: number): void {
  status.score += points;
  events.score += points;
}
