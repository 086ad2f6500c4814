/** Requests that fail, or that never end. */

import assert from "node:assert/strict";
import {
  browserTests,
  button,
  eventually,
  holds,
  isAt,
  place,
  shows,
  UNRELIABLE,
} from "./harness.js";

const test = browserTests();
const VERDICT = "#verdict-title";
const PROBLEM = "#problem p";
const WAITING = "Waiting for the service…";

const isOver = (page) => page.locator("#problem").waitFor({ state: "hidden" });

async function tryAgain(page, proxy) {
  proxy.mend();
  await button(page, "Try again").click();
  await isOver(page);
}

test("tries the action that failed again", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=play");
  for (const [name, route, outcome] of [
    ["New puzzle", "/puzzle/", /^No conflicts/],
    ["Today’s puzzle", "/puzzles/", /puzzle for/],
    ["Next move", "/advice/", /Do it$/],
    ["Solve it for me", "/solve/", /^A solution/],
  ]) {
    proxy.fail(route, 503);
    await button(page, name).click();
    await shows(page, PROBLEM, "The service is busy. Give it a moment.");
    await tryAgain(page, proxy);
    await shows(page, "#verdict", outcome);
    assert.equal(proxy.count(route), 2, name);
  }
});

test("keeps Watch's problem on show until a try succeeds", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=watch");
  proxy.fail("/trace/", 503);
  await button(page, "Play").click();
  await shows(page, PROBLEM, /^The service is busy/);

  proxy.fail("/trace/", "down");
  await button(page, "Try again").click();
  await shows(page, PROBLEM, /^The service did not answer\./);

  proxy.hang("/trace/");
  await button(page, "Try again").click();
  await shows(page, "#waiting", WAITING);
  assert.ok(await page.isVisible("#problem"));
  proxy.mend();
  await isOver(page);
  await shows(page, "#run", "Pause");
  await holds(page, "#run:focus", 1);
});

test("still reaches a linked step after a failure", UNRELIABLE, async (page, proxy) => {
  proxy.fail("/trace/", 504);
  await page.goto("/?view=watch&step=1");
  await shows(page, PROBLEM, /^That took too long/);
  await isAt(page, /algorithm=scan$/);
  await tryAgain(page, proxy);
  await isAt(page, /step=1$/);
  await shows(page, "#narration", "a8 is safe: place a queen.");
});

test("draws attacks at once, and gives up on a stalled check", UNRELIABLE, async (page, proxy) => {
  await page.clock.install();
  await page.goto("/?view=play&queens=a8,e7,h6,f5,c4,g3,b2,d1");
  await shows(page, VERDICT, "A solution");
  proxy.hang("/check/");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await button(page, "Larger board").click();
  await place(page, "a9", "b9");
  assert.equal(await page.innerText(VERDICT), "Checking…");
  assert.equal(await page.locator("#play-board :is(.attacker, line)").count(), 3);

  await page.clock.runFor(10_000);
  await shows(page, PROBLEM, /^The service did not answer in time/);
  await shows(page, VERDICT, "Not checked");
  await page.clock.resume();
  await tryAgain(page, proxy);
  await shows(page, VERDICT, "1 conflict");
});

for (const [view, name, route] of [
  ["play", "New puzzle", "/puzzle/"],
  ["watch", "Play", "/trace/"],
  ["browse", "Last", "/solutions/8?offset"],
]) {
  test(`waits visibly in ${view}, as long as a search may`, UNRELIABLE, async (page, proxy) => {
    await page.clock.install();
    await page.goto(`/?view=${view}`, { waitUntil: "networkidle" });
    proxy.hang(route);
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await button(page, name).click();
    await eventually(() => proxy.count(route), 1);

    await page.clock.runFor(30_000);
    await shows(page, "#waiting", WAITING);
    assert.ok(await page.isHidden("#problem"));
    await page.clock.runFor(5000);
    await shows(page, PROBLEM, /^The service did not answer in time/);
    await page.clock.resume();
    await shows(page, "#waiting", "");
  });
}

