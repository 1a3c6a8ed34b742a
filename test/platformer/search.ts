import { Button, Game } from "hitgrid/platformer";

const { left, right, jump, run } = Button;
/** All are among the environment's eight actions, so a win here is open to an agent too. */
const CHOICES = [run | right, run | right | jump, left, left | jump, 0, jump];
export const HOLD = 6;

/** Best-first search for a win. Returns the buttons to hold for `HOLD` steps each, or undefined. */
export function findWin(level, budget = 200_000) {
  const game = new Game({ level });
  const seen = new Set();
  const tries = {};
  const byRank = [];
  let lowest = Math.ceil(game.route.length);
  byRank[lowest] = [{ snapshot: game.snapshot() }];
  for (let tried = 0; tried < budget; tried += CHOICES.length) {
    while (lowest < byRank.length && !byRank[lowest]?.length) lowest++;
    const parent = byRank[lowest]?.shift();
    if (!parent) break;
    for (const buttons of CHOICES) {
      game.restore(parent.snapshot);
      game.step(buttons, HOLD);
      const { player, status } = game;
      if (status.ending === "goal") return [...pathTo(parent), buttons];
      // Where platforms move, the same place at another time is a new state, and so is each moment of waiting.
      const waits = player.grounded && buttons === 0;
      const clock = level.tracks.length === 0 ? 0 : waits ? status.frame % 512 : (status.frame >> 5) % 16;
      const key = [player.x >> 4, player.y >> 4, player.vx >> 7, player.vy >> 7, buttons & jump, clock].join();
      if (status.ending || seen.has(key)) continue;
      seen.add(key);
      // A place that has been tried many times is a dead end, and makes way for others.
      const place = [player.x >> 6, player.y >> 6, player.grounded].join();
      tries[place] = (tries[place] ?? 0) + 1;
      const rank = Math.ceil(status.distance) + (status.offRoute ? 99 : 0) + (tries[place] >> 2);
      byRank[rank] ??= [];
      byRank[rank].push({ parent, buttons, snapshot: game.snapshot() });
      lowest = Math.min(lowest, rank);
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
