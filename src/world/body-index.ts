import type { Box } from "../geometry/box.js";
import { badBox, badValue, describeItem, isCoordinate, isSize } from "../geometry/limits.js";
import { refuseAnchored } from "../spatial/bounds.js";
import { type Bounds, ObjectIndex } from "../spatial/object-index.js";
import { Sprite } from "../sprites/sprite.js";
import { Body, kindOf, SOLID } from "./body.js";
import { calledFromFilter, mover } from "./mover.js";
import { touchesRegion } from "./neighbourhood.js";
import { compareBoxes } from "./order.js";
import type { SolidIndex } from "./solid-index.js";
import type { BodyOptions } from "./types.js";

const MAX_RESTLESS = 8;
/** The box that was last read. */
const fresh = /* @__PURE__ */ new Float64Array(4);

/** The dynamic hash, with a record for each body and the level that they are in. */
export class BodyIndex extends ObjectIndex<Box> {
  /** By slot. */
  readonly records: Body[] = [];
  /** How many bodies are obstacles: solids or sensors. */
  obstacleCount = 0;
  /** Within an era, every obstacle is where it was when the era began, or is among the first `restlessCount` here. */
  private readonly restless: Body[] = [];
  private restlessCount = 0;
  era = 0;
  /** Whether the era began with any obstacle. */
  private hasResting = false;
  private lastFound = new Body(0);

  constructor(
    readonly solids: SolidIndex,
    cellSize: number | undefined,
    bounds: Bounds<Box> | undefined,
  ) {
    super({ cellSize, bounds });
  }

  /** Orders slots by box, then layer. Bodies that are alike in both come in the order of adding. */
  readonly compare = (a: number, b: number): number => {
    const { boxes, ranks } = this.kernel;
    return (
      compareBoxes(boxes, a << 2, boxes, b << 2) ||
      this.records[a].layer - this.records[b].layer ||
      (ranks[a] < ranks[b] ? -1 : +(a !== b))
    );
  };

  /** A game goes through its bodies in the same order each frame, so guessing the next one saves most lookups. */
  find(item: Box): Body | undefined {
    const guess = this.lastFound.successor;
    if (guess.item === item && item !== undefined) {
      this.lastFound = guess;
      return guess;
    }
    const slot = this.slotOf(item);
    if (slot < 0) return undefined;
    this.lastFound = this.lastFound.successor = this.records[slot];
    return this.lastFound;
  }

  add(item: Box, options: BodyOptions | undefined): void {
    if (mover.filtering) throw calledFromFilter("add");
    if (Object(item) !== item) throw new TypeError(`A body must be an object, and not ${String(item)}`);
    const { layer = 1, mask = -1, carries, solid } = options ?? NO_OPTIONS;
    if (!isBits(layer)) throw badValue("layer", describeItem(item), layer, BITS);
    if (!isBits(mask)) throw badValue("mask", describeItem(item), mask, BITS);
    const known = this.find(item);
    if (known) this.refresh(known);
    if (known && !options) return;
    const body = known ?? this.enrol(item);
    body.layer = layer | 0;
    body.mask = mask | 0;
    body.carries = carries !== false;
    this.setKind(body, kindOf(options ?? NO_OPTIONS, solid));
  }

  delete(item: Box): boolean {
    if (mover.filtering) throw calledFromFilter("delete");
    const body = this.find(item);
    if (body === undefined) return false;
    body.item = undefined as never;
    body.serial = 0;
    if (body.crossings) body.crossings.count = 0;
    this.setKind(body, 0);
    if (item instanceof Sprite) Sprite.unlink(item, this);
    this.vacate(body.slot);
    this.tidy();
    return true;
  }

  /** Reads a body's box again, and says whether it had changed. */
  refresh(body: Body): boolean {
    this.read(body.item, fresh, 0);
    const changed = compareBoxes(fresh, 0, this.kernel.boxes, body.slot << 2) !== 0;
    if (changed) this.fileAtFresh(body);
    return changed;
  }

