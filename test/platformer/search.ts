import { Button, Game } from "hitgrid/platformer";

const { left, right, jump, run } = Button;
const CHOICES = [run | right, run | right | jump, run | left, run | left | jump, 0, jump];
export const HOLD = 6;

/** Best-first search for a win. Returns the buttons to hold for `HOLD` steps each, or undefined. */
export function findWin(level, budget = 200_000) {
  const game = new Game({ level });
  const seen = new Set();
  const byDistance = [];
  let nearest = Math.ceil(game.route.length);
  byDistance[nearest] = [{ snapshot: game.snapshot() }];
  for (let tried = 0; tried < budget; tried += CHOICES.length) {
    while (nearest < byDistance.length && !byDistance[nearest]?.length) nearest++;
    const parent = byDistance[nearest]?.shift();
    if (!parent) break;
    for (const buttons of CHOICES) {
      game.restore(parent.snapshot);
      game.step(buttons, HOLD);
      const { player, status } = game;
      if (status.ending === "goal") return [...pathTo(parent), buttons];
      const clock = level.tracks.length > 0 ? (status.frame >> 5) % 16 : 0;
      const key = [player.x >> 4, player.y >> 4, player.vx >> 7, player.vy >> 7, buttons & jump, clock].join();
      if (status.ending || seen.has(key)) continue;
      seen.add(key);
      const rank = Math.ceil(status.distance) + (status.offRoute ? 8 : 0);
      byDistance[rank] ??= [];
      byDistance[rank].push({ parent, buttons, snapshot: game.snapshot() });
      nearest = Math.min(nearest, rank);
    }
  }
  return undefined;
}

function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.unshift(at.buttons);
  return path;
}

/** Plays what `findWin` found in a fresh game, and returns its ending. */
export function endingOf(level, path) {
  const game = new Game({ level });
  for (const buttons of path) game.step(buttons, HOLD);
  return game.status.ending;
}
