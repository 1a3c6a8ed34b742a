import { once } from "node:events";
import { renameSync, rmSync } from "node:fs";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { FLAT, gap } from "../playtest/levels.js";
import { workspace } from "./command.js";

test("play sends the level at once, and again when it is saved, removed or replaced", async () => {
  const folder = workspace({ "a.txt": FLAT });
  const url = await folder.play("a.txt", "--set", "lives=9");
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const [response] = await once(get(`${url}updates`), "response");
  let latest = {};
  createInterface(response).on("line", (line) => {
    if (line) latest = JSON.parse(line.replace("data: ", ""));
  });
  const sent = expect.poll(() => latest, { timeout: 10_000 });

  await sent.toEqual({ name: "a.txt", text: FLAT, settings: { lives: 9 } });
  folder.write("a.txt", gap(1));
  await sent.toMatchObject({ text: gap(1) });
  rmSync(folder.path("a.txt"));
  await sent.toMatchObject({ error: expect.stringContaining("no such file") });
  folder.write("new.txt", gap(2));
  renameSync(folder.path("new.txt"), folder.path("a.txt"));
  await sent.toMatchObject({ text: gap(2) });
  response.destroy();
});

test("play serves its page alone, under its own name alone, and says when its port is taken", async () => {
  const folder = workspace({ "a.txt": FLAT });
  const url = await folder.play("a.txt");
  const statusOf = async (path, headers = {}) =>
    (await once(get(url + path, { headers }), "response"))[0].resume().statusCode;
  expect([await statusOf(""), await statusOf("a.txt"), await statusOf("updates", { host: "other.test" })]).toEqual([
    200, 404, 403,
  ]);
  const second = folder.run("play", "a.txt", "--port", new URL(url).port);
  expect(second).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^hitgrid: cannot listen on port .*in use\n$/),
  });
});
