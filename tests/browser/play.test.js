import assert from "node:assert/strict";
import {
  browserTests,
  button,
  holds,
  isAt,
  PHONE,
  place,
  shows,
  square,
  tab,
  UNRELIABLE,
} from "./harness.js";

const test = browserTests();
const VERDICT = "#verdict-title";
const WON = "You solved it!";

test("opens on a plain board, unless the link asks for hints", {}, async (page) => {
  for (const query of ["", "&hints=false"]) {
    await page.goto(`/?view=play${query}`);
    await shows(page, VERDICT, "92 ways to finish");
    assert.ok(!(await page.getByLabel("Show hints").isChecked()));
    await holds(page, ".heat", 0);
  }
  await page.getByLabel("Show hints").check();
  await holds(page, ".heat", 64);
  await isAt(page, "?view=play&n=8&hints=true");
  await page.reload();
  await holds(page, ".heat", 64);
});

test("celebrates only a board that the player solved", {}, async (page) => {
  async function ends(title, tone, winners) {
    await shows(page, VERDICT, title);
    assert.equal(await page.getAttribute("#verdict", "data-tone"), tone);
    await holds(page, "#play-board .winner", winners);
  }
  await page.goto("/?view=play&n=4");
  await button(page, "Solve it for me").click();
  await ends("A solution", "plain", 0);

  await button(page, "Clear").click();
  await place(page, "b4", "d3", "a2");
  await button(page, "Solve it for me").click();
  await ends("Solved with help", "plain", 0);

  await button(page, "Undo").click();
  await holds(page, "#play-board .queen", 3);
  await place(page, "c1");
  await ends(WON, "good", 4);
  await page.reload();
  await ends(WON, "good", 4);
});

test("counts, hints and completes Nauck's puzzle", {}, async (page) => {
  await page.goto("/?view=play&hints=true");
  await shows(page, VERDICT, "92 ways to finish");
  await square(page, "b4").click();
  await square(page, "d5").click();
  await shows(page, VERDICT, "2 ways to finish");
  await shows(page, '[aria-label="e8, free, in 2 completions"]', "2");

  await square(page, "a7").click({ button: "right" });
  await shows(page, VERDICT, "1 way to finish");
  await isAt(page, "?view=play&n=8&queens=b4,d5&blocked=a7&hints=true");
  await button(page, "Solve it for me").click();
  await shows(page, VERDICT, "Solved with help");
  await isAt(page, /queens=e8,g7,a6,d5,b4,h3,f2,c1&/);

  await page.goBack();
  await shows(page, VERDICT, "1 way to finish");
  await tab(page, "Watch").click();
  await tab(page, "Play").click();
  await isAt(page, "?view=play&n=8&queens=b4,d5&blocked=a7&hints=true");
});

test("tells a conflict from a dead end", {}, async (page) => {
  await page.goto("/?view=play&queens=a8,b7");
  await shows(page, "#verdict", /^1 conflict\s+The queens on a8 and b7 share a diagonal/);
  await holds(page, '[aria-label$="in conflict"]', 2);
  await holds(page, "#play-board line", 1);

  await square(page, "b7").click();
  await square(page, "c7").click();
  await shows(page, VERDICT, "Dead end");
  assert.ok(await button(page, "Solve it for me").isDisabled());
});

test("can be won by keyboard alone", {}, async (page) => {
  await page.goto("/?view=play&n=4");
  await button(page, "Larger board").focus();
  const keys = `Tab x ArrowRight Enter ArrowDown End q ArrowRight ArrowDown q Delete
    Home Space PageDown ArrowRight ArrowRight Enter`;
  for (const key of keys.split(/\s+/)) await page.keyboard.press(key);
  await shows(page, VERDICT, WON);
  await isAt(page, "?view=play&n=4&queens=b4,d3,a2,c1&blocked=a4");
  await holds(page, '[aria-label="c1, queen"]:focus', 1);
  await holds(page, '#squares [tabindex="0"]', 1);
});

test("places queens and blocks by touch", { device: PHONE }, async (page) => {
  await page.goto("/?view=play");
  await square(page, "a1").tap();
  await shows(page, VERDICT, "4 ways to finish");
  await page.getByRole("radio", { name: "Block" }).tap();
  await square(page, "c2").tap();
  await isAt(page, "?view=play&n=8&queens=a1&blocked=c2");
});

test("plays the smallest boards", {}, async (page) => {
  await page.goto("/?view=play&n=1");
  await square(page, "a1").click();
  await shows(page, VERDICT, WON);
  await button(page, "Larger board").click();
  await shows(page, VERDICT, "No solution");
  assert.ok(await button(page, "New puzzle").isDisabled());
});

test("names squares by number beyond the alphabet", { flags: ["--max-n=27"] }, async (page) => {
  await page.goto("/?view=play&n=27&queens=0:0,26:26");
  await shows(page, "#verdict-detail", "The queens on 0:0 and 26:26 share a diagonal.");
});

test("starts even slow hints, and aborts them at a move", UNRELIABLE, async (page, proxy) => {
  await page.route("/count/8", (route) => route.fulfill({ json: { n: 8, count: 666_090_624 } }));
  proxy.hang("/hints/");
  const asked = page.waitForRequest("/hints/8");
  await page.goto("/?view=play&hints=true");
  const slowHints = await asked;
  await shows(page, "#hints-note", /^Counting/);

  const aborted = page.waitForEvent("requestfailed", (request) => request === slowHints);
  await square(page, "a1").click();
  await aborted;
  await shows(page, VERDICT, "4 ways to finish");
  assert.ok(await page.isHidden("#problem"));
});

test("says why there are no hints", {}, async (page) => {
  await page.goto("/?view=play&queens=a8,c7&hints=true");
  await shows(page, "#verdict-detail", /^No solution is left, so every hint is 0/);
  await shows(page, '[aria-label="e6, free, in 0 completions"]', "0");
  await square(page, "b7").click();
  await shows(page, "#hints-note", "No hints while queens are in conflict.");
});

test("names the tool in the caption", {}, async (page) => {
  await page.goto("/?view=play");
  await shows(page, "#inspected", "Choose a square to place a queen.");
  await square(page, "a1").click();
  await shows(page, "#inspected", "a1, queen");
  await page.getByRole("radio", { name: "Block" }).check();
  await shows(page, "#inspected", "Choose a square to block it.");
});
