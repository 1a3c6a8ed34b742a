// The start and goal of a level whose legend lets it leave them out.
import { type Cell, type Grid, LevelError } from "./grid.js";
import { isFloor, isWall, type Tile } from "./legends.js";

/** An enemy or spike this many tiles away, or fewer, makes a place unsafe to start on. */
const DANGER_RANGE = 2;

/** The last column that is not a wall from top to bottom. */
export function rightEdge(grid: Grid): number {
  for (let column = grid.columns - 1; column > 0; column--) {
    for (let row = 0; row < grid.rows; row++) if (!isWall(grid.tileAt(column, row))) return column;
  }
  return 0;
}

/**
 * The first safe ground from the left, and the lowest in its column. Each wish is dropped in turn if no place meets it.
 * An underground level opens with a wall that reaches its ceiling, whose top would start the player on the roof.
 */
export function firstSafeGround(grid: Grid, goals: readonly Cell[]): Cell {
  const joined = joinedTo(grid, goals);
  const isSafe = (cell: Cell): boolean => !isNearDanger(grid, cell);
  const leadsOut = ({ column, row }: Cell): boolean => joined[(row + 1) * grid.columns + column] === 1;
  const isOffRoof = ({ column, row }: Cell): boolean => row >= grid.rows / 4 || !isWall(grid.tileAt(column, row + 5));
  const wishes = [leadsOut, isSafe, isOffRoof];
  for (let kept = wishes.length; kept >= 0; kept--) {
    const start = firstGround(grid, (cell) => wishes.slice(0, kept).every((wish) => wish(cell)));
    if (start) return start;
  }
  throw new LevelError("The level has no start, and no ground to start on");
}

function firstGround(grid: Grid, accepts: (cell: Cell) => boolean): Cell | undefined {
  for (let column = 0; column < grid.columns; column++) {
    for (let row = grid.rows - 2; row >= -1; row--) {
      const tile = grid.tileAt(column, row);
      const canStand = (tile === "air" || tile === "coin") && isFloor(grid.tileAt(column, row + 1));
      if (canStand && accepts({ column, row })) return { column, row };
    }
  }
  return undefined;
}

function isNearDanger(grid: Grid, { column, row }: Cell): boolean {
  const isDanger = (tile: Tile): boolean => tile === "walker" || tile === "shelled" || tile === "spike";
  for (let across = -DANGER_RANGE; across <= DANGER_RANGE; across++) {
    for (let up = 0; up <= DANGER_RANGE; up++) if (isDanger(grid.tileAt(column + across, row - up))) return true;
  }
  return false;
}

/** Marks the cells that no wall cuts off from a goal. The result has one row of sky above the grid's own. */
function joinedTo(grid: Grid, goals: readonly Cell[]): Uint8Array {
  const { columns, rows } = grid;
  const joined = new Uint8Array(columns * (rows + 1));
  const pending: number[] = [];
  const enter = (column: number, row: number): void => {
    const at = (row + 1) * columns + column;
    if (column < 0 || column >= columns || joined[at] !== 0 || isWall(grid.tileAt(column, row))) return;
    joined[at] = 1;
    pending.push(at);
  };
  for (const { column, row } of goals) enter(column, row);
  for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
    const column = at % columns;
    const row = Math.floor(at / columns) - 1;
    enter(column - 1, row);
    enter(column + 1, row);
    enter(column, row - 1);
    enter(column, row + 1);
  }
  return joined;
}
