import type { Box } from "../geometry/box.js";
import { badBox, badValue, describeItem, isCoordinate, isSize } from "../geometry/limits.js";
import type { Bounds, SpatialQueries } from "../spatial/index.js";
import { region } from "../spatial/region.js";
import { BodyIndex } from "./body-index.js";
import { moveBody } from "./carrying.js";
import { ContactEvents } from "./contact-events.js";
import { glide } from "./glide.js";
import { calledFromFilter, mover as sharedMover } from "./mover.js";
import type { Filter } from "./obstacles.js";
import { sortRange } from "./order.js";
import { SolidIndex } from "./solid-index.js";
import type { BodyOptions, ContactHandlers, MoveOptions, MoveResult, WorldOptions } from "./types.js";

// V8 treats a module's own constant as one, and reloads an import on every use.
const mover = sharedMover;

/**
 * A level and the bodies in it. What it reports depends on where things are, and not on how they came there.
 * Only bodies with the very same box and layer are told apart by the order of adding.
 */
export class World<T extends Box = Box, S extends Box = Box> {
  /** The static hash. It is read-only, so worlds can share it. */
  readonly solids: SpatialQueries<S>;
  /** The dynamic hash. */
  readonly bodies: SpatialQueries<T>;
  private readonly index: BodyIndex;
  private events: ContactEvents | undefined = undefined;

  constructor(options: WorldOptions<T, S> = {}) {
    if (Symbol.iterator in options) throw new TypeError("A World takes its level as { solids }");
    const { solids = [], cellSize, bounds } = options;
    const level = solids instanceof SolidIndex ? solids : new SolidIndex(solids, cellSize, bounds as Bounds<Box>);
    this.index = new BodyIndex(level, cellSize, bounds as Bounds<Box>);
    this.solids = level as SpatialQueries<Box> as SpatialQueries<S>;
    this.bodies = this.index as SpatialQueries<Box> as SpatialQueries<T>;
  }

  /** Adds a body. One that is already here is read again, and takes the options if there are any. */
  add(body: T, options?: BodyOptions): this {
    this.index.add(body, options);
    return this;
  }

  /** It never reads the body. The next `updateContacts` gives its `exit`s. */
  delete(body: T): boolean {
    return this.index.delete(body);
  }

  /** Reads one body's box again, or those of all, after it was assigned. A `Sprite` needs none. */
  refresh(body?: T): void {
    const record = body === undefined ? undefined : this.index.find(body);
    if (record) this.index.refresh(record);
    else if (body === undefined) this.index.refreshAll();
  }

  /** Shifts `body.x` and `body.y` as far as the solids allow. The whole way is checked, so nothing tunnels. */
  move(body: T, dx: number, dy: number, options?: MoveOptions<T | S>): MoveResult<T | S> {
    // This is short enough to be inlined, so that `dx` and `dy` are never allocated.
    if (mover.filtering || !isCoordinate(dx) || !isCoordinate(dy)) throw badMove(body, dx, dy);
    mover.delta[0] = dx;
    mover.delta[1] = dy;
    return this.moveByDelta(body, options);
  }

  /**
   * Reads every body again, and reports the overlaps between bodies and with sensors that began, went on and ended
   * since the last call. Exits come first. A handler may add, move and delete; a deleted body gets only its `exit`s.
   */
  updateContacts(on: ContactHandlers<T, S>): void {
    if (typeof on !== "object") throw new TypeError("updateContacts takes its handlers as { enter, stay, exit }");
    this.events ??= new ContactEvents(this.index);
    this.events.update(on as ContactHandlers<Box, Box>);
  }

  /** All that overlap the box: the level's solids in the order given, and then bodies from left to right. */
  query(box: Box): (T | S)[] {
    const result: (T | S)[] = [];
    this.forEachIn(box, (item) => result.push(item));
    return result;
  }

  /** `query`, without allocating. The visitor may add, move and delete, and is not given what it has deleted. */
  forEachIn(box: Box, visit: (item: T | S) => void): void {
    const { x, y, width, height } = box;
    if (!(isCoordinate(x) && isCoordinate(y) && isSize(width) && isSize(height)))
      throw badBox("the query", x, y, width, height);
    region[0] = x;
    region[1] = y;
    region[2] = x + width;
    region[3] = y + height;
    const { index } = this;
    const { kernel, solids } = index;
    const fixed = solids.kernel.found;
    const fixedBase = fixed.length;
    const base = kernel.begin();
    try {
      solids.kernel.collect(false);
      kernel.collect(false);
      const fixedEnd = fixed.length;
      const end = kernel.found.length;
      sortRange(fixed.data, fixedBase, fixedEnd, bySlot, spareSlots);
      sortRange(kernel.found.data, base, end, index.compare, spareSlots);
      for (let i = fixedBase; i < fixedEnd; i++) visit(solids.occupants[fixed.data[i]] as S);
      for (let i = base; i < end; i++) {
        const body = index.occupants[kernel.found.data[i]];
        if (body !== undefined) visit(body as T);
      }
    } finally {
      fixed.length = fixedBase;
      kernel.end(base);
    }
  }

  private moveByDelta(body: T, options: MoveOptions<T | S> | undefined): MoveResult<T | S> {
    const { index } = this;
    const record = index.find(body);
    if (record === undefined) throw new Error(`Cannot move ${describeItem(Object(body))}: it is not in this world`);
    const result = options?.into ?? { contacts: [], grounded: false, crushed: false };
    const filter = options?.filter as Filter;
    const slide = options?.slide !== false;
    const plain = filter === undefined && slide && index.readBounds === undefined;
    if (!(plain && glide(index, record, mover.delta, result))) moveBody(index, record, filter, slide, result);
    return result;
  }
}

const spareSlots: number[] = [];

function bySlot(a: number, b: number): number {
  return a - b;
}

function badMove(body: Box, dx: number, dy: number): Error {
  if (mover.filtering) return calledFromFilter("move");
  const owner = `the move of ${describeItem(Object(body))}`;
  return isCoordinate(dx) ? badValue("dy", owner, dy) : badValue("dx", owner, dx);
}
