import { BoxIndex, type IndexOptions } from "hitgrid";
import type { Scene } from "../../bench/scenes/scene.js";

/** How a box is drawn. */
export const Mark = { apart: 0, touching: 1, found: 2 } as const;

/** A scene and the index of it. */
export class Simulation {
  index: BoxIndex;
  frame = 0;
  pairs = 0;
  /** A `Mark` for each id. */
  readonly marks: Uint8Array;

  constructor(
    readonly scene: Scene,
    options: IndexOptions,
  ) {
    this.index = new BoxIndex(options);
    this.marks = new Uint8Array(scene.x.length);
  }

  step(): void {
    this.scene.step();
    this.frame++;
  }

  /** All that the index does for a frame: it takes every box, and visits every pair. */
  findPairs(): void {
    const { index, scene, marks } = this;
    marks.fill(Mark.apart);
    this.pairs = 0;
    index.load(scene, scene.ids);
    index.forEachPair(this.markPair);
  }

  private readonly markPair = (a: number, b: number): void => {
    this.marks[a] = Mark.touching;
    this.marks[b] = Mark.touching;
    this.pairs++;
  };
}
