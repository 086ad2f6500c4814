/** One path through each view in stock Firefox, which Puppeteer can drive and Playwright can't. */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { eventually, findProgram, PATIENCE_MS, serviceFor } from "./harness.js";

let browser;
before(async () => {
  const executablePath = findProgram("firefox-esr");
  // Its first start on a machine is slow.
  const timeout = 4 * PATIENCE_MS;
  browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout });
});
after(() => browser?.close());

function firefoxTest(name, path, body) {
  test(`in Firefox, ${name}`, async (t) => {
    const { origin } = await serviceFor(t);
    const page = await browser.newPage();
    t.after(() => page.close());
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(origin + path);

    const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";
    const shows = (selector, text) => eventually(() => page.evaluate(textOf, selector), text);
    const click = (selector) => page.locator(selector).click();
    await body({ page, shows, click });
    assert.deepEqual(faults, []);
  });
}

firefoxTest("Browse pages, draws and opens a board", "/", async ({ shows, click }) => {
  await shows("#range", "1 to 12");
  await click("#next-page");
  await shows("#range", "13 to 24");
  await click("#random");
  await shows("#range", "12 at random");
  await click("#gallery a");
  await shows("#verdict-title", "A solution");
});

firefoxTest("Play takes a game to its end", "/?view=play", async ({ page, shows, click }) => {
  await shows("#verdict-title", "92 ways to finish");
  await click("#hints");
  await click('[aria-label^="b4,"]');
  await click('[aria-label^="d5,"]');
  await shows('[aria-label^="e8,"] .brief', "2");
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  await page.keyboard.up("Control");
  await shows("#verdict-detail", "1 of 8 queens placed.");

  await click("#open-paste");
  await page.type("#paste-text", "0,2,4,1,3");
  await click("#paste-submit");
  await shows("#notice-text", "Read as 5×5, with 5 queens.");
  await click("#new-puzzle");
  await shows("#verdict-title", "No conflicts");
  await click("#advise");
  await shows("#verdict-title", /^(Place|Block)/);
  await click("#follow");
  await click("#complete");
  await shows("#verdict-title", "A solution");
});

firefoxTest("Watch plays", "/?view=watch&n=5&speed=2000", async ({ page, shows, click }) => {
  await shows("#step-count", "0 of 283");
  // Unlike Chromium, Firefox lets letters into a number field.
  await click("#size");
  await page.keyboard.type("abc\n");
  await shows("#notice-text", /^The board size is/);
  await click("#next-solution");
  await shows("#found", "1");
  await click("#run");
  await shows("#narration", /^The search is over/);
  await shows("#found", "10");
});

firefoxTest("/docs cuts a huge answer", "/docs", async ({ page, shows, click }) => {
  await click('.opblock-get [data-path="/solutions/{n}"]');
  await page.locator('[data-param-name="n"] input').fill("14");
  await click(".execute");
  await shows(".live-responses-table .banner", /^Only the first/);
});
