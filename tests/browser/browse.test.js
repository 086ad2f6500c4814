import assert from "node:assert/strict";
import { browserTests, button, getJson, holds, isAt, parameter, shows } from "./harness.js";

const test = browserTests();
const FIRST_CARD = "#gallery li:first-child";

async function jumpTo(page, text) {
  await page.getByLabel("Go to number").fill(text);
  await button(page, "Go").click();
}

test("pages through the boards, with the browser's history", {}, async (page) => {
  await page.goto("/");
  await shows(page, "#total", "92");
  await shows(page, FIRST_CARD, /^#1\s+0 4 7 5 2 6 1 3$/);
  await holds(page, "#gallery .queen", 12 * 8);

  const resumed = page.waitForRequest(/after=/);
  await button(page, "Next").click();
  await resumed;
  await shows(page, "#range", "13 to 24");
  await button(page, "Last").click();
  await shows(page, "#gallery li:last-child", /^#92\s+7 3 0 2 5 1 6 4$/);
  assert.ok(await button(page, "Next").isDisabled());

  await page.goBack();
  await shows(page, "#range", "13 to 24");
  await page.goForward();
  await shows(page, "#range", "85 to 92");
});

test("jumps to a solution, and back from past the end", {}, async (page) => {
  await page.goto("/");
  await jumpTo(page, "92");
  await shows(page, FIRST_CARD, /^#92\s+7 3 0 2 5 1 6 4$/);
  await jumpTo(page, "soon");
  await isAt(page, "?view=browse&n=8&from=92");

  await jumpTo(page, "1,000");
  await shows(page, "#no-boards", "There is no number 1,000: this list has 92 solutions.");
  await button(page, "Previous").click();
  await shows(page, "#range", "85 to 92");
});

test("keeps to unique solutions as the board grows", {}, async (page) => {
  await page.goto("/");
  await page.getByLabel("Unique only").check();
  await shows(page, "#total", "12");
  await button(page, "Larger board").click();
  await shows(page, "#total", "46");
  await page.reload();
  await shows(page, "#total", "46");
});

test("shows the smallest boards", {}, async (page) => {
  await page.goto("/?n=1");
  await shows(page, ".total", "1 solution");
  await holds(page, "#gallery .queen", 1);
  assert.ok(await button(page, "Smaller board").isDisabled());
  for (const n of [2, 3]) {
    await button(page, "Larger board").click();
    await shows(page, "#no-boards", new RegExp(`^However you place ${n} queens`));
    await shows(page, ".total", "0 solutions");
  }
});

test("opens a board in Play", {}, async (page) => {
  await page.goto("/?n=4");
  await page.getByRole("link", { name: "Solution 1: queens on b4, d3, a2, c1" }).click();
  await shows(page, "#verdict-title", "A solution");
  await holds(page, "h1:focus", 1);
});

test("draws boards at random, which a link brings back", {}, async (page, service) => {
  const boards = () => page.locator("#gallery code").allInnerTexts();
  await page.goto("/?n=16&unique=true");
  await button(page, "Random").click();
  await shows(page, "#range", "12 at random");
  const seed = parameter(page, "seed");
  const drawn = await getJson(service, `/solutions/16?sample=12&seed=${seed}&board=columns`);
  const expected = drawn.solutions.map((columns) => columns.join(" "));
  assert.deepEqual(await boards(), expected);

  await button(page, "Random").click();
  await shows(page, "#range", "12 at random");
  assert.notDeepEqual(await boards(), expected);
  await page.goto(`/?n=16&seed=${seed}`);
  await shows(page, "#range", "12 at random");
  assert.deepEqual(await boards(), expected);
  await button(page, "First").click();
  await shows(page, "#range", "1 to 12");
});

test("keeps every digit of a count above 2^53", {}, async (page) => {
  const body = '{"n":8,"count":234907967154122529}';
  await page.route("/count/8", (route) => route.fulfill({ body, contentType: "application/json" }));
  await page.goto("/");
  await shows(page, "#total", "234,907,967,154,122,529");
  await button(page, "Last").click();
  await shows(page, "#commands", /offset=234907967154122520&/);
});
