import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Data } from "./fields.js";
import type { Format } from "./files.js";

/** Tiled's XML, recast in the layout of its JSON so that one reader serves both. Attributes remain text. */
export const TMX_FORMAT: Format = {
  name: "XML",
  parse(text) {
    // The parser would do this too, but in time that grows with the square of the number of lines.
    const root = parseXml(text.replace(/\r\n?/g, "\n")).root as XmlElement;
    return { ...recast(root), type: root.name };
  },
};

function elementsOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );
}

/** The element's attributes become the record: copying them would cost a third as much as parsing the file. */
function recast(element: XmlElement): Data {
  const record: Data = element.attributes;
  const append = (key: string, item: Data): void => {
    const list = record[key];
    if (Array.isArray(list)) list.push(item);
    else record[key] = [item];
  };
  for (const child of elementsOf(element)) {
    const { name, attributes } = child;
    switch (name) {
      case "layer":
      case "group":
      case "objectgroup":
        if (element.name === "tile") record[name] = recast(child);
        else append("layers", { ...recast(child), type: name === "layer" ? "tilelayer" : name });
        break;
      case "tileset":
      case "object":
      case "tile":
        if (element.name === "template") record[name] = recast(child);
        else append(`${name}s`, recast(child));
        break;
      case "properties":
        for (const property of elementsOf(child, "property")) append(name, recastProperty(property));
        break;
      case "data": {
        const chunks = elementsOf(child, "chunk").map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }));
        Object.assign(record, attributes, chunks.length > 0 ? { chunks } : { data: cellsOf(child) });
        break;
      }
      case "image":
        Object.assign(record, { imagewidth: attributes.width, imageheight: attributes.height });
        break;
      case "polygon":
      case "polyline":
        record[name] = attributes.points?.match(/[^\s,]+(\s*,\s*\S+)?/g)?.map(recastPoint) ?? [];
        break;
      case "tileoffset":
      case "ellipse":
      case "capsule":
      case "point":
      case "text":
        record[name] = { ...attributes };
    }
  }
  return record;
}

function recastPoint(text: string): Data {
  const [x, y] = text.split(",");
  return { x, y };
}

/** The cells as text, or as a list where each is a `<tile>`. */
function cellsOf(element: XmlElement): string | string[] {
  const tiles = elementsOf(element, "tile");
  return tiles.length > 0 ? tiles.map((tile) => tile.attributes.gid ?? "0") : element.text;
}

/** JSON gives a class's members as bare values. Here they still need their types, so they go in `properties`. */
function recastProperty(element: XmlElement): Data {
  const { type, value } = element.attributes;
  if (type === "class") return recast(element);
  const record: Data = element.attributes;
  record.value = type === "list" ? elementsOf(element, "item").map(recastProperty) : (value ?? element.text);
  return record;
}
