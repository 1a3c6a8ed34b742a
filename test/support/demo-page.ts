import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, serveDemos } from "../../scripts/chromium.js";

/** Serves the demos for one test file. The function it returns opens a page, whose uncaught errors fail the test. */
export function useDemos() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let server: Awaited<ReturnType<typeof serveDemos>>;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serveDemos()]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return async (path, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(server.url + path);
    return page;
  };
}
