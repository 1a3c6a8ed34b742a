// Arcade physics, without its motion, separation or rendering. A body stands for a place in the scene's list of ids,
// so under churn it is reused for the next box, as a pool would.
import { Game, GameObjects, HEADLESS, Physics, type Scene as Stage } from "#phaser";
import type { Contender } from "../index/frames.js";
import type { Scene } from "../scenes/scene.js";

const { Body, Group, StaticBody, StaticGroup, World } = Physics.Arcade;
type Numbered = Physics.Arcade.Body & { id: number };

const stage = await new Promise<Stage>((resolve) => {
  function create(this: Stage): void {
    resolve(this);
  }
  new Game({ type: HEADLESS, banner: false, audio: { noAudio: true }, scene: { create } });
});
stage.game.loop.stop();

function place({ ids, x, y, width, height }: Scene, bodies: Numbered[], count: number): void {
  for (let i = 0; i < count; i++) {
    const body = bodies[i];
    body.id = ids[i];
    body.position.x = x[body.id];
    body.position.y = y[body.id];
    body.width = width[body.id];
    body.height = height[body.id];
  }
}

/** Adds a body for each box, on the game object that `owners` has at its place, if any. */
function populate(world: Physics.Arcade.World, scene: Scene, owners: GameObjects.Zone[] = []): Numbered[] {
  const bodies = Array.from(scene.ids, (id, i) =>
    Object.assign(new (i < scene.moving ? Body : StaticBody)(world, owners[i]), { id }),
  );
  place(scene, bodies, scene.count);
  for (const body of bodies.slice(0, scene.moving)) world.add(body);
  world.staticTree.load(bodies.slice(scene.moving));
  return bodies;
}

/** `overlap` on groups, as games call it. A process callback that says no spares it the depths of each overlap. */
export const arcadeOverlap =
  (maxEntries: number): Contender =>
  (scene, visit) => {
    const world = new World(stage, { maxEntries });
    const zones = Array.from(scene.ids, () => new GameObjects.Zone(stage, 0, 0));
    const bodies = populate(world, scene, zones);
    const movers = new Group(world, stage);
    const still = new StaticGroup(world, stage);
    for (const [i, zone] of zones.entries()) {
      zone.body = bodies[i];
      (i < scene.moving ? movers : still).add(zone);
    }
    const meet = (a: { body: Numbered }, b: { body: Numbered }): boolean => {
      visit(a.body.id, b.body.id);
      return false;
    };
    return {
      before: () => place(scene, bodies, scene.moving),
      run() {
        world.updateTree();
        world.overlap(movers, undefined, undefined, meet);
        world.overlap(movers, still, undefined, meet);
      },
    };
  };

/** The world's trees with no groups in between, asked in their own order for the sake of the cache. */
export const arcadeTree =
  (maxEntries: number): Contender =>
  (scene, visit) => {
    const world = new World(stage, { maxEntries });
    const bodies = populate(world, scene);
    const bounds = world.treeMinMax;
    return {
      before: () => place(scene, bodies, scene.moving),
      run() {
        world.updateTree();
        const { tree, staticTree } = world;
        for (const body of tree.all() as Numbered[]) {
          bounds.minX = body.left;
          bounds.minY = body.top;
          bounds.maxX = body.right;
          bounds.maxY = body.bottom;
          for (const other of tree.search(bounds) as Numbered[]) {
            if (other.id > body.id && world.intersects(body, other)) visit(body.id, other.id);
          }
          if (scene.moving === scene.count) continue;
          for (const other of staticTree.search(bounds) as Numbered[]) {
            if (world.intersects(body, other)) visit(body.id, other.id);
          }
        }
      },
    };
  };
