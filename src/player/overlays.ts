import { type Context, drawHash } from "../canvas/index.js";
import type { Box } from "../geometry/box.js";
import { type Game, TILE_SIZE } from "../platformer/index.js";
import { OBSERVATION, Observer, observedCorner, type PersonaName } from "../rl/index.js";
import type { SpatialQueries } from "../spatial/index.js";
import { at, FONT, line, oval, polygon, slab } from "./art/brush.js";
import { COLORS } from "./art/themes.js";
import type { Ledger } from "./ledger.js";

/** What an overlay is drawn from. The context is in world units. */
export interface Subject {
  game: Game;
  ledger: Ledger;
  persona: PersonaName;
  view: Box;
}

export type Overlay = (context: Context, subject: Subject) => void;

/** By label, in the order in which they are drawn. */
export const OVERLAYS: Readonly<Record<string, Overlay>> = {
  "Static hash": (context, { game, view }) => drawIndex(context, game.solids, view, "static", "#1f4dff", 2),
  "Dynamic hash": (context, { game, view }) => drawIndex(context, game.bodies, view, "dynamic", "#ff7a00", 1),
  Hitboxes: drawHitboxes,
  "What the agent sees": drawObservation,
  "Reward plot": drawRewardPlot,
};

const PANEL = `${COLORS.ink}d8`;
/** Panels start below the score. */
const PANEL_TOP = 44;

/** Draws a hash's cells and what is filed in them, with a caption so many lines up from the bottom left. */
function drawIndex(
  context: Context,
  index: SpatialQueries<Box>,
  view: Box,
  name: string,
  color: string,
  lines: number,
): void {
  drawHash(context, index, view, { grid: color, cells: `${color}14`, boxes: color });
  context.fillStyle = `${color}70`;
  index.forEachIn(view, ({ x, y, width, height }) => {
    // A level's walls reach too far up for the 32-bit floats of a canvas.
    const top = Math.max(y, view.y);
    context.fillRect(x, top, width, y + height - top);
  });
  const caption = `${name}: ${index.size} boxes, ${Math.round(index.cellSize)} px cells`;
  context.font = `10px ${FONT}`;
  at(context, view.x + 10, view.y + view.height - 6 - 21 * lines, () => {
    slab(context, PANEL, [0, 0, context.measureText(caption).width + 28, 18], 9);
    oval(context, color, 10, 9, 4);
    write(context, caption, 19, 12.5, "left", COLORS.paper);
  });
}

function drawHitboxes(context: Context, { game, view }: Subject): void {
  drawHash(context, game.solids, view, { grid: false, cells: false, boxes: "#ffffff" });
  context.fillStyle = "#ff204030";
  context.strokeStyle = "#ff2040";
  context.lineWidth = 1.25;
  game.bodies.forEachIn(view, ({ x, y, width, height }) => {
    context.fillRect(x, y, width, height);
    context.strokeRect(x, y, width, height);
  });
}

function write(context: Context, text: string, x: number, y: number, align: CanvasTextAlign, color: string): void {
  context.textAlign = align;
  context.fillStyle = color;
  context.fillText(text, x, y);
}

const PLANES = [
  { start: OBSERVATION.terrain, color: "#5aa9e6" },
  { start: OBSERVATION.prizes, color: COLORS.gold },
  { start: OBSERVATION.enemies, color: "#ff6b8b" },
];

/** Shows the very numbers that an agent gets: the planes on their cells, and the scalars as bars. */
function drawObservation(context: Context, { game, view }: Subject): void {
  const { columns, rows, scalars } = OBSERVATION;
  const observation = new Float32Array(OBSERVATION.length);
  new Observer(game).observe(observation);
  const corner = observedCorner(game);
  const [left, top] = [corner.column * TILE_SIZE, corner.row * TILE_SIZE];

  context.beginPath();
  context.rect(view.x, view.y, view.width, view.height);
  context.rect(left, top, columns * TILE_SIZE, rows * TILE_SIZE);
  context.fillStyle = `${COLORS.ink}90`;
  context.fill("evenodd");
  context.font = `bold 10px ${FONT}`;
  context.strokeStyle = "#ffffff50";
  context.lineWidth = 0.75;
  for (let cell = 0; cell < columns * rows; cell++) {
    const x = left + (cell % columns) * TILE_SIZE;
    const y = top + Math.floor(cell / columns) * TILE_SIZE;
    context.strokeRect(x, y, TILE_SIZE, TILE_SIZE);
    PLANES.forEach(({ start, color }, plane) => {
      const value = observation[start + cell];
      if (value === 0) return;
      slab(context, color, [x + 2, y + 1 + plane * 10, TILE_SIZE - 4, 10], 3);
      write(context, String(value), x + TILE_SIZE / 2, y + 9.5 + plane * 10, "center", COLORS.ink);
    });
  }

  at(context, view.x + 10, view.y + PANEL_TOP, () => {
    slab(context, PANEL, [0, 0, 128, scalars.length * 12 + 12], 8);
    context.font = `9px ${FONT}`;
    scalars.forEach((name, index) => {
      const y = 12 + index * 12;
      write(context, name, 62, y + 3, "right", COLORS.paper);
      line(context, "#ffffff28", 4, [70, y, 118, y]);
      line(context, COLORS.visor, 4, [94, y, 94.01 + 24 * observation[index], y]);
    });
  });
}

const PLOT = { width: 220, top: 30, height: 60, padding: 10, leastSeconds: 5 };

/** Plots a persona's reward so far against time, and lists its parts. */
function drawRewardPlot(context: Context, { ledger, persona, view }: Subject): void {
  const { width, top, height, padding, leastSeconds } = PLOT;
  const { curve, parts } = ledger.rewards(persona);
  const now = curve[curve.length - 1];
  const low = Math.min(...curve.map(({ reward }) => reward));
  const high = Math.max(...curve.map(({ reward }) => reward), low + 1);
  const xOf = (seconds: number): number =>
    padding + ((width - 2 * padding) * seconds) / Math.max(now.seconds, leastSeconds);
  const yOf = (reward: number): number => top + (height * (high - reward)) / (high - low);
  const points = curve.flatMap(({ seconds, reward }) => [xOf(seconds), yOf(reward)]);
  const earned = Object.entries(parts).filter(([, part]) => part !== 0);

  at(context, view.x + view.width - width - 10, view.y + PANEL_TOP, () => {
    slab(context, PANEL, [0, 0, width, top + height + 12 + 13 * Math.ceil(earned.length / 2)], 8);
    context.font = `bold 11px ${FONT}`;
    write(context, `${persona} reward`, padding, 18, "left", COLORS.paper);
    write(context, now.reward.toFixed(2), width - padding, 18, "right", COLORS.gold);
    line(context, "#ffffff40", 1, [padding, yOf(0), width - padding, yOf(0)]);
    polygon(context, `${COLORS.gold}30`, [...points, xOf(now.seconds), yOf(0)]);
    line(context, COLORS.gold, 1.5, points);
    oval(context, COLORS.paper, xOf(now.seconds), yOf(now.reward), 2.5);
    context.font = `9px ${FONT}`;
    earned.forEach(([name, part], index) => {
      const x = padding + ((index % 2) * width) / 2;
      const y = top + height + 16 + 13 * (index >> 1);
      write(context, name, x, y, "left", "#c5c1e0");
      write(context, part.toFixed(2), x + width / 2 - 2 * padding, y, "right", COLORS.paper);
    });
  });
}
