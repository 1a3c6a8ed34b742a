import { Button, Game, parseLevel } from "hitgrid/platformer";
import { describe, expect, test } from "vitest";
import { flatGame, gameOf, holdUntil } from "./play.js";

const { left, right, jump } = Button;
/** Far stricter than the default, so that a short run shows a false stall. */
const STRICT = { stallTime: 3 };

describe("the route", () => {
  test("on flat ground it counts tiles, to either side", () => {
    const { route, status } = gameOf(["G      P  ", "##########"]);
    expect([route.model, route.length, route.distanceAt(9, 0), status.heading]).toEqual(["jumping", 7, 9, -1]);
  });

  test("it goes round a wall", () => {
    const { route, status } = gameOf(["#".repeat(21), "P", `${"#".repeat(20)}`, "G", "#".repeat(21)]);
    expect(route.length).toBeGreaterThanOrEqual(40);
    expect(status.heading).toBe(1);
  });

  test("it goes by the steps when the ledge overhead is too high to jump to", () => {
    const far = (text) => " ".repeat(30) + text;
    const rows = [" G", "=".repeat(30), "", "", far("=="), "", "", far("=="), "", " P", "#".repeat(32)];
    expect(gameOf(rows).route.length).toBeGreaterThan(40);
  });

  test("a fall into a pit is off the route, and makes no progress", () => {
    const game = gameOf(["P       G", ...Array(9).fill("##     ##")]);
    holdUntil(game, right, ({ player }) => player.y > 32);
    expect(game.status.offRoute).toBe(true);
    expect(game.step(right, 100).progress).toBe(0);
  });

  test("where no jump leads to the goal, it still leads towards it", () => {
    expect(gameOf([`P${" ".repeat(42)}G`, `##${" ".repeat(40)}##`]).route).toMatchObject({
      model: "flying",
      length: 43,
    });
    expect(gameOf(["    ###", "P   #G#", "#######"]).route).toMatchObject({ model: "digging", length: 5 });
  });

  test("a moving platform bridges a gap", () => {
    expect(gameOf([`P${" ".repeat(42)}G`, `##~~${":".repeat(38)}##`]).route.model).toBe("jumping");
  });
});

describe("progress", () => {
  test("walking three tiles right and back, ten times, is progress once", () => {
    const game = flatGame();
    const home = game.player.x;
    const laps = Array.from({ length: 10 }, () => {
      let progress = 0;
      while (game.player.x < home + 96) progress += game.step(right).progress;
      while (game.player.x > home) progress += game.step(left).progress;
      return progress;
    });
    expect(laps[0]).toBeCloseTo(3.3, 0);
    expect(laps.slice(1).reduce((sum, lap) => sum + lap)).toBeLessThan(3.5 / 32);
  });

  test("jumping on the spot is no progress", () => {
    const game = flatGame();
    for (let i = 0; i < 20; i++) expect(game.step(i % 2 ? 0 : jump, 40).progress).toBe(0);
  });

  test("a win adds up to the length of the route", () => {
    const game = flatGame();
    expect(game.step(right, 5000).progress).toBeCloseTo(game.route.length, 9);
  });
});

describe("anti-stall", () => {
  test("it ends a game after 15 seconds of standing, or of pacing", () => {
    const game = new Game({ level: parseLevel(`P${" ".repeat(40)}G\n${"#".repeat(42)}`) });
    expect(game.step(0, 5000)).toMatchObject({ stall: 1, death: 0, time: 15 });
    game.reset();
    for (let i = 0; !game.status.ending; i++) game.step(i % 2 ? left : right, 30);
    expect(game.status.ending).toBe("stall");
    expect(game.status.frame).toBeLessThan(17 * 60);
  });

  test("it spares a route that goes left for over 20 seconds", () => {
    const game = gameOf([`G${" ".repeat(150)}P`, "#".repeat(152)], STRICT);
    expect(game.step(left, 5000)).toMatchObject({ win: 1, time: expect.toSatisfy((time) => time > 20) });
  });

  test("it spares a route that climbs for over 20 seconds", () => {
    const floors = Array(30).fill(["===", "", ""]).flat();
    const game = gameOf([" G", ...floors.slice(0, -1), " P", "###"], STRICT);
    for (let i = 0; !game.status.ending; i++) game.step(i % 2 ? 0 : jump, 25);
    expect(game.status.ending).toBe("goal");
    expect(game.status.frame).toBeGreaterThan(20 * 60);
  });

  test("it spares a route that leads away from the goal and back", () => {
    const game = gameOf(["#".repeat(152), "P", "#".repeat(150), "G", "#".repeat(152)], STRICT);
    holdUntil(game, right, ({ player }) => player.y > 90, 5000);
    game.step(left, 5000);
    expect(game.status.ending).toBe("goal");
  });

  test("it spares a player who explores, and one who has started a new life", () => {
    const game = gameOf([`^${" ".repeat(100)}P${" ".repeat(40)}G`, "#".repeat(143)], { ...STRICT, lives: 2 });
    expect(game.step(left, 5000)).toMatchObject({ death: 2, stall: 0, progress: 0 });
  });
});
