import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../scripts/chromium.js";
import { workspace } from "../cli/command.js";
import { FLAT, gap } from "../playtest/levels.js";

test("the page follows its file through a fault and a fix, and a persona wins in it", async () => {
  const folder = workspace({ "a.txt": FLAT });
  const url = await folder.play("a.txt");
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(url);
  const shownText = expect.poll(() => page.inputValue("textarea"), { timeout: 10_000 });
  await shownText.toBe(FLAT);

  folder.write("a.txt", "P%G\n###\n");
  await page.getByText("line 1, column 2").first().waitFor();
  folder.write("a.txt", gap(4));
  await shownText.toBe(gap(4));

  await page.getByRole("button", { name: "Let it play" }).click();
  await page.locator(".banner", { hasText: /goal/i }).waitFor();
  expect(faults).toEqual([]);
});
