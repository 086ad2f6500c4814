/** Nobody loses their work: to a typing slip, to Back, to another view or to a double click. */

import assert from "node:assert/strict";
import {
  browserTests,
  button,
  eventually,
  holds,
  isAt,
  parameter,
  PHONE,
  place,
  shows,
  square,
  squaresWith,
  tab,
  UNRELIABLE,
} from "./harness.js";

const test = browserTests();

const hasQueens = (page, names) => eventually(() => squaresWith(page, "queen"), names);

async function doubleClickAt(page, target) {
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.dblclick(x + width / 2, y + height / 2);
}

test("changes nothing for a board size that is none, or the same", {}, async (page) => {
  for (const query of [
    "?view=play&n=8&queens=a1",
    "?view=watch&n=8&algorithm=scan&step=5",
    "?view=browse&n=8&from=13",
  ]) {
    await page.goto(`/${query}`);
    for (const typed of ["", "abc", "0", "2.5", "99", "08"]) {
      await page.getByLabel("Board size").clear();
      await page.keyboard.type(`${typed}\n`);
      assert.equal(await page.inputValue("#size"), "8", typed);
      assert.equal(await page.isVisible("#notice"), typed !== "08", typed);
      await isAt(page, query);
    }
  }
});

test("takes back a move with Back, and leaves the hints as chosen", {}, async (page) => {
  await page.goto("/?view=play");
  await place(page, "b4", "d5");
  await page.getByLabel("Show hints").check();
  await page.getByRole("radio", { name: "Hard" }).check();
  await page.goBack();
  await hasQueens(page, ["b4"]);
  await isAt(page, "?view=play&n=8&queens=b4&hints=true&difficulty=hard");
  assert.ok(await page.getByLabel("Show hints").isChecked());

  await button(page, "Redo").click();
  await hasQueens(page, ["d5", "b4"]);
});

test("undoes and redoes by button and by key", {}, async (page) => {
  await page.goto("/?view=play");
  await shows(page, "#verdict-title", "92 ways to finish");
  assert.ok(await button(page, "Undo").isDisabled());
  await place(page, "a8", "e7", "h6");
  await button(page, "Undo").click();
  await hasQueens(page, ["a8", "e7"]);
  for (const [keys, queens] of [
    ["Control+z", ["a8"]],
    ["Control+Shift+z", ["a8", "e7"]],
    ["Control+y", ["a8", "e7", "h6"]],
    ["Meta+z", ["a8", "e7"]],
  ]) {
    await page.keyboard.press(keys);
    await hasQueens(page, queens);
  }
  await place(page, "b3");
  assert.ok(await button(page, "Redo").isDisabled());

  await page.reload();
  await tab(page, "Watch").click();
  await page.keyboard.press("Control+z");
  await tab(page, "Play").click();
  await button(page, "Undo").click();
  await hasQueens(page, ["a8", "e7"]);
});

test("undoes by key just after a size is typed", {}, async (page) => {
  await page.goto("/?view=play&queens=a1");
  await page.getByLabel("Board size").fill("6");
  await page.keyboard.press("Enter");
  await isAt(page, "?view=play&n=6");
  await page.keyboard.press("Control+z");
  await isAt(page, "?view=play&n=8&queens=a1");
});

test("takes its keys on a Russian layout", {}, async (page) => {
  await page.goto("/?view=play");
  await square(page, "a8").dispatchEvent("keydown", { key: "й", code: "KeyQ" });
  await hasQueens(page, ["a8"]);
  await square(page, "a8").dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  await hasQueens(page, []);
});

test("goes on undoing with Back after Undo", {}, async (page) => {
  await page.goto("/?view=play");
  await place(page, "a8", "e7", "h6", "f5");
  await page.getByRole("radio", { name: "Hard" }).check();
  await page.reload();
  await hasQueens(page, ["a8", "e7", "h6", "f5"]);
  await button(page, "Undo").evaluate((undo) => [undo.click(), undo.click()]);
  await hasQueens(page, ["a8", "e7"]);
  await page.goBack();
  await isAt(page, "?view=play&n=8&queens=a8&difficulty=hard");
  await page.goForward();
  await hasQueens(page, ["a8", "e7"]);

  await place(page, "b4");
  await page.goBack();
  await button(page, "Redo").click();
  await hasQueens(page, ["a8", "e7", "b4"]);
});

test("undoes more moves than the browser remembers", {}, async (page) => {
  await page.goto("/?view=play&n=4");
  await place(page, "a1");
  await page.keyboard.press("ArrowUp");
  for (let move = 0; move < 60; move++) await page.keyboard.press("x");
  for (let move = 0; move < 61; move++) await page.keyboard.press("Control+z");
  await isAt(page, "?view=play&n=4");
});

test("undoes without scrolling", { device: PHONE }, async (page) => {
  await page.goto("/?view=play&queens=a1");
  await page.evaluate(() => scrollTo(0, 200));
  await button(page, "Clear").tap();
  await page.evaluate(() => scrollTo(0, 0));
  await button(page, "Undo").tap();
  await shows(page, "#verdict-title", "4 ways to finish");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await holds(page, "#undo:focus", 1);
});

test("undoes where the browser tells and stores nothing", {}, async (page) => {
  await page.addInitScript(() => {
    window.navigation = undefined;
    const deny = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "sessionStorage", { get: deny });
  });
  await page.goto("/?view=play");
  await place(page, "a8", "e7");
  await tab(page, "Browse").click();
  await tab(page, "Play").click();
  await button(page, "Undo").click();
  await hasQueens(page, ["a8"]);
});

