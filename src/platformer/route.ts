import type { Body } from "./body.js";
import { flyingGait, type Gait, jumpingGait } from "./gaits.js";
import { isFloor, isWall, TILE_SIZE } from "./legends.js";
import type { Level } from "./level.js";
import type { Settings } from "./settings.js";
import type { Status } from "./status.js";
import { sweptCells } from "./tracks.js";

/** Rows above the level in which routes are sought. The topmost is closed. */
const SKY_ROWS = 7;
const UNREACHED = -1;
/** Downward speeds are sorted into bands this wide, from the fastest rise that the settings allow. */
const SPEED_BAND = 30;
const FASTEST_RISE = 2400;

const OPEN = 1;
const ON_FLOOR = 2;

/**
 * How far every place in a level is from the goal, in the time that it takes to run one tile. It is an estimate, from
 * a tile-by-tile model of a small player who ignores enemies, and proves nothing about what can be won.
 */
export class Route {
  /**
   * The strictest model under which the start leads to the goal: running and jumping; flying, around walls; or going
   * straight through them.
   */
  readonly model: "jumping" | "flying" | "digging";
  /** The distance from the start. */
  readonly length: number;

  // The level has a closed border here: one cell to each side and below, and SKY_ROWS above.
  private readonly columns: number;
  private readonly rows: number;
  private readonly phases: number;
  /** Indexed by cell * phases + phase. */
  private readonly distances: Int32Array;
  private readonly phaseOfBand: Uint8Array;

  /** @internal */
  constructor(level: Level, settings: Settings) {
    this.columns = level.columns + 2;
    this.rows = level.rows + SKY_ROWS + 1;
    const start = this.cellAt(level.start.column, level.start.row);
    const goals = level.goals.map(({ column, row }) => this.cellAt(column, row));
    for (const column of level.finishColumns) {
      for (let row = 1 - SKY_ROWS; row < level.rows; row++) goals.push(this.cellAt(column, row));
    }
    const attempt = (model: Route["model"], gait: Gait) => {
      const distances = search(this.survey(level, model === "digging"), this.columns, goals, gait);
      const length = distances[start * gait.speeds.length];
      return { model, gait, distances, length };
    };
    let found = attempt("jumping", jumpingGait(settings, "usual"));
    if (found.length === UNREACHED) found = attempt("jumping", jumpingGait(settings, "perfect"));
    if (found.length === UNREACHED) found = attempt("flying", flyingGait());
    if (found.length === UNREACHED) found = attempt("digging", flyingGait());

    const { speeds } = found.gait;
    this.model = found.model;
    this.length = found.length;
    this.distances = found.distances;
    this.phases = speeds.length;
    this.phaseOfBand = Uint8Array.from({ length: (2 * FASTEST_RISE) / SPEED_BAND }, (_, band) => {
      const phase = speeds.findIndex((speed, at) => at > 0 && speed >= band * SPEED_BAND - FASTEST_RISE);
      return phase < 0 ? speeds.length - 1 : phase;
    });
  }

  /** The distance for a player who can jump from this tile, or `Infinity` if the model finds no way on from it. */
  distanceAt(column: number, row: number): number {
    if (column < 0 || column >= this.columns - 2 || row >= this.rows - SKY_ROWS) return Infinity;
    const distance = this.distances[this.cellAt(column, Math.max(row, 1 - SKY_ROWS)) * this.phases];
    return distance === UNREACHED ? Infinity : distance;
  }

