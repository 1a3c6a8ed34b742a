import type { Camera } from "hitgrid";
import { Container, Graphics, Text } from "pixi.js";
import { FLARE_RADIUS, FLARE_SECONDS, type Game, NIGHT_SECONDS } from "./game.js";

const FLASH_SECONDS = 0.35;

/** What is drawn over the field, in screen pixels. */
export class Hud extends Container {
  private readonly shapes = new Graphics({ parent: this });
  private readonly score = this.addText(16);
  private readonly banner = this.addText(40);

  constructor(width: number, height: number) {
    super();
    this.score.position.set(width / 2, 22);
    this.banner.position.set(width / 2, height / 3);
  }

  show({ hero, status, level, over }: Game, camera: Camera): void {
    const { x, y } = camera.toScreen(hero.x, hero.y);
    const sinceFlare = status.seconds - status.flaredAt;
    const charge = Math.min(1, sinceFlare / FLARE_SECONDS);
    this.shapes.clear();
    if (sinceFlare < FLASH_SECONDS) {
      this.shapes.circle(x, y, FLARE_RADIUS).fill({ color: 0xfff3c4, alpha: FLASH_SECONDS - sinceFlare });
    }
    this.shapes.rect(x - 19, y + 20, 38, 10).fill(0x000000);
    this.shapes.rect(x - 18, y + 21, 36 * status.health, 4).fill(0xff6b6b);
    this.shapes.rect(x - 18, y + 26, 36 * charge, 3).fill(charge < 1 ? 0x7a6a45 : 0xffe27a);
    const left = Math.max(0, Math.ceil(NIGHT_SECONDS - status.seconds));
    this.score.text = `Dawn in ${left}     Level ${level}     Banished ${status.banished}`;
    this.banner.text = over ? `${status.health > 0 ? "The sun is up!" : "The horde has you"}\nR to play again` : "";
  }

  private addText(fontSize: number): Text {
    const stroke = { color: 0x10141c, width: 6, join: "round" } as const;
    const style = { fontFamily: "sans-serif", fontSize, fill: 0xffffff, align: "center", stroke } as const;
    return new Text({ style, anchor: 0.5, parent: this });
  }
}
