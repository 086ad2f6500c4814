/** Watch's local searches, against what `/repair` says of the same runs. */

import assert from "node:assert/strict";
import {
  browserTests,
  button,
  eventually,
  getJson,
  holds,
  isAt,
  parameter,
  shows,
  tab,
  UNRELIABLE,
} from "./harness.js";

const test = browserTests();
const STEP = "#step-count";
const HILL_CLIMBING = "/?view=watch&n=8&algorithm=hill-climbing";

const field = (page, name) => page.getByRole("spinbutton", { name });
const slider = (page) => page.getByRole("slider", { name: "Step" });

async function enter(page, name, value) {
  await field(page, name).fill(value);
  await page.keyboard.press("Enter");
}

/** The board after each number of steps. */
function boardsOf({ start, steps }) {
  const boards = [start];
  for (const step of steps) boards.push(step.columns ?? boards.at(-1).with(step.row, step.column));
  return boards;
}

/** The pairs of rows whose queens are in conflict. */
function conflictsOf(columns) {
  const pairs = columns.flatMap((_, low) => [...Array(low).keys()].map((high) => [high, low]));
  return pairs.filter(([a, b]) => [0, b - a].includes(Math.abs(columns[a] - columns[b])));
}

/** The squares that bear a mark, in reading order. */
async function marked(page, marks) {
  const squares = await page.$$eval(`#watch-board :is(${marks})`, (found) =>
    found.map((mark) => [mark.y.baseVal.value, mark.x.baseVal.value]),
  );
  return squares.sort(([a], [b]) => a - b);
}

const drawnColumns = async (page) =>
  (await marked(page, ".queen, .attacker, .winner")).map(([, column]) => column);

/** The first run from seed 1 on that suits a test. */
async function findRun(service, query, suits) {
  for (let seed = 1; seed <= 300; seed++) {
    const run = await getJson(service, `/repair/${query}&seed=${seed}`);
    if (suits(run)) return run;
  }
  assert.fail(`no run of ${query} suits`);
}

test("moves the queens and marks their conflicts at every step", {}, async (page, service) => {
  for (const algorithm of ["hill-climbing", "min-conflicts", "annealing"]) {
    const isShort = ({ solved, steps }) => solved && steps.length >= 4 && steps.length <= 15;
    const run = await findRun(service, `6?algorithm=${algorithm}&restarts=3`, isShort);
    await page.goto(`/?view=watch&n=6&algorithm=${algorithm}&restarts=3&seed=${run.seed}`);
    for (const [at, columns] of boardsOf(run).entries()) {
      if (at > 0) await page.getByRole("button", { name: "Step forwards" }).press("Enter");
      await shows(page, STEP, `${at} of ${run.steps.length}`);
      await eventually(() => drawnColumns(page), columns);
      const { op, row, column } = run.steps[at - 1] ?? {};
      const sliding = await marked(page, ".sliding:not(.latest)");
      assert.deepEqual(sliding, op === "move" ? [[row, column]] : []);
      const conflicts = conflictsOf(columns);
      const rows = (await marked(page, ".attacker")).map(([row]) => row);
      assert.deepEqual(rows, [...new Set(conflicts.flat())].sort());
      await shows(page, "#conflicts", `${conflicts.length}`);
    }
    await shows(page, "#narration", /^Solved in \d+ moves/);
    await holds(page, "#watch-board .winner", 6);
  }
});

test("plays to the end, and charts the conflicts", {}, async (page, service) => {
  const hasRestarted = ({ solved, steps }) => solved && steps.some(({ op }) => op === "restart");
  const run = await findRun(service, "8?algorithm=hill-climbing&restarts=50", hasRestarted);
  const restarts = run.steps.filter(({ op }) => op === "restart").length;
  const moves = run.steps.length - restarts;
  await page.goto(`${HILL_CLIMBING}&restarts=50&seed=${run.seed}&speed=500`);
  await button(page, "Play").click();
  await shows(page, "#narration", new RegExp(`^Solved in ${moves} moves and ${restarts} restart`));
  await shows(page, "#moves-made", `${moves}`);
  await shows(page, "#restarts-made", `${restarts}`);
  await shows(page, "#run", "Play");

  const top = Number(await page.innerText("#plot-top"));
  const heights = await page.$eval("#plot polyline", ({ points }) => [...points].map(({ y }) => y));
  const figures = boardsOf(run).map((columns) => conflictsOf(columns).length);
  assert.deepEqual(heights, figures.map((conflicts) => top - conflicts));

  const firstRestart = run.steps.findIndex(({ op }) => op === "restart") + 1;
  await slider(page).fill(`${firstRestart}`);
  await shows(page, "#narration", /^It was stuck, and starts again/);
  const across = await page.$eval("#plot", ({ style }) => style.getPropertyValue("--across"));
  assert.equal(Number(across), firstRestart / run.steps.length);
});

