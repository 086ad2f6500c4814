/** The page passes on no refusal in the API's language. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTests, shows } from "./harness.js";

const test = browserTests();
const JARGON = /`|\$[.[]|\b(base|cells)=|\bn\b|--[a-z]|\bURL\b|\bcompare\b/;

const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/boards/${name}.json`, import.meta.url)));

/** Each is a path and a body that the service refuses. */
const OTHER_REFUSED = [
  ["/check/4", "queen(1,2) queen(2,1)"],
  ["/check/4?base=0", "2 4 1 3"],
  ["/check/4?cells=abcd", "Q..."],
  ["/check/4", '{"n":"four","queens":[]}'],
  ["/check/4", '{"board":"Q...\\n..\\n....\\n...."}'],
  ["/check/30", "b4"],
  ["/check/4", " "],
  ["/check/4", "Q".repeat(20_000)],
  ["/compare/1", "0"],
  ["/compare/4", "0 2 4 1 3"],
  ["/compare/4", "hello"],
];

test("rewords all that the reader refuses", { flags: ["--max-body=16KiB"] }, async (page, service) => {
  const requests = [
    ...fixture("refused").map(({ n, text }) => [`/check/${n}`, text]),
    ...fixture("outputs").map(({ n, body }) => [`/compare/${n}`, body]),
    ...OTHER_REFUSED,
  ];
  const details = [];
  for (const [path, body] of requests) {
    const answer = await (await fetch(service.origin + path, { method: "POST", body })).json();
    details.push(...[answer, ...(answer.invalid ?? [])].flatMap(({ detail }) => detail ?? []));
  }
  assert.ok(details.length > 100, `only ${details.length} refusals`);

  await page.goto("/?n=1");
  const [ownWords, place] = await page.evaluate(async (details) => {
    const { explanationOf } = await import("/assets/reasons.js");
    // What is set apart is the user's own text, which may hold anything.
    const wordsOf = (detail) => explanationOf(detail).map((it) => (it.nodeType ? "…" : it));
    return [details.map(wordsOf), wordsOf("$.queens[2]: it is off the board")];
  }, details);
  const jargon = ownWords.map((words) => words.join("")).filter((words) => JARGON.test(words));
  assert.deepEqual(jargon, []);
  assert.equal(place.join(""), "Item 3 of “queens”: it is off the board.");
});

test("calls the board's size by that name", {}, async (page) => {
  await page.goto("/?n=99");
  await shows(page, "#notice p", /^The board size must be/);
  assert.doesNotMatch(await page.innerText("#heading"), JARGON);
});
