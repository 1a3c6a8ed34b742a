import type { Context } from "../canvas/index.js";
import { Game, parseLevel } from "../platformer/index.js";
import { drawSky } from "./art/backdrop.js";
import { themeOf } from "./art/themes.js";
import { drawLevel, stillMotion } from "./draw-scene.js";
import type { LevelFile } from "./level-file.js";

/** Every browser can make a canvas with sides this long. */
const MAX_SIDE = 8192;

/**
 * Sizes a canvas to a whole level, at most `maxWidth` pixels across, and draws the level as it is at the start.
 * Returns the canvas's pixels for each of the level's. The context is left untransformed.
 */
export function drawLevelMap(canvas: HTMLCanvasElement, { text, legend }: LevelFile, maxWidth: number): number {
  const game = new Game({ level: parseLevel(text, { legend }) });
  const { width, height } = game.level;
  const scale = Math.min(Math.min(maxWidth, MAX_SIDE) / width, MAX_SIDE / height, 1);
  canvas.width = Math.max(Math.round(width * scale), 1);
  canvas.height = Math.max(Math.round(height * scale), 1);
  const context = canvas.getContext("2d") as Context;
  const view = { x: 0, y: 0, width, height };
  context.save();
  context.scale(scale, scale);
  drawSky(context, themeOf(game.level), view);
  drawLevel(context, game, view, stillMotion(game));
  context.restore();
  return scale;
}
