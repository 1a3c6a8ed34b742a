import { expect, test } from "vitest";
import { useDemos } from "../support/demo-page.js";

const open = useDemos();

test("holding Space fires from a pool of 20, every bullet comes back, and the tower finds targets", async () => {
  const page = await open("bullets/");
  const read = () => page.$$eval("dd", (cells) => Object.fromEntries(cells.map((dd) => [dd.id, +dd.textContent])));
  const poll = (id) => expect.poll(async () => (await read())[id], { timeout: 30_000 });
  await poll("pooled").toBe(20);

  await page.keyboard.down("Space");
  await poll("fired").toBeGreaterThan(40);
  const { flying, pooled, made } = await read();
  expect(flying).toBeGreaterThan(10);
  expect([flying + pooled, made]).toEqual([20, 20]);
  await poll("hits").toBeGreaterThan(0);

  await page.keyboard.up("Space");
  await poll("flying").toBe(0);
  await poll("pooled").toBe(20);
  await poll("tower-hits").toBeGreaterThan(0);
});
