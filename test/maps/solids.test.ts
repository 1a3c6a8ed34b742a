import fc from "fast-check";
import { loadTiled, toSolids } from "hitgrid/maps";
import { expect, test } from "vitest";
import { box, csvLayer, tmj, tmx } from "./support.js";

const TILESET = `<tileset firstgid="1" tilewidth="16" tileheight="16">
  <tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
  <tile id="3" type="Spikes"><objectgroup><object y="8" width="16" height="8">
    <properties><property name="sensor" type="bool" value="true"/></properties></object></objectgroup></tile>
</tileset>`;
const solidsOf = async (cells, options = {}) =>
  toSolids(await loadTiled(tmx(TILESET + csvLayer(cells))), "ground", options);
const objectSolids = async (objects, options = {}) =>
  toSolids(await loadTiled(tmj({ layers: [{ type: "objectgroup", name: "things", objects }] })), "things", options);
const holding = (solids, x, y) =>
  solids.filter((solid) => solid.x <= x && x < solid.x + solid.width && solid.y <= y && y < solid.y + solid.height);

test("different tiles that mean the same become one box", async () => {
  expect((await solidsOf([1, 2, 1, 2, 2, 1])).map(box)).toEqual([[0, 0, 48, 32]]);
  expect(await solidsOf([1, 2, 1, 2, 2, 1], { merge: false })).toHaveLength(6);
});

test("one-way tiles are joined only sideways, and never to a wall", async () => {
  const solids = await solidsOf([3, 3, 1, 3, 3, 1]);
  expect(solids.map((solid) => [...box(solid), solid.oneWay])).toEqual([
    [0, 0, 32, 16, true],
    [0, 16, 32, 16, true],
    [32, 0, 16, 32, false],
  ]);
});

test("a collision shape's properties reach its solid", async () => {
  expect(await solidsOf([4, 4, 0, 0, 0, 0])).toMatchObject([
    { x: 0, y: 8, width: 32, height: 8, sensor: true, type: "Spikes" },
  ]);
});

test("role chooses what each tile becomes", async () => {
  const solids = await solidsOf([1, 2, 3, 0, 0, 0], { role: (tile) => ({ 1: "none", 2: "sensor" })[tile.id] });
  expect(solids).toMatchObject([
    { x: 16, sensor: true, oneWay: false },
    { x: 32, sensor: false, oneWay: true },
  ]);
  await expect(solidsOf([1, 0, 0, 0, 0, 0], { role: () => false })).rejects.toThrow(/result of role is false/);
});

test("a group's name selects its layers, and an unknown name lists the known ones", async () => {
  const map = await loadTiled(
    tmx(
      `<group name="walls">${csvLayer([1, 0, 0, 0, 0, 0], 'name="a"')}${csvLayer([1, 1, 0, 0, 0, 0], 'name="b"')}</group>`,
    ),
  );
  expect(toSolids(map, "walls").map(box)).toEqual([[0, 0, 32, 16]]);
  expect(() => toSolids(map, "Walls")).toThrow('no layer named "Walls": it has ["walls","a","b"]');
});

test("merged solids hold each filled cell once, with its role, across chunks and at fractional offsets", async () => {
  const chunk = fc.array(fc.constantFrom(0, 1, 1, 1, 2, 3), { minLength: 16, maxLength: 16 });
  const offset = fc.integer({ min: -999, max: 999 }).map((tenths) => tenths / 10);
  const property = fc.asyncProperty(fc.tuple(chunk, chunk, chunk, chunk), offset, async (chunks, shift) => {
    const corner = (i) => [(i % 2) * -4, (i >> 1) * -4];
    const data = chunks.map(
      (cells, i) => `<chunk x="${corner(i)[0]}" y="${corner(i)[1]}" width="4" height="4">${cells}</chunk>`,
    );
    const layer = csvLayer(data.join(""), `name="ground" offsetx="${shift}" offsety="${shift}"`);
    const solids = toSolids(await loadTiled(tmx(TILESET + layer, { infinite: 1 })), "ground");
    const roles = chunks.flatMap((cells, i) =>
      cells.map((_, j) => {
        const [x, y] = [corner(i)[0] + (j % 4), corner(i)[1] + (j >> 2)].map((cell) => cell * 16 + 8 + shift);
        return holding(solids, x, y).map((solid) => solid.oneWay);
      }),
    );
    expect(roles).toEqual(chunks.flat().map((id) => (id ? [id === 3] : [])));
    const area = solids.reduce((sum, solid) => sum + solid.width * solid.height, 0);
    expect(area).toBeCloseTo(chunks.flat().filter(Boolean).length * 256);
  });
  await fc.assert(property, { seed: 1 });
});

