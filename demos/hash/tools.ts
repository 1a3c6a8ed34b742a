// The queries that the pointer can cast. Their reach is fixed on the screen, so it grows as the view zooms out.
import type { BoxIndex, Camera, Point } from "hitgrid";
import type { Scene } from "../../bench/scenes/scene.js";

/** `pointer` and `origin` are in canvas pixels. */
export interface Aim {
  index: BoxIndex;
  scene: Scene;
  camera: Camera;
  pointer: Point;
  origin: Point;
}

export interface Cast {
  /** The call that was made, as code. */
  call: string;
  answer: string;
  ids: number[];
  /** What to draw, in canvas pixels. */
  outline: Path2D;
}

const BOX_PIXELS = { width: 180, height: 120 };
const RADIUS_PIXELS = 80;
const NEAREST_COUNT = 8;
/** Longer than the canvas's diagonal. */
const OFF_SCREEN_PIXELS = 2000;

/** Arguments are rounded before the call, so that the call shown is exactly the call made. */
const rounded = (value: number): number => Math.round(value * 10) / 10;
const counted = (ids: number[]): string => `${ids.length.toLocaleString("en-US")} found`;

function inWorld(camera: Camera, pixel: Point): Point {
  const { x, y } = camera.toWorld(pixel.x, pixel.y);
  return { x: rounded(x), y: rounded(y) };
}

function addLine(path: Path2D, from: Point, to: Point): void {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
}

function box({ index, camera, pointer }: Aim): Cast {
  const corner = { x: pointer.x - BOX_PIXELS.width / 2, y: pointer.y - BOX_PIXELS.height / 2 };
  const { x, y } = inWorld(camera, corner);
  const width = rounded(BOX_PIXELS.width / camera.zoom);
  const height = rounded(BOX_PIXELS.height / camera.zoom);
  const ids = index.query({ x, y, width, height });
  const outline = new Path2D();
  outline.rect(corner.x, corner.y, BOX_PIXELS.width, BOX_PIXELS.height);
  return {
    call: `query({ x: ${x}, y: ${y}, width: ${width}, height: ${height} })`,
    answer: counted(ids),
    ids,
    outline,
  };
}

function circle({ index, camera, pointer }: Aim): Cast {
  const { x, y } = inWorld(camera, pointer);
  const radius = rounded(RADIUS_PIXELS / camera.zoom);
  const ids = index.queryCircle(x, y, radius);
  const outline = new Path2D();
  outline.arc(pointer.x, pointer.y, RADIUS_PIXELS, 0, 2 * Math.PI);
  return { call: `queryCircle(${x}, ${y}, ${radius})`, answer: counted(ids), ids, outline };
}

function ray({ index, camera, pointer, origin }: Aim): Cast {
  const { x, y } = inWorld(camera, origin);
  const dy = Math.round(pointer.y - origin.y);
  // A ray needs a direction, and just after a click the pointer gives none.
  const dx = Math.round(pointer.x - origin.x) || (dy ? 0 : 1);
  const hit = index.raycast(x, y, dx, dy);
  const stretch = Math.min((hit?.distance ?? Infinity) * camera.zoom, OFF_SCREEN_PIXELS) / Math.hypot(dx, dy);
  const end = { x: origin.x + dx * stretch, y: origin.y + dy * stretch };
  const outline = new Path2D();
  outline.arc(origin.x, origin.y, 4, 0, 2 * Math.PI);
  addLine(outline, origin, end);
  if (hit) addLine(outline, end, { x: end.x + 14 * hit.normalX, y: end.y + 14 * hit.normalY });
  const answer = hit ? `box ${hit.item}, at distance ${hit.distance.toFixed(1)}` : "no hit";
  return { call: `raycast(${x}, ${y}, ${dx}, ${dy})`, answer, ids: hit ? [hit.item] : [], outline };
}

function nearest({ index, scene, camera, pointer }: Aim): Cast {
  const { x, y } = inWorld(camera, pointer);
  const ids = index.nearest(x, y, NEAREST_COUNT);
  const outline = new Path2D();
  for (const id of ids) {
    const closestX = Math.min(Math.max(x, scene.x[id]), scene.x[id] + scene.width[id]);
    const closestY = Math.min(Math.max(y, scene.y[id]), scene.y[id] + scene.height[id]);
    addLine(outline, pointer, camera.toScreen(closestX, closestY));
  }
  return { call: `nearest(${x}, ${y}, ${NEAREST_COUNT})`, answer: `boxes ${ids.join(", ")}`, ids, outline };
}

export const TOOLS: Record<string, (aim: Aim) => Cast> = { box, circle, ray, nearest };
