import { deflateSync } from "node:zlib";
import { createRandom } from "../../src/geometry/random.js";

/** Rock and air in runs, about half of each, that mostly repeat the row above. Rock is any of 64 tiles. */
export function caveCells(columns: number, rows: number): Uint32Array {
  const random = createRandom(1);
  const cells = new Uint32Array(columns * rows);
  for (let i = 0; i < cells.length; i++) {
    const roll = random();
    const isRock = roll < 0.02 || i < columns ? random() < 0.5 : cells[roll < 0.5 ? i - 1 : i - columns] > 0;
    if (isRock) cells[i] = 1 + Math.floor(random() * 64);
  }
  return cells;
}

function tmx(columns: number, rows: number, data: string): string {
  const size = `width="${columns}" height="${rows}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" ${size} tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16"><image source="rock.png" width="128" height="128"/></tileset>
 <layer name="rock" ${size}>${data}</layer>
</map>`;
}

/** The same layer as each editor saves it. */
export const WRITERS: Record<string, (cells: Uint32Array, columns: number, rows: number) => string> = {
  "TMX, CSV"(cells, columns, rows) {
    const lines = Array.from({ length: rows }, (_, row) => cells.subarray(row * columns, (row + 1) * columns).join());
    return tmx(columns, rows, `<data encoding="csv">\n${lines.join(",\n")}\n</data>`);
  },
  "TMX, zlib"(cells, columns, rows) {
    const data = deflateSync(cells, { level: 3 }).toString("base64");
    return tmx(columns, rows, `<data encoding="base64" compression="zlib">${data}</data>`);
  },
  TMJ(cells, width, height) {
    const layers = [{ type: "tilelayer", name: "rock", width, height, data: Array.from(cells) }];
    return JSON.stringify({ type: "map", width, height, tilewidth: 16, tileheight: 16, layers });
  },
  LDtk(cells, __cWid, __cHei) {
    const intGridCsv = Array.from(cells, Math.sign);
    const layerInstances = [{ __identifier: "rock", __type: "IntGrid", __gridSize: 16, __cWid, __cHei, intGridCsv }];
    return JSON.stringify({ levels: [{ identifier: "Cave", pxWid: __cWid * 16, pxHei: __cHei * 16, layerInstances }] });
  },
};

/** What each kind of object has besides its id and box. */
export const OBJECT_KINDS: Record<string, (index: number) => string> = {
  "with a property": (index) =>
    ` type="Chest">\n   <properties><property name="gold" type="int" value="${index % 50}"/></properties>\n  </object>`,
  rectangles: () => "/>",
  ellipses: () => ">\n   <ellipse/>\n  </object>",
  polygons: () => '>\n   <polygon points="0,0 12.5,3 20,14 4,22.25 1,9"/>\n  </object>',
};

export function objectsTmx(count: number, kind: string): string {
  const object = (_: unknown, i: number) => `
  <object id="${i + 1}" x="${(i % 100) * 16}" y="${Math.floor(i / 100) * 16}" width="12" height="10"${OBJECT_KINDS[kind](i)}`;
  return `<map orientation="orthogonal" width="100" height="100" tilewidth="16" tileheight="16">
 <objectgroup name="things">${Array.from({ length: count }, object).join("")}</objectgroup>
</map>`;
}
