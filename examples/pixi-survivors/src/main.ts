import { Camera } from "hitgrid";
import { Application, TilingSprite } from "pixi.js";
import { drawArt } from "./art.js";
import { type Controls, Game } from "./game.js";
import { Hud } from "./hud.js";

const SCREEN = { width: 960, height: 640 };
/** A slower frame slows the game, so that a bolt cannot pass through a ghost. */
const LONGEST_STEP = 1 / 30;

const held = new Set<string>();
const pressed = (...codes: string[]): number => +codes.some((code) => held.has(code));

function readControls(): Controls {
  return {
    x: pressed("ArrowRight", "KeyD") - pressed("ArrowLeft", "KeyA"),
    y: pressed("ArrowDown", "KeyS") - pressed("ArrowUp", "KeyW"),
    flare: held.has("Space"),
  };
}

async function start(): Promise<void> {
  const app = new Application();
  await app.init(SCREEN);
  document.getElementById("stage")?.append(app.canvas);

  const art = drawArt(app.renderer);
  const grass = new TilingSprite({ texture: art.grass, ...SCREEN });
  const game = new Game(art);
  const hud = new Hud(SCREEN.width, SCREEN.height);
  app.stage.addChild(grass, game.field, hud);
  const camera = new Camera(SCREEN);
  camera.lookAt(0, 0);

  addEventListener("keydown", (event) => {
    if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
    if (event.code === "KeyR") game.restart();
    held.add(event.code);
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());

  app.ticker.add(({ deltaMS }) => {
    const dt = Math.min(deltaMS / 1000, LONGEST_STEP);
    game.step(dt, readControls());
    camera.follow(game.hero.position, dt);
    game.cull(camera.view);
    game.field.position.set(-camera.view.x, -camera.view.y);
    grass.tilePosition.copyFrom(game.field.position);
    hud.show(game, camera);
  });

  // For the console, and for tests.
  Object.assign(window, { app, game, camera });
}

start();
