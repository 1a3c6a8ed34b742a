import { Button, Game, parseLevel } from "hitgrid/platformer";

/** A game of some rows of text. Anti-stall is off unless the settings turn it on. */
export function gameOf(rows, settings = {}) {
  return new Game({ level: parseLevel(rows.join("\n")), settings: { stallTime: 0, ...settings } });
}

/** Flat ground, with the player near the left and the goal far to the right. */
export function flatGame(settings = {}) {
  return gameOf([`${" ".repeat(20)}P${" ".repeat(200)}G`, "#".repeat(222)], settings);
}

/** Holds buttons until something is so, or the game ends. Returns the steps taken, and fails if it takes too long. */
export function holdUntil(game, buttons, isDone, limit = 2000) {
  for (let steps = 0; steps < limit; steps++) {
    if (isDone(game) || game.status.ending) return steps;
    game.step(buttons);
  }
  throw new Error(`Still waiting after ${limit} steps`);
}

/** Jumps, holding the button for so many steps, until the player has landed. Returns how high the feet rose. */
export function jumpHeight(game, hold, buttons = 0) {
  const feet = () => game.player.y + game.player.height;
  const floor = feet();
  let top = floor;
  for (let step = 0; step === 0 || !game.player.grounded; step++) {
    game.step(buttons | (step < hold ? Button.jump : 0));
    top = Math.min(top, feet());
  }
  game.step(buttons);
  return floor - top;
}

export function bodiesOf(game, kind) {
  return [...game.bodies].filter((body) => body.kind === kind).sort((a, b) => a.id - b.id);
}