  /**
   * @internal Finds the distance from where the player is, and which side leads on. Where the model finds no way on,
   * the distance stays as it was.
   */
  locate(player: Body, into: Status): void {
    const { distances, phases } = this;
    const { column } = into;
    const row = Math.min(Math.max(into.row, 1 - SKY_ROWS), this.rows - SKY_ROWS - 1);
    const canJump = player.grounded || into.coyote > 0;
    const phase = canJump ? 0 : this.phaseOfBand[((player.vy + FASTEST_RISE) / SPEED_BAND) | 0];
    const at = this.cellAt(column, row) * phases + phase;
    const here = distances[at];
    into.offRoute = here === UNREACHED;
    if (into.offRoute) return;

    // Neighbours that differ by more than one tile are on different routes, and are not blended.
    const left = distances[at - phases];
    const right = distances[at + phases];
    const offset = (player.x + player.width / 2) / TILE_SIZE - column - 0.5;
    const beside = offset < 0 ? left : right;
    const slope = beside !== UNREACHED && Math.abs(beside - here) <= 1 ? beside - here : 0;
    into.distance = here + slope * Math.abs(offset);
    if (right !== UNREACHED && right < here) into.heading = 1;
    else if (left !== UNREACHED && left < here) into.heading = -1;
    else if (canJump) into.heading = 0;
  }

  private cellAt(column: number, row: number): number {
    return (row + SKY_ROWS) * this.columns + column + 1;
  }

  /** Flags each cell. A moving platform counts as a floor all along its track. */
  private survey(level: Level, ignoreWalls: boolean): Uint8Array {
    const flags = new Uint8Array(this.columns * this.rows);
    for (let row = 1 - SKY_ROWS; row < level.rows; row++) {
      for (let column = 0; column < level.columns; column++) {
        const tile = level.tileAt(column, row);
        if (!ignoreWalls && (isWall(tile) || tile === "spike")) continue;
        flags[this.cellAt(column, row)] = isFloor(level.tileAt(column, row + 1)) ? OPEN | ON_FLOOR : OPEN;
      }
    }
    for (const { x, y, width, height } of level.tracks.map(sweptCells)) {
      for (let row = y; row < y + height; row++) {
        for (let column = x; column < x + width; column++) flags[this.cellAt(column, row - 1)] |= ON_FLOOR;
      }
    }
    return flags;
  }
}

/** Breadth-first search backwards from the goals. Strides cost 0 or 1, so two lists serve as the queue. */
function search(flags: Uint8Array, columns: number, goals: number[], { strides, speeds }: Gait): Int32Array {
  const phases = speeds.length;
  const stridesInto = speeds.map((_, phase) => strides.filter(({ to }) => to === phase));
  const distances = new Int32Array(flags.length * phases).fill(UNREACHED);
  let current = goals.filter((cell) => flags[cell] & OPEN).flatMap((cell) => speeds.map((_, at) => cell * phases + at));
  for (let distance = 0; current.length > 0; distance++) {
    const next: number[] = [];
    for (let node = current.pop(); node !== undefined; node = current.pop()) {
      if (distances[node] !== UNREACHED) continue;
      distances[node] = distance;
      const cell = (node / phases) | 0;
      const incoming = stridesInto[node - cell * phases];
      for (let i = 0; i < incoming.length; i++) {
        const { from, across, down, cost, lands } = incoming[i];
        const source = cell - down * columns - across;
        if (!(flags[source] & OPEN) || (lands && !(flags[cell] & ON_FLOOR))) continue;
        if (distances[source * phases + from] === UNREACHED) (cost ? next : current).push(source * phases + from);
      }
    }
    current = next;
  }
  return distances;
}

const routes = new WeakMap<Level, Map<string, Route>>();

/** The route of a level, shared by every game whose settings give the same jump. */
export function routeOf(level: Level, settings: Settings): Route {
  const { runSpeed, jumpSpeed, runJumpBonus, jumpGravity, gravity, maxFallSpeed, coyoteTime } = settings;
  const key = [runSpeed, jumpSpeed, runJumpBonus, jumpGravity, gravity, maxFallSpeed, coyoteTime].join();
  const known = routes.get(level) ?? new Map<string, Route>();
  const route = known.get(key) ?? new Route(level, settings);
  routes.set(level, known.set(key, route));
  return route;
}