test("shows hill climbing's neighbours for the board on show", {}, async (page, service) => {
  const run = await findRun(service, "8?algorithm=hill-climbing", ({ steps }) => steps.length > 2);
  await page.goto(`${HILL_CLIMBING}&seed=${run.seed}`);
  for (const at of [0, 2, 1]) {
    await slider(page).fill(`${at}`);
    const columns = boardsOf(run)[at];
    const table = columns.flatMap((own, row) =>
      columns.map((_, to) => (to === own ? "" : `${conflictsOf(columns.with(row, to)).length}`)),
    );
    await eventually(() => page.locator("#neighbours span").allTextContents(), table);
    const fewest = `${run.steps[at].conflicts}`;
    const best = await page.locator("#neighbours .best").allTextContents();
    assert.deepEqual(best, table.filter((figure) => figure === fewest));
    await page.getByRole("img", { name: `The best moves leave ${fewest} conflict` }).waitFor();
  }
  for (const command of await page.locator("#commands code").allInnerTexts()) {
    assert.equal((await fetch(command.split("'")[1])).status, 200, command);
  }
  for (const other of ["annealing", "hill-climbing", "scan"]) {
    await page.getByRole("radio", { name: other }).check();
    await holds(page, "#neighbours span", other === "hill-climbing" ? 64 : 0);
  }
});

test("says why a run is stuck", {}, async (page, service) => {
  for (const [n, algorithm, stop, reason] of [
    [8, "hill-climbing", "local_minimum", /^Stuck in a local minimum: every move would/],
    [8, "hill-climbing", "plateau", /^Stuck on a plateau/],
    [6, "min-conflicts", "local_minimum", /every move of a queen in conflict/],
    [3, "annealing", "limit", /^Given up/],
  ]) {
    const query = `algorithm=${algorithm}&restarts=${stop === "limit" ? 1000 : 0}`;
    const run = await findRun(service, `${n}?${query}`, (run) => run.stop === stop);
    await page.goto(`/?view=watch&n=${n}&${query}&seed=${run.seed}`);
    await button(page, "To the end").click();
    await shows(page, "#narration", reason);
    assert.deepEqual(await drawnColumns(page), run.columns);
  }
  await shows(page, "#success-rate", "It solves none of 1,000 random starts.");

  // The page's schedule cools too slowly to freeze within the limit.
  const cold = (route) => route.continue({ url: `${route.request().url()}&temperature=0` });
  await page.route("**/repair/*", cold);
  const isFrozen = ({ stop }) => stop === "frozen";
  const { seed } = await findRun(service, "7?algorithm=annealing&temperature=0", isFrozen);
  await page.goto(`/?view=watch&n=7&algorithm=annealing&seed=${seed}&step=99999`);
  await shows(page, "#narration", /^Frozen/);
});

test("gives the success rate, which sideways moves raise", {}, async (page, service) => {
  await page.goto(HILL_CLIMBING);
  for (const [sideways, about] of Object.entries({ 0: 14, 100: 94 })) {
    await enter(page, "Sideways", sideways);
    const query = `algorithm=hill-climbing&sideways=${sideways}&seed=1&runs=1000`;
    const rate = (await getJson(service, `/repair/8?${query}`)).runs.solved / 10;
    await shows(page, "#success-rate", new RegExp(`^It solves ${rate}% of 1,000 random starts, in`));
    assert.ok(Math.abs(rate - about) < 4, `${rate}`);
  }
});