test("rectangles and lines are kept as they are, and points and texts are left out", async () => {
  const polyline = [
    { x: 0, y: 0 },
    { x: 30, y: 0 },
    { x: 30, y: -9 },
  ];
  const objects = [
    { x: 1, y: 2, width: 3, height: 4, name: "exit" },
    { point: true },
    { text: {}, width: 9, height: 9 },
    { x: 5, polyline },
  ];
  const solids = await objectSolids(objects);
  expect(solids.map(box)).toEqual([
    [1, 2, 3, 4],
    [5, 0, 30, 0],
    [35, -9, 0, 9],
  ]);
  expect(solids[0].name).toBe("exit");
});

test("a slope becomes stairs", async () => {
  const polygon = [
    { x: 0, y: 16 },
    { x: 16, y: 0 },
    { x: 16, y: 16 },
  ];
  expect((await objectSolids([{ polygon }], { step: 8 })).map(box)).toEqual([
    [8, 0, 8, 8],
    [0, 8, 16, 8],
  ]);
});

test("a corner of a polygon does not cut the parts beside it", async () => {
  const teeth = Array.from({ length: 300 }, (_, i) =>
    [500, i, i, 500].map((y, corner) => ({ x: 20 * i + (corner < 2 ? 0 : 10), y })),
  );
  const polygon = [{ x: 0, y: 600 }, ...teeth.flat(), { x: 5990, y: 600 }];
  const solids = await objectSolids([{ polygon }]);
  expect(solids.map(box)).toEqual([...teeth.map((_, i) => [20 * i, i, 10, 500 - i]), [0, 500, 5990, 100]]);
});

test("stairs cover any polygon, and little beside it", async () => {
  const coordinate = fc.integer({ min: 0, max: 60 });
  const polygons = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 3, maxLength: 8 });
  const property = fc.asyncProperty(polygons, async (polygon) => {
    const solids = await objectSolids([{ polygon }], { step: 1 });
    const edges = polygon.map((a, i) => [a, polygon[(i + 1) % polygon.length]]);
    const isInside = (x, y) =>
      edges.filter(([a, b]) => a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)).length % 2 ===
      1;
    const distance = ([a, b], x, y) => {
      const [dx, dy] = [b.x - a.x, b.y - a.y];
      const along = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1)));
      return Math.hypot(a.x + along * dx - x, a.y + along * dy - y);
    };
    const wrong = [];
    for (let x = 0.137; x < 60; x += 3) {
      for (let y = 0.291; y < 60; y += 3) {
        const isCovered = holding(solids, x, y).length > 0;
        if (isInside(x, y) ? !isCovered : isCovered && edges.every((edge) => distance(edge, x, y) > 1))
          wrong.push([x, y]);
      }
    }
    expect(wrong).toEqual([]);
  });
  await fc.assert(property, { seed: 1 });
});

test("solids follow edits to a layer's tiles", async () => {
  const text = tmx(csvLayer([1, 1, 1, 0, 0, 0]));
  const [edited, replaced] = [await loadTiled(text), await loadTiled(text)];
  replaced.layers[0].tiles = edited.layers[0].tiles.splice(2);
  expect(toSolids(edited, "ground").map(box)).toEqual([[0, 0, 32, 16]]);
  expect(toSolids(replaced, "ground").map(box)).toEqual([[32, 0, 16, 16]]);
  expect(structuredClone(await loadTiled(text)).layers[0].tiles).toHaveLength(3);
});

test("a promise in place of a map, or a layer in place of its name, is refused", async () => {
  const loading = loadTiled(tmx(csvLayer([1, 1, 1, 0, 0, 0])));
  expect(() => toSolids(loading, "ground")).toThrow(/await the load/);
  const map = await loading;
  expect(() => toSolids(map, map.layers[0])).toThrow(/a layer's name/);
});