test("keeps the other views' work through a reload", {}, async (page) => {
  await page.goto("/?view=play");
  await place(page, "a8", "e7");
  await tab(page, "Browse").click();
  await button(page, "Last").click();
  await page.reload();
  await shows(page, "#range", "85 to 92");
  await tab(page, "Play").click();
  await hasQueens(page, ["a8", "e7"]);
  await page.reload();
  await button(page, "Undo").click();
  await hasQueens(page, ["a8"]);

  await tab(page, "Browse").click();
  await page.reload();
  await page.getByRole("link", { name: "Solution 85:" }).click();
  await button(page, "Undo").click();
  await hasQueens(page, ["a8"]);
});

test("undoes a new size, and a board opened from Browse", {}, async (page) => {
  await page.goto("/?view=play&queens=a1");
  await button(page, "Larger board").click();
  await button(page, "Undo").click();
  await isAt(page, "?view=play&n=8&queens=a1");

  await tab(page, "Browse").click();
  await page.getByRole("link", { name: "Solution 1:" }).click();
  await shows(page, "#verdict-title", "A solution");
  await button(page, "Undo").click();
  await hasQueens(page, ["a1"]);
});

test("returns to Browse's page from a view with smaller boards", {}, async (page) => {
  await page.goto("/?n=16&from=10000&unique=true");
  await shows(page, "#range", "10,000 to 10,011");
  await tab(page, "Watch").click();
  await isAt(page, "?view=watch&n=12");
  await tab(page, "Browse").click();
  await isAt(page, "?view=browse&n=16&from=10000&unique=true");
  await shows(page, "#range", "10,000 to 10,011");
});

test("carries a new size only to the views that have no work", {}, async (page) => {
  await page.goto("/?view=play&queens=a1");
  await tab(page, "Watch").click();
  await tab(page, "Browse").click();
  await button(page, "Smaller board").click();
  await tab(page, "Play").click();
  await isAt(page, "?view=play&n=8&queens=a1");
  await place(page, "b3");
  await tab(page, "Watch").click();
  assert.equal(parameter(page, "n"), "7");
});

test("keeps Watch's counters far into a search", {}, async (page) => {
  await page.goto("/?view=watch&n=10&step=99990&speed=10000");
  await shows(page, "#tried", /^\d\d,\d{3}$/);
  await button(page, "Play").click();
  await shows(page, "#step-count", /^\d{3},\d{3} of/);
  await page.getByLabel("Speed").press("Home");
  await button(page, "Pause").click();
  const tally = await page.innerText(".tally");
  assert.match(tally, /^Tried\s+[\d,]{6,}/);

  await tab(page, "Browse").click();
  await tab(page, "Watch").click();
  await shows(page, ".tally", tally);
  await page.reload();
  await shows(page, ".tally", tally);
});

test("turns two pages for two clicks on Next, however slow", UNRELIABLE, async (page, proxy) => {
  await page.goto("/");
  await shows(page, "#range", "1 to 12");
  await shows(page, "#total", "92");
  await page.evaluate(() => scrollTo(0, document.querySelector("#gallery").offsetTop + 200));
  const before = await button(page, "Next").boundingBox();
  proxy.hang("/solutions/");
  await doubleClickAt(page, button(page, "Next"));
  proxy.mend();
  await shows(page, "#range", "25 to 36");

  await button(page, "Last").click();
  await shows(page, "#range", "85 to 92");
  const { x, y } = await button(page, "Next").boundingBox();
  assert.deepEqual([x, Math.abs(y - before.y) < 1], [before.x, true]);
});

test("opens a board by double click without playing on it", {}, async (page) => {
  await page.goto("/");
  await doubleClickAt(page, page.getByRole("link", { name: "Solution 1:" }));
  await shows(page, "#verdict-title", "A solution");
  await holds(page, "#play-board .queen", 8);
});

test("keeps the puzzle through a double click on Clear", {}, async (page) => {
  await page.goto("/?view=play&given=b4,d5&queens=e8&blocked=a1");
  await doubleClickAt(page, button(page, "Clear"));
  await isAt(page, "?view=play&n=8&given=b4,d5");
  await button(page, "Leave puzzle").click();
  await isAt(page, "?view=play&n=8");
});

/** Safari throws once a page has made too many history calls, and takes them again later. */
function limitHistoryCalls() {
  window.callsLeft = Infinity;
  for (const name of ["pushState", "replaceState"]) {
    const call = history[name].bind(history);
    history[name] = (...entry) => {
      if (window.callsLeft-- <= 0) throw new DOMException("Too many calls", "SecurityError");
      call(...entry);
    };
  }
}

test("works on while the browser refuses history calls, and catches up", {}, async (page) => {
  await page.addInitScript(limitHistoryCalls);
  await page.goto("/");
  await shows(page, "#total", "92");
  await page.evaluate(() => (window.callsLeft = 2));
  await button(page, "Next").focus();
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await shows(page, "#range", "61 to 72");
  await tab(page, "Play").click();
  await place(page, "a8", "e7");
  await button(page, "Undo").click();
  await hasQueens(page, ["a8"]);
  await isAt(page, "?view=browse&n=8&from=25");

  await page.evaluate(() => (window.callsLeft = Infinity));
  await isAt(page, "?view=play&n=8&queens=a8");
  await page.goBack();
  await shows(page, "#range", "25 to 36");
});
