import type { Box } from "../geometry/box.js";
import { badValue, isCoordinate, isSize } from "../geometry/limits.js";

/** Where one picture lies in a sheet. `width` and `height` are its size before it was trimmed and packed. */
export interface AtlasFrame {
  name: string;
  width: number;
  height: number;
  /** The pixels in the sheet, as they lie there. */
  region: Box;
  /** Where those pixels belong in the picture, once upright. */
  trim: Box;
  /** Whether the region was turned a quarter clockwise to pack it. */
  rotated: boolean;
  /** Milliseconds; 100 if the file gives none. */
  duration: number;
  /** The file's pivot or anchor, as fractions of the picture's size. */
  pivot?: { x: number; y: number };
}

export interface Atlas<F extends AtlasFrame = AtlasFrame> {
  /** The sheet's file name, relative to the atlas file. */
  image?: string;
  /** The scale at which the pictures were exported. Sizes are the sheet's pixels whatever it is. */
  scale: number;
  /** In file order. */
  frames: F[];
  /** Aseprite's tags and TexturePacker's animations: one loop of each, in playing order. */
  animations: Map<string, F[]>;
  /** The first frame with this name. Throws if there is none. */
  get(name: string): F;
}

// biome-ignore lint/suspicious/noExplicitAny: each value is checked where it is read
type Json = any;

/** Reads TexturePacker or Aseprite JSON, in hash or array form, as text or already parsed. */
export function parseAtlas(json: string | object): Atlas {
  // `trim` also drops a byte-order mark.
  const file: Json = typeof json === "string" ? JSON.parse(json.trim()) : json;
  // TexturePacker's format for Phaser lists sheets, each with its own frames, image, size and scale.
  const sheets = list("textures", "the atlas", file?.textures ?? [file]);
  if (sheets.length > 1) throw new RangeError(`The atlas has ${sheets.length} sheets: parse each of its "textures"`);
  const listed = sheets[0]?.frames;
  if (!listed || typeof listed !== "object") throw badValue("frames", "the atlas", listed, "a JSON hash or array");
  const { image, size, scale, frameTags } = { ...file.meta, ...sheets[0] };
  const frames = Object.keys(listed).map((key) =>
    readFrame(Array.isArray(listed) ? String(listed[+key]?.filename ?? key) : key, listed[key], size),
  );
  const named = new Map(frames.map((frame) => [frame.name, frame] as const).reverse());
  const get = (name: string, owner = "the atlas"): AtlasFrame => {
    const frame = named.get(name);
    if (!frame) throw new RangeError(`There is no frame "${name}" for ${owner}`);
    return frame;
  };

  const animations = new Map<string, AtlasFrame[]>();
  for (const [name, names] of Object.entries(file.animations ?? {})) {
    const owner = `animation "${name}"`;
    animations.set(
      name,
      list("frames", owner, names).map((frame) => get(frame, owner)),
    );
  }
  const tags = list("frameTags", "the atlas", frameTags ?? []);
  // Tags count frames in file order, but an object lists its whole-number keys before the others.
  const isNumbered = (frame: AtlasFrame): boolean => /^(0|[1-9]\d*)$/.test(frame.name);
  if (tags.length > 0 && !Array.isArray(listed) && frames.some(isNumbered) && !frames.every(isNumbered)) {
    throw new RangeError(`Frame "${frames[0].name}" loses its place in a hash: export the atlas as an array`);
  }
  for (const tag of tags) {
    const played = readTag(tag ?? {}, frames);
    if (!animations.has(tag.name)) animations.set(tag.name, played);
  }
  return { image, scale: Number(scale) || 1, frames, animations, get: (name) => get(name) };
}

/** The frame that a looping animation shows after this many milliseconds. */
export function frameAt<F extends { duration: number }>(frames: readonly F[], milliseconds: number): F {
  if (!isCoordinate(milliseconds)) throw badValue("time", "an animation", milliseconds);
  if (frames.length === 0) throw badValue("frame count", "an animation", 0, "1 or more");
  let total = 0;
  for (const frame of frames) total += frame.duration;
  let left = milliseconds - Math.floor(milliseconds / total) * total;
  let index = 0;
  while (index < frames.length - 1 && left >= frames[index].duration) left -= frames[index++].duration;
  return frames[index];
}

function readFrame(name: string, entry: Json, sheet: Json): AtlasFrame {
  const owner = `frame "${name}"`;
  const read = (group: string, key: string, isValid = isSize): number => {
    const value = entry?.[group]?.[key];
    if (!isValid(value))
      throw badValue(`${group}.${key}`, owner, value, isValid === isSize ? "a number, 0 or more" : undefined);
    return value;
  };
  // The file gives a rotated frame's size as it is upright.
  const [x, y, width, height] = [..."xywh"].map((key) => read("frame", key));
  const { rotated = false, duration = 100, spriteSourceSize, sourceSize } = entry;
  if (typeof rotated !== "boolean") throw badValue("rotated", owner, rotated, "true or false");
  if (!isSize(duration)) throw badValue("duration", owner, duration, "a number, 0 or more");
  const region = rotated ? { x, y, width: height, height: width } : { x, y, width, height };
  if (x + region.width > sheet?.w || y + region.height > sheet?.h) {
    throw new RangeError(`Frame "${name}" lies outside the ${sheet.w} x ${sheet.h} sheet`);
  }
  const point = (group: string) => ({ x: read(group, "x", isCoordinate), y: read(group, "y", isCoordinate) });
  const pivot = ["pivot", "anchor"].find((group) => entry[group]);
  return {
    name,
    width: sourceSize || entry.trimmed ? read("sourceSize", "w") : width,
    height: sourceSize ? read("sourceSize", "h") : height,
    region,
    trim: { x: 0, y: 0, ...((spriteSourceSize || entry.trimmed) && point("spriteSourceSize")), width, height },
    rotated,
    duration,
    ...(pivot && { pivot: point(pivot) }),
  };
}

function readTag({ name, from, to, direction = "forward" }: Json, frames: AtlasFrame[]): AtlasFrame[] {
  const owner = `tag "${name}"`;
  if (!(from === from >>> 0 && to === to >>> 0 && from <= to && to < frames.length)) {
    throw badValue("range", owner, `${from} to ${to}`, `within frames 0 to ${frames.length - 1}`);
  }
  const directions = ["forward", "reverse", "pingpong", "pingpong_reverse"];
  if (!directions.includes(direction)) throw badValue("direction", owner, direction, directions.join(" or "));
  const out = frames.slice(from, to + 1);
  if (direction.endsWith("reverse")) out.reverse();
  return direction.startsWith("pingpong") ? out.concat(out.slice(1, -1).reverse()) : out;
}

function list(name: string, owner: string, value: Json): Json[] {
  if (!Array.isArray(value)) throw badValue(name, owner, value, "an array");
  return value;
}
