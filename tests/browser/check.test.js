/** Check: a program's output, and what is found in it. */

import assert from "node:assert/strict";
import {
  browserTests,
  button,
  eventually,
  getJson,
  holds,
  isAt,
  PHONE,
  place,
  shows,
  squaresWith,
  tab,
  UNRELIABLE,
} from "./harness.js";

const test = browserTests();
const REFUSED = { failures: true };
const TITLE = "#outcome-title";
const DETAIL = "#outcome-detail";
const [FIRST, SECOND] = [
  [".Q..", "...Q", "Q...", "..Q."],
  ["..Q.", "Q...", "...Q", ".Q.."],
];
const BOTH = JSON.stringify([SECOND, FIRST]);

async function check(page, output) {
  await page.getByLabel("Your program’s output").fill(output);
  await button(page, "Check").click();
}

test("accepts a right list, and an empty one where there is no solution", REFUSED, async (page) => {
  await page.goto("/?n=4");
  await tab(page, "Check").click();
  await isAt(page, "?view=check&n=4");
  await check(page, BOTH);
  await shows(page, TITLE, "Correct");
  await shows(page, DETAIL, "4×4 has 2 solutions, and your output has each once.");
  await holds(page, ".findings:visible", 0);

  await button(page, "Smaller board").click();
  await shows(page, DETAIL, "This is written for the size 4×4.");
  await button(page, "Check as 4×4").click();
  await shows(page, TITLE, "Correct");
  await button(page, "Smaller board").click();
  await check(page, "[]");
  await shows(page, DETAIL, "3×3 has 0 solutions, and your output has none.");
});

test("draws wrong, repeated and missing boards", {}, async (page) => {
  await page.goto("/?view=check&n=4");
  const wrong = ["Q...", "..Q.", "...Q", ".Q.."];
  await check(page, JSON.stringify([FIRST, wrong, FIRST, FIRST.slice(1)]));
  await shows(page, DETAIL, "Of 4 boards: 2 wrong, 1 repeated, 1 missing. 4×4 has 2 solutions.");
  await shows(page, "#repeated-list", /Board 3, line 1\s+It repeats board 1\.$/);
  await holds(page, "#repeated-list .queen", 4);
  await shows(page, "#wrong-list", /Board 2,.*on c3 and on d2 attack.*Board 4,.*3 rows/s);
  await holds(page, "#wrong-list .board", 1);
  await holds(page, "#wrong-list .attacker", 2);
  await page.getByRole("link", { name: "Missing solution: queens on c4, a3, d2, b1" }).waitFor();

  await page.getByRole("link", { name: "Board 2:" }).click();
  await eventually(() => squaresWith(page, "queen"), ["a4", "c3", "d2", "b1"]);
  await page.goBack();
  await shows(page, "#wrong-title", "2 wrong boards");
});

test("says when it shows only the first findings", { device: PHONE }, async (page, service) => {
  const { solutions } = await getJson(service, "/solutions/8?board=columns");
  await page.goto("/?view=check");
  await check(page, solutions.slice(0, 50).join("\n"));
  await shows(page, "#missing-title", "42 missing solutions: the first 10");
  const missing = solutions.slice(50, 60).map((columns) => columns.join(" "));
  assert.deepEqual(await page.locator("#missing-list code").allInnerTexts(), missing);
  const { y, height } = await page.locator("#outcome").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  assert.equal(await page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
});

test("numbers findings as the program does, and points at their lines", {}, async (page) => {
  const labels = (axis) => page.locator(`#wrong-list .${axis} span`).allTextContents();
  await page.goto("/?view=check&n=4");
  await check(page, `Solutions:${"\n".repeat(40)}2 4 1 3\n1 2 4 3\n2 4 1 3`);
  await shows(page, "#wrong-list p", /row 1, column 1 and on row 2, column 2 attack each other/);
  await shows(page, "#missing-list code", "3 1 4 2");
  for (const axis of ["ranks", "files"]) assert.deepEqual(await labels(axis), [..."1234"]);

  await button(page, "line 43").click();
  const { line, rest, scrollTop } = await page.$eval("#output:focus", (box) => {
    const { dataset, value, selectionStart, scrollTop } = box;
    return { line: dataset.line, rest: value.slice(selectionStart), scrollTop };
  });
  assert.deepEqual([line, rest, scrollTop > 0], ["43", "2 4 1 3", true]);
});

test("offers an example with each kind of finding, in an empty box only", {}, async (page) => {
  await page.goto("/?view=check");
  await holds(page, "#check input:visible", 0);
  await button(page, "Try an example").click();
  await shows(page, DETAIL, /^Of 5 boards: 1 wrong, 1 repeated, 1 missing\. 6×6 has 4/);
  assert.ok(await button(page, "Try an example").isDisabled());
});

async function openFile(page, buffer) {
  const choosing = page.waitForEvent("filechooser");
  await button(page, "Open a file").click();
  await (await choosing).setFiles({ name: "out.txt", mimeType: "text/plain", buffer });
}

const asPowerShell = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

test("reads a file however it was saved", { flags: ["--max-body=1KiB"] }, async (page) => {
  // The blank lines take the text over the limit in UTF-16 and with CRLF, but not in plain UTF-8.
  const lines = ["Q...", ".Q..", "..Q.", "...Q", "", ...FIRST, "\n".repeat(900)];
  const text = lines.join("\n").replaceAll("Q", "♛");
  await page.goto("/?view=check&n=4");
  for (const saved of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    asPowerShell(text),
    asPowerShell(text).swap16(),
  ]) {
    await page.fill("#output", "1");
    await openFile(page, saved);
    await shows(page, DETAIL, /^Of 2 boards: 1 wrong, 0 repeated, 1 missing/);
    assert.equal(await page.inputValue("#output"), text);
  }
  for (const [saved, reason] of [
    [Buffer.from([0x50, 0x4b, 0xff]), /^“out\.txt” is not text/],
    [Buffer.alloc(5000, "1"), /takes about 130 boards/],
    [Buffer.from(BOTH, "utf16le"), /^“out\.txt” is not text/],
    [Buffer.alloc(1025, "1"), /takes about 130 boards/],
  ]) {
    await openFile(page, saved);
    await shows(page, DETAIL, reason);
    assert.equal(await page.inputValue("#output"), text);
  }
});