test("keeps its settings in the address, where they apply", {}, async (page, service) => {
  await page.goto("/?view=watch");
  await page.getByRole("radio", { name: "hill-climbing" }).check();
  await enter(page, "Sideways", "5");
  await enter(page, "Restarts", "2");
  await enter(page, "Seed", "0");
  await holds(page, "#seed:focus", 1);
  await button(page, "Step forwards").click();
  const query = "algorithm=hill-climbing&sideways=5&restarts=2&seed=0";
  await isAt(page, `?view=watch&n=8&${query}&step=1`);
  await page.reload();
  const boards = boardsOf(await getJson(service, `/repair/8?${query}`));
  await eventually(() => drawnColumns(page), boards[1]);

  await page.getByRole("radio", { name: "annealing" }).check();
  await eventually(() => drawnColumns(page), boards[0]);
  assert.ok(await field(page, "Sideways").isHidden());
  await button(page, "New seed").click();
  await isAt(page, /algorithm=annealing&sideways=5&restarts=2&seed=\d+$/);
  const { start } = await getJson(service, `/repair/8?seed=${parameter(page, "seed")}`);
  await eventually(() => drawnColumns(page), start);
  assert.notDeepEqual(start, boards[0]);

  await field(page, "Seed").focus();
  await page.evaluate(() => history.go(-6));
  await isAt(page, "?view=watch");
  await holds(page, "#scan-choice:focus", 1);
});

test("takes larger boards than backtracking does", {}, async (page) => {
  await page.goto("/?view=watch&n=20&algorithm=Min-Conflicts");
  await eventually(async () => (await drawnColumns(page)).length, 20);
  await tab(page, "Play").click();
  await tab(page, "Watch").click();
  await isAt(page, "?view=watch&n=20&algorithm=min-conflicts");
  await page.getByRole("radio", { name: "mask" }).check();
  await isAt(page, "?view=watch&n=12&algorithm=mask");
  assert.ok(await page.isHidden("#notice"));
});

test("keeps the size and the options on the way through other searches", {}, async (page) => {
  const query = "?view=watch&n=20&algorithm=hill-climbing&sideways=7&restarts=2&seed=5";
  await page.goto(`/${query}`);
  for (const name of ["min-conflicts", "mask"]) await page.getByRole("radio", { name }).check();
  await isAt(page, /n=12&algorithm=mask/);
  await page.reload();
  await page.getByRole("radio", { name: "hill-climbing" }).check();
  await isAt(page, query);

  await page.getByRole("radio", { name: "scan" }).check();
  await button(page, "Smaller board").click();
  await page.getByRole("radio", { name: "annealing" }).check();
  await isAt(page, /n=11&algorithm=annealing/);
});

test("suggests what may get a stuck run further", {}, async (page) => {
  await page.goto(`${HILL_CLIMBING}&speed=500`);
  await shows(page, STEP, "0 of 2");
  await shows(page, "#suggestion", "");
  await button(page, "Play").click();
  await button(page, "Allow sideways moves").click();
  await shows(page, "#narration", /^Solved in/);
  assert.equal(await field(page, "Sideways").inputValue(), "100");
  await holds(page, "#run:focus", 1);
  await shows(page, "#suggestion", "");
});

test("explains its words and marks on the page, and names the search", {}, async (page) => {
  await page.goto("/?view=watch");
  for (const [name, title, terms] of [
    ["mask", "Backtracking: mask", /A step tries.*dashed line.*A grey queen has/s],
    ["hill-climbing", "Hill climbing", /A step moves.*queen between.*A sideways move.*dashed/s],
    ["annealing", "Annealing", /A conflict.*A grey queen marks.*The temperature/s],
  ]) {
    await page.getByRole("radio", { name }).check();
    await shows(page, "#watch .stage h2", title);
    await shows(page, "#guide", terms);
  }
});

test("shows annealing's temperature, close to the true one", {}, async (page, service) => {
  for (const [n, start, cooling, tries] of [
    [8, 0.5, 0.9999, 4000],
    [16, 0.5 * Math.SQRT1_2, 0.999975, 10_000],
  ]) {
    // A run that is cut off after so many tries tells which step they lead to.
    const isCutOff = ({ stop }) => stop === "limit";
    const cut = await findRun(service, `${n}?algorithm=annealing&limit=${tries}`, isCutOff);
    const schedule = `temperature=${start}&cooling=${cooling}&limit=${tries}&seed=${cut.seed}`;
    const scheduled = await getJson(service, `/repair/${n}?algorithm=annealing&${schedule}`);
    assert.deepEqual(scheduled.steps, cut.steps);

    await page.goto(`/?view=watch&n=${n}&algorithm=annealing&seed=${cut.seed}`);
    await shows(page, "#temperature", `≈ ${start.toFixed(2)}`);
    await slider(page).fill(`${cut.steps.length}`);
    await shows(page, STEP, new RegExp(`^${cut.steps.length.toLocaleString("en")} of`));
    const estimate = Number((await page.innerText("#temperature")).slice(2));
    assert.ok(Math.abs(estimate - start * cooling ** tries) < 0.02, `${estimate} at ${n}`);
  }
});

