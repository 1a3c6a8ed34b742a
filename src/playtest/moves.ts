// Which buttons are worth trying from a state.
import { columnOf, isEnemy, rowOf } from "../platformer/body.js";
import { type Body, Button, type Game, TILE_SIZE } from "../platformer/index.js";
import { isWall } from "../platformer/legends.js";

const { left, right, jump, run, down } = Button;

const RUNNING = [right | run, left | run, 0];
const ANY_PACE = [...RUNNING, right, left];

/** Buttons to try, indexed by 4 * (is the search fine?) + 2 * (can down matter?) + (can jump matter?). */
const CHOICES = Array.from({ length: 8 }, (_, index) => {
  const extras = [0, jump, down, down | jump].filter((extra) => (extra & ~usefulButtons(index)) === 0);
  return extras.flatMap((extra) => (index & 4 ? ANY_PACE : RUNNING).map((way) => way | extra));
});

function usefulButtons(index: number): number {
  return (index & 1 ? jump : 0) | (index & 2 ? down : 0);
}

/** Leaves out buttons that would do nothing now. Walking, and crouching in the air, are for a fine search only. */
export function choicesIn(game: Game, fine: boolean): readonly number[] {
  const { player, status, level } = game;
  const isRising = status.jumping && player.vy < 0;
  const mayJump = player.grounded || status.coyote > 0 || isRising || isAboveEnemy(game);
  const mayDrop = player.grounded && !isWall(level.tileAt(columnOf(player), rowOf(player) + 1));
  const mayCrouch = status.big && (fine || (player.grounded && isAtCrawlway(game)));
  return CHOICES[(fine ? 4 : 0) + (mayDrop || mayCrouch ? 2 : 0) + (mayJump ? 1 : 0)];
}

export function isNearPlatform({ scene, player }: Game, gap: number): boolean {
  for (let i = 0; i < scene.actorCount; i++) {
    if (scene.actors[i].kind === "platform" && isWithin(scene.actors[i], player, gap)) return true;
  }
  return false;
}

/** Holding jump makes the bounce from a stomp higher. */
function isAboveEnemy({ scene, player }: Game): boolean {
  for (let i = 0; i < scene.actorCount; i++) {
    const actor = scene.actors[i];
    if (isEnemy(actor) && actor.y > player.y && isWithin(actor, player, 3 * TILE_SIZE)) return true;
  }
  return false;
}

function isAtCrawlway({ level, player }: Game): boolean {
  const column = columnOf(player) + player.facing;
  return isWall(level.tileAt(column, rowOf(player) - 1)) && !isWall(level.tileAt(column, rowOf(player)));
}

export function isPowerUp({ kind }: Readonly<Body>): boolean {
  return kind === "growth" || kind === "star";
}

/** Is the gap between two bodies less than so many pixels, both across and down? */
export function isWithin(a: Readonly<Body>, b: Readonly<Body>, gap: number): boolean {
  return (
    a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}
