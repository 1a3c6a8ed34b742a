import { Button, DEFAULT_SETTINGS, Game, resolveSettings } from "hitgrid/platformer";
import { describe, expect, test } from "vitest";
import { bodiesOf, flatGame, gameOf, holdUntil, jumpHeight } from "./play.js";

const { left, right, jump, run, down } = Button;

describe("on the ground", () => {
  test("a player who stands still is grounded on every step, and does not move", () => {
    const game = flatGame();
    const { x, y } = game.player;
    for (let i = 0; i < 100; i++) {
      game.step(0);
      expect(game.player).toMatchObject({ x, y, grounded: true });
    }
  });

  test("walking and running reach their own top speeds, either way", () => {
    const speedOf = (buttons) => {
      const game = flatGame();
      game.step(buttons, 40);
      return game.player.vx;
    };
    expect([right, right | run, left, left | run, left | right].map(speedOf)).toEqual([210, 360, -210, -360, 0]);
  });

  test("a skid stops the player sooner than letting go", () => {
    const stepsToStop = (buttons) => {
      const game = flatGame();
      game.step(right | run, 40);
      return holdUntil(game, buttons, ({ player }) => player.vx <= 0);
    };
    expect([stepsToStop(left), stepsToStop(0)]).toEqual([9, 18]);
  });

  test("walls and the level's sides stop the player", () => {
    const game = gameOf(["   # ", " P #G", "#####"]);
    game.step(right, 60);
    expect(game.player).toMatchObject({ x: 96 - 22, vx: 0 });
    game.step(left | jump, 60);
    expect(game.player).toMatchObject({ x: 0, vx: 0 });
  });

  test("the small player walks through a gap one tile high, and falls down one a tile wide", () => {
    const tunnel = gameOf(["  ####  ", "P      G", "########"]);
    tunnel.step(right, 200);
    expect(tunnel.status.ending).toBe("goal");
    const shaft = gameOf(["P  #", "## #", "## #", "##G#"]);
    shaft.step(right, 200);
    expect(shaft.status.ending).toBe("goal");
  });
});