test("takes a click that ends the typing of a seed", UNRELIABLE, async (page, proxy) => {
  await page.goto(HILL_CLIMBING);
  await shows(page, "#success-rate", /^It solves/);
  await field(page, "Seed").fill("7");
  const other = page.getByRole("radio", { name: "annealing" });
  // The window is just tall enough to show the choices when it is scrolled to its end.
  const below = await other.evaluate((it) => {
    return document.body.getBoundingClientRect().bottom - it.getBoundingClientRect().top;
  });
  await page.setViewportSize({ width: 1280, height: Math.ceil(below) + 50 });
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const before = await other.boundingBox();
  proxy.hang("/repair/");
  await page.mouse.move(before.x + before.width / 2, before.y + before.height / 2);
  await page.mouse.down();
  await isAt(page, /seed=7$/);
  assert.deepEqual(await other.boundingBox(), before);
  await page.mouse.up();
  await isAt(page, /algorithm=annealing&seed=7$/);
});

test("puts bad settings right", { flags: ["--max-limit=50"] }, async (page) => {
  await page.goto(`${HILL_CLIMBING}&seed=<b>&sideways=-1&restarts=9999&step=99999`);
  await shows(page, "#notice", /“sideways” must be.*“restarts” must be.*not “<b>”. Showing 1/);
  await shows(page, STEP, /^(\d+) of \1$/);
  await shows(page, "#success-rate", /of 50 random starts/);
  await enter(page, "Restarts", "1.5");
  await shows(page, "#notice-text", "Restarts takes a whole number from 0 to 1,000.");
  assert.equal(await field(page, "Restarts").inputValue(), "1000");

  await page.goto("/?view=watch&n=1&algorithm=hill-climbing");
  await shows(page, "#narration", "Solved in 0 moves.");
});

test("reaches a linked step once the service is back", UNRELIABLE, async (page, proxy) => {
  proxy.fail("/repair/", 503);
  await page.goto(`${HILL_CLIMBING}&step=1`);
  await shows(page, "#problem p", /^The service is busy/);
  await shows(page, "#success-rate", "The success rate did not load.");
  await isAt(page, /hill-climbing$/);
  proxy.mend();
  await button(page, "Try again").click();
  await isAt(page, /step=1$/);
  await shows(page, "#narration", /^[a-h](\d) to [a-h]\1: \d+ conflicts?, down from \d+\.$/);
  await shows(page, "#success-rate", /^It solves/);
  await holds(page, "#neighbours span", 64);
  assert.ok(await page.isHidden("#problem"));
});

test("steps with its figures while the service is down", UNRELIABLE, async (page, proxy) => {
  await page.route(/runs=/, (route) => route.abort());
  await page.goto(`${HILL_CLIMBING}&sideways=100`);
  await holds(page, "#neighbours span", 64);
  await button(page, "Dismiss the problem").click();
  proxy.fail("/", "down");
  for (const at of [1, 2, 3]) {
    await button(page, "Step forwards").click();
    await shows(page, STEP, new RegExp(`^${at} of`));
    assert.equal(await page.locator("#neighbours span").count(), 64);
    await shows(page, "#success-rate", "The success rate did not load.");
    assert.ok(await page.isHidden("#problem"));
  }
});

test("drops a slow run when another search is chosen", UNRELIABLE, async (page, proxy) => {
  proxy.hang("/repair/");
  await page.goto(HILL_CLIMBING);
  await shows(page, "#waiting", "Waiting for the service…");
  await button(page, "Play").click();
  await page.getByRole("radio", { name: "scan" }).check();
  await shows(page, STEP, "0 of 17,868");
  await shows(page, "#waiting", "");
  await holds(page, "#watch-board .mark", 0);
});
