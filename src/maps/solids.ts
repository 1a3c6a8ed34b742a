import type { Box } from "../geometry/box.js";
import { badValue } from "../geometry/limits.js";
import { BoxMerger } from "./merge.js";
import { forEachTile } from "./packed-tiles.js";
import { coverWithBoxes } from "./staircase.js";
import type {
  Layer,
  LdtkLevel,
  MapObject,
  MapShape,
  ObjectLayer,
  Properties,
  Tile,
  TileLayer,
  TileMap,
} from "./types.js";

/** A box for `World`'s `solids`. */
export interface Solid extends Box {
  oneWay: boolean;
  sensor: boolean;
  /** Those of its collision shape, or else of its tile or object. */
  name: string;
  type: string;
  /** Its layer's, under its tile's or object's, under its collision shape's. */
  properties: Properties;
}

const ROLES = ["solid", "oneWay", "sensor", "none"] as const;
export type SolidRole = (typeof ROLES)[number];

export interface SolidOptions {
  /** What a tile or object becomes. Where it gives undefined, a property or class named oneWay or sensor decides. */
  role?: (item: Tile | MapObject) => SolidRole | undefined;
  /** Whether neighbouring tiles that are alike become one box. The default is true. */
  merge?: boolean;
  /** How far, in pixels, the stairs that stand in for a slope or a curve may stray from it. The default is 2. */
  step?: number;
}

type Meaning = Omit<Solid, keyof Box>;

/** One of the boxes that a tile or object becomes. */
interface Part {
  box: Box;
  meaning: Meaning;
}

/**
 * Turns the layers with these names, or in groups with these names, into solids for `World`. A tile gives its
 * collision shapes if it has any, and else its cell. Throws if a name matches nothing.
 */
export function toSolids(map: TileMap, names: string | readonly string[], options: SolidOptions = {}): Solid[] {
  const { role, merge = true, step = 2 } = options;
  if (!(step > 0)) throw badValue("step", "the options", step, "above 0");
  if (!map?.layers) throw new TypeError("toSolids needs one map: await the load, and of an LDtk project get one level");
  const builder = new SolidBuilder(role, merge, step);
  for (const layer of findLayers(map, [names].flat())) {
    if ("tiles" in layer) builder.addTiles(layer);
    else builder.addObjects(layer);
  }
  return builder.finish();
}

function findLayers(map: TileMap & Partial<LdtkLevel>, names: readonly string[]): Set<TileLayer | ObjectLayer> {
  const layers = [...map.layers, ...map.objectLayers];
  const artLayers = map.artLayers ?? [];
  return new Set(
    names.flatMap((name) => {
      if (typeof name !== "string") throw new TypeError("toSolids needs a layer's name, or a list of names");
      const matches = (layer: Layer): boolean => layer.name === name || layer.groups.includes(name);
      // An IntGrid layer's art has the same name as its values, which are what collides.
      const found = (layers.some(matches) ? layers : artLayers).filter(matches);
      if (found.length > 0) return found;
      const known = new Set([...layers, ...artLayers].flatMap((layer) => [...layer.groups, layer.name]));
      throw new Error(`The map has no layer named ${JSON.stringify(name)}: it has ${JSON.stringify([...known])}`);
    }),
  );
}

class SolidBuilder {
  private readonly solids: Solid[] = [];
  /** By the text of a meaning, so that different tiles which mean the same are merged. */
  private readonly mergers = new Map<string, { meaning: Meaning; merger: BoxMerger }>();

  constructor(
    private readonly role: SolidOptions["role"],
    private readonly merge: boolean,
    private readonly step: number,
  ) {}

  addObjects(layer: ObjectLayer): void {
    for (const object of layer.objects) {
      const role = this.role?.(object);
      const parts = this.partsOf(object, object.shapes, layer, role);
      for (const { box, meaning } of parts) this.emit(object.x + box.x, object.y + box.y, box, meaning);
      if (parts.length > 0) continue;
      for (const { box, meaning } of this.partsOf(object, [object], layer, role)) this.emit(box.x, box.y, box, meaning);
    }
  }

  addTiles(layer: TileLayer): void {
    // Tiles that are alike share their properties, so the parts are worked out once for each kind.
    const kinds = new Map<Properties, ReturnType<typeof this.describe>[]>();
    forEachTile(layer, (tile) => {
      const role = this.role?.(tile);
      let candidates = kinds.get(tile.properties);
      if (!candidates) {
        candidates = [];
        kinds.set(tile.properties, candidates);
      }
      let index = 0;
      while (index < candidates.length && !(candidates[index].role === role && isAlike(candidates[index].tile, tile)))
        index++;
      if (index === candidates.length) candidates.push(this.describe(tile, layer, role));

      for (const { box, meaning, merger } of candidates[index].parts) {
        if (merger) merger.add(tile.x + box.x, tile.y + box.y, box.width, box.height);
        else this.emit(tile.x + box.x, tile.y + box.y, box, meaning);
      }
    });
  }

  finish(): Solid[] {
    for (const { meaning, merger } of this.mergers.values()) {
      // Each row of one-way tiles has its own top to land on.
      for (const box of merger.finish(!meaning.oneWay)) this.emit(box.x, box.y, box, meaning);
    }
    return this.solids;
  }

  private describe(tile: Tile, layer: Layer, role: SolidRole | undefined) {
    const cell: MapShape = { ...tile, x: 0, y: 0, name: "", shape: "rectangle", points: undefined };
    const drawn = this.partsOf(cell, tile.shapes, layer, role);
    const parts = (drawn.length > 0 ? drawn : this.partsOf(cell, [cell], layer, role)).map(({ box, meaning }) => ({
      box,
      meaning,
      merger: this.merge ? this.mergerFor(meaning) : undefined,
    }));
    return { tile, role, parts };
  }

  private mergerFor(meaning: Meaning): BoxMerger {
    const key = JSON.stringify(meaning);
    const entry = this.mergers.get(key) ?? { meaning, merger: new BoxMerger() };
    this.mergers.set(key, entry);
    return entry.merger;
  }

  private partsOf(owner: MapShape, shapes: readonly MapShape[], layer: Layer, role: SolidRole | undefined): Part[] {
    if (role !== undefined && !ROLES.includes(role))
      throw badValue("the result", "role", role, `undefined or one of ${ROLES.join(", ")}`);
    if (role === "none") return [];
    return shapes.flatMap((shape) => {
      const type = shape.type || owner.type;
      const properties = Object.freeze({ ...layer.properties, ...owner.properties, ...shape.properties });
      const meaning = {
        oneWay: role ? role === "oneWay" : isMarked(/^one[-_ ]?way$/i, type, properties),
        sensor: role ? role === "sensor" : isMarked(/^sensor$/i, type, properties),
        name: shape.name || owner.name,
        type,
        properties,
      };
      return coverWithBoxes(shape, this.step).map((box) => ({ box, meaning }));
    });
  }

  private emit(x: number, y: number, { width, height }: Box, meaning: Meaning): void {
    const { oneWay, sensor, name, type, properties } = meaning;
    this.solids.push({ x, y, width, height, oneWay, sensor, name, type, properties });
  }
}

function isAlike(a: Tile, b: Tile): boolean {
  return a.shapes === b.shapes && a.type === b.type && a.width === b.width && a.height === b.height;
}

function isMarked(mark: RegExp, type: string, properties: Properties): boolean {
  const name = Object.keys(properties).findLast((key) => mark.test(key));
  return name === undefined ? mark.test(type) : /^(true|1)$/i.test(String(properties[name]));
}
