import type { Box } from "../geometry/box.js";
import { badValue } from "../geometry/limits.js";
import type { SpatialQueries } from "../spatial/index.js";
import { bodyAtHome, isInWindow } from "./actors.js";
import type { Body } from "./body.js";
import type { Solid } from "./layout.js";
import { isBlock, TILE_SIZE, type Tile } from "./legends.js";
import { checkOptions, Level } from "./level.js";
import { loadLevel } from "./levels.js";
import type { Route } from "./route.js";
import { playFrames, startGame, timeLimitOf } from "./rules.js";
import { Scene } from "./scene.js";
import { resolveSettings, type Settings } from "./settings.js";
import { createValues, type GameSnapshot, loadScene, saveScene } from "./snapshot.js";
import { BUTTON_COMBINATIONS, type Effect, type Events, type Status } from "./status.js";

export interface GameOptions {
  /** The first shipped level, unless given. */
  level?: Level;
  settings?: Partial<Settings>;
}

/** What stands in a cell at some moment of a game. Whatever can move is a body, not a tile. */
export type GameTile = Exclude<Tile, "start" | "finish" | "walker" | "shelled" | "platform"> | "empty-block";

/** The platformer. It knows no reward, clock or screen: it takes buttons, and says what happened. */
export class Game {
  readonly level: Level;
  readonly settings: Readonly<Settings>;
  readonly route: Route;
  /** The steps that a life may last. */
  readonly timeLimit: number;
  /** Live views, which each step updates in place. */
  readonly player: Readonly<Body>;
  readonly status: Readonly<Status>;
  /** The static hash, shared by all games of the level. */
  readonly solids: SpatialQueries<Readonly<Solid>>;
  /** @internal */
  readonly scene: Scene;
  /** The state before a step that the listener could fail. */
  private before: GameSnapshot | undefined = undefined;

  /** The new game is ready to step, with seed 0. */
  constructor(options: GameOptions = {}) {
    checkOptions(options, "new Game({ level })");
    const { level = loadLevel(), settings } = options;
    if (!(level instanceof Level)) throw new TypeError("level must be a Level, from parseLevel or loadLevel");
    this.level = level;
    this.settings = resolveSettings(settings);
    this.scene = new Scene(level, this.settings);
    this.route = this.scene.route;
    this.timeLimit = timeLimitOf(this.scene);
    this.player = this.scene.player;
    this.status = this.scene.status;
    this.solids = this.scene.world.solids;
    this.reset();
  }

  /** This game's dynamic hash. Once asked for, it holds every coin and brick, and not only those near a body. */
  get bodies(): SpatialQueries<Readonly<Body>> {
    this.scene.fixtures.fileAll();
    return this.scene.world.bodies;
  }

  /** Starts again. The seed is any safe integer, and varies the enemies' speeds. */
  reset(seed = 0): void {
    startGame(this.scene, foldSeed(seed));
    this.scene.events.clear();
  }

  /**
   * Holds a mask of `Button`s for some sixtieths of a second, or until the game ends. The result is one object, which
   * the next step overwrites. A bad argument, or a game that is over, throws and changes nothing.
   */
  step(buttons: number, frames = 1): Readonly<Events> {
    const { scene, status } = this;
    if (!Number.isInteger(buttons) || buttons < 0 || buttons >= BUTTON_COMBINATIONS) {
      throw badValue("buttons", "step", buttons, `a whole number from 0 to ${BUTTON_COMBINATIONS - 1}`);
    }
    if (!Number.isInteger(frames) || frames < 1) throw badValue("frames", "step", frames, "a whole number from 1 up");
    if (status.ending !== null) throw new Error(`The game has ended (${status.ending}): call reset() or restore()`);
    if (scene.onEffect === undefined) playFrames(scene, buttons, frames);
    else this.playOrUndo(buttons, frames);
    return scene.events;
  }

  snapshot(into: GameSnapshot = { level: "", values: createValues() }): GameSnapshot {
    saveScene(this.scene, into);
    return into;
  }

  /** Takes a snapshot from any game of a level with the same tiles. Otherwise it throws and changes nothing. */
  restore(snapshot: GameSnapshot): void {
    loadScene(this.scene, snapshot);
  }

  /** What is in a cell now: a coin that was taken and a brick that was broken are air. */
  tileAt(column: number, row: number): GameTile {
    const { level, scene } = this;
    const tile = level.tileAt(column, row);
    if (tile === "coin" || tile === "brick" || isBlock(tile)) {
      if (!scene.spent.has(scene.layout.thingAt[row * level.columns + column])) return tile as GameTile;
      return isBlock(tile) ? "empty-block" : "air";
    }
    if (tile === "ground" || tile === "one-way" || tile === "spike" || tile === "goal") return tile;
    if (level.finishColumns.includes(column) && row < level.rows) return "goal";
    return tile === "track" || tile === "platform" ? "track" : "air";
  }

  /** Visits what is to be drawn in a view: the dynamic hash's bodies, and those still asleep, where they would wake. */
  forEachBodyIn(view: Box, visit: (body: Readonly<Body>) => void): void {
    const { scene, status, settings } = this;
    scene.fixtures.fileAround(view, 0);
    scene.world.bodies.forEachIn(view, visit);
    const { x, y, width, height } = view;
    const tiles = { x: x / TILE_SIZE, y: y / TILE_SIZE, width: width / TILE_SIZE, height: height / TILE_SIZE };
    scene.layout.sleepers.forEachIn(tiles, (id) => {
      const mayWake = !isInWindow(
        scene.layout.things[id],
        status.column,
        status.row,
        settings.wakeColumns,
        settings.wakeRows,
      );
      if (mayWake && !scene.spent.has(id) && !scene.isAwake(id)) visit(bodyAtHome(scene, id));
    });
  }

  /**
   * Sets the one listener for moments worth a sound or a spark, or with no argument removes it. It is called in the
   * middle of a step with the box of what was affected, and must not step, reset or restore any game. If it throws,
   * the step is undone.
   */
  onEffect(listener?: (effect: Effect, box: Readonly<Box>) => void): void {
    this.scene.onEffect = listener;
  }

  private playOrUndo(buttons: number, frames: number): void {
    this.before = this.snapshot(this.before);
    try {
      playFrames(this.scene, buttons, frames);
    } catch (error) {
      this.restore(this.before);
      throw error;
    }
  }
}

/** A seed as 32 bits. Those that already fit stay as they are. */
export function foldSeed(seed: number): number {
  if (!Number.isSafeInteger(seed)) throw badValue("seed", "reset", seed, "a whole number within ±(2^53 - 1)");
  return (seed ^ Math.floor(seed / 2 ** 32)) >>> 0;
}
