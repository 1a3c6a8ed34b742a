// What the benchmark uses of each engine, so that it is type-checked whether or not they are installed.
// Phaser goes by an alias, or its own declarations would merge with these once it is installed.
declare module "#phaser" {
  export const HEADLESS: number;
  export class Game {
    constructor(config: object);
  }
  export class Scene {
    game: { loop: { stop(): void } };
  }
  export namespace GameObjects {
    class Zone {
      constructor(scene: Scene, x: number, y: number);
      body: Physics.Arcade.Body;
    }
  }
  export namespace Physics.Arcade {
    interface Tree {
      all(): Body[];
      search(bounds: World["treeMinMax"]): Body[];
      load(bodies: Body[]): void;
    }
    class World {
      constructor(scene: Scene, config: { maxEntries: number });
      tree: Tree;
      staticTree: Tree;
      treeMinMax: { minX: number; minY: number; maxX: number; maxY: number };
      add(body: Body): void;
      updateTree(): void;
      intersects(a: Body, b: Body): boolean;
      overlap<T>(one: Group, other: Group | undefined, collide: undefined, process: (a: T, b: T) => boolean): void;
    }
    class Body {
      constructor(world: World, gameObject?: GameObjects.Zone);
      position: { x: number; y: number };
      width: number;
      height: number;
      readonly left: number;
      readonly top: number;
      readonly right: number;
      readonly bottom: number;
    }
    class StaticBody extends Body {}
    class Group {
      constructor(world: World, scene: Scene);
      add(child: GameObjects.Zone): void;
    }
    class StaticGroup extends Group {}
  }
}

declare module "excalibur" {
  export class BoundingBox {
    left: number;
    top: number;
    right: number;
    bottom: number;
  }
  export interface HashGridProxy<T> {
    object: T;
    bounds: BoundingBox;
    leftX: number;
    topY: number;
    cells: HashGridCell<T>[];
  }
  export interface HashGridCell<T> {
    x: number;
    y: number;
    proxies: HashGridProxy<T>[];
  }
  export class SparseHashGrid<T extends { bounds: BoundingBox }> {
    constructor(options: { size: number });
    sparseHashGrid: Map<number | bigint, HashGridCell<T>>;
    objectToProxy: Map<T, HashGridProxy<T>>;
    track(target: T): void;
    update(targets: T[]): number;
  }
}
