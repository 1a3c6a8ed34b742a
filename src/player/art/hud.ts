import type { Context } from "../../canvas/index.js";
import { type Game, STEPS_PER_SECOND } from "../../platformer/index.js";
import { at, FONT, fill, line, oval, slab, stroke, traceOval } from "./brush.js";
import { drawCoin } from "./items.js";
import { COLORS } from "./themes.js";

const PANEL = `${COLORS.ink}c0`;
const MARGIN = 10;
const HEIGHT = 26;

/** Draws lives, coins, progress, score and time along the top of a screen that is `width` across. */
export function drawHud(context: Context, { status, route }: Game, width: number): void {
  const seconds = Math.ceil(status.timeLeft / STEPS_PER_SECOND);
  context.font = `bold 14px ${FONT}`;
  context.textBaseline = "alphabetic";
  context.textAlign = "right";
  const badge = (x: number, size: number, text: string | number, icon: () => void): void => {
    slab(context, PANEL, [x, MARGIN, size, HEIGHT], HEIGHT / 2);
    at(context, x + 15, MARGIN + HEIGHT / 2, icon);
    context.fillStyle = COLORS.paper;
    context.fillText(String(text), x + size - 11, MARGIN + 18, size - 36);
  };
  badge(MARGIN, 52, status.lives, () => drawHeart(context));
  badge(MARGIN + 58, 62, status.coins, () => {
    context.scale(0.75, 0.75);
    drawCoin(context, 0);
  });
  badge(width - MARGIN - 172, 94, status.score, () => drawCup(context));
  badge(width - MARGIN - 72, 72, seconds, () => drawClock(context, seconds > 20 ? COLORS.paper : COLORS.scarf));

  const length = Math.min(width - 400, 220);
  const left = (width - 52 - length) / 2;
  const done = Math.min(Math.max(1 - status.distance / Math.max(route.length, 1), 0), 1) || 0;
  if (length < 40) return;
  slab(context, PANEL, [left - 5, MARGIN + 8, length + 10, 10], 5);
  line(context, COLORS.gold, 4, [left, MARGIN + 13, left + length * done, MARGIN + 13]);
  oval(context, COLORS.paper, left + length * done, MARGIN + 13, 4);
}

function drawHeart(context: Context): void {
  fill(context, COLORS.scarf, () => {
    context.moveTo(0, 7);
    context.bezierCurveTo(-13, -2, -5, -11, 0, -4);
    context.bezierCurveTo(5, -11, 13, -2, 0, 7);
  });
}

function drawCup(context: Context): void {
  slab(context, COLORS.gold, [-5.5, -7, 11, 9], [1, 1, 5.5, 5.5]);
  line(context, COLORS.gold, 2, [0, 0, 0, 6, -3.5, 6, 3.5, 6]);
}

function drawClock(context: Context, color: string): void {
  stroke(context, color, 1.7, () => traceOval(context, 0, 0, 6.5));
  line(context, color, 1.7, [0, -3.5, 0, 0, 2.5, 1.5]);
}
