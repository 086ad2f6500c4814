import assert from "node:assert/strict";
import { browserTests, button, getJson, holds, isAt, shows, tab, UNRELIABLE } from "./harness.js";

const test = browserTests();
const STEP = "#step-count";

test("steps forwards and back", {}, async (page) => {
  await page.goto("/?view=watch&n=4");
  await shows(page, STEP, "0 of 78");
  await button(page, "Step forwards").click();
  await shows(page, "#narration", "a4 is safe: place a queen.");
  await button(page, "Step forwards").click();
  await shows(page, "#narration", "a3 is attacked from a4: move on.");
  await button(page, "Step back").click();
  await isAt(page, "?view=watch&n=4&algorithm=scan&step=1");

  await button(page, "Next solution").click();
  await page.getByRole("img", { name: "Queens on the board: b4,d3,a2,c1" }).waitFor();
  await isAt(page, /step=31$/);
  await page.reload();
  await shows(page, "#found", "1");
  await button(page, "Restart").click();
  await holds(page, "#watch-board .mark", 0);
});

test("plays each search to its end, and compares their effort", {}, async (page) => {
  await page.goto("/?view=watch");
  await shows(page, "#effort", /scan\s+15,720\s+2,056\s+mask\s+2,056\s+2,056\s+swap\s+5,508\s/);
  await page.getByLabel("Speed").press("End");
  await page.getByLabel("Board size").fill("6");
  await page.keyboard.press("Enter");
  for (const [algorithm, tried] of Object.entries({ scan: 894, mask: 152, swap: 356 })) {
    await page.getByRole("radio", { name: algorithm }).check();
    await button(page, "Play").click();
    await shows(page, "#narration", "The search is over. It found 4 solutions.");
    await shows(page, ".tally", new RegExp(`Tried\\s+${tried}\\s+Placed\\s+152\\s+Solutions\\s+4`));
    await holds(page, "#watch-board .queen", 0);
  }
});

test("pauses, and stops when another view is shown", {}, async (page) => {
  await page.goto("/?view=watch&speed=20");
  await button(page, "Play").click();
  await isAt(page, /step=\d\d/);
  await button(page, "Pause").click();
  const [step] = (await page.innerText(STEP)).split(" ");
  await isAt(page, new RegExp(`step=${step}$`));

  await button(page, "Play").click();
  await tab(page, "Browse").click();
  await shows(page, "#total", "92");
  await isAt(page, "?view=browse&n=8");
  await page.goBack();
  await isAt(page, /step=\d\d/);
  await shows(page, "#run", "Play");
});

test("keeps the curl command current while it plays", {}, async (page) => {
  await page.goto("/?view=watch&speed=20");
  await button(page, "Play").click();
  await shows(page, "#commands", /offset=\d\d/);
  const [step, command] = await page.evaluate(() =>
    ["#step-count", "#commands code"].map((id) => document.querySelector(id).textContent),
  );
  assert.match(command, new RegExp(`offset=${parseInt(step)}'$`));
  await shows(page, "#run", "Pause");
});

test("stops at the end when sent past it", {}, async (page) => {
  for (const [n, steps, found] of [
    [1, 3, "1 solution"],
    [2, 8, "0 solutions"],
    [8, "17,868", "92 solutions"],
  ]) {
    await page.goto(`/?view=watch&n=${n}&step=${"9".repeat(30)}`);
    await shows(page, "#narration", `The search is over. It found ${found}.`);
    await shows(page, STEP, `${steps} of ${steps}`);
  }
});

test("leaps deep into a long search with a few requests", {}, async (page) => {
  let pages = 0;
  page.on("request", (request) => (pages += request.url().includes("/trace/")));
  await page.goto("/?view=watch&n=10&algorithm=swap&step=117704");
  await shows(page, ".tally", /^Tried\s+88,211\s+Placed\s+28,884\s+Solutions\s+614$/);
  assert.ok(pages <= 2, `${pages} pages were fetched`);

  await page.goto("/?view=watch&n=10");
  await shows(page, STEP, "0 of 384,412");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await shows(page, ".tally", /^Tried\s+348,150\s+Placed\s+35,538\s+Solutions\s+724$/);
});

