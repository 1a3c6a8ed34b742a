import type { Box, Camera } from "hitgrid";
import { drawHash } from "hitgrid/canvas";
import type { MapObject, Solid } from "hitgrid/maps";
import type { Body, Scene } from "./scene.js";

const BODY_COLORS = { player: "#ffffff", gem: "#ffb347", hopper: "#ff7b8a", moth: "#7cc4f7" };
const SOLID_COLORS = ["#46546f", "#4f6b66", "#655a78", "#6e6152"];
const SCENERY_COLORS = ["#5aa9e618", "#6fd19b18", "#c79bf218"];
const MARKER_COLOR = "#c79bf2";

/** Draws what the camera sees, and returns how many solids and bodies that was. */
export function draw(
  context: CanvasRenderingContext2D,
  scene: Scene,
  { view, zoom }: Camera,
  overlays: { solids: boolean; bodies: boolean },
): { solids: number; bodies: number } {
  const drawn = { solids: 0, bodies: 0 };
  const toX = (x: number) => Math.round(x * zoom) - Math.round(view.x * zoom);
  const toY = (y: number) => Math.round(y * zoom) - Math.round(view.y * zoom);
  // Edges land on whole pixels, so that no seam shows between neighbours.
  const fill = ({ x, y, width, height }: Box, color: string): void => {
    context.fillStyle = color;
    context.fillRect(toX(x), toY(y), toX(x + width) - toX(x) || 1, toY(y + height) - toY(y) || 1);
  };

  context.reset();
  scene.scenery.forEach((hash, i) => {
    hash.forEachIn(view, (box) => fill(box, ownColor(box) ?? SCENERY_COLORS[i % SCENERY_COLORS.length]));
  });
  scene.world.solids.forEachIn(view, (solid) => {
    drawn.solids++;
    fill(solid, ownColor(solid) ?? colorOf(solid));
  });

  context.setTransform(zoom, 0, 0, zoom, toX(0), toY(0));
  scene.markers.forEachIn(view, (object) => drawMarker(context, object, zoom));
  scene.world.bodies.forEachIn(view, (body) => {
    drawn.bodies++;
    if (body !== scene.player) drawBody(context, body, body.width * zoom > 6);
  });
  drawBody(context, scene.player, true);
  if (overlays.solids)
    drawHash(context, scene.world.solids, view, { grid: "#5aa9e640", cells: "#5aa9e61c", boxes: "#5aa9e6" });
  if (overlays.bodies)
    drawHash(context, scene.world.bodies, view, { grid: "#ffb34755", cells: "#ffb34714", boxes: "#ffb347" });
  context.resetTransform();
  drawLocator(context, scene.map.bounds, view);
  return drawn;
}

function ownColor({ properties: { color } }: Solid): string | undefined {
  // Tiled puts a colour's alpha first, and CSS puts it last. Only the last six digits mean the same to both.
  return typeof color === "string" && color.startsWith("#") ? `#${color.slice(-6)}` : undefined;
}

function colorOf({ sensor, oneWay, properties }: Solid): string {
  if (sensor) return "#5aa9e644";
  return oneWay ? "#b08455" : (SOLID_COLORS[(Number(properties.value) - 1) % SOLID_COLORS.length] ?? SOLID_COLORS[0]);
}

function drawMarker(context: CanvasRenderingContext2D, object: MapObject, zoom: number): void {
  context.beginPath();
  if (object.points) for (const { x, y } of object.points) context.lineTo(x, y);
  else context.rect(object.x, object.y, object.width || 2 / zoom, object.height || 2 / zoom);
  if (object.shape !== "polyline") context.closePath();
  context.strokeStyle = context.fillStyle = object.name || object.type ? MARKER_COLOR : `${MARKER_COLOR}40`;
  context.lineWidth = 1 / zoom;
  context.stroke();
  context.font = `${11 / zoom}px system-ui, sans-serif`;
  context.fillText(object.name || object.type, object.x, object.y - 4 / zoom);
}

function drawBody(context: CanvasRenderingContext2D, { kind, x, y, width, height, vx }: Body, isClose: boolean): void {
  context.fillStyle = BODY_COLORS[kind];
  if (!isClose) {
    context.fillRect(x, y, width, height);
    return;
  }
  context.beginPath();
  if (kind === "gem") {
    context.moveTo(x + width / 2, y);
    context.lineTo(x + width, y + height / 2);
    context.lineTo(x + width / 2, y + height);
    context.lineTo(x, y + height / 2);
  } else {
    context.roundRect(x, y, width, height, kind === "moth" ? width / 2 : [width / 2.5, width / 2.5, 0, 0]);
  }
  context.fill();
  if (kind === "gem" || kind === "moth") return;
  context.fillStyle = "#10141c";
  for (const eye of [0.27, 0.59]) {
    context.fillRect(x + (eye + 0.1 * Math.sign(vx)) * width, y + 0.3 * height, 0.14 * width, 0.25 * height);
  }
}

/** The whole map, small, with the part that the camera sees. */
function drawLocator(context: CanvasRenderingContext2D, bounds: Box, view: Box): void {
  if (view.width >= bounds.width && view.height >= bounds.height) return;
  const scale = Math.min(180 / bounds.width, 90 / bounds.height);
  context.translate(context.canvas.width - 12 - bounds.width * scale, 12);
  context.beginPath();
  context.rect(0, 0, bounds.width * scale, bounds.height * scale);
  context.fillStyle = "#10141cdd";
  context.strokeStyle = "#94a1b5";
  context.lineWidth = 1;
  context.fill();
  context.stroke();
  context.clip();
  context.fillStyle = "#e3e8f099";
  context.fillRect((view.x - bounds.x) * scale, (view.y - bounds.y) * scale, view.width * scale, view.height * scale);
}
