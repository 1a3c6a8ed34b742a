import type { Context } from "../canvas/index.js";
import type { Box } from "../geometry/box.js";
import type { Point } from "../geometry/shapes.js";
import { type Body, type Game, STEPS_PER_SECOND, TILE_SIZE } from "../platformer/index.js";
import { drawBackdrop } from "./art/backdrop.js";
import { at, cellsIn, glow } from "./art/brush.js";
import { drawHero, drawShell, drawShelled, drawWalker } from "./art/characters.js";
import { drawGround } from "./art/ground.js";
import { drawBrick, drawCoin, drawGrowth, drawPlatform, drawStar } from "./art/items.js";
import { COLORS, themeOf } from "./art/themes.js";
import { drawTiles } from "./art/tiles.js";

/** What a picture needs that a game's state does not hold. */
export interface Motion {
  /** In seconds. */
  time: number;
  /** Where to draw a body, which may be between two steps. */
  placeOf(body: Readonly<Body>): Point;
  /** How far the block with this corner has been knocked up. */
  liftAt(x: number, y: number): number;
}

/** The motion of a picture that depends on the game's state alone. */
export function stillMotion({ status }: Game): Motion {
  return { time: status.frame / STEPS_PER_SECOND, placeOf: (body) => body, liftAt: () => 0 };
}

/** Draws what a view shows, backdrop and all, in world units under the context's transform. */
export function drawScene(context: Context, game: Game, view: Box, motion: Motion): void {
  const { level } = game;
  drawBackdrop(context, themeOf(level), view, level.height, motion.time);
  drawLevel(context, game, view, motion);
  if (view.x >= 0) return;
  // A level narrower than the view is centred, and what lies beyond its walls is shaded.
  context.fillStyle = `${COLORS.ink}a0`;
  context.fillRect(-view.width, view.y, view.width, view.height);
  context.fillRect(level.width, view.y, view.width, view.height);
}

/** Draws the tiles and bodies that a view shows. The cost follows the view's size, not the level's. */
export function drawLevel(context: Context, game: Game, view: Box, motion: Motion): void {
  const { level, player, status } = game;
  const cells = cellsIn(view, level);
  drawGround(context, level, themeOf(level), cells, motion.time);
  drawTiles(context, game, cells, motion.time, (x, y) => motion.liftAt(x, y));
  game.forEachBodyIn(widen(view), (body) => {
    if (body !== player) drawBody(context, game, body, motion);
  });
  const isAlive = status.ending === null || status.ending === "goal" || status.ending === "stall";
  if (isAlive) drawBody(context, game, player, motion);
}

/** A view with a tile more all round, since art overhangs its box. */
export function widen({ x, y, width, height }: Box): Box {
  return { x: x - TILE_SIZE, y: y - TILE_SIZE, width: width + 2 * TILE_SIZE, height: height + 2 * TILE_SIZE };
}

function drawBody(context: Context, game: Game, body: Readonly<Body>, motion: Motion): void {
  const { kind, width, height } = body;
  const { x, y } = motion.placeOf(body);
  const { time } = motion;
  const standing = (draw: () => void): void =>
    at(context, x + width / 2, y + height, () => {
      context.scale(body.facing, 1);
      draw();
    });
  const shining = (color: string, draw: typeof drawStar): void =>
    at(context, x + width / 2, y + height / 2, () => {
      glow(context, color, 0, 0, 26);
      draw(context, time);
    });

  if (kind === "player") standing(() => drawHero(context, game, time));
  else if (kind === "walker") standing(() => drawWalker(context, x));
  else if (kind === "shelled") standing(() => drawShelled(context, x));
  else if (kind === "shell") standing(() => drawShell(context, (x * body.facing) / 16));
  else if (kind === "growth") shining(COLORS.leaf, drawGrowth);
  else if (kind === "star") shining(COLORS.star, drawStar);
  else if (kind === "platform") at(context, x, y, () => drawPlatform(context, width, time));
  else if (kind === "brick") at(context, x, y - motion.liftAt(x, y), () => drawBrick(context));
  else {
    const phase = time * 2.5 + x / 90;
    at(context, x + width / 2, y + height / 2 - 2 + 1.5 * Math.sin(phase), () => drawCoin(context, phase));
  }
}
