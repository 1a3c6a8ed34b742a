import type { Box } from "../geometry/box.js";
import { BoxIndex, type SpatialQueries } from "../spatial/index.js";
import { World } from "../world/index.js";
import { Body, type BodyKind } from "./body.js";
import type { Cell } from "./grid.js";
import { isBlock, TILE_SIZE, type Tile } from "./legends.js";
import type { Level } from "./level.js";
import { sweptCells, type Track } from "./tracks.js";

/** How far above a level its side walls and finish lines reach: beyond any jump. */
const SKY_HEIGHT = 2 ** 27;

export const NEAR_TILES = 2;

const ACTORS: Partial<Record<Tile, BodyKind>> = {
  walker: "walker",
  shelled: "shelled",
  platform: "platform",
  "growth-block": "growth",
  "star-block": "star",
};

/** Anything in the static hash. */
export interface Solid extends Box {
  readonly kind: "ground" | "edge" | "one-way" | "block" | "spike" | "goal";
  /** A block's number among the level's things; otherwise -1. */
  readonly id: number;
  readonly oneWay: boolean;
  readonly sensor: boolean;
}

/** Something in a level that can be taken, broken, emptied, killed or ridden. */
export interface Thing extends Cell {
  readonly tile: Tile;
  /** In tiles: its cell, or all of a platform's track. */
  readonly home: Box;
  /** The kind of moving body that it has or gives. */
  readonly actor: BodyKind | undefined;
  readonly track: Track | undefined;
}

let layoutCount = 0;

/** What is worked out from a level once, and shared by all its games. */
export class Layout {
  readonly columns: number;
  readonly rows: number;
  /** Counts the layouts made so far. */
  readonly serial = layoutCount++;
  readonly things: Thing[] = [];
  /** Row by row, the number of the thing in each cell, or -1. */
  readonly thingAt: Int32Array;
  /** The same, of coins and bricks alone. */
  readonly fixtureAt: Int32Array;
  /** Row by row, 1 for each cell with a coin or brick within `NEAR_TILES` columns and rows. */
  readonly nearFixture: Uint8Array;
  /** The enemies and platforms, by number, filed by their homes. */
  readonly sleepers = new BoxIndex();
  /** 1 for each column, and each row, that some sleeper's home is in. */
  readonly sleeperColumns: Uint8Array;
  readonly sleeperRows: Uint8Array;
  readonly solids: SpatialQueries<Solid>;
  private readonly fixtures = new Map<number, Body>();

  constructor(level: Level) {
    const solids = [...mergeTiles(level, "ground"), ...mergeTiles(level, "one-way"), ...bordersAndSensors(level)];
    const tracks = new Map(level.tracks.map((track) => [track.row * level.columns + track.column, track]));
    this.columns = level.columns;
    this.rows = level.rows;
    this.thingAt = new Int32Array(level.codes.length).fill(-1);
    this.fixtureAt = this.thingAt.slice();
    this.nearFixture = new Uint8Array(level.codes.length);
    this.sleeperColumns = new Uint8Array(level.columns);
    this.sleeperRows = new Uint8Array(level.rows);
    for (let row = 0, at = 0; row < level.rows; row++) {
      for (let column = 0; column < level.columns; column++, at++) {
        const tile = level.tileAt(column, row);
        const track = tile === "platform" ? tracks.get(at) : undefined;
        const isFixture = tile === "coin" || tile === "brick";
        const isSleeper = tile === "walker" || tile === "shelled" || track !== undefined;
        if (!isFixture && !isSleeper && !isBlock(tile)) continue;

        const id = this.things.length;
        const home = track ? sweptCells(track) : { x: column, y: row, width: 1, height: 1 };
        if (isSleeper) this.addSleeper(id, home);
        if (isBlock(tile)) solids.push(solid("block", column * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE, id));
        this.things.push({ column, row, tile, home, actor: ACTORS[tile], track });
        this.thingAt[at] = id;
        if (isFixture) this.addFixture(id, column, row);
      }
    }
    this.solids = new World<Body, Solid>({ solids }).solids;
  }

  /** The body of a coin or brick, which never moves, and so serves every game. */
  fixtureOf(id: number): Body {
    const thing = this.things[id];
    const body = this.fixtures.get(id) ?? new Body(thing.tile as BodyKind, id).standIn(thing);
    this.fixtures.set(id, body);
    return body;
  }

  private addFixture(id: number, column: number, row: number): void {
    const { columns, rows } = this;
    this.fixtureAt[row * columns + column] = id;
    const left = Math.max(column - NEAR_TILES, 0);
    const end = Math.min(column + NEAR_TILES + 1, columns);
    for (let near = Math.max(row - NEAR_TILES, 0); near <= row + NEAR_TILES && near < rows; near++) {
      this.nearFixture.fill(1, near * columns + left, near * columns + end);
    }
  }

  private addSleeper(id: number, { x, y, width, height }: Box): void {
    this.sleepers.set(id, x, y, width, height);
    this.sleeperColumns.fill(1, x, x + width);
    this.sleeperRows.fill(1, y, y + height);
  }
}

const layouts = new WeakMap<Level, Layout>();

export function layoutOf(level: Level): Layout {
  const layout = layouts.get(level) ?? new Layout(level);
  layouts.set(level, layout);
  return layout;
}

function solid(kind: Solid["kind"], x: number, y: number, width: number, height: number, id = -1): Solid {
  return { x, y, width, height, kind, id, oneWay: kind === "one-way", sensor: kind === "spike" || kind === "goal" };
}

/** One solid for each run of tiles in a row. Ground also joins an equal run in the row above. */
function mergeTiles(level: Level, kind: "ground" | "one-way"): Solid[] {
  const solids: Solid[] = [];
  const latestAt: (Solid | undefined)[] = new Array(level.columns);
  for (let row = 0; row < level.rows; row++) {
    for (let column = 0; column < level.columns; column++) {
      const first = column;
      while (level.tileAt(column, row) === kind) column++;
      if (column === first) continue;
      const height = kind === "ground" ? TILE_SIZE : TILE_SIZE / 4;
      const run = solid(kind, first * TILE_SIZE, row * TILE_SIZE, (column - first) * TILE_SIZE, height);
      const above = latestAt[first];
      if (above && above.width === run.width && above.y + above.height === run.y) above.height += height;
      else {
        latestAt[first] = run;
        solids.push(run);
      }
    }
  }
  return solids;
}

function bordersAndSensors(level: Level): Solid[] {
  const pillar = (kind: Solid["kind"], column: number, depth: number): Solid =>
    solid(kind, column * TILE_SIZE, -SKY_HEIGHT, TILE_SIZE, SKY_HEIGHT + level.height + depth);
  return [
    pillar("edge", -1, 4 * TILE_SIZE),
    pillar("edge", level.columns, 4 * TILE_SIZE),
    ...level.finishColumns.map((column) => pillar("goal", column, 0)),
    ...level.goals.map(({ column, row }) => solid("goal", column * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE)),
    // A spike hurts only in the lower middle of its tile, so that a near miss is a miss.
    ...level
      .find("spike")
      .map(({ column, row }) => solid("spike", column * TILE_SIZE + 6, row * TILE_SIZE + 16, 20, 16)),
  ];
}
