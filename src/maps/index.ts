export { loadLdtk } from "./ldtk.js";
export { MAP_LIMITS } from "./limits.js";
export { type Solid, type SolidOptions, type SolidRole, toSolids } from "./solids.js";
export { loadTiled, type TiledOptions } from "./tiled.js";
export type {
  Layer,
  LdtkLevel,
  LoadOptions,
  MapObject,
  MapShape,
  ObjectLayer,
  Properties,
  PropertyValue,
  Tile,
  TileLayer,
  TileMap,
} from "./types.js";
