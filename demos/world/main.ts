import { Camera } from "hitgrid";
import type { TileMap } from "hitgrid/maps";
import { element, everyFrame, show } from "../shared/page.js";
import { cavernsFile } from "./caverns.js";
import { draw } from "./draw.js";
import { guessUses, USES, type Use } from "./layers.js";
import { Scene } from "./scene.js";
import { droppedFiles, Shelf } from "./shelf.js";

/** How large a tile is shown, whatever its size in the map, with the zoom slider at rest. */
const TILE_PIXELS = 16;
const KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW", "Space"],
  down: ["ArrowDown", "KeyS"],
};

const canvas = element<HTMLCanvasElement>("stage");
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
const mapChoice = element<HTMLSelectElement>("map");
const levelChoice = element<HTMLSelectElement>("level");
const input = (id: string) => element<HTMLInputElement>(id);

const shelf = new Shelf();
const held = new Set<string>();
let levels = new Map<string, TileMap>();
let scene: Scene;
let camera: Camera;

function zoom(): number {
  return (2 ** input("zoom").valueAsNumber * TILE_PIXELS) / scene.unit;
}

function play(map: TileMap, uses: Map<string, Use>): void {
  scene = new Scene(map, uses);
  camera = new Camera({ width: canvas.width, height: canvas.height, level: map.bounds, zoom: zoom() });
  camera.lookAt(scene.player.x, scene.player.y);
  canvas.focus({ preventScroll: true });
}

function openLevel(): void {
  const map = levels.get(levelChoice.value) as TileMap;
  const uses = guessUses(map);
  play(map, uses);
  show({ tiles: map.layers.reduce((sum, layer) => sum + layer.tiles.length, 0) });
  const rows = [...uses].map(([name, use]) => {
    const choice = document.createElement("select");
    choice.append(...Object.entries(USES).map(([value, text]) => new Option(text, value, false, value === use)));
    choice.onchange = () => attempt(() => play(map, uses.set(name, choice.value as Use)));
    const row = document.createElement("label");
    row.append(name || "(no name)", choice);
    return row;
  });
  element("layers").replaceChildren(...rows);
}

async function openMap(): Promise<void> {
  const path = mapChoice.value;
  const loaded = await shelf.load(path);
  if (path !== mapChoice.value) return;
  if (loaded.size === 0) throw new Error(`${path} has no levels`);
  levels = loaded;
  levelChoice.replaceChildren(...[...levels.keys()].map((name) => new Option(name, name)));
  element("level-row").hidden = levels.size < 2;
  openLevel();
}

/** Files with no map among them may be what the chosen map was missing, so that one is opened again. */
async function accept(files: [string, File][]): Promise<void> {
  const maps = await shelf.add(files);
  const listed = [...mapChoice.options].map((option) => option.value);
  mapChoice.append(...maps.filter((path) => !listed.includes(path)).map((path) => new Option(path, path)));
  if (maps.length > 0) mapChoice.value = maps[0];
  else if (mapChoice.length === 1) throw new Error("There is no map among these files: add a .tmx, .tmj or .ldtk file");
  await openMap();
}

/** A failure is shown, and leaves the last scene running. */
async function attempt(action: () => unknown): Promise<void> {
  show({ error: "" });
  try {
    await action();
  } catch (error) {
    show({ error: (error as Error).message });
  }
}

input("zoom").oninput = () => camera.configure({ zoom: zoom() });
mapChoice.onchange = () => attempt(openMap);
levelChoice.onchange = () => attempt(openLevel);
for (const id of ["files", "folder"]) {
  const picker = input(id);
  element(`choose-${id}`).onclick = () => picker.click();
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    attempt(() => accept(files.map((file) => [file.webkitRelativePath || file.name, file])));
  };
}
for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    const transfer = event.dataTransfer;
    if (type === "drop" && transfer) attempt(async () => accept(await droppedFiles(transfer)));
  });
}

addEventListener("keydown", (event) => {
  const isForControl =
    event.code === "Space"
      ? event.target !== canvas && event.target !== document.body
      : event.target instanceof HTMLSelectElement;
  if (isForControl || event.ctrlKey || event.metaKey || !Object.values(KEYS).flat().includes(event.code)) return;
  event.preventDefault();
  held.add(event.code);
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());
const pressed = (codes: string[]) => Number(codes.some((code) => held.has(code)));

await accept([["caverns.tmj", new File([cavernsFile()], "caverns.tmj")]]);

const times = { step: 0, draw: 0 };
everyFrame((seconds) => {
  const start = performance.now();
  const x = pressed(KEYS.right) - pressed(KEYS.left);
  const y = pressed(KEYS.down) - pressed(KEYS.up);
  scene.step(seconds, { x, y, gravity: input("gravity").checked });
  const stepped = performance.now();
  camera.follow(scene.player, seconds);
  const drawn = draw(context, scene, camera, {
    solids: input("static-hash").checked,
    bodies: input("dynamic-hash").checked,
  });
  times.step += (stepped - start - times.step) / 10;
  times.draw += (performance.now() - stepped - times.draw) / 10;
  show({
    "bodies-drawn": drawn.bodies,
    bodies: scene.world.bodies.size,
    "solids-drawn": drawn.solids,
    solids: scene.world.solids.size,
    "step-time": `${times.step.toFixed(1)} ms`,
    "draw-time": `${times.draw.toFixed(1)} ms`,
    position: `${Math.round(scene.player.x)}, ${Math.round(scene.player.y)}`,
    gems: scene.gems,
  });
});
