/** What all views share. */

import assert from "node:assert/strict";
import {
  browserTests,
  button,
  clipboard,
  eventually,
  holds,
  shows,
  tab,
  VIEWS,
  WITH_CLIPBOARD,
} from "./harness.js";

const test = browserTests();

test("every curl command on show works", {}, async (page) => {
  for (const view of VIEWS) {
    await page.goto(`/?view=${view}&n=6&from=2&queens=b6&blocked=a1&algorithm=swap&step=5`);
    await page.locator("#terminal").waitFor();
    for (const command of await page.locator("#commands code").allInnerTexts()) {
      const [, url, file] = /^curl '([^']+)'( --data-binary @\S+)?$/.exec(command);
      const request = file && { method: "POST", body: "[1,3,5,0,2,4]" };
      assert.equal((await fetch(url, request)).status, 200, command);
    }
  }
});

test("copies a command", WITH_CLIPBOARD, async (page, { origin }) => {
  await page.goto("/");
  await button(page, "Copy the command: Count the solutions").click();
  await eventually(() => clipboard(page), `curl '${origin}/count/8'`);
});

test("puts a garbled URL right, and shows its text as text", {}, async (page) => {
  const markup = "<b>bold</b>";
  const names = ["n", "from", "unique", "seed", "queens", "given", "hints", "difficulty"];
  names.push("algorithm", "step", "speed", "cells", "base");
  const garbage = new URLSearchParams(names.map((name) => [name, markup]));
  for (const view of [...VIEWS, "constructor"]) {
    await page.goto(`/?view=${view}&${garbage}`);
    await shows(page, "#notice", /size must be a whole number from 1 to \d+, not “<b>bold<\/b>”/);
    await holds(page, "b", 0);
    assert.equal(await page.inputValue("#size"), "8");
  }
  await page.goto("/?view=play&n=4&queens=B4,b4,e1,a0,4:0");
  await shows(page, "#notice", /not on this board: “e1,a0,4:0”/);
  await shows(page, "#verdict-title", "1 way to finish");
  await page.goto("/?view=play&n=4&given=b4&rated=fiendish&day=2027-02-30");
  await shows(page, "#notice", /not “fiendish”.*“2027-02-30” is not a date/);
  await shows(page, "#verdict-detail", "1 of 4 queens placed.");
});

test("drops a notice about the address once the user moves on", {}, async (page) => {
  await page.goto("/?view=watch&step=soon");
  await shows(page, "#notice", /not “soon”. Showing 0/);
  await button(page, "Step forwards").click();
  assert.ok(await page.isHidden("#notice"));

  await page.goto("/?view=play&queens=a1,z9");
  await shows(page, "#notice", /“z9”/);
  await tab(page, "Browse").click();
  await tab(page, "Play").click();
  await shows(page, "#verdict-title", "4 ways to finish");
  assert.ok(await page.isHidden("#notice"));
});

const LOW_CAPS = { flags: ["--max-n=6", "--max-classic-n=5", "--max-limit=3"] };

test("keeps within lowered caps", LOW_CAPS, async (page) => {
  await page.goto("/?n=50");
  await shows(page, "#notice", /from 1 to 6, not “50”. Showing 6/);
  await shows(page, "#range", "1 to 3");
  assert.ok(await button(page, "Larger board").isDisabled());

  await tab(page, "Watch").click();
  await button(page, "Next solution").click();
  await holds(page, "#watch-board .winner", 5);
  assert.ok(await page.isHidden("#notice"));
});
