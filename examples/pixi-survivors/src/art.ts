import { Graphics, type Renderer, type Texture } from "pixi.js";

export type Art = Record<"hero" | "ghost" | "bolt" | "gem" | "grass", Texture>;

export function drawArt(renderer: Renderer): Art {
  const bake = (target: Graphics) => renderer.generateTexture({ target, resolution: 2, antialias: true });
  const hero = new Graphics()
    .poly([2, 32, 12, 10, 22, 32])
    .fill(0xe8833a)
    .circle(12, 13, 6)
    .fill(0xffe2b8)
    .poly([2, 11, 12, 0, 22, 11])
    .fill(0xffb347)
    .circle(25, 22, 4)
    .fill(0xfff3c4);
  // White, so that a tint gives each kind its colour.
  const ghost = new Graphics()
    .circle(10, 10, 10)
    .poly([0, 10, 20, 10, 20, 22, 15, 18, 10, 22, 5, 18, 0, 22])
    .fill(0xffffff)
    .circle(9, 9, 2.2)
    .circle(15, 9, 2.2)
    .fill(0x10141c);
  const grass = new Graphics().rect(0, 0, 160, 160).fill(0x111c21);
  for (const [x, y] of [
    [20, 30],
    [110, 54],
    [62, 112],
    [140, 140],
  ]) {
    grass.poly([x - 5, y - 6, x, y, x, y - 9, x + 1, y, x + 6, y - 5], false).stroke(0x24413c);
  }
  return {
    hero: bake(hero),
    ghost: bake(ghost),
    bolt: bake(new Graphics().poly([0, 3, 14, 0, 18, 3, 14, 6]).fill(0xfff3c4)),
    gem: bake(new Graphics().poly([4, 0, 8, 6, 4, 12, 0, 6]).fill(0x7ef0b0)),
    grass: bake(grass),
  };
}
