import type { Box } from "../geometry/box.js";
import type { Point } from "../geometry/shapes.js";
import type { Fields } from "./fields.js";
import { Files, JSON_FORMAT } from "./files.js";
import { memoize } from "./grid.js";
import { forEachTile, PackedTiles, tileLayer } from "./packed-tiles.js";
import { Extent } from "./shapes.js";
import { readGrids } from "./tiled-cells.js";
import { TiledContent } from "./tiled-content.js";
import { LinkedFiles } from "./tiled-files.js";
import { PropertyReader } from "./tiled-properties.js";
import { TMX_FORMAT } from "./tmx.js";
import type { Layer, LoadOptions, MapObject, ObjectLayer, Properties, TileLayer, TileMap } from "./types.js";

export interface TiledOptions extends LoadOptions {
  /** The path of the `.tiled-project` file, relative to the map. It holds the default values of custom classes. */
  project?: string;
}

/**
 * Reads an orthogonal Tiled map, from the text of a `.tmx` or `.tmj` file.
 * Rejects with an error that names the cause and the place, and with a `RangeError` past `MAP_LIMITS`.
 */
export async function loadTiled(text: string, options: TiledOptions = {}): Promise<TileMap> {
  const files = new Files(options, (content) => (content.startsWith("<") ? TMX_FORMAT : JSON_FORMAT));
  const map = files.parse(text, "the map");
  checkKind(map);
  const tileWidth = map.positive("tilewidth");
  const tileHeight = map.positive("tileheight");
  const width = map.count("width", 0) * tileWidth;
  const height = map.count("height", 0) * tileHeight;

  const linked = new LinkedFiles(files);
  const [project] = await Promise.all([
    options.project ? files.open("project", options.project, map) : undefined,
    linked.gather(map),
  ]);
  const reader = new PropertyReader(project);
  const content = new TiledContent(map, linked, reader);
  const kindOf = memoize((globalId: number) => content.tileKind(globalId, tileWidth, tileHeight));
  const propertiesOf = (record: Fields): Properties => reader.read(record.text("class"), record);

  const layers: TileLayer[] = [];
  const objectLayers: ObjectLayer[] = [];
  const addLayers = (group: Fields, groups: string[], groupOffset: Point, groupVisible: boolean): void => {
    for (const record of group.children("layers", "layer")) {
      const name = record.text("name");
      const offset = { x: groupOffset.x + record.number("offsetx", 0), y: groupOffset.y + record.number("offsety", 0) };
      const visible = groupVisible && record.flag("visible", true);
      const layer: Layer = { name, groups: [...groups], visible, properties: propertiesOf(record) };
      const type = record.text("type");
      if (type === "group") {
        addLayers(record, [...groups, name], offset, visible);
      } else if (type === "tilelayer") {
        const grids = readGrids(record, map, files.budget);
        layers.push(tileLayer(layer, new PackedTiles(grids, offset, kindOf, files.budget, record)));
      } else if (type === "objectgroup") {
        const objects = record.children("objects", "object").map((object) => content.object(object, name, offset));
        objectLayers.push({ ...layer, objects });
      } else if (type !== "imagelayer") {
        throw record.error(`the type is "${type}", and must be tilelayer, objectgroup, imagelayer or group`);
      }
    }
  };
  addLayers(map, [], { x: 0, y: 0 }, true);

  const objects = objectLayers.flatMap((layer) => layer.objects);
  const bounds = map.flag("infinite", false) ? extentOf(layers, objects) : { x: 0, y: 0, width, height };
  return { width, height, tileWidth, tileHeight, bounds, properties: propertiesOf(map), layers, objectLayers, objects };
}

function extentOf(layers: TileLayer[], objects: MapObject[]): Box {
  const extent = new Extent();
  for (const layer of layers) forEachTile(layer, (tile) => extent.add(tile));
  for (const object of objects) extent.add(object);
  return extent.toBox();
}

function checkKind(map: Fields): void {
  if (map.has("jsonVersion") || map.has("layerInstances")) throw map.error("this is an LDtk file: use loadLdtk");
  const type = map.text("type") || (map.has("layers") ? "map" : "");
  if (type !== "map") throw map.error(`the file is not a Tiled map${type && `: it holds "${type}"`}`);
  const orientation = map.text("orientation") || "orthogonal";
  if (orientation === "orthogonal") return;
  const name = orientation === "staggered" ? "staggered isometric" : orientation;
  throw map.error(`its orientation is ${name}, and only orthogonal maps are supported, whose cells are boxes`);
}
