/** Boards that come in as text, and go out as pictures. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  browserTests,
  button,
  eventually,
  holds,
  isAt,
  shows,
  squaresWith,
  tab,
  UNRELIABLE,
  WITH_CLIPBOARD,
} from "./harness.js";

const test = browserTests();
/** The browser logs each refusal. */
const REFUSED = { failures: true };

async function submit(page, text) {
  await page.getByRole("textbox", { name: /^A drawing/ }).fill(text);
  await button(page, "Put on the board").click();
}

async function paste(page, text) {
  await button(page, "Paste a board").click();
  await submit(page, text);
}

async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
}

const textAt = async (url) => (await fetch(url)).text();

test("refuses a pasted board whose words could change it", REFUSED, async (page) => {
  await page.goto("/?view=play");
  await paste(page, "walls: b4 d3");
  await shows(page, "#paste-refusal", /^Line 1: walls: could mean that these are not queens/);
});

test("reads a board in any notation, at the size that it tells", {}, async (page) => {
  await page.goto("/?view=play");
  for (const [text, query] of [
    ["b4 d5", "n=8&queens=d5,b4"],
    ["My board:\n. Q . .\n. . X .\n. . . .\n. Q . .", "n=4&queens=b4,b1&blocked=c3"],
    ["[2, 4, 6, 1, 3, 5]", "n=6&queens=b6,d5,f4,a3,c2,e1"],
    ["Q4/5/5/5/2q2 w - - 0 1", "n=5&queens=a5,c1"],
    ['{"queens":[[0,0]],"blocked":["a5"]}', "n=5&queens=a5&blocked=a5"],
    ["a1 b3 c5 d7 e2 f4 g6", "n=7&queens=d7,g6,c5,f4,b3,e2,a1"],
  ]) {
    await paste(page, text);
    await isAt(page, `?view=play&${query}`);
  }
  await shows(page, "#notice p", "Read as 7×7, with 7 queens.");
  await button(page, "Undo").click();
  await isAt(page, /n=5/);
});

test("reads every square of a crowded board", {}, async (page) => {
  await page.goto("/?view=play&n=16");
  await paste(page, `Q${"X".repeat(14)}.\n`.repeat(16));
  await shows(page, "#notice p", "Read as 16×16, with 16 queens and 224 blocked squares.");
  const free = await squaresWith(page, "attacked");
  assert.deepEqual([free.length, new Set(free.map((name) => name[0]))], [16, new Set("p")]);
});

test("keeps a text that it refuses, and takes what the refusal asks for", REFUSED, async (page) => {
  await page.goto("/?view=play&n=4&queens=a1");
  await paste(page, "<b>bold</b>");
  await shows(page, "#paste-refusal", /<b>bold/);
  await holds(page, "b", 0);

  await submit(page, "(1,2) (4,3)");
  await shows(page, "#paste-refusal", /row 4 is off the board/);
  await isAt(page, /n=4&queens=a1$/);
  await page.getByRole("radio", { name: "1" }).check();
  await button(page, "Put on the board").click();
  await isAt(page, /n=4&queens=b4,c1$/);

  await paste(page, "*...\n....\n....\n....");
  await shows(page, "#paste-refusal", /If \* is a queen, type \*\. under Characters\.$/);
  await page.getByRole("textbox", { name: "Characters" }).fill("*.");
  await button(page, "Put on the board").click();
  await isAt(page, /n=4&queens=a4$/);
});

test("names the wrong line of a drawing of another size", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=play&n=8");
  await paste(page, ".Q....\n...Q..\n.....Q\nQ....\n..Q...\n....Q.");
  await shows(page, "#paste-refusal", /^Line 4: a row has 5 cells, but needs 6\./);
  await holds(page, '#paste-text[data-line="4"]', 1);
  assert.equal(proxy.count("/check/"), 2);

  await submit(page, `${".".repeat(20)}\n`.repeat(20));
  await shows(page, "#paste-refusal", "That board is 20×20, and Play goes up to 18×18.");
  await isAt(page, /n=8$/);
});

