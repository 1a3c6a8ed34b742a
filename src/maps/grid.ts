import { badValue } from "../geometry/limits.js";
import { type Fields, parseNumber } from "./fields.js";
import type { Tile } from "./types.js";

/** What all cells of one value have in common. */
export type TileKind = Omit<Tile, "x" | "y">;

/** Cells row by row, 0 for empty. They are held signed, so that flip bits do not make them floats. */
export interface Grid {
  cells: Int32Array;
  columns: number;
  /** The first cell's column and row in its layer. */
  column: number;
  row: number;
}

export const NO_PROPERTIES = /* @__PURE__ */ Object.freeze({});
export const NO_SHAPES = /* @__PURE__ */ Object.freeze([]);

export function isCell(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

export function badCell(owner: Fields, index: number, columns: number, value: unknown): RangeError {
  const cell = `the cell in row ${Math.floor(index / columns) + 1}, column ${(index % columns) + 1}`;
  return badValue(cell, owner.place, value, "a whole number from 0 to 4294967295");
}

export function checkCellCount(owner: Fields, found: number, columns: number, rows: number): void {
  if (found === columns * rows) return;
  const cause = found < columns * rows ? "is cut off or has a short row" : "is too long";
  throw owner.error(`the data ${cause}: it has ${Math.floor(found)} cells, and ${columns} x ${rows} were expected`);
}

export function cellsFromList(owner: Fields, list: unknown[], columns: number, rows: number): Int32Array {
  checkCellCount(owner, list.length, columns, rows);
  const cells = new Int32Array(list.length);
  for (let i = 0; i < cells.length; i++) {
    const value = typeof list[i] === "number" ? list[i] : parseNumber(list[i]);
    if (!isCell(value)) throw badCell(owner, i, columns, value);
    cells[i] = value;
  }
  return cells;
}

/** Remembers what `make` gives for each key. */
export function memoize<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    let value = made.get(key);
    if (value === undefined) {
      value = make(key);
      made.set(key, value);
    }
    return value;
  };
}

/** Every tile is made here, so that all have one hidden class. */
export function placeTile(kind: TileKind, x: number, y: number): Tile {
  const { width, height, id, type, properties, flipX, flipY, flipDiagonal, shapes } = kind;
  return { x, y, width, height, id, type, properties, flipX, flipY, flipDiagonal, shapes };
}