test("loads all of Watch at Play, once the service is back", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=watch&n=5&speed=10000");
  await shows(page, "#effort", /swap\s+\d/);
  proxy.fail("/", "down");
  await button(page, "Smaller board").click();
  await shows(page, PROBLEM, /^The service did not answer\./);
  await shows(page, "#effort", /^scan\s+–/);
  await button(page, "Dismiss the problem").click();

  proxy.mend();
  await button(page, "Play").click();
  await shows(page, "#narration", /^The search is over/);
  await shows(page, "#effort", /^scan\s+60\s+16\s+mask\s+16\s+16\s+swap\s+32\s+16$/);
  await page.getByRole("slider", { name: "Step" }).fill("31");
  await holds(page, "#watch-board .winner", 4);
});

test("drops a problem whose answer has come meanwhile", UNRELIABLE, async (page, proxy) => {
  proxy.hang("/count/4?algorithm=scan");
  proxy.fail("/count/4?algorithm=swap", 503);
  await page.goto("/?view=watch&n=4&algorithm=swap");
  await shows(page, PROBLEM, /^The service is busy/);
  proxy.mend();
  await shows(page, "#effort", /swap\s+32/);
  await tryAgain(page, proxy);
  await shows(page, "#step-count", "0 of 50");
});

test("reloads both the count and the boards of Browse", UNRELIABLE, async (page, proxy) => {
  proxy.fail("/count/", 503);
  proxy.fail("/solutions/", 504);
  await page.goto("/?from=13");
  await shows(page, "#no-boards", "These boards did not load.");
  await shows(page, "#total-unit", "not counted");
  await tryAgain(page, proxy);
  await shows(page, "#range", "13 to 24");
  await shows(page, "#total", "92");
});

test("has its own words for a 504, and moves nothing", UNRELIABLE, async (page, proxy) => {
  const boardBox = () => page.locator("#play-board").boundingBox();
  await page.goto("/?view=play");
  await shows(page, VERDICT, "92 ways to finish");
  const before = await boardBox();

  proxy.fail("/count/", 504);
  await page.goto("/?view=play&queens=a1,z9");
  await shows(page, PROBLEM, "That took too long. A smaller board is quicker.");
  await shows(page, VERDICT, "No conflicts");
  assert.ok(await page.isVisible("#notice"));
  assert.deepEqual(await boardBox(), before);
});

const HASTY = { failures: true, flags: ["--max-n=24", "--timeout=2s"] };

test("explains the service's own timeout", HASTY, async (page) => {
  await page.goto("/?n=24");
  await shows(page, PROBLEM, "That took too long. A smaller board is quicker.");
  await shows(page, "#total-unit", "not counted");
});

test("recovers from a proxy's error page at start-up", UNRELIABLE, async (page, proxy) => {
  proxy.fail("/limits", 502);
  await page.goto("/");
  await shows(page, PROBLEM, "The request failed. The answer had status 502.");
  await tryAgain(page, proxy);
  await shows(page, "#total", "92");
});

test("explains a service that has gone", { failures: true }, async (page, service) => {
  await page.goto("/?view=play");
  await shows(page, VERDICT, "92 ways to finish");
  await service.stop();
  await place(page, "a1");
  await shows(page, PROBLEM, /^The service did not answer\./);
  await shows(page, VERDICT, "Not checked");
});

for (const [path, script, loaded] of [
  ["/", "words.js", "#heading"],
  ["/docs", "docs-answers.js", ".opblock"],
]) {
  test(`says so when ${script} is lost`, { failures: true }, async (page) => {
    await page.route(`**/${script}`, (route) => route.abort(), { times: 1 });
    await page.goto(path);
    await page.getByText("script has not loaded").waitFor();

    await page.reload();
    await page.locator(loaded).first().waitFor();
    await holds(page, "#unloaded", 0);
  });
}
