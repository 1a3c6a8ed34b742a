// Fire spreads through a drifting crowd. bitECS keeps the entities, and a BoxIndex finds who touches whom.
import { addComponent, addEntity, createWorld, hasComponent, query, removeEntity } from "bitecs";
import { BoxIndex } from "hitgrid";

const COUNT = 10_000;
const FRAMES_TO_BURN = 40;

const column = () => new Float32Array(COUNT + 1);
export const Position = { x: column(), y: column() };
const Velocity = { x: column(), y: column() };
const Burning = { frames: column() };

export const world = createWorld();
export const index = new BoxIndex();

for (let i = 0; i < COUNT; i++) {
  const entity = addEntity(world);
  addComponent(world, entity, Position);
  addComponent(world, entity, Velocity);
  Position.x[entity] = 16 * (i % 100);
  Position.y[entity] = 16 * Math.floor(i / 100);
  Velocity.x[entity] = Math.cos(i * i);
  Velocity.y[entity] = Math.sin(i * i);
  if (i === 5050) addComponent(world, entity, Burning);
}

for (let frame = 1; frame <= 120; frame++) {
  for (const entity of query(world, [Burning])) {
    if (++Burning.frames[entity] > FRAMES_TO_BURN) removeEntity(world, entity);
  }
  const entities = query(world, [Position, Velocity]);
  for (const entity of entities) {
    Position.x[entity] += Velocity.x[entity];
    Position.y[entity] += Velocity.y[entity];
  }

  // The columns go in as they are. The query lists the live ids, so removed entities leave the index.
  index.load({ x: Position.x, y: Position.y, width: 8, height: 8 }, entities);
  index.forEachPair((a, b) => {
    if (hasComponent(world, a, Burning)) addComponent(world, b, Burning);
    else if (hasComponent(world, b, Burning)) addComponent(world, a, Burning);
  });

  if (frame % 30 === 0) console.log(`frame ${frame}: ${index.size} left, ${query(world, [Burning]).length} burning`);
}
