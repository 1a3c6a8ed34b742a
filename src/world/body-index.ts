import type { Box } from "../geometry/box.js";
import { badValue, describeItem } from "../geometry/limits.js";
import { type Bounds, SpatialHash } from "../spatial/index.js";
import { SCAN_SIZE } from "../spatial/kernel.js";
import { collectAmong } from "../spatial/region.js";
import { SlotList } from "../spatial/slot-list.js";
import { Sprite } from "../sprites/sprite.js";
import { Body, kindOf } from "./body.js";
import { compareBoxes } from "./order.js";
import type { SolidIndex } from "./solid-index.js";
import type { BodyOptions } from "./types.js";

/** The dynamic hash, with a record for each body and the level that they are in. */
export class BodyIndex extends SpatialHash<Box> {
  /** By slot. */
  readonly records: Body[] = [];
  /** How many bodies are solids or sensors. */
  obstacleCount = 0;
  /** Their slots, listed on first need. Empty means stale. */
  private readonly obstacles = new SlotList();
  private serials = 0;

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

  override add(item: Box, options: BodyOptions = DEFAULTS): this {
    const { layer = 1, mask = -1 } = options;
    if (!isBits(layer)) throw badValue("layer", describeItem(item), layer, BITS);
    if (!isBits(mask)) throw badValue("mask", describeItem(item), mask, BITS);
    if (item instanceof Sprite) Sprite.check(item);
    const { size, records } = this;
    super.add(item);
    // Adding again with no options, as a pool does, keeps the options that the body has.
    if (this.size === size && options === DEFAULTS) return this;
    const slot = this.slots.get(item) as number;
    if (slot === records.length) records.push(new Body(slot));
    const body = records[slot];
    if (this.size > size) {
      body.item = item;
      body.serial = this.serials = (this.serials % 0x3fffffff) + 1;
      if (item instanceof Sprite) Sprite.link(item, this, slot);
    }
    body.layer = layer | 0;
    body.mask = mask | 0;
    body.carries = options.carries !== false;
    this.setKind(body, kindOf(options, options.solid));
    return this;
  }

  override delete(item: Box): boolean {
    const slot = this.slots.get(item);
    if (slot === undefined) return false;
    const body = this.records[slot];
    body.item = undefined as never;
    body.serial = 0;
    while (body.crossings > 0) body.crossed[--body.crossings] = undefined;
    this.setKind(body, 0);
    if (item instanceof Sprite) Sprite.unlink(item, this);
    super.delete(item);
    if (this.records.length > this.items.length) this.records.length = this.items.length;
    return true;
  }

  spriteMoved(sprite: Sprite, slot: number): void {
    if (this.bounds) this.file(sprite);
    else this.kernel.write(slot, sprite.x, sprite.y, sprite.width, sprite.height);
  }

  /** Appends to `kernel.found` the solids and sensors that touch the region, and maybe other bodies there. */
  collectObstacles(): void {
    const { kernel, obstacles, obstacleCount } = this;
    if (obstacleCount > SCAN_SIZE) {
      kernel.collect(true);
      return;
    }
    for (let slot = 0; obstacles.length < obstacleCount; slot++) if (this.records[slot].kind) obstacles.push(slot);
    collectAmong(obstacles.data, 0, obstacleCount, kernel.boxes, true, kernel.found);
  }

  /** @internal */
  protected override relocated(item: Box, from: number, to: number): void {
    const { records } = this;
    [records[from], records[to]] = [records[to], records[from]];
    records[from].slot = from;
    records[to].slot = to;
    this.obstacles.length = 0;
    const link = item instanceof Sprite && Sprite.linkTo(item, this);
    if (link) link.slot = to;
  }

  private setKind(body: Body, kind: number): void {
    const change = +(kind !== 0) - +(body.kind !== 0);
    body.kind = kind;
    this.obstacleCount += change;
    if (change !== 0) this.obstacles.length = 0;
  }
}

const DEFAULTS: BodyOptions = {};
const BITS = "a whole number of at most 32 bits";

function isBits(value: number): boolean {
  return (value | 0) === value || value >>> 0 === value;
}