test("stays where it was when a jump fails", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=watch&step=9990");
  await shows(page, "#commands", /offset=9990'/);
  const board = await page.getAttribute("#watch-board", "aria-label");
  proxy.fail("/trace/", 503);
  await page.getByRole("slider", { name: "Step" }).fill("12000");
  await shows(page, "#problem p", /^The service is busy/);
  await shows(page, STEP, "9,990 of 17,868");
  await isAt(page, /step=9990$/);
  assert.equal(await page.getAttribute("#watch-board", "aria-label"), board);

  proxy.mend();
  await button(page, "Try again").click();
  await shows(page, "#commands", /offset=12000'/);
  await isAt(page, /step=12000$/);
});

test("numbers the board on show during a slow jump", UNRELIABLE, async (page, proxy) => {
  await page.goto("/?view=watch&step=5");
  await shows(page, STEP, "5 of 17,868");
  proxy.hang("/trace/");
  await page.getByRole("slider", { name: "Step" }).fill("12000");
  await holds(page, '#watch-board[aria-busy="true"]', 1);
  assert.equal(await page.innerText(STEP), "5 of 17,868");
  proxy.mend();
  await shows(page, STEP, "12,000 of 17,868");
});

test("shows the solutions that a finished search found", {}, async (page) => {
  await page.goto("/?view=watch&n=6&step=99999");
  await holds(page, "#found-solutions:visible .board", 4);
  await button(page, "Step back").click();
  await holds(page, "#found-solutions:visible", 0);

  await page.goto("/?view=watch&n=8&step=99999");
  await holds(page, "#found-solutions:visible .board", 15);
  await tab(page, "Browse all 92").click();
  await shows(page, "#range", "1 to 12");
});

test("is not moved by a step that was aborted on its way", {}, async (page) => {
  await page.goto("/?n=1");
  const reached = await page.evaluate(async () => {
    const { Replay } = await import("/assets/replay.js");
    const replay = new Replay(5, "scan", 100);
    await replay.seek(10, new AbortController().signal);
    for (const move of ["forwards", 9, 11, 0]) {
      const controller = new AbortController();
      const { signal } = controller;
      const moving = move === "forwards" ? replay.forwards(signal) : replay.seek(move, signal);
      controller.abort();
      await Promise.allSettled([moving]);
    }
    return replay.moment.at;
  });
  assert.equal(reached, 10);
});

test("reaches the right board and tally from anywhere, across pages", {}, async (page, service) => {
  await page.goto("/?n=1");
  for (const algorithm of ["scan", "mask", "swap"]) {
    const { steps } = await getJson(service, `/trace/5?algorithm=${algorithm}`);
    const boards = [[]];
    for (const { op, column } of steps) {
      const board = boards.at(-1);
      boards.push({ place: [...board, column], remove: board.slice(0, -1) }[op] ?? board);
    }
    const everyStep = [...boards.keys()];
    const scattered = everyStep.map((step) => (step * 113) % boards.length).slice(0, 25);
    const targets = [...everyStep, ...everyStep.toReversed(), ...scattered];

    const visit = async ([algorithm, targets]) => {
      const { Replay } = await import("/assets/replay.js");
      const replay = new Replay(5, algorithm, 6);
      const seen = [];
      for (const target of targets) {
        await replay.seek(target, new AbortController().signal);
        seen.push(replay.moment);
      }
      return seen;
    };
    const seen = await page.evaluate(visit, [algorithm, targets]);
    for (const [index, at] of targets.entries()) {
      const count = (...ops) => steps.slice(0, at).filter(({ op }) => ops.includes(op)).length;
      const { columns, last, tally } = seen[index];
      assert.deepEqual([columns, last], [boards[at], steps[at - 1]]);
      assert.deepEqual(
        [tally.tried, tally.placed, tally.solutions],
        [count("place", "reject"), count("place"), count("solution")],
      );
    }
  }
});

test("starts slowly for reduced motion", { device: { reducedMotion: "reduce" } }, async (page) => {
  await page.goto("/?view=watch");
  await shows(page, "#speed-name", "1 step a second");
  await button(page, "Play").waitFor();
});
