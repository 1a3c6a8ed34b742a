import type { Point } from "../geometry/shapes.js";
import type { Fields } from "./fields.js";
import { type Grid, placeTile, type TileKind } from "./grid.js";
import { addLazyList, sourceOf } from "./lazy-list.js";
import type { Budget } from "./limits.js";
import type { Layer, Tile, TileLayer } from "./types.js";

/** A layer's tiles at 4 bytes a cell. As objects they take over 100 each, and most games only want the solids. */
export class PackedTiles {
  private readonly kinds = new Map<number, TileKind>();

  /** Cell (0, 0) lies at `offset`. `kindOf` is asked now about every value, so any fault in the file shows now. */
  constructor(
    private readonly grids: Grid[],
    private readonly offset: Point,
    kindOf: (cell: number) => TileKind,
    budget: Budget,
    owner: Fields,
  ) {
    // Values met lately, by their low bits, which spares nearly every cell a look in the Map.
    const recent = new Int32Array(1024);
    let filled = 0;
    for (const { cells } of grids) {
      for (let i = 0; i < cells.length; i++) {
        const cell = cells[i];
        filled += +(cell !== 0);
        if (recent[cell & 1023] === cell) continue;
        recent[cell & 1023] = cell;
        if (cell === 0 || this.kinds.has(cell)) continue;
        budget.spend("kinds", 1, owner);
        this.kinds.set(cell, kindOf(cell));
      }
    }
    budget.spend("tiles", filled, owner);
  }

  forEach(visit: (tile: Tile) => void): void {
    const { kinds, offset } = this;
    let previous = 0;
    let kind!: TileKind;
    for (const { cells, columns, column: firstColumn, row: firstRow } of this.grids) {
      for (let start = 0, row = firstRow; start < cells.length; start += columns, row++) {
        for (let column = 0; column < columns; column++) {
          const cell = cells[start + column];
          if (cell === 0) continue;
          if (cell !== previous) kind = kinds.get(cell) as TileKind;
          previous = cell;
          visit(placeTile(kind, offset.x + (firstColumn + column) * kind.width, offset.y + row * kind.height));
        }
      }
    }
  }
}

/** A layer whose `tiles` array is made when it is first read. */
export function tileLayer(header: Layer, tiles: PackedTiles): TileLayer {
  return addLazyList({ ...header }, "tiles", tiles);
}

/** Visits a layer's tiles without making it keep them. */
export function forEachTile(layer: TileLayer, visit: (tile: Tile) => void): void {
  (sourceOf<Tile>(layer) ?? layer.tiles).forEach(visit);
}
