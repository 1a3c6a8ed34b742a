import { Button } from "hitgrid/platformer";
import { describe, expect, test } from "vitest";
import { bodiesOf, flatGame, gameOf, holdUntil } from "./play.js";

const { left, right, jump, run, down } = Button;
const STILL = { enemySpeed: 0 };
const FLOOR = "#".repeat(40);

/** Hits the block overhead, and runs after what comes out. */
function fetchPowerUp(game) {
  game.step(jump, 30);
  const { score } = game.status;
  holdUntil(game, 0, ({ status }) => status.score > score);
}

/** The player stands in a pen under a block, so that its gift comes back to them. The rest lies to the right. */
function pen(block, [third = "", second = "", ground = ""], settings = STILL) {
  const game = gameOf(["", `${block}   ${third}`, `    ${second}`, `${`P  #${ground}`.padEnd(39)}G`, FLOOR], settings);
  fetchPowerUp(game);
  holdUntil(game, right, ({ player }) => player.x === 96 - 22);
  game.step(right | jump, 4);
  holdUntil(game, right, ({ player }) => player.x > 128 && player.grounded);
  return game;
}

describe("enemies", () => {
  test("an enemy that steps into the player meets them in that step, not the next", () => {
    const game = gameOf(["P   E    G", FLOOR]);
    const [walker] = bodiesOf(game, "walker");
    while (walker.x >= game.player.x + game.player.width) {
      expect(game.status.ending).toBe(null);
      game.step(0);
    }
    expect(game.status.ending).toBe("enemy");
  });

  test("a stomp kills a walker, scores, and bounces the player, higher with jump held", () => {
    const bounce = (buttons) => {
      const game = gameOf(["P", "", "", "E    G", FLOOR], STILL);
      holdUntil(game, buttons, ({ status }) => status.kills > 0);
      expect(game.status).toMatchObject({ kills: 1, score: 200, ending: null });
      expect(bodiesOf(game, "walker")).toEqual([]);
      holdUntil(game, buttons, ({ player }) => player.vy >= 0);
      return game.player.y;
    };
    expect(bounce(jump)).toBeLessThan(bounce(0) - 32);
  });

  test("a stomp at full falling speed is a stomp from every height", () => {
    for (let height = 1; height < 9; height++) {
      const game = gameOf(["P", ...Array(height).fill(""), "E    G", FLOOR], STILL);
      game.step(0, 60);
      expect(game.status).toMatchObject({ kills: 1, ending: null });
    }
  });

  test("jumping up into an enemy is no stomp", () => {
    const game = gameOf(["E", "=", "P    G", FLOOR], STILL);
    game.step(jump, 30);
    expect(game.status).toMatchObject({ kills: 0, ending: "enemy" });
  });

  test("a walker turns at walls and walks off ledges, where a shelled enemy turns", () => {
    const game = gameOf(["P  E# k", "# ### ##   G"]);
    const [walker] = bodiesOf(game, "walker");
    const [shelled] = bodiesOf(game, "shelled");
    game.step(0, 600);
    expect(game.bodies.has(walker)).toBe(false);
    expect(shelled).toMatchObject({ y: 4, grounded: true });
    expect(game.status.kills).toBe(0);

    const penned = gameOf(["P # E #  G", FLOOR]);
    const facings = new Set();
    for (let i = 0; i < 300; i++) {
      penned.step(0);
      facings.add(bodiesOf(penned, "walker")[0].facing);
    }
    expect(facings).toEqual(new Set([-1, 1]));
  });

  test("an enemy wakes 13 columns from the player, and is drawn at home until then", () => {
    const game = gameOf([`P${" ".repeat(19)}E${" ".repeat(18)}G`, FLOOR]);
    const drawn = [];
    game.step(0, 100);
    game.forEachBodyIn({ x: 0, y: 0, width: 800, height: 64 }, ({ kind, x }) => drawn.push([kind, x]));
    expect(drawn).toEqual([
      ["player", 5],
      ["walker", 643],
    ]);
    holdUntil(game, right, () => bodiesOf(game, "walker").length > 0);
    expect(Math.floor((game.player.x + 11) / 32)).toBe(7);
  });

  test("an enemy left behind comes back at home, and a dead one never does", () => {
    const game = gameOf(["P", "", "", `E   #E#${" ".repeat(32)}G`, FLOOR], STILL);
    game.step(0, 60);
    game.step(right | run, 4);
    game.step(right | run | jump, 60);
    holdUntil(game, right, ({ player }) => player.x > 32 * 32);
    expect(bodiesOf(game, "walker")).toEqual([]);
    holdUntil(game, left, ({ player }) => player.x < 9 * 32);
    expect(bodiesOf(game, "walker")).toMatchObject([{ x: 163 }]);
  });

  test("the seed varies an enemy's speed within its spread", () => {
    const game = gameOf(["P      E  G", FLOOR]);
    const speeds = Array.from({ length: 50 }, (_, seed) => {
      game.reset(seed);
      return -bodiesOf(game, "walker")[0].vx;
    });
    expect(new Set(speeds).size).toBeGreaterThan(45);
    for (const speed of speeds) expect(Math.abs(speed - 60)).toBeLessThanOrEqual(12);
  });
});

describe("shells", () => {
  /** The player has stomped the shelled enemy, and landed to the left of its shell. */
  const stomped = (rest) => {
    const game = gameOf(["    P", "", `${`    k${rest}`.padEnd(39)}G`, FLOOR], STILL);
    holdUntil(game, 0, ({ status }) => status.kills === 1);
    holdUntil(game, left | jump, ({ player }) => player.grounded);
    return game;
  };

  test("a stomp leaves a shell, which a touch kicks through other enemies", () => {
    const game = stomped("   E k E");
    const [shell] = bodiesOf(game, "shell");
    expect(shell.vx).toBe(0);
    holdUntil(game, right, () => shell.vx !== 0);
    expect(shell.vx).toBe(420);
    game.step(0, 60);
    expect(game.status).toMatchObject({ kills: 4, ending: null });
  });

  test("a shell that comes back off a wall hurts", () => {
    const game = stomped("    #");
    holdUntil(game, right, () => bodiesOf(game, "shell")[0].vx !== 0);
    game.step(0, 100);
    expect(game.status.ending).toBe("enemy");
  });

  test("stomping and kicking a shell again and again earns nothing more", () => {
    const game = gameOf([" P", "", "#k#  G", FLOOR], STILL);
    const effects = [];
    game.onEffect((effect) => effects.push(effect));
    game.step(jump, 600);
    expect(effects.filter((effect) => effect === "stomp").length).toBeGreaterThan(3);
    expect(effects).toContain("kick");
    expect(game.status).toMatchObject({ kills: 1, score: 200 });
  });
});

describe("coins and blocks", () => {
  test("a coin is taken once", () => {
    const game = gameOf(["P C C     G", FLOOR]);
    expect(game.step(right, 50)).toMatchObject({ coin: 2, score: 200 });
    game.step(left, 80);
    expect(game.status.coins).toBe(2);
    expect([game.tileAt(2, 0), bodiesOf(game, "coin")]).toEqual(["air", []]);
    game.reset();
    expect([game.tileAt(2, 0), bodiesOf(game, "coin").length]).toEqual(["coin", 2]);
  });

  test("a coin block pays once, from below only, and stays solid", () => {
    const game = gameOf(["?", "", "P    G", FLOOR]);
    for (let i = 0; i < 3; i++) {
      game.step(jump, 10);
      expect(game.player.y).toBeGreaterThanOrEqual(32);
      game.step(0, 30);
    }
    expect([game.status.coins, game.tileAt(0, 0)]).toEqual([1, "empty-block"]);
    const onTop = gameOf(["P", "", "? ?  G", FLOOR]);
    onTop.step(0, 30);
    onTop.step(right, 60);
    expect(onTop.status.coins).toBe(0);
  });

  test("of two blocks overhead, only the nearer is hit", () => {
    const game = gameOf(["??", "", "P    G", FLOOR]);
    holdUntil(game, right, ({ player }) => player.x > 9);
    game.step(0, 20);
    expect(game.player.x + 22).toBeGreaterThan(32);
    game.step(jump, 20);
    expect([game.tileAt(0, 0), game.tileAt(1, 0)]).toEqual(["empty-block", "coin-block"]);
  });

  test.each([
    ["E", { kills: 1 }],
    ["C", { coins: 1 }],
  ])("a hit from below reaches the %s on top, and a small player breaks no brick", (above, outcome) => {
    const game = gameOf([above, "R", "", "P    G", FLOOR], STILL);
    game.step(jump, 20);
    expect(game.status).toMatchObject(outcome);
    expect(game.tileAt(0, 1)).toBe("brick");
  });

  test("a block under a ceiling gives its power-up downwards", () => {
    const game = gameOf(["##", "<#", "", "P    G", FLOOR]);
    game.step(jump, 30);
    expect(game.status.big).toBe(true);
  });
});

describe("power-ups", () => {
  test("growth makes the player tall, and able to break bricks", () => {
    const game = pen("<", ["   RRRRR"]);
    expect([game.status.big, game.player.height, game.status.score]).toEqual([true, 54, 500]);
    holdUntil(game, right, ({ player }) => player.x > 8 * 32);
    game.step(0, 20);
    expect(game.step(jump, 20)).toMatchObject({ brick: 1, score: 50 });
    expect(bodiesOf(game, "brick")).toHaveLength(4);
  });

  test("a hit makes a big player small, and safe for two seconds", () => {
    const game = pen("<", ["", "", "      E#"]);
    holdUntil(game, right, ({ status }) => !status.big);
    game.step(0);
    expect(game.player.height).toBe(28);
    expect(holdUntil(game, right, () => false)).toBeGreaterThanOrEqual(118);
    expect(game.status.ending).toBe("enemy");
  });

  test("a big player crawls through a low gap, and stands again only beyond it", () => {
    const game = pen("<", ["", "     ####"]);
    game.step(right, 100);
    expect(game.player.x).toBe(9 * 32 - 22);
    game.step(right | down, 30);
    game.step(right, 10);
    expect(game.player).toMatchObject({ height: 28, vx: 90 });
    holdUntil(game, right, ({ player }) => player.height === 54);
    expect(game.player.x).toBeGreaterThanOrEqual(13 * 32);
  });

  test("a star knocks out what the player touches, until it runs out", () => {
    const rows = ["####", ">  #", "   #", `${"P   ".padEnd(10)}E k${" ".repeat(20)}E    G`, FLOOR];
    const game = gameOf(rows, { ...STILL, starTime: 3 });
    game.step(jump, 30);
    holdUntil(game, right, ({ status }) => status.starLeft > 0);
    game.step(right, 1000);
    expect(game.status).toMatchObject({ kills: 2, starLeft: 0, ending: "enemy" });
  });

  test("spikes kill even a big player", () => {
    const game = pen("<", ["", "", "      ^"]);
    game.step(right, 200);
    expect(game.status.ending).toBe("spike");
  });
});

describe("endings", () => {
  test("a pit kills", () => {
    const game = gameOf(["P     G", "##   ##"]);
    expect(game.step(right, 200)).toMatchObject({ death: 1, win: 0 });
    expect(game.status).toMatchObject({ ending: "pit", lives: 0 });
  });

  test("the goal wins, with points for the time left", () => {
    const game = gameOf(["P  G", "####"]);
    expect(game.step(right, 200)).toMatchObject({ win: 1, score: 1000 + 10 * 201, time: game.status.frame / 60 });
  });

  test("the timer kills, and allows more for a longer way", () => {
    const game = gameOf(["P   G", "#####"], { baseTime: 3 });
    expect(holdUntil(game, 0, () => false)).toBe(5 * 60);
    expect(game.status.ending).toBe("time");
  });

  test("a spare life starts again, with the coins kept and the timer full", () => {
    const game = gameOf(["P C ^ G", "#######"], { lives: 2 });
    holdUntil(game, right, ({ status }) => status.lives === 1);
    expect(game.status).toMatchObject({ ending: null, coins: 1, timeLeft: game.timeLimit });
    expect(game.player.x).toBe(5);
    expect(game.step(right, 200)).toMatchObject({ coin: 0, progress: 0, death: 1 });
    expect(game.status.ending).toBe("spike");
  });

  test("bad buttons, or a step after the end, throw and change nothing", () => {
    const game = flatGame();
    const before = game.snapshot();
    for (const buttons of [-1, 32, 1.5, Number.NaN, "1", undefined])
      expect(() => game.step(buttons)).toThrow(RangeError);
    expect(() => game.step(0, 0)).toThrow(/frames/);
    expect(() => game.reset(0.5)).toThrow(/seed/);
    expect(game.snapshot()).toEqual(before);
    game.step(right | run, 5000);
    expect(() => game.step(0)).toThrow("The game has ended (goal)");
  });
});
