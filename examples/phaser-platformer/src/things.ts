import type { BodyOptions } from "hitgrid";
import type { MapObject } from "hitgrid/maps";
import Phaser from "phaser";

/** The hero is on the lowest layer, so it comes first in each of its contacts. The rest meet only the hero. */
const HERO = 1;
const PROP = { layer: 2, mask: HERO };

/** By the class of an object in the map, which is also the name of its picture. */
export const KINDS: Record<string, BodyOptions & { scale: number }> = {
  hero: { scale: 0.37, layer: HERO },
  slime: { ...PROP, scale: 0.45 },
  lift: { ...PROP, scale: 0.7, oneWay: true },
  acorn: { ...PROP, scale: 0.42, sensor: true },
  spring: { ...PROP, scale: 0.55, sensor: true },
  lantern: { ...PROP, scale: 0.45, sensor: true },
  flag: { ...PROP, scale: 0.6, sensor: true },
};

/** An ordinary Phaser sprite: scaled, and with its origin at its centre. */
export class Thing extends Phaser.GameObjects.Sprite {
  readonly kind: string;
  readonly velocity = { x: 0, y: 0 };
  /** Where it starts, and how far to each side of that it patrols. */
  readonly home: { x: number; y: number };
  readonly range: number;

  /** The map's point is where its feet go. */
  constructor(scene: Phaser.Scene, { type, x, y, properties }: MapObject) {
    super(scene, x, y, type);
    this.setScale(KINDS[type].scale);
    this.y -= this.displayHeight / 2;
    this.kind = type;
    this.home = { x: this.x, y: this.y };
    this.range = Number(properties.range ?? 0);
    scene.add.existing(this);
  }
}
