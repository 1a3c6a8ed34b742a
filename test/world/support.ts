import { World } from "hitgrid";

export const box = (x, y, width, height) => ({ x, y, width, height });

export const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const normals = (result) => result.contacts.map(({ normalX, normalY }) => [normalX, normalY]);

export const overlaps = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export function worldWith(solids, ...bodies) {
  const world = new World({ solids });
  for (const body of bodies) world.add(body);
  return world;
}

/** The events of one update, such as "enter a b". */
export function updateLog(world) {
  const log = [];
  const note = (event) => (a, b) => log.push(`${event} ${a.name} ${b.name}`);
  world.updateContacts({ enter: note("enter"), stay: note("stay"), exit: note("exit") });
  return log;
}
