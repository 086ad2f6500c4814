/** Puzzles, advice and sharing in Play. */

import assert from "node:assert/strict";
import {
  browserTests,
  button,
  clipboard,
  eventually,
  getJson,
  holds,
  isAt,
  parameter,
  place,
  shows,
  squaresWith,
  UNRELIABLE,
  WITH_CLIPBOARD,
} from "./harness.js";

const test = browserTests();
const VERDICT = "#verdict-title";
const DETAIL = "#verdict-detail";
/** A medium puzzle, whose solution has b8 and not c8. */
const PUZZLE = "?view=play&n=8&given=a4,d3,f2";

const namesOf = (n, queens) => queens.map(([row, column]) => `${"abcdefgh"[column]}${n - row}`);

const choose = (page, name) => page.getByRole("radio", { name }).check();

test("sets a puzzle of the chosen difficulty, whose queens stay put", {}, async (page) => {
  await page.goto("/?view=play");
  for (const name of ["Easy", "Medium", "Hard"]) {
    await choose(page, name);
    const answer = page.waitForResponse(`/puzzle/8?difficulty=${name.toLowerCase()}`);
    await button(page, "New puzzle").click();
    await shows(page, DETAIL, new RegExp(`^${name} puzzle\\. `));
    const { queens } = await (await answer).json();
    assert.deepEqual(await squaresWith(page, "given queen"), namesOf(8, queens));
  }
  await holds(page, ".heat", 0);
  const puzzle = new URL(page.url()).search;
  await page.getByRole("gridcell", { name: "given queen" }).first().click();
  await shows(page, "#notice", /belongs to the puzzle/);
  await isAt(page, puzzle);

  await button(page, "Solve it for me").click();
  await shows(page, VERDICT, "A solution");
  await button(page, "Clear").click();
  await isAt(page, puzzle);
});

test("finds what a small board has, or says it has none", { failures: true }, async (page) => {
  await page.goto("/?view=play&n=6&difficulty=easy");
  await button(page, "New puzzle").click();
  await shows(page, DETAIL, "Easy puzzle. 2 of 6 queens placed.");
  await button(page, "Today’s puzzle").click();
  await shows(page, DETAIL, /^Easy puzzle for /);

  await page.goto("/?view=play&n=4&difficulty=hard");
  await button(page, "New puzzle").click();
  await shows(page, "#notice p", /^No hard puzzle was found for 4×4\. Choose another/);
  await choose(page, "Easy");
  await holds(page, ".messages .banner:visible", 0);
});

const IN_AUCKLAND = { device: { timezoneId: "Pacific/Auckland" } };

test("sets the puzzle of the player's own day", IN_AUCKLAND, async (page, service) => {
  await page.goto("/?view=play&difficulty=medium");
  for (const [now, day, seed, entry] of [
    ["2027-02-13T20:00Z", "February 14", 2027, 45],
    ["2028-12-31T10:59Z", "December 31", 2028, 366],
    ["2028-12-31T11:00Z", "January 1", 2029, 1],
  ]) {
    await page.clock.setFixedTime(now);
    await button(page, "Today’s puzzle").click();
    await shows(page, DETAIL, new RegExp(`^Medium puzzle for ${day}\\. `));
    const list = await getJson(service, `/puzzles/8?seed=${seed}&limit=366&difficulty=medium`);
    assert.equal(parameter(page, "given"), `${namesOf(8, list.puzzles[entry - 1].queens)}`);
  }
});

test("keeps the moves when today's puzzle is asked for again", {}, async (page) => {
  await page.clock.setFixedTime("2027-02-14T12:00Z");
  await page.goto("/?view=play");
  await button(page, "Today’s puzzle").click();
  await shows(page, DETAIL, /puzzle for/);
  await page.getByRole("gridcell", { name: "free" }).first().click();
  await button(page, "Today’s puzzle").click();
  await shows(page, "#notice p", "This is today’s puzzle.");
  assert.equal((await squaresWith(page, "queen")).length, 1);
});

test("gives nothing away in a puzzle with hints off", UNRELIABLE, async (page, proxy) => {
  await page.goto(`/${PUZZLE}`);
  await shows(page, VERDICT, "No conflicts");
  await place(page, "c8");
  await shows(page, "#verdict", /^No conflicts\s+4 of 8 queens placed\.$/);
  assert.ok(await button(page, "Solve it for me").isEnabled());
  assert.equal(proxy.count("/count/") + proxy.count("/hints/"), 0);

  await button(page, "Solve it for me").click();
  await shows(page, VERDICT, "Dead end");
  await place(page, "c8");
  await page.getByLabel("Show hints").check();
  await shows(page, VERDICT, "1 way to finish");
});

