import type { Box } from "../geometry/box.js";
import { World } from "../world/index.js";
import { BitSet } from "./bit-set.js";
import { BODY_OPTIONS, Body, type BodyKind } from "./body.js";
import { Fixtures } from "./fixtures.js";
import { type Layout, layoutOf, type Solid } from "./layout.js";
import { TILE_SIZE } from "./legends.js";
import type { Level } from "./level.js";
import { type Route, routeOf } from "./route.js";
import type { Settings } from "./settings.js";
import { type Effect, Events, Status } from "./status.js";

/** Anti-stall remembers where the player has stood in square patches of 4 tiles, found by this shift. */
export const PATCH_SHIFT = 2;

/**
 * Everything that the rules work on. The state is `status`, `player`, `actors`, `spent` and `visited`; the world only
 * mirrors it, and no rule may depend on the order in which the world reports things.
 */
export class Scene {
  readonly level: Level;
  readonly settings: Readonly<Settings>;
  readonly layout: Layout;
  readonly route: Route;
  readonly world: World<Body, Solid>;
  readonly fixtures: Fixtures;

  readonly status = new Status();
  readonly player = new Body("player", -1);
  /** The enemies, power-ups and platforms that are awake: the first `actorCount`, in order of id. */
  readonly actors: Body[] = [];
  actorCount = 0;
  /** The things that have been taken, broken, emptied or killed. */
  readonly spent: BitSet;
  readonly visited: BitSet;
  readonly patchColumns: number;

  readonly events = new Events();
  onEffect: ((effect: Effect, box: Readonly<Box>) => void) | undefined = undefined;

  /** Where the player's feet were before this step's move. */
  feetBefore = 0;

  /** Each actor's body, by id, made when it is first needed. */
  private readonly bodies = new Map<number, Body>();

  constructor(level: Level, settings: Readonly<Settings>) {
    this.level = level;
    this.settings = settings;
    this.layout = layoutOf(level);
    this.route = routeOf(level, settings);
    const { things, solids } = this.layout;
    this.spent = new BitSet(things.length);
    this.patchColumns = Math.ceil(level.columns / (1 << PATCH_SHIFT));
    this.visited = new BitSet(this.patchColumns * Math.ceil(level.rows / (1 << PATCH_SHIFT)));
    this.world = new World<Body, Solid>({ solids });
    this.fixtures = new Fixtures(this.layout, this.world, this.spent);
    this.addToWorld(this.player);
  }

  /** The one body that a thing ever has in this scene. A shelled enemy that has been killed is its shell. */
  bodyOf(id: number): Body {
    const { actor, track } = this.layout.things[id];
    const kind = actor === "shelled" && this.spent.has(id) ? "shell" : (actor as BodyKind);
    let body = this.bodies.get(id);
    if (body === undefined) {
      body = new Body(kind, id);
      this.bodies.set(id, body);
    }
    if (body.kind !== kind) body.become(kind);
    if (track) body.width = track.span * TILE_SIZE;
    return body;
  }

  isAwake(id: number): boolean {
    for (let i = 0; i < this.actorCount; i++) if (this.actors[i].id === id) return true;
    return false;
  }

  addActor(actor: Body): void {
    insertInOrder(this.actors, this.actorCount++, actor);
    this.addToWorld(actor);
  }

  removeActor(actor: Body): void {
    const { actors } = this;
    this.actorCount--;
    for (let i = actors.indexOf(actor); i < this.actorCount; i++) actors[i] = actors[i + 1];
    this.world.delete(actor);
  }

  spend(id: number): void {
    this.setSpent(id >> 5, this.spent.words[id >> 5] | (1 << id));
  }

  /** Replaces one word of `spent`, and adds or deletes the coins and bricks whose bits change. */
  setSpent(word: number, bits: number): void {
    let changed = this.spent.words[word] ^ bits;
    if (changed === 0) return;
    this.spent.words[word] = bits;
    while (changed !== 0) {
      const bit = 31 - Math.clz32(changed);
      changed ^= 1 << bit;
      this.fixtures.refresh(word * 32 + bit);
    }
  }

  private addToWorld(body: Body): void {
    this.world.add(body, BODY_OPTIONS[body.kind]);
  }
}

/** Puts a body among the first `count` of a list that is in order of id. The list never shrinks, so it makes no garbage. */
export function insertInOrder(bodies: Body[], count: number, body: Body): void {
  let at = count;
  for (; at > 0 && bodies[at - 1].id > body.id; at--) bodies[at] = bodies[at - 1];
  bodies[at] = body;
}