test("takes cells as its refusal spells them, for that text alone", REFUSED, async (page) => {
  await page.goto("/?view=play&n=8");
  for (const queen of ["*", "&"]) {
    await paste(page, `${queen}...\n....\n....\n....`);
    await shows(page, "#paste-refusal code:last-of-type", `${queen}.`);
    assert.doesNotMatch(await page.innerText("#paste-refusal"), /URL|\.\.$/);
    await page.getByRole("textbox", { name: "Characters" }).fill(`${queen}.`);
    await page.getByRole("radio", { name: "1" }).check();
    await button(page, "Put on the board").click();
    await isAt(page, /n=4&queens=a4$/);

    await paste(page, ".Q..\n....\n....\n....");
    await isAt(page, /n=4&queens=b4$/);
    await paste(page, "(1,2) (3,3)");
    await isAt(page, /n=4&queens=c3,d1$/);
  }
});

const PASTING = { ...UNRELIABLE, ...WITH_CLIPBOARD };

test("takes Ctrl+V, and tries it again", PASTING, async (page, proxy) => {
  await page.goto("/?view=play&n=4");
  await shows(page, "#verdict-title", "2 ways to finish");
  await page.evaluate(() => navigator.clipboard.writeText("1,3,0,2"));
  proxy.fail("/check/4?echo", 503);
  await page.keyboard.press("Control+v");
  await shows(page, "#problem p", /^The service is busy/);
  proxy.mend();
  await button(page, "Try again").click();
  await shows(page, "#verdict-title", "A solution");
});

test("saves a picture from Play and from Browse", {}, async (page, { origin }) => {
  await page.goto("/?view=play&n=5&given=a5&queens=b4&blocked=c1");
  const played = await textAt(`${origin}/picture/5?queens=a5,b4&blocked=c1&labels=true`);
  assert.deepEqual(await save(page, "Save picture"), ["queens-5x5.svg", played]);

  await page.goto("/?n=4");
  const second = await textAt(`${origin}/picture/4?columns=2,0,3,1&labels=true`);
  assert.deepEqual(await save(page, "Save picture: Solution 2"), ["queens-4x4-2.svg", second]);
});

test("saves no failure as a picture", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=play");
  proxy.fail("/picture/", 504);
  await button(page, "Save picture").click();
  await shows(page, "#problem p", /^That took too long/);
  proxy.fail("/picture/", "portal");
  await button(page, "Try again").click();
  await shows(page, "#problem p", "The service did not answer. A picture was not saved.");
  proxy.mend();
  const [, picture] = await save(page, "Try again");
  assert.match(picture, /^<svg /);
});

function savedNames(page) {
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  return () => names.toSorted();
}

test("saves every slow picture, wherever the user goes", UNRELIABLE, async (page, proxy) => {
  const [saved, numbers] = [savedNames(page), [1, 2, 3, 4]];
  await page.goto("/");
  proxy.hang("/picture/");
  for (const number of numbers) await button(page, `Save picture: Solution ${number}`).click();
  await button(page, "Next").click();
  await shows(page, "#range", "13 to 24");
  await tab(page, "Play").click();
  proxy.mend();
  await eventually(saved, numbers.map((number) => `queens-8x8-${number}.svg`));
});

test("keeps failed pictures to try again on the next page", UNRELIABLE, async (page, proxy) => {
  const saved = savedNames(page);
  await page.goto("/");
  proxy.fail("/picture/", 503);
  for (const number of [1, 2]) await button(page, `Save picture: Solution ${number}`).click();
  await button(page, "Next").click();
  await shows(page, "#range", "13 to 24");
  await shows(page, "#problem p", "The service is busy. A picture was not saved.");
  proxy.mend();
  await button(page, "Try again").click();
  await eventually(saved, ["queens-8x8-1.svg", "queens-8x8-2.svg"]);
});
