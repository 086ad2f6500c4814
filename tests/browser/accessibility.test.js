/** axe-core's judgement of every view, in both themes. */

import assert from "node:assert/strict";
import axe from "axe-core";
import { browserTests, button, holds, shows, UNRELIABLE } from "./harness.js";

const test = browserTests();

async function assertNothingSerious(page) {
  // What waits for an answer is dimmed meanwhile.
  await holds(page, '[aria-busy="true"]', 0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const places = serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  assert.deepEqual(places, [], page.url());
}

function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((byte) => {
    const share = byte / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const styleOf = (page, selector, property) =>
  page.$eval(selector, (element, property) => getComputedStyle(element)[property], property);

for (const colorScheme of ["light", "dark"]) {
  const device = { colorScheme, reducedMotion: "reduce" };

  test(`the ${colorScheme} views pass axe`, { ...UNRELIABLE, device }, async (page, proxy) => {
    await page.goto("/?n=6");
    await shows(page, "#range", "1 to 4");
    await assertNothingSerious(page);

    await page.goto("/?view=watch&step=300");
    await shows(page, "#effort", /swap\s+\d/);
    await assertNothingSerious(page);

    await page.goto("/?view=watch&algorithm=hill-climbing&restarts=5&step=1");
    await shows(page, "#success-rate", /^It solves/);
    await holds(page, "#neighbours span", 64);
    await assertNothingSerious(page);

    await page.getByRole("radio", { name: "scan" }).check();
    await shows(page, "#step-count", "0 of 17,868");
    await page.getByRole("slider", { name: "Step" }).press("End");
    await page.locator("#found-solutions").waitFor();
    await assertNothingSerious(page);

    proxy.fail("/puzzle/", 503);
    await page.goto("/?view=play&given=b4&blocked=a1,z9&hints=true");
    await shows(page, "#notice", /z9/);
    await page.locator(".heat").first().waitFor();
    await assertNothingSerious(page);
    await button(page, "Next move").click();
    await button(page, "Do it").waitFor();
    await button(page, "New puzzle").click();
    await shows(page, "#problem p", /busy/);
    await assertNothingSerious(page);

    await button(page, "Paste a board").click();
    await page.keyboard.type("hello");
    await button(page, "Put on the board").click();
    await shows(page, "#paste-refusal", /hello/);
    await assertNothingSerious(page);
  });

  test(`the ${colorScheme} reports of Check pass axe`, { device, failures: true }, async (page) => {
    await page.goto("/?view=check&n=4");
    for (const [output, outcome] of [
      ["1 3 0 2\n1 3 0 2\n0 1 2 3\n0 1 3", /^Not correct/],
      ["1 3 0 2\n2 0 3 1", /^Correct/],
      ["[[1,3,0,2]", /can’t be read/],
    ]) {
      await page.fill("#output", output);
      await button(page, "Check").click();
      await shows(page, "#outcome", outcome);
      await assertNothingSerious(page);
    }
  });

  test(`the ${colorScheme} reference passes axe`, { device }, async (page) => {
    await page.goto("/docs");
    await page.getByText("Count solutions").click();
    await button(page, "Execute").click();
    await shows(page, ".live-responses-table", /"count": 92/);
    await assertNothingSerious(page);
  });

  // axe can't tell the colour of a drawing behind text.
  test(`${colorScheme} zeros stand out from both colours of square`, { device }, async (page) => {
    await page.goto("/?view=play&n=4&hints=true");
    await holds(page, ".hopeless", 8);
    const ink = luminance(await styleOf(page, ".hopeless", "color"));
    for (const square of [
      await styleOf(page, "#play-board .board", "backgroundColor"),
      await styleOf(page, "#play-board .dark-squares", "fill"),
    ]) {
      const ratio = (ink + 0.05) / (luminance(square) + 0.05);
      assert.ok(Math.max(ratio, 1 / ratio) >= 4.5, `${ratio} on ${square}`);
    }
  });
}
