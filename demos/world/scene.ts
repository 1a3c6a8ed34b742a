import { type Box, type MoveResult, SpatialHash, World } from "hitgrid";
import type { MapObject, Solid, TileMap } from "hitgrid/maps";
import { createRandom } from "../../src/geometry/random.js";
import { sceneryOf, solidsOf, type Use } from "./layers.js";

export interface Body extends Box {
  kind: "player" | "gem" | "hopper" | "moth";
  vx: number;
  vy: number;
  grounded: boolean;
}

export interface Controls {
  /** Each is -1, 0 or 1. */
  x: number;
  y: number;
  gravity: boolean;
}

// Speeds are in tiles a second, and accelerations in tiles a second squared.
const WALK_SPEED = 13;
const FLY_SPEED = 14;
const FALL_SPEED = 32;
const GRAVITY = 60;
const HOP_SPEED = 17;
const WANDER_SPEED = 4;

const CELLS_PER_BODY = 30;
const MAX_BODIES = 10_000;
const PLAYER_LAYER = 1;
const CROWD_LAYER = 2;

/** A map with a player and a crowd in it. */
export class Scene {
  readonly world: World<Body, Solid>;
  readonly scenery: SpatialHash<Solid>[];
  readonly markers = new SpatialHash<MapObject>();
  readonly player: Body;
  /** The side of a tile, by which sizes and speeds are scaled. */
  readonly unit: number;
  gems = 0;
  private readonly wanderers: Body[] = [];
  private readonly random = createRandom(1);
  private readonly into: MoveResult<Body | Solid> = { contacts: [], grounded: false, crushed: false };
  private readonly usualMove = { into: this.into };
  private readonly droppingMove = {
    into: this.into,
    filter: (other: Body | Solid) => !("oneWay" in other && other.oneWay),
  };

  constructor(
    readonly map: TileMap,
    uses: Map<string, Use>,
  ) {
    this.unit = Math.min(map.tileWidth, map.tileHeight);
    this.world = new World({ solids: [...solidsOf(map, uses), ...fence(map.bounds, this.unit)] });
    this.scenery = sceneryOf(map, uses).map((boxes) =>
      boxes.reduce((hash, box) => hash.add(box), new SpatialHash<Solid>()),
    );
    for (const object of map.objects) if (uses.get(object.layer) !== "solid") this.markers.add(object);

    this.player = this.makeBody("player", 0.7, 0.9);
    this.placePlayer();
    this.world.add(this.player, { layer: PLAYER_LAYER });
    this.addCrowd();
  }

  step(seconds: number, controls: Controls): void {
    const { player, unit, world } = this;
    player.vx = controls.x * WALK_SPEED;
    if (!controls.gravity) player.vy = controls.y * WALK_SPEED;
    else player.vy = controls.y < 0 ? -FLY_SPEED : Math.min(player.vy + GRAVITY * seconds, FALL_SPEED);
    const options = controls.y > 0 ? this.droppingMove : this.usualMove;
    const { contacts } = world.move(player, player.vx * unit * seconds, player.vy * unit * seconds, options);
    if (contacts.some((contact) => contact.normalY !== 0)) player.vy = 0;

    for (const body of this.wanderers) this.wander(body, seconds, controls.gravity && body.kind === "hopper");
    world.updateContacts({
      enter: (body, other) => {
        if (body === player && "kind" in other && other.kind === "gem" && world.delete(other)) this.gems++;
      },
    });
  }

  private wander(body: Body, seconds: number, falls: boolean): void {
    if (falls) {
      const hops = body.grounded && this.random() < seconds;
      body.vy = hops ? -HOP_SPEED : Math.min(body.vy + GRAVITY * seconds, FALL_SPEED);
    }
    const scale = this.unit * seconds;
    const { contacts, grounded } = this.world.move(body, body.vx * scale, body.vy * scale, this.usualMove);
    body.grounded = grounded;
    for (const { normalX, normalY } of contacts) {
      if (normalX) body.vx = normalX * Math.abs(body.vx);
      if (normalY) body.vy = falls ? 0 : normalY * Math.abs(body.vy);
    }
  }

  private makeBody(kind: Body["kind"], width: number, height: number): Body {
    const [vx, vy] = [0, 0].map(() => (this.random() < 0.5 ? -1 : 1) * (0.4 + 0.6 * this.random()) * WANDER_SPEED);
    return { x: 0, y: 0, width: width * this.unit, height: height * this.unit, kind, vx, vy, grounded: false };
  }

  private isFree(box: Box): boolean {
    const { x, y, width, height } = this.map.bounds;
    const isInside = box.x >= x && box.y >= y && box.x + box.width <= x + width && box.y + box.height <= y + height;
    return isInside && this.world.solids.query(box).every((solid) => solid.sensor);
  }

  /** On the map's start marker, or in its middle. If that is taken, farther and farther from it. */
  private placePlayer(): void {
    const { map, player, unit } = this;
    const markedAs = (mark: RegExp) => map.objects.find(({ name, type }) => mark.test(`${name} ${type}`));
    const start = markedAs(/player|hero/i) ?? markedAs(/start|spawn/i) ?? map.bounds;
    for (let tries = 0; tries < 10_000; tries++) {
      const reach = (tries * unit) / 8;
      player.x = start.x + (start.width - player.width) / 2 + (this.random() - 0.5) * reach;
      player.y = start.y + (start.height - player.height) / 2 + (this.random() - 0.5) * reach;
      if (this.isFree(player)) return;
    }
    [player.x, player.y] = [map.bounds.x, map.bounds.y];
  }

  private addCrowd(): void {
    const { x, y, width, height } = this.map.bounds;
    const wanted = Math.min(MAX_BODIES, (width * height) / this.unit ** 2 / CELLS_PER_BODY);
    for (let tries = 0; tries < 10 * wanted && this.world.bodies.size < wanted; tries++) {
      const kind = (["gem", "hopper", "moth"] as const)[tries % 3];
      const body = kind === "hopper" ? this.makeBody(kind, 0.75, 0.6) : this.makeBody(kind, 0.45, 0.45);
      body.x = x + this.random() * width;
      body.y = y + this.random() * height;
      if (!this.isFree(body)) continue;
      this.world.add(body, { layer: CROWD_LAYER, mask: PLAYER_LAYER });
      if (kind !== "gem") this.wanderers.push(body);
    }
  }
}

/** Four walls around the map, so that nothing falls out of it. */
function fence({ x, y, width, height }: Box, thickness: number): Solid[] {
  return [
    { x: x - thickness, y, width: thickness, height },
    { x: x + width, y, width: thickness, height },
    { x, y: y - thickness, width, height: thickness },
    { x, y: y + height, width, height: thickness },
  ].map((box) => ({ ...box, oneWay: false, sensor: false, name: "", type: "", properties: { color: "#1a202c" } }));
}
