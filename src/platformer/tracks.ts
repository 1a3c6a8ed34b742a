import type { Box } from "../geometry/box.js";
import { type Cell, type Grid, LevelError } from "./grid.js";

/** A moving platform: where the text has its left end, and how many tiles it travels to each side of there. */
export interface Track extends Cell {
  /** The platform's width, in tiles. */
  readonly span: number;
  readonly vertical: boolean;
  /** To the left, or up. */
  readonly before: number;
  /** To the right, or down. */
  readonly after: number;
}

/** Finds each run of platform tiles, and the line of track tiles that leads away from it. */
export function findTracks(grid: Grid): Track[] {
  const runLength = (tile: string, column: number, row: number, across: number, down: number): number => {
    let length = 0;
    while (grid.tileAt(column + length * across, row + length * down) === tile) length++;
    return length;
  };
  const trackOf = ({ column, row }: Cell): Track => {
    const span = runLength("platform", column, row, 1, 0);
    const before = runLength("track", column - 1, row, -1, 0);
    const after = runLength("track", column + span, row, 1, 0);
    if (before + after > 0) return { column, row, span, vertical: false, before, after };
    for (let along = column; along < column + span; along++) {
      const above = runLength("track", along, row - 1, 0, -1);
      const below = runLength("track", along, row + 1, 0, 1);
      if (above + below > 0) return { column, row, span, vertical: true, before: above, after: below };
    }
    throw new LevelError("A moving platform has no track", { column, row }, "draw one beside, above or below it");
  };
  return grid
    .find("platform")
    .filter(({ column, row }) => grid.tileAt(column - 1, row) !== "platform")
    .map(trackOf);
}

/** The cells that a platform ever covers, as a box in tiles. */
export function sweptCells({ column, row, span, vertical, before, after }: Track): Box {
  return vertical
    ? { x: column, y: row - before, width: span, height: before + after + 1 }
    : { x: column - before, y: row, width: before + after + span, height: 1 };
}
