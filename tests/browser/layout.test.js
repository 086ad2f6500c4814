/** What has to be in sight is, on a phone and by keyboard. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import {
  browserTests,
  button,
  holds,
  NARROW_PHONE,
  PHONE,
  place,
  shows,
  SIDEWAYS_PHONE,
  UNRELIABLE,
  VIEWS,
} from "./harness.js";

const test = browserTests();

const boxOf = (page, selector) => page.locator(selector).boundingBox();

async function assertInSight(page, ...selectors) {
  const screen = page.viewportSize();
  for (const selector of selectors) {
    await page.locator(selector).waitFor();
    const { x, y, width, height } = await boxOf(page, selector);
    const fits = x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
    assert.ok(fits, `${selector} is ${width}×${height} at ${x}, ${y}`);
  }
}

async function assertUncovered(page, cover, ...selectors) {
  const over = await boxOf(page, cover);
  for (const selector of selectors) {
    const box = await boxOf(page, selector);
    const overlap = (start, length) =>
      box[start] < over[start] + over[length] && over[start] < box[start] + box[length];
    assert.ok(!(overlap("x", "width") && overlap("y", "height")), `${cover} covers ${selector}`);
  }
}

test("fits a phone, with a name on every control", { device: NARROW_PHONE }, async (page) => {
  for (const view of VIEWS) {
    await page.goto(`/?view=${view}&n=12`, { waitUntil: "networkidle" });
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, NARROW_PHONE.viewport.width, view);
    const outline = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(outline, /- (button|link|checkbox|radio|slider|\w+box|spinbutton)(?! ")\b/);
  }
});

for (const [held, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS_PHONE })) {
  test(`shows each board with its controls on a phone held ${held}`, { device }, async (page) => {
    await page.goto("/?view=play");
    await shows(page, "#lede", /attacks another along a row, column or diagonal.*lift.*Block/);
    await assertInSight(page, "#lede", "#play-board", "#verdict", "#tools", "#undo", "#advise");
    await button(page, "New puzzle").tap();
    await shows(page, "#verdict-detail", /puzzle/);
    await assertInSight(page, "#play-board");

    for (const search of ["scan", "hill-climbing&step=99"]) {
      await page.goto(`/?view=watch&algorithm=${search}`, { waitUntil: "networkidle" });
      await assertInSight(page, "#search-name", "#watch-board", "#narration", "#run");
    }
  });

  const unreliable = { ...UNRELIABLE, device };

  test(`keeps messages off tabs and game on a phone held ${held}`, unreliable, async (page, proxy) => {
    const game = [".tabs", "#squares", "#verdict", "#tools", "#undo", "#advise"];
    await page.goto("/?view=play&given=b4");
    await place(page, "b4");
    await assertInSight(page, "#notice");
    await assertUncovered(page, ".messages", ...game);

    proxy.fail("/", 503);
    await button(page, "Next move").tap();
    await assertInSight(page, "#problem");
    await assertUncovered(page, ".messages", ...game);

    proxy.mend();
    await page.goto("/?view=watch&step=soon");
    await assertInSight(page, "#notice");
    await assertUncovered(page, ".messages", "#watch-board", "#run");
  });

  test(`keeps the board off the commands on a phone held ${held}`, { device }, async (page) => {
    for (const view of ["play", "watch"]) {
      await page.goto(`/?view=${view}`, { waitUntil: "networkidle" });
      await page.locator("#commands li:last-child").scrollIntoViewIfNeeded();
      await assertUncovered(page, `#${view} .stage`, "#terminal");
    }
  });

  test(`keeps Play's controls still on a phone held ${held}`, { device }, async (page) => {
    const places = () => Promise.all([boxOf(page, "#undo"), boxOf(page, "#clear")]);
    await page.goto("/?view=play");
    await shows(page, "#verdict-title", "92 ways to finish");
    const before = await places();
    await place(page, "a8", "c7");
    await shows(page, "#verdict-title", "Dead end");
    assert.deepEqual(await places(), before);
    await button(page, "Next move").tap();
    await button(page, "Do it").waitFor();
    assert.deepEqual(await places(), before);
  });
}

test("writes hints as numbers that stand apart, on every board", {}, async (page) => {
  for (const [screen, query, name, number] of [
    [PHONE.viewport, "n=12", "e12", "2K"],
    [PHONE.viewport, "n=14", "a14", "12K"],
    [PHONE.viewport, "n=18&queens=a1,c2", "b18", "10K"],
    [{ width: 1280, height: 800 }, "n=18&queens=a1,c2", "b18", "9.8K"],
  ]) {
    await page.setViewportSize(screen);
    await page.goto(`/?view=play&hints=true&${query}`);
    await shows(page, `[aria-label^="${name},"] .heat`, number);
    const misfits = await page.locator(".heat > :visible").evaluateAll((numbers) =>
      numbers.filter((number) => {
        const isTiny = parseFloat(getComputedStyle(number).fontSize) < 9;
        return isTiny || number.offsetWidth > 0.9 * number.closest("[role]").offsetWidth;
      }),
    );
    assert.equal(misfits.length, 0, query);
    await shows(page, "#hints-note", /K is thousands/);
  }
});

test("shortens a hint to three characters", {}, async (page) => {
  await page.goto("/?n=1");
  const counts = [0, 999, 1000, 99_499, 99_500, 724_000, 950_000, 37_000_000, "2207893435808352"];
  const shorten = async (counts) => counts.map((await import("/assets/words.js")).terse);
  const expected = ["0", "999", "1K", "99K", ".1M", ".7M", "1M", "37M", "2Q"];
  assert.deepEqual(await page.evaluate(shorten, counts), expected);
});

test("has the pager before the boards, and in sight", { device: PHONE }, async (page) => {
  await page.goto("/");
  await shows(page, "#range", "1 to 12");
  await button(page, "Go").focus();
  for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  await holds(page, "#next-page:focus", 1);

  await page.locator("#gallery li:last-child").scrollIntoViewIfNeeded();
  await assertInSight(page, "#next-page");
  await page.keyboard.press("Enter");
  await shows(page, "#range", "13 to 24");
  await assertInSight(page, "#next-page:focus", "#gallery li:first-child");
});

test("repeats each user-select with the prefix that Safari needs", {}, async () => {
  const folder = new URL("../../src/playground/assets/", import.meta.url);
  const sheets = readdirSync(folder).filter((name) => name.endsWith(".css"));
  const styles = sheets.map((name) => readFileSync(new URL(name, folder), "utf8")).join("");
  const plain = styles.match(/(?<= )user-select.*/g);
  assert.deepEqual(styles.match(/(?<=-webkit-)user-select.*/g), plain);
});