for (const [how, goBack] of Object.entries({
  Undo: (page) => button(page, "Undo").click(),
  Back: (page) => page.goBack(),
})) {
  test(`returns to a puzzle by ${how} with hints off`, {}, async (page) => {
    await page.goto(`/${PUZZLE}`);
    await button(page, "Leave puzzle").click();
    await page.getByLabel("Show hints").check();
    await shows(page, VERDICT, "92 ways to finish");
    await goBack(page);
    await isAt(page, PUZZLE);
    await shows(page, VERDICT, "No conflicts");
    await holds(page, ".heat", 0);

    await place(page, "c8");
    await page.getByLabel("Show hints").check();
    await goBack(page);
    await shows(page, VERDICT, "1 way to finish");
  });
}

test("shows the next move with its reason, all the way to the solution", {}, async (page) => {
  await page.goto(`/${PUZZLE}`);
  await button(page, "Next move").click();
  await shows(page, VERDICT, "Block c8");
  await shows(page, DETAIL, "A queen there would leave column b no open square.");
  assert.deepEqual(await squaresWith(page, "free, next move"), ["c8"]);
  await holds(page, '#play-board .in-question[x="1"]', 8);

  let reasons = "";
  while ((await squaresWith(page, "queen")).length < 5) {
    await button(page, "Next move").click();
    await button(page, "Do it").waitFor();
    reasons += `${await page.innerText(VERDICT)}: ${await page.innerText(DETAIL)}\n`;
    await button(page, "Do it").click();
    await holds(page, "#advise:focus", 1);
  }
  assert.match(reasons, /^Place a queen on \w(\d): Row \1 has no other open square\.$/m);
  await shows(page, VERDICT, "A solution");
  assert.ok(await button(page, "Next move").isDisabled());
});

test("marks what to take back, and never a given queen", {}, async (page) => {
  for (const [moves, title, detail] of [
    ["queens=a8", "Take back a8", /in conflict/],
    ["queens=c8,g7", "Take back c8", /no way to finish/],
    ["blocked=c8,b8", "Unblock b8", /^The blocks leave no way/],
  ]) {
    await page.goto(`/${PUZZLE}&${moves}`);
    await button(page, "Next move").click();
    await shows(page, VERDICT, title);
    await shows(page, DETAIL, detail);
    await holds(page, "#play-board .advised", 1);
    await button(page, "Do it").click();
    assert.doesNotMatch(new URL(page.url()).search, new RegExp(title.slice(-2)));
  }
  await page.goto("/?view=play&given=a8,c7");
  await button(page, "Next move").click();
  await shows(page, "#verdict", /^No solution\s+The given queens allow none\.$/);
});

test("shares a puzzle without the moves, and a board as it is", WITH_CLIPBOARD, async (page) => {
  for (const [own, shared] of [
    ["given=a4,d3&queens=b8&blocked=c8&rated=hard", "given=a4,d3&rated=hard"],
    ["queens=b8&blocked=c8", "queens=b8&blocked=c8"],
  ]) {
    await page.goto(`/?view=play&${own}`);
    await button(page, "Share").click();
    await shows(page, "#notice", /^Copied a link/);
    const { origin } = new URL(page.url());
    assert.equal(await clipboard(page), `${origin}/?view=play&n=8&${shared}`);
  }
});

test("leaves the link selected where there is no clipboard", {}, async (page, { origin }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await page.goto(`/${PUZZLE}`);
  await button(page, "Share").click();
  await eventually(() => page.evaluate(() => `${getSelection()}`), `${origin}/${PUZZLE}`);
});

test("takes its own link as a pasted board", WITH_CLIPBOARD, async (page) => {
  await page.goto("/?view=play&n=6&given=b6&rated=easy");
  await button(page, "Share").click();
  await shows(page, "#notice", /^Copied a link/);
  await button(page, "Larger board").click();
  await page.keyboard.press("Control+v");
  await isAt(page, "?view=play&n=6&given=b6&rated=easy");

  await button(page, "Paste a board").click();
  await page.fill("#paste-text", "https://queens.example/at/?view=play&n=5&queens=a1,z9\n");
  await button(page, "Put on the board").click();
  await isAt(page, "?view=play&n=5&queens=a1");
  await shows(page, "#notice", /“z9”/);
});

test("starts a new puzzle with the Queen tool", {}, async (page) => {
  await page.goto("/?view=play");
  await choose(page, "Block");
  await button(page, "New puzzle").click();
  await shows(page, DETAIL, /puzzle/);
  await page.getByRole("gridcell", { name: "free" }).first().click();
  await isAt(page, /&queens=/);
});
