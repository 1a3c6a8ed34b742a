import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../scripts/chromium.js";
import { workspace } from "../cli/command.js";
import { PERILS } from "../playtest/levels.js";

test("the report stands alone, shows names as text, draws its map and plays a death", async () => {
  const name = "<b onclick=x>'&.txt";
  const folder = workspace({ [name]: PERILS });
  folder.run("playtest", name, "--personas", "simple,collector", "--skills", "novice", "--runs", "15");
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  const requests = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(folder.path("playtest.html")).href);

  expect(await page.textContent("h2")).toBe(name);
  const colours = await page.$eval(".strip canvas", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  expect(colours).toBeGreaterThan(50);
  expect(await page.locator("g.unreached circle").count()).toBe(1);
  expect(await page.locator(".route:visible").count()).toBe(2);
  await page.click(".chip.collector");
  expect(await page.locator(".route:visible").count()).toBe(1);

  await page.locator(".pin").last().click();
  expect(await page.textContent("dialog .caption")).toContain(name);
  await page.getByLabel("Speed").selectOption("4");
  await page.locator("dialog .banner", { hasText: /pit|enemy/ }).waitFor();
  expect(faults).toEqual([]);
  expect(requests).toHaveLength(1);
});
