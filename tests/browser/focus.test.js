/** The keyboard's focus is where the next press needs it, and is never lost. */

import assert from "node:assert/strict";
import { browserTests, button, holds, isAt, place, shows, squaresWith, tab } from "./harness.js";

const test = browserTests();

test("follows advice with Enter and Enter", {}, async (page) => {
  await page.goto("/?view=play&n=4&given=b4&hints=false");
  await button(page, "Next move").focus();
  for (const queens of [2, 3, 4]) {
    await page.keyboard.press("Enter");
    await holds(page, "#follow:focus", 1);
    await page.keyboard.press("Enter");
    await holds(page, '#squares [aria-label*="queen"]', queens);
  }
  await shows(page, "#verdict-title", "A solution");
});

test("shows one move, and makes none, while Enter is held", {}, async (page) => {
  await page.goto("/?view=play&n=4&given=b4");
  await button(page, "Next move").focus();
  await page.keyboard.down("Enter");
  await holds(page, "#follow:focus", 1);
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.deepEqual(await squaresWith(page, "queen"), []);
  await holds(page, "#follow:focus", 1);
});

test("keeps the focus on the board through a change of size", {}, async (page) => {
  await page.goto("/?view=play&n=4");
  await button(page, "Larger board").click();
  await place(page, "e1");
  for (const query of ["?view=play&n=5", "?view=play&n=4"]) {
    await page.keyboard.press("Control+z");
    await isAt(page, query);
  }
  await holds(page, "#squares :focus", 1);
  await page.keyboard.press("q");
  await isAt(page, "?view=play&n=4&queens=a4");
});

test("hands the focus to the title when its view goes", {}, async (page) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Solution 1:" }).press("Enter");
  await shows(page, "#title:focus", "Play the puzzle");

  await tab(page, "Watch").click();
  await button(page, "Step forwards").focus();
  await page.goBack();
  await shows(page, "#title:focus", "Play the puzzle");
});
