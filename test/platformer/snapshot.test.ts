import { Button, Game, LEVEL_NAMES, loadLevel, parseLevel } from "hitgrid/platformer";
import { expect, test } from "vitest";
import { createRandom } from "../../src/geometry/random.js";
import { gameOf } from "./play.js";

/** Everything at once, packed close, with nowhere to die but on an enemy. */
const BUSY = parseLevel(
  [
    "        C C     E  k        RRR      E                  ",
    "  <>?  ::~~::  RRRRRR   :   CCC   R<RR>R     k  E       ",
    "               C  C     :                   ======      ",
    "    RR   k   #       E ~~~   k  E     #  E E     k    # ",
    "P  C   #   E      k            #    k        #     E  #G",
    "########################################################",
  ].join("\n"),
);

function randomButtons(random) {
  return Math.floor(random() * 32) | (random() < 0.4 ? Button.right : 0);
}

function describeWorld(game) {
  return [...game.bodies].map((body) => ({ ...body })).sort((a, b) => a.id - b.id);
}

test.each([["a crowded level", BUSY], ...LEVEL_NAMES.map((name) => [name, loadLevel(name)])])(
  "in %s, a snapshot plays on the same in a game with another past",
  (_, level) => {
    const random = createRandom(7);
    const settings = { lives: 1000, stallTime: 0 };
    const [game, other] = [0, 1].map(() => new Game({ level, settings }));
    for (let round = 0; round < (level === BUSY ? 400 : 40); round++) {
      if (round % 7 === 0) other.reset(round);
      for (let i = 0; i < 10 && !other.status.ending; i++) other.step(randomButtons(random), 9);
      other.restore(JSON.parse(JSON.stringify(game.snapshot())));
      expect(describeWorld(other)).toEqual(describeWorld(game));
      expect(other.bodies.inSync()).toBe(true);
      for (let i = 0; i < 10 && !game.status.ending; i++) {
        const buttons = randomButtons(random);
        expect(other.step(buttons, 7)).toEqual(game.step(buttons, 7));
      }
      expect(other.snapshot()).toEqual(game.snapshot());
      expect(other.status).toEqual(game.status);
      if (game.status.ending || round % 20 === 19) game.reset(round);
    }
  },
);

test("no body is ever inside a wall", () => {
  const random = createRandom(3);
  const game = new Game({ level: BUSY, settings: { lives: 1000, stallTime: 0 } });
  const isWall = ({ kind }) => ["ground", "edge", "block", "brick"].includes(kind);
  for (let i = 0; i < 5000; i++) {
    game.step(randomButtons(random), 5);
    for (const body of game.bodies) {
      if (body.kind === "brick" || body.kind === "coin" || body.kind === "platform") continue;
      const walls = [...game.solids.query(body), ...game.bodies.query(body)].filter(isWall);
      if (walls.length > 0) expect.fail(`${JSON.stringify(body)} is inside ${JSON.stringify(walls)}`);
    }
    if (game.status.ending || i % 200 === 0) game.reset(i);
  }
});

test("a reset game is the same as a new one", () => {
  const game = new Game({ level: BUSY, settings: { lives: 9 } });
  const fresh = game.snapshot();
  game.step(Button.right | Button.jump, 200);
  game.reset();
  expect(game.snapshot()).toEqual(fresh);
});

test("drawing does not change the game", () => {
  const [drawn, plain] = [0, 1].map(() => new Game({ level: BUSY, settings: { lives: 99 } }));
  for (let i = 0; i < 100; i++) {
    drawn.forEachBodyIn({ x: 0, y: 0, width: BUSY.width, height: BUSY.height }, () => {});
    for (const game of [drawn, plain]) game.step(Button.right | (i % 2 ? Button.jump : 0), 15);
  }
  expect(drawn.snapshot()).toEqual(plain.snapshot());
});

test("a snapshot is the caller's, and one passed as `into` is refilled", () => {
  const game = new Game({ level: BUSY, settings: { lives: 9 } });
  const first = game.snapshot();
  const copy = structuredClone(first);
  game.step(Button.right, 100);
  expect(first).toEqual(copy);
  const into = { level: "", values: Array(500).fill(1) };
  expect(game.snapshot(into)).toBe(into);
  expect(into).toEqual(game.snapshot());
});

test("a snapshot of another level, or a damaged one, is refused and changes nothing", () => {
  const game = new Game({ level: BUSY });
  const good = game.snapshot();
  game.step(Button.right, 5);
  const before = game.snapshot();
  const damaged = (values) => ({ ...good, values });
  expect(() => game.restore(gameOf(["PG", "##"]).snapshot())).toThrow(/another level/);
  expect(() => game.restore(undefined)).toThrow(TypeError);
  expect(() => game.restore(damaged(good.values.slice(0, -1)))).toThrow(/damaged/);
  for (let i = 0; i < good.values.length; i++) {
    for (const bad of [Number.NaN, null, 1e300])
      expect(() => game.restore(damaged(good.values.with(i, bad)))).toThrow(/damaged/);
  }
  expect(() => game.restore(damaged(good.values.with(-9, 9999)))).toThrow(/damaged/);
  expect(game.snapshot()).toEqual(before);
});
