import { BoxIndex, Group, SpatialGroup, SpatialHash, Sprite } from "hitgrid";
import { CanvasFrame, drawGroup, drawHash } from "hitgrid/canvas";
import { expect, test, vi } from "vitest";
import { blank, boundsOf, options, paint } from "./pixels.js";

const view = { x: 0, y: 0, width: 100, height: 100 };
const square = (colour) => new CanvasFrame(paint(10, 10, [colour, 0, 0, 10, 10]), undefined, options);
const showing = (frame, x, y) => Object.assign(new Sprite(), { frame, x, y });

test("a frame is drawn centred on its sprite's box, on whole pixels", () => {
  const context = blank(40, 40);
  const sprite = Object.assign(showing(square("#f00"), 20.2, 9.7), { width: 4 });
  expect(drawGroup(context, new Group().add(sprite, new Sprite()))).toBe(1);
  expect(boundsOf(context.canvas)).toEqual([17, 10, 10, 10]);
});

test.each([Group, SpatialGroup])("%o draws only what is in view, in the order of adding", (Kind) => {
  const frame = square("#f00");
  const sprites = Array.from({ length: 500 }, (_, i) => showing(frame, (i * 37) % 500, (i * 91) % 300));
  const group = new Kind().add(...sprites);
  for (const sprite of sprites.slice(0, 100)) group.delete(sprite);
  group.add(...sprites.slice(0, 100));
  const context = { drawImage: vi.fn() };
  const visible = [...group].filter(({ x, y }) => x <= 100 && y <= 100);
  expect(drawGroup(context, group, view)).toBe(visible.length);
  expect(context.drawImage.mock.calls.map((call) => call.slice(5, 7))).toEqual(visible.map(({ x, y }) => [x, y]));
});

test.each([Group, SpatialGroup])("%o is culled by its pictures, whatever the size of their boxes", (Kind) => {
  const frame = square("#f00");
  const peeking = Object.assign(showing(frame, 0, 50), { width: 2, centerX: 104 });
  const hidden = Object.assign(showing(frame, 90, 50), { width: 100 });
  const context = { drawImage: vi.fn() };
  drawGroup(context, new Kind().add(peeking, hidden), view);
  expect(context.drawImage.mock.calls.map((call) => call.slice(5, 7))).toEqual([[99, 50]]);
});

test("a frame of another renderer, and a bad view, are refused", () => {
  expect(() => drawGroup(blank(1, 1), [showing({ width: 1, height: 1 }, 0, 0)])).toThrow(/not a CanvasFrame/);
  expect(() => drawGroup(blank(1, 1), [], { ...view, x: Number.NaN })).toThrow(/x of the view/);
});

test("drawHash fills the cells that a box lies in, and outlines the box", () => {
  const hash = new SpatialHash({ cellSize: 20, bounds: (item, into) => Object.assign(into, item.box) });
  hash.add({ box: { x: -15.5, y: 25.5, width: 30, height: 14.5 } });
  const context = blank(100, 100);
  context.translate(40, 0);
  drawHash(context, hash, { ...view, x: -40 }, { grid: false, cells: "#00f", boxes: "#f00" });
  expect(boundsOf(context.canvas, 2)).toEqual([20, 20, 40, 20]);
  expect(boundsOf(context.canvas, 0)).toEqual([24, 25, 31, 16]);
  expect(context.lineWidth).toBe(1);
});

test("drawHash makes few calls for a huge box, tiny cells and a huge view", () => {
  const index = new BoxIndex({ cellSize: 1e-6 });
  index.set(0, -1e12, -1e12, 2e12, 2e12);
  const context = blank(100, 100);
  const fillRect = vi.spyOn(context, "fillRect");
  drawHash(context, index, view);
  expect(boundsOf(context.canvas)).toEqual([0, 0, 100, 100]);
  expect(fillRect.mock.calls.length).toBeLessThan(80);
  drawHash(context, index, { ...view, width: 1e15, height: 1e15 });
  expect(fillRect.mock.calls.length).toBeLessThan(3200);
});

test("with an origin, drawHash draws the same far away as near", () => {
  const [near, far] = [0, 1e12].map((offset) => {
    const index = new BoxIndex({ cellSize: 20 });
    index.set(0, offset + 15, -offset + 25, 30, 10);
    const context = blank(100, 100);
    const shifted = { ...view, x: offset + 3, y: -offset };
    drawHash(context, index, shifted, { boxes: "#f00", origin: shifted });
    return context.canvas;
  });
  expect(boundsOf(far)).toEqual([0, 0, 100, 100]);
  expect(far.toDataURL()).toBe(near.toDataURL());
});
