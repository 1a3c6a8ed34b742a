import type { Box } from "../geometry/box.js";
import type { World } from "../world/index.js";
import { BitSet } from "./bit-set.js";
import { BODY_OPTIONS, type Body } from "./body.js";
import { type Layout, NEAR_TILES, type Solid } from "./layout.js";
import { TILE_SIZE } from "./legends.js";
import { STEPS_PER_SECOND } from "./settings.js";

/** Steps after which the world forgets its coins and bricks. Those that are still needed come straight back. */
const STEPS_KEPT = 64;

const NEAR_DISTANCE = NEAR_TILES * TILE_SIZE;
const PER_STEP = 1 / STEPS_PER_SECOND;

/**
 * Keeps in a world only the coins and bricks that something has lately come near, so that neither a game's memory nor
 * its step grows with the level. File them before each move, and each query that could find one.
 */
export class Fixtures {
  private readonly filed: BitSet;
  /** The first `count` are the ids in `filed`. Each is in the world unless it is spent. */
  private readonly ids: number[] = [];
  count = 0;
  private age = 0;
  private keepsAll = false;

  constructor(
    private readonly layout: Layout,
    private readonly world: World<Body, Solid>,
    private readonly spent: BitSet,
  ) {
    this.filed = new BitSet(layout.things.length);
  }

  /** Files those that a body could meet in one step at its velocity. */
  fileAhead(body: Body): void {
    const { nearFixture, columns, rows } = this.layout;
    const reach = (((Math.abs(body.vx) + Math.abs(body.vy)) * PER_STEP) | 0) + 2;
    const isShort = reach + body.width <= NEAR_DISTANCE && reach + body.height <= NEAR_DISTANCE;
    if (isShort && nearFixture[lineOf(body.y, rows) * columns + lineOf(body.x, columns)] === 0) return;
    this.fileAround(body, reach);
  }

  /** Files those within a whole number of pixels of a box. */
  fileAround({ x, y, width, height }: Box, reach: number): void {
    const { fixtureAt, columns, rows } = this.layout;
    const left = lineOf(x - reach, columns);
    const right = lineOf(x + width + reach, columns);
    const bottom = lineOf(y + height + reach, rows);
    for (let row = lineOf(y - reach, rows); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const id = fixtureAt[row * columns + column];
        if (id >= 0 && !this.filed.has(id)) this.file(id);
      }
    }
  }

  /** Files every one, for good. */
  fileAll(): void {
    if (this.keepsAll) return;
    this.keepsAll = true;
    for (const id of this.layout.fixtureAt) if (id >= 0 && !this.filed.has(id)) this.file(id);
  }

  /** Call it once a step. */
  tick(): void {
    if (this.count === 0 || this.keepsAll || ++this.age < STEPS_KEPT) return;
    this.age = 0;
    while (this.count > 0) {
      const id = this.ids[--this.count];
      this.filed.delete(id);
      this.world.delete(this.layout.fixtureOf(id));
    }
  }

  /** Call it when a thing has become spent, or is so no longer. */
  refresh(id: number): void {
    if (!this.filed.has(id)) return;
    const fixture = this.layout.fixtureOf(id);
    if (this.spent.has(id)) this.world.delete(fixture);
    else this.world.add(fixture, BODY_OPTIONS[fixture.kind]);
  }

  private file(id: number): void {
    this.filed.add(id);
    this.ids[this.count++] = id;
    this.refresh(id);
  }
}

/** The column or row of a coordinate, or the nearest of the `count` that there are. */
function lineOf(coordinate: number, count: number): number {
  const line = coordinate / TILE_SIZE;
  return line > 0 ? (line < count ? line | 0 : count - 1) : 0;
}
