/** What all three views share. */

import assert from "node:assert/strict";
import { browserTests, button, eventually, holds, PHONE, shows, square, tab } from "./harness.js";

const test = browserTests();
const VIEWS = ["browse", "play", "watch"];
const FAILING = { failures: true };

test("every curl command on show works", {}, async (page) => {
  for (const view of VIEWS) {
    await page.goto(`/?view=${view}&n=6&from=2&queens=b6&blocked=a1&algorithm=swap&step=5`);
    await page.locator("#terminal").waitFor();
    for (const command of await page.locator("#commands code").allInnerTexts()) {
      const [, url] = /^curl '([^']+)'$/.exec(command);
      assert.equal((await fetch(url)).status, 200, command);
    }
  }
});

const WITH_CLIPBOARD = { device: { permissions: ["clipboard-read", "clipboard-write"] } };

test("copies a command", WITH_CLIPBOARD, async (page, { origin }) => {
  await page.goto("/");
  await button(page, "Copy the command: Count the solutions").click();
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await eventually(clipboard, `curl '${origin}/count/8'`);
});

test("puts a garbled URL right, and shows its text as text", {}, async (page) => {
  const markup = "<b>bold</b>";
  const names = ["n", "from", "unique", "queens", "given", "hints", "algorithm", "step", "speed"];
  const garbage = new URLSearchParams(names.map((name) => [name, markup]));
  for (const view of [...VIEWS, "constructor"]) {
    await page.goto(`/?view=${view}&${garbage}`);
    await shows(page, "#notice", /n must be a whole number from 1 to \d+, not “<b>bold<\/b>”/);
    await holds(page, "b", 0);
    assert.equal(await page.inputValue("#size"), "8");
  }
  await page.goto("/?view=play&n=4&queens=B4,b4,e1,a0,4:0");
  await shows(page, "#notice", /not on this board: “e1,a0,4:0”/);
  await shows(page, "#verdict-title", "1 way to finish");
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

test("fits a phone, with a name on every control", { device: PHONE }, async (page) => {
  for (const view of VIEWS) {
    await page.goto(`/?view=${view}&n=12`, { waitUntil: "networkidle" });
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width, view);
    const outline = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(outline, /- (button|link|checkbox|radio|slider|\w+box|spinbutton)(?! ")\b/);
  }
});

test("explains a busy service, and tries again", FAILING, async (page) => {
  const json = { status: 503, code: "overloaded", detail: "the service is at capacity" };
  await page.route("/trace/*", (route) => route.fulfill({ status: 503, json }), { times: 1 });
  await page.goto("/?view=watch&step=1");
  await shows(page, "#problem p", "The service is busy. The service is at capacity.");
  await button(page, "Try again").click();
  await shows(page, "#narration", "a8 is safe: place a queen.");
  assert.ok(await page.isHidden("#problem"));
});

test("explains a timeout", { ...FAILING, flags: ["--max-n=24", "--timeout=2s"] }, async (page) => {
  await page.goto("/?n=24");
  await shows(page, "#problem p", /^That took too long. No answer within 2s/);
  await shows(page, "#total-unit", "not counted");
});

test("recovers from a proxy's error page at start-up", FAILING, async (page) => {
  const badGateway = { status: 502, body: "<h1>Bad Gateway</h1>" };
  await page.route("/limits", (route) => route.fulfill(badGateway), { times: 1 });
  await page.goto("/");
  await shows(page, "#problem p", "The request failed. The answer had status 502.");
  await button(page, "Try again").click();
  await shows(page, "#total", "92");
});

test("explains a service that has gone", FAILING, async (page, service) => {
  await page.goto("/?view=play");
  await shows(page, "#verdict-title", "92 ways to finish");
  await service.stop();
  await square(page, "a1").click();
  await shows(page, "#problem p", /^The service did not answer/);
  await shows(page, "#verdict-title", "Not checked");
});