test("takes a file that is dropped on the box", {}, async (page) => {
  await page.goto("/?view=check&n=4");
  await shows(page, TITLE, "Not checked yet");
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "out.txt"));
    return dropped;
  }, BOTH);
  await page.dispatchEvent("#output", "drop", { dataTransfer });
  await shows(page, TITLE, "Correct");
});

test("finds the cells and the base, unless a link gives them", REFUSED, async (page) => {
  await page.goto("/?view=check&n=4");
  const starred = [FIRST, SECOND].map((rows) => rows.join("\n").replaceAll("Q", "*")).join("\n\n");
  await check(page, starred);
  await shows(page, TITLE, "Correct");
  await page.goto("/?view=check&n=4&cells=Q.");
  await shows(page, DETAIL, /^Line 1: \* is not a cell/);
  await shows(page, "#commands code", /\/compare\/4\?cells=Q\.' --data-binary @output.txt$/);

  await page.goto("/?view=check&n=4&base=1");
  await check(page, "1 3 0 2\n2 0 3 1\n2 4 1 3");
  await shows(page, "#wrong-title", "2 wrong boards");
  await shows(page, "#linked-notation", /^This link says that numbers count from 1\./);
  await button(page, "Work it out from the output instead").click();
  await shows(page, "#wrong-title", "1 wrong board");
  await isAt(page, "?view=check&n=4");
});

test("marks the line of a refusal, and shows its words as text", REFUSED, async (page) => {
  await page.goto("/?view=check&n=4");
  await check(page, "1 3 0 2\n2 0 3 1\n[1, 3");
  await shows(page, TITLE, "That can’t be read");
  await shows(page, DETAIL, /^Line 3: a bracket is never closed/);
  await holds(page, '#output[data-line="3"]', 1);
  assert.ok(await page.isHidden("#problem"));
  await page.fill("#output", BOTH);
  await shows(page, TITLE, "Not checked yet");
  await holds(page, "#output[data-line]", 0);

  await page.goto("/?view=check&n=4&cells=<b>bold</b>");
  await shows(page, DETAIL, /<b>bold/);
  await holds(page, "b", 0);
});

test("keeps the latest text through a reload, checked or not", {}, async (page) => {
  await page.goto("/?view=check&n=4");
  await check(page, "1 3 0 2");
  await shows(page, TITLE, "Not correct");
  await page.fill("#output", BOTH);
  await page.reload();
  await shows(page, TITLE, "Correct");
  assert.equal(await page.inputValue("#output"), BOTH);
});

test("keeps the game and the text through a visit to the API reference", {}, async (page) => {
  async function visitReference() {
    await tab(page, "API reference").click();
    await tab(page, "Playground").click();
    await shows(page, "#total", "92");
  }
  await page.goto("/?view=check&n=4");
  await page.fill("#output", BOTH);
  await visitReference();
  await tab(page, "Play").click();
  await place(page, "a8", "e7");
  await visitReference();
  await tab(page, "Play").click();
  await isAt(page, "?view=play&n=8&queens=a8,e7");
  await tab(page, "Check").click();
  await shows(page, TITLE, "Correct");
});

test("comes back from a finding to the same place in the list", { device: PHONE }, async (page) => {
  const scrolled = () => page.evaluate(() => scrollY);
  await page.goto("/?view=check");
  await check(page, "0 4 7 5 2 6 1 3");
  const finding = page.locator("#missing-list a").nth(8);
  await finding.scrollIntoViewIfNeeded();
  const before = await scrolled();
  await finding.press("Enter");
  await shows(page, "#verdict-title", "A solution");
  await page.goBack();
  await holds(page, "#missing-list li:nth-child(9) a:focus", 1);
  await eventually(scrolled, before);
});

const LOW_CAPS = { ...REFUSED, flags: ["--max-list-n=5", "--max-body=1KiB"] };

test("keeps within lowered caps", LOW_CAPS, async (page) => {
  await page.goto("/?view=check&n=6");
  await shows(page, "#notice", /from 1 to 5/);
  await check(page, "0 2 4 1 3\n".repeat(200));
  await shows(page, DETAIL, /^At 5×5 this page takes about 100 boards as lists of columns, or 33 as/);
});

test("tries again after a failure", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=check&n=4");
  proxy.fail("/compare/", 503);
  await check(page, BOTH);
  await shows(page, "#problem p", /^The service is busy/);
  await shows(page, TITLE, "Not checked yet");
  proxy.mend();
  await button(page, "Try again").click();
  await shows(page, TITLE, "Correct");
});

test("drops a slow answer about a text that has changed", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=check&n=4");
  proxy.hang("/compare/");
  await check(page, BOTH);
  await shows(page, "#waiting", "Waiting for the service…");
  await page.fill("#output", "1 3 0 2");
  await shows(page, "#waiting", "");
  proxy.mend();
  await shows(page, TITLE, "Not checked yet");
  await button(page, "Check").click();
  await shows(page, "#missing-title", "1 missing solution");
});
