// Real data: the counties of the United States, from the Census Bureau by way of the us-atlas package.
import type { Box } from "hitgrid";
import { feature, mesh } from "topojson-client";
import type { Recipe } from "./scene.js";

/** The contents of us-atlas/counties-albers-10m.json. */
export type Atlas = Parameters<typeof feature>[0];

/**
 * The map is 975 x 610. Eight times that makes its boxes about as large as the other scenes'. On a fine binary grid,
 * edges that are shared stay shared when the map is shifted.
 */
const scaled = (value: number): number => Math.round(value * 8 * 1024) / 1024;

function around(points: number[][]): Box {
  const [x, y] = [0, 1].map((axis) => scaled(Math.min(...points.map((point) => point[axis]))));
  const [right, bottom] = [0, 1].map((axis) => scaled(Math.max(...points.map((point) => point[axis]))));
  return { x, y, width: right - x, height: bottom - y };
}

/** Fewer boxes than the map has are the first in the file. More are further copies of it, side by side. */
function repeated(title: string, boxes: Box[]): Recipe & { natural: number } {
  const layout: Recipe["layout"] = (count) => {
    const columns = Math.ceil(Math.sqrt(count / boxes.length));
    return (id) => {
      const copy = Math.floor(id / boxes.length);
      const box = boxes[id % boxes.length];
      return { ...box, x: box.x + 8400 * (copy % columns), y: box.y + 5000 * Math.floor(copy / columns) };
    };
  };
  return { title, layout, sways: true, natural: boxes.length };
}

/** `natural` is the number of boxes in one copy of the map. */
export function atlasRecipes(atlas: Atlas): Record<"counties" | "borders", Recipe & { natural: number }> {
  const counties = atlas.objects.counties as Parameters<typeof mesh>[1] & { type: "GeometryCollection" };
  const outlines = feature(atlas, counties).features.map(({ geometry }) =>
    geometry.type === "Polygon" ? geometry.coordinates.flat() : (geometry as GeoJSON.MultiPolygon).coordinates.flat(2),
  );
  const segments = mesh(atlas, counties).coordinates.flatMap((line) => line.slice(1).map((end, i) => [line[i], end]));
  return {
    counties: repeated("US county boxes", outlines.map(around)),
    borders: repeated("US county border segments", segments.map(around)),
  };
}
