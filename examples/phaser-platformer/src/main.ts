import { loadTiled, type TileMap } from "hitgrid/maps";
import Phaser from "phaser";
import { Course } from "./course.js";
import { KINDS } from "./things.js";

const SCREEN = { width: 800, height: 480 };
const MAP_URL = "meadow.tmj";
const LONGEST_STEP = 1 / 20;

/** Phaser draws the map and hitgrid collides with it, each from the same file. */
class Meadow extends Phaser.Scene {
  course!: Course;
  private keys!: Phaser.Types.Input.Keyboard.CursorKeys;
  private hills!: Phaser.GameObjects.TileSprite;
  private score!: Phaser.GameObjects.Text;

  constructor(private readonly map: TileMap) {
    super("meadow");
  }

  preload(): void {
    this.load.tilemapTiledJSON("meadow", MAP_URL);
    for (const name of ["tiles", "hills", ...Object.keys(KINDS)]) this.load.svg(name, `${name}.svg`);
  }

  create(): void {
    this.hills = this.add.tileSprite(0, 0, SCREEN.width, SCREEN.height, "hills").setOrigin(0).setScrollFactor(0);
    const tilemap = this.add.tilemap("meadow");
    tilemap.addTilesetImage("tiles");
    for (const { name } of tilemap.layers) tilemap.createLayer(name, "tiles");
    this.course = new Course(this, this.map);

    const style = {
      font: "bold 18px sans-serif",
      color: "#fff",
      stroke: "#2d4a63",
      strokeThickness: 5,
      align: "center",
    };
    this.score = this.add
      .text(SCREEN.width / 2, 12, "", style)
      .setOrigin(0.5, 0)
      .setScrollFactor(0);
    this.cameras.main.setBounds(0, 0, this.map.width, this.map.height).startFollow(this.course.hero, true, 0.15);

    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    this.keys = keyboard.createCursorKeys();
    keyboard.on("keydown-R", () => this.scene.restart());
  }

  override update(_time: number, milliseconds: number): void {
    const { left, right, up, down, space } = this.keys;
    const controls = { run: +right.isDown - +left.isDown, jump: up.isDown || space.isDown, drop: down.isDown };
    this.course.step(Math.min(milliseconds / 1000, LONGEST_STEP), controls);

    const { seconds, acorns, falls, won } = this.course.status;
    const score = `Acorns ${acorns} of ${this.course.acornCount}     Falls ${falls}     ${Math.floor(seconds)} s`;
    this.score.setText(won ? `${score}\nHome! R to play again` : score);
    this.hills.tilePositionX = this.cameras.main.scrollX / 4;
  }
}

const scene = new Meadow(await loadTiled(await (await fetch(MAP_URL)).text()));
new Phaser.Game({ ...SCREEN, parent: "stage", backgroundColor: "#bfe6ff", roundPixels: true, scene });

// For the console, and for tests.
Object.assign(window, { scene });