  /** Files nothing until every box is known to be good. */
  refreshAll(): void {
    const { occupants, kernel } = this;
    const draft = kernel.beginDraft();
    for (let slot = 0; slot < kernel.extent; slot++) {
      const item = occupants[slot];
      if (item !== undefined) this.read(item, draft, slot << 2);
    }
    for (let slot = 0; slot < kernel.extent && this.obstacleCount > 0; slot++) {
      const body = this.records[slot];
      if (body.kind !== 0 && compareBoxes(draft, slot << 2, kernel.boxes, slot << 2) !== 0) this.disturb(body);
    }
    kernel.commitDraft();
  }

  spriteMoved(_sprite: Sprite, slot: number): void {
    this.refresh(this.records[slot]);
  }

  /** Appends to `kernel.found` what could matter to a move in the region, which the body's neighbourhood covers. */
  collectObstacles({ around, kind }: Body): void {
    const { kernel, records, restless, hasResting } = this;
    // A solid meets every kind of body, and only obstacles are shortlisted.
    if (kind & SOLID || (hasResting === true && around.era !== this.era && !around.listObstacles(this))) {
      kernel.collect(true);
      return;
    }
    const { boxes, found } = kernel;
    const { slots } = around;
    for (let i = around.solidCount, end = hasResting === true ? around.count : 0; i < end; i++) {
      if (touchesRegion(boxes, slots[i]) && !records[slots[i]].restless) found.push(slots[i]);
    }
    for (let i = 0; i < this.restlessCount; i++)
      if (touchesRegion(boxes, restless[i].slot)) found.push(restless[i].slot);
  }

  /** Call it when a body's box changes. */
  disturb(body: Body): void {
    if (body.kind === 0 || body.restless) return;
    if (this.restlessCount === MAX_RESTLESS) this.beginEra();
    body.restless = true;
    this.restless[this.restlessCount++] = body;
  }

  override renumber(from: number, to: number): void {
    const { records } = this;
    const body = records[from];
    super.renumber(from, to);
    records[from] = records[to];
    records[from].slot = from;
    records[to] = body;
    body.slot = to;
    const link = Sprite.linkTo(body.item as Sprite, this);
    if (link) link.slot = to;
    this.beginEra();
  }

  protected override releaseMemory(): void {
    if (!this.kernel.isOversized()) return;
    super.releaseMemory();
    for (const body of this.records) body.successor = body;
    this.records.length = this.kernel.extent;
    this.beginEra();
  }

  private enrol(item: Box): Body {
    const { records } = this;
    const sprite = item instanceof Sprite;
    if (sprite) Sprite.check(item);
    else if (!this.readBounds) refuseAnchored(item);
    this.read(item, fresh, 0);
    const slot = this.attach(item);
    if (slot === records.length) records.push(new Body(slot));
    const body = records[slot];
    body.item = item;
    body.serial = (this.kernel.ranks[slot] % 0x3fffffff) + 1;
    if (sprite) Sprite.link(item, this, slot);
    this.fileAtFresh(body);
    return body;
  }

  private read(item: Box, boxes: Float64Array, at: number): void {
    const { x, y, width, height } = this.boxOf(item);
    if (!(isCoordinate(x) && isCoordinate(y) && isSize(width) && isSize(height)))
      throw badBox(describeItem(item), x, y, width, height);
    boxes[at] = x;
    boxes[at + 1] = y;
    boxes[at + 2] = x + width;
    boxes[at + 3] = y + height;
  }

  private fileAtFresh(body: Body): void {
    const { kernel } = this;
    for (let edge = 0; edge < 4; edge++) kernel.boxes[4 * body.slot + edge] = fresh[edge];
    kernel.changed(body.slot);
    this.disturb(body);
  }

  private setKind(body: Body, kind: number): void {
    if (kind === body.kind) return;
    this.obstacleCount += +(kind !== 0) - +(body.kind !== 0);
    body.kind = kind;
    this.disturb(body);
  }

  private beginEra(): void {
    while (this.restlessCount > 0) this.restless[--this.restlessCount].restless = false;
    this.era++;
    this.hasResting = this.obstacleCount > 0;
  }
}

const NO_OPTIONS: BodyOptions = {};
const BITS = "a whole number of at most 32 bits";

function isBits(value: number): boolean {
  return (value | 0) === value || value >>> 0 === value;
}
