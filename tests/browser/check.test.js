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
  await shows(page, DETAIL, /^This is for n = 4/);
  await check(page, "[]");
  await shows(page, DETAIL, "3×3 has 0 solutions, and your output has none.");
});

test("draws wrong and missing boards, and names repeats", {}, async (page) => {
  await page.goto("/?view=check&n=4");
  const wrong = ["Q...", "..Q.", "...Q", ".Q.."];
  await check(page, JSON.stringify([FIRST, wrong, FIRST, FIRST.slice(1)]));
  await shows(page, DETAIL, "Of 4 boards: 2 wrong, 1 repeated, 1 missing. 4×4 has 2 solutions.");
  await shows(page, "#repeated-list", "Board 3 repeats board 1.");
  await shows(page, "#wrong-list", /^Board 2\s.*attack each other\s+Board 4\s.*3 rows/);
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

test("takes cells and base, and keeps them and the text", REFUSED, async (page) => {
  await page.goto("/?view=check&n=4");
  const starred = [FIRST, SECOND].map((rows) => rows.join("\n").replaceAll("Q", "*")).join("\n\n");
  await check(page, starred);
  await shows(page, TITLE, "Correct");
  await page.locator("#output-cells").fill("Q.");
  await page.keyboard.press("Enter");
  await shows(page, DETAIL, /^Line 1: `\*` is not a cell/);
  await page.locator("#output-cells").fill("cells=*.");
  await page.keyboard.press("Enter");
  await shows(page, TITLE, "Correct");
  await isAt(page, "?view=check&n=4&cells=*.");
  await shows(page, "#commands code", /\/compare\/4\?cells=\*\.' --data-binary @output.txt$/);
  await page.reload();
  await shows(page, TITLE, "Correct");
  await tab(page, "Play").click();
  await page.reload();
  await tab(page, "Check").click();
  await shows(page, TITLE, "Correct");

  await page.goto("/?view=check&n=4&base=1");
  await check(page, "1 3 0 2\n2 4 1 3");
  await shows(page, "#wrong-list", /^Board 1\s/);
  await shows(page, "#missing-list", "2 0 3 1");
});

test("shows a refusal as text, until the output changes", REFUSED, async (page) => {
  await page.goto("/?view=check&n=4");
  await check(page, BOTH.slice(0, -1));
  await shows(page, TITLE, "That can’t be read");
  await shows(page, DETAIL, /closed/);
  assert.ok(await page.isHidden("#problem"));
  await page.locator("#output-cells").fill("<b>bold</b>");
  await shows(page, TITLE, "Not checked yet");
  await button(page, "Check").click();
  await shows(page, DETAIL, /<b>bold/);
  await holds(page, "b", 0);
});

const LOW_CAPS = { ...REFUSED, flags: ["--max-list-n=5", "--max-body=1KiB"] };

test("keeps within lowered caps", LOW_CAPS, async (page) => {
  await page.goto("/?view=check&n=6");
  await shows(page, "#notice", /from 1 to 5/);
  await check(page, "0 2 4 1 3\n".repeat(200));
  await shows(page, DETAIL, /max-body/);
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