describe("jumping", () => {
  test("a tap rises less than half as high as a held jump, and each longer hold rises higher", () => {
    const heights = [1, 5, 10, 15, 20, 100].map((hold) => jumpHeight(flatGame(), hold));
    expect(heights[0]).toBeLessThan(heights[5] / 2);
    for (let i = 1; i < heights.length; i++) expect(heights[i]).toBeGreaterThan(heights[i - 1]);
  });

  test("holding jump does not jump again on landing", () => {
    const game = flatGame();
    game.step(jump, 70);
    for (let i = 0; i < 30; i++) {
      game.step(jump);
      expect(game.player.grounded).toBe(true);
    }
  });

  test("the player steers in the air", () => {
    const game = flatGame();
    game.step(jump, 5);
    game.step(jump | left, 10);
    expect(game.player).toMatchObject({ grounded: false, vx: -140 });
  });

  const wall = (height, runUp) =>
    gameOf([
      ...Array(height - 1).fill(`${" ".repeat(runUp + 1)}#`),
      `P${" ".repeat(runUp)}#  G`,
      "#".repeat(runUp + 5),
    ]);
  /** For how many moments of take-off does one held jump win? */
  const winningTakeOffs = (game, buttons) => {
    let wins = 0;
    for (let wait = 0; wait < 120; wait++) {
      game.reset();
      if (wait > 0) game.step(buttons, wait);
      if (!game.status.ending) game.step(buttons | jump, 70);
      if (!game.status.ending) game.step(right, 60);
      if (!game.status.ending) game.step(left, 60);
      if (game.status.ending === "goal") wins++;
    }
    return wins;
  };

  test("from standing it clears a wall of 4 tiles, but not 5", () => {
    expect(winningTakeOffs(wall(4, 0), right)).toBe(120);
    expect(winningTakeOffs(wall(5, 0), right)).toBe(0);
  });

  test("running, it clears a wall of 5 tiles with room for error, but not 6", () => {
    expect(winningTakeOffs(wall(5, 10), right | run)).toBeGreaterThan(10);
    expect(winningTakeOffs(wall(6, 10), right | run)).toBe(0);
  });

  test("running, it clears a gap of 10 tiles even without coyote time, but not 13", () => {
    const gap = (width, settings) =>
      gameOf([`P${" ".repeat(width + 11)}G`, `${"#".repeat(8)}${" ".repeat(width)}#####`], settings);
    expect(winningTakeOffs(gap(10), right | run)).toBeGreaterThan(8);
    expect(winningTakeOffs(gap(10, { coyoteTime: 0 }), right | run)).toBeGreaterThan(2);
    expect(winningTakeOffs(gap(13), right | run)).toBe(0);
  });

  test("a jump works for six steps after leaving a ledge, and no longer", () => {
    const jumpsAfter = (wait, settings) => {
      const game = gameOf(["P", "##", "", "", "", "          G", "###########"], settings);
      holdUntil(game, right, ({ player }) => !player.grounded);
      if (wait > 0) game.step(0, wait);
      game.step(jump);
      return game.player.vy < 0;
    };
    expect([jumpsAfter(0), jumpsAfter(5), jumpsAfter(6), jumpsAfter(0, { coyoteTime: 0 })]).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test("there is no second jump in the air", () => {
    const game = flatGame();
    game.step(jump);
    game.step(0);
    const { vy } = game.player;
    game.step(jump);
    expect(game.player.vy).toBeGreaterThan(vy);
  });

  test("a press up to six steps before landing is remembered, and no earlier", () => {
    const rows = ["P", "", "", "", "    G", "#####"];
    const fall = holdUntil(gameOf(rows), 0, ({ player }) => player.grounded);
    const jumpsWhenPressed = (early) => {
      const game = gameOf(rows);
      game.step(0, fall - early);
      game.step(jump, early + 1);
      return game.player.vy < 0;
    };
    expect([1, 6, 7].map(jumpsWhenPressed)).toEqual([true, true, false]);
  });

  test("a ceiling ends the rise", () => {
    expect(jumpHeight(gameOf(["###", "", "P  G", "####"]), 100)).toBe(36);
  });

  test("a fall never passes the top speed", () => {
    const game = gameOf(["P", ...Array(40).fill(""), "   G", "####"]);
    game.step(0, 60);
    expect(game.player.vy).toBe(DEFAULT_SETTINGS.maxFallSpeed);
  });
});

describe("platforms", () => {
  test("a one-way platform is jumped through, stood on, and dropped through with down", () => {
    const game = gameOf(["===", "", " P     G", "########"]);
    game.step(jump, 60);
    expect(game.player).toMatchObject({ y: -28, grounded: true });
    game.step(down, 40);
    expect(game.player).toMatchObject({ y: 96 - 28, grounded: true });
  });

  test.each([
    ["across", ["  P         G", "::~~::::"]],
    ["up and down", ["  :", "  :", " P:         G", " ~~~", "  :", "  :"]],
  ])("a moving platform carries its rider %s, grounded all the way, between the ends of its track", (way, rows) => {
    const game = gameOf(rows);
    const [platform] = bodiesOf(game, "platform");
    const offset = game.player.x - platform.x;
    const places = [];
    game.step(0);
    for (let i = 0; i < 600; i++) {
      game.step(0);
      expect(game.player).toMatchObject({ y: platform.y - 28, grounded: true });
      expect(Math.abs(game.player.x - platform.x - offset)).toBeLessThanOrEqual(1.5);
      places.push(way === "across" ? platform.x : platform.y);
    }
    expect(Math.abs(Math.min(...places))).toBeLessThan(1.5);
    expect(Math.abs(Math.max(...places) - (way === "across" ? 192 : 160))).toBeLessThan(1.5);
  });

  test("a platform leaves the coins and bricks by its track where they are", () => {
    const game = gameOf(["P  CR  G", "# ~~::::"]);
    game.step(0, 100);
    expect(bodiesOf(game, "coin")).toMatchObject([{ x: 102, y: 4 }]);
    expect(bodiesOf(game, "brick")).toMatchObject([{ x: 128, y: 0 }]);
  });
});

describe("settings", () => {
  test("they change how the game plays, and survive JSON", () => {
    const game = flatGame({ walkSpeed: 100 });
    game.step(right, 30);
    expect(game.player.vx).toBe(100);
    expect(resolveSettings(JSON.parse(JSON.stringify(game.settings)))).toEqual(game.settings);
  });

  test.each([
    [{ gravty: 1 }, /Unknown setting "gravty"/],
    [{ gravity: Number.NaN }, /gravity of the settings is NaN/],
    [{ runSpeed: "9" }, /runSpeed of the settings is "9"/],
    [{ runSpeed: 5000 }, /from 1 to 1200/],
    [{ lives: 1.5 }, /whole number/],
  ])("%j is refused", (settings, message) => {
    expect(() => new Game({ settings })).toThrow(message);
  });

  test("at the ends of their ranges, a game still runs", () => {
    for (const name of Object.keys(DEFAULT_SETTINGS)) {
      for (const value of [0, 1, 100, 1200, 1e6]) {
        try {
          resolveSettings({ [name]: value });
        } catch {
          continue;
        }
        const game = gameOf(["  <>", "", "P  k E ^  G", "####~::####"], { [name]: value });
        for (let i = 0; i < 20 && !game.status.ending; i++) game.step(right | run | (i % 2 ? jump : 0), 9);
        expect(Math.min(game.status.distance, game.player.x), `${name} ${value}`).toBeGreaterThanOrEqual(0);
      }
    }
  });
});
