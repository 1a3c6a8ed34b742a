import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { intGrid, level, tmx } from "../maps/support.js";
import { useDemos } from "../support/demo-page.js";

const open = useDemos();
const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const count = async (page, id) => Number((await page.textContent(`#${id}`)).replaceAll(",", ""));
const position = async (page) => (await page.textContent("#position")).split(", ").map(Number);

async function openWorld() {
  const page = await open("world/");
  await eventually(() => count(page, "bodies")).toBeGreaterThan(5000);
  return page;
}

function choose(page, files) {
  const entries = Object.entries<string>(files);
  return page.setInputFiles(
    "#files",
    entries.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
  );
}

function drop(page, files) {
  return page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Object.entries(files));
}

// A floor along the bottom of 8 x 4 cells, and a wall in the seventh column.
const ROOM = Array.from({ length: 32 }, (_, i) => Number(i >= 24 || i % 8 === 6));
const ROOM_TMX = tmx(
  `<tileset firstgid="1" source="../art/room.tsx"/>
  <layer name="&lt;b>Walls"><data encoding="base64" compression="zlib">${deflateSync(new Uint32Array(ROOM)).toString("base64")}</data></layer>
  <objectgroup name="Spawns"><object name="Player" x="24" y="16"><point/></object></objectgroup>`,
  { width: 8, height: 4 },
);

test("a small part of a large world is drawn, more when zoomed out, and the player walks", async () => {
  const page = await openWorld();
  const drawn = await count(page, "bodies-drawn");
  expect(drawn).toBeGreaterThan(0);
  expect(drawn).toBeLessThan((await count(page, "bodies")) / 20);
  expect(await count(page, "solids-drawn")).toBeLessThan((await count(page, "solids")) / 20);

  const [x] = await position(page);
  await page.keyboard.down("ArrowRight");
  await eventually(async () => (await position(page))[0]).toBeGreaterThan(x + 50);
  await page.fill("#zoom", "-2");
  await eventually(() => count(page, "bodies-drawn")).toBeGreaterThan(5 * drawn);
});

test.each([
  ["static-hash", 2],
  ["dynamic-hash", 0],
])("the %s overlay tints the picture", async (id, channel) => {
  const page = await openWorld();
  const tint = () =>
    page.evaluate((offset) => {
      const canvas = document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let sum = 0;
      for (let i = 0; i < data.length; i += 4) sum += (data[i + offset] * data[i + 3]) / 255;
      return sum;
    }, channel);
  const plain = await tint();
  await page.check(`#${id}`);
  await eventually(tint).toBeGreaterThan(plain * 1.1);
});

test("a dropped Tiled map asks for its tileset, and then its walls stop the player", async () => {
  const page = await openWorld();
  await drop(page, { "room.tmx": ROOM_TMX });
  await eventually(() => page.textContent("#error")).toMatch(/room.tsx" is missing/);
  await drop(page, { "room.tsx": '<tileset tilewidth="16" tileheight="16"/>' });
  await eventually(() => count(page, "tiles")).toBe(11);
  expect(await page.textContent("#error")).toBe("");

  await page.keyboard.down("ArrowRight");
  await eventually(() => position(page)).toEqual([85, 34]);
  await page.locator("label", { hasText: "<b>Walls" }).locator("select").selectOption("scenery");
  await eventually(() => position(page)).toEqual([117, 50]);
});

test("a chosen LDtk project offers its levels, which come from their own files", async () => {
  const page = await openWorld();
  const size = { pxWid: 128, pxHei: 64 };
  const levels = ["Room", "Ledge"].map((name) => level(name, null, { ...size, externalRelPath: `game/${name}.ldtkl` }));
  await choose(page, {
    "Room.ldtkl": JSON.stringify(level("Room", [intGrid(8, ROOM)], size)),
    "Ledge.ldtkl": JSON.stringify(
      level(
        "Ledge",
        [
          intGrid(
            8,
            ROOM.map((_, i) => Number(i >= 24)),
          ),
        ],
        size,
      ),
    ),
    "game.ldtk": JSON.stringify({ levels }),
  });
  await eventually(() => count(page, "tiles")).toBe(11);
  await page.selectOption("#level", "Ledge");
  await eventually(() => count(page, "tiles")).toBe(8);
  await page.keyboard.down("ArrowRight");
  await eventually(() => position(page)).toEqual([117, 34]);
});

test("a map that cannot be used says why, and the last one stays", async () => {
  const page = await openWorld();
  await choose(page, { "notes.txt": "hello" });
  await eventually(() => page.textContent("#error")).toMatch(/no map among these files/);
  await choose(page, { "town.tmx": tmx("", { orientation: "isometric" }) });
  await eventually(() => page.textContent("#error")).toMatch(/isometric/);
  expect(await count(page, "bodies")).toBeGreaterThan(5000);
});
