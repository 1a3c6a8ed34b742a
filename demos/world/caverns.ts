import { scramble } from "../../src/geometry/random.js";

const COLUMNS = 1000;
const ROWS = 300;
const START = { column: 120, row: 60 };
const [ROCK, MOSS, PLANK, BACK_WALL] = [1, 2, 3, 4];

/** Smooth noise from 0 to 1, with hills about one unit apart. */
function noise(x: number, y: number, seed: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const corner = (i: number, j: number) => (scramble(scramble(seed + column + i) + row + j) >>> 0) / 2 ** 32;
  const mix = (a: number, b: number, t: number) => a + (b - a) * t * t * (3 - 2 * t);
  return mix(mix(corner(0, 0), corner(1, 0), x - column), mix(corner(0, 1), corner(1, 1), x - column), y - row);
}

function isRock(column: number, row: number): boolean {
  const [across, down] = [column - START.column, row - START.row];
  if (Math.abs(across) < 12 && Math.abs(down) < 4) return down > 0;
  return 0.7 * noise(column / 15, row / 7, 0) + 0.3 * noise(column / 5, row / 3, 5000) > 0.56;
}

function groundAt(column: number, row: number): number {
  if (isRock(column, row)) return isRock(column, row - 1) ? ROCK : MOSS;
  return row % 7 === 0 && noise(column / 5, row, 9000) > 0.76 ? PLANK : 0;
}

/** The text of a Tiled map, so that the built-in level is loaded just as a dropped one is. */
export function cavernsFile(): string {
  const layer = (name: string, tileAt: (column: number, row: number) => number) => ({
    type: "tilelayer",
    name,
    data: Array.from({ length: COLUMNS * ROWS }, (_, i) => tileAt(i % COLUMNS, Math.floor(i / COLUMNS))),
  });
  const tile = (id: number, type: string, color: string) => ({
    id: id - 1,
    type,
    properties: [{ name: "color", type: "color", value: color }],
  });
  const tiles = [
    tile(ROCK, "Rock", "#364156"),
    tile(MOSS, "Moss", "#4c8c6a"),
    tile(BACK_WALL, "Back wall", "#121824"),
    { ...tile(PLANK, "OneWay", "#b08455"), objectgroup: { objects: [{ width: 16, height: 4 }] } },
  ];
  return JSON.stringify({
    type: "map",
    width: COLUMNS,
    height: ROWS,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, tiles }],
    layers: [
      layer("Background", (column, row) => (noise(column / 9, row / 12, 7000) > 0.55 ? BACK_WALL : 0)),
      layer("Ground", groundAt),
      { type: "objectgroup", name: "Spawns", objects: [{ name: "Start", x: START.column * 16, y: START.row * 16 }] },
    ],
  });
}
