/** What Check says of a program's output. */

/** @import { Compared, Whole } from "./api.js" */
import { byId, hide, html, onPress, setText } from "./dom.js";
import { cardsOf } from "./finding-cards.js";
import { explanationOf } from "./reasons.js";
import { indices } from "./squares.js";
import { counted, exact } from "./words.js";

const KINDS = ["wrong", "repeated", "missing"];
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const FILE_FAULTS = {
  "not text": "is not text in UTF-8 or UTF-16. Save the output as plain text, in UTF-8.",
  unreadable: "could not be opened. Choose it again.",
};

let resize = () => {};

export function clearReport() {
  for (const part of [...KINDS, "resize"]) hide(part, byId("compare"));
  showOutcome("plain", "Not checked yet", "The boards may be in any order.");
}

/**
 * @param {string} reason in the service's words
 * @param {{n: number, resize: () => void}} [offer] to check at the size that the text is for
 */
export function showRefusal(reason, offer) {
  const title = offer ? "That is another size" : "That can’t be read";
  showOutcome("bad", title, ...explanationOf(reason));
  if (!offer) return;
  resize = offer.resize;
  setText("resize", `Check as ${offer.n}×${offer.n}`);
  byId("resize").hidden = false;
}

/** @type {(name: string, fault: keyof typeof FILE_FAULTS) => void} */
export function showFileFault(name, fault) {
  showOutcome("bad", "That file can’t be read", `“${name}” ${FILE_FAULTS[fault]}`);
}

/** @type {(n: number, mostBytes: number) => void} */
export function showTooLarge(n, mostBytes) {
  const bytesEach = [`${indices(n).join(" ")}\n`.length, n * (n + 1) + 1];
  const [lists, drawings] = bytesEach.map((bytes) => ROUGH.format(Math.floor(mostBytes / bytes)));
  showOutcome(
    "bad",
    "That is too much to check here",
    `At ${n}×${n} this page takes about ${lists} boards as lists of columns, or ${drawings} as ` +
      "drawings. The command ",
    html("code", {}, `nqueens compare ${n}`),
    " takes any number.",
  );
}

/**
 * @param {Compared} compared
 * @param {(line: number) => void} goToLine
 */
export function showReport(compared, goToLine) {
  const { correct } = compared;
  const cards = cardsOf(compared, goToLine);
  showOutcome(correct ? "good" : "bad", correct ? "Correct" : "Not correct", summaryOf(compared));
  showFindings("wrong", compared.invalid_count, "wrong board", cards.wrong);
  showFindings("repeated", compared.duplicate_count, "repeat", cards.repeated);
  showFindings("missing", compared.missing_count, "missing solution", cards.missing);
}

/** @param {Compared} compared */
function summaryOf({ n, correct, count, expected, base, invalid_count, ...others }) {
  const solutions = `${n}×${n} has ${counted(expected, "solution")}`;
  if (correct) return `${solutions}, and your output has ${count > 0 ? "each once" : "none"}.`;
  const tally = [
    `${exact(invalid_count)} wrong`,
    `${exact(others.duplicate_count)} repeated`,
    `${exact(others.missing_count)} missing`,
  ];
  const counting = base === undefined ? "" : ` Your numbers count from ${base}, as do those below.`;
  return `Of ${counted(count, "board")}: ${tally.join(", ")}. ${solutions}.${counting}`;
}

/** @type {(tone: string, title: string, ...detail: (Node | string)[]) => void} */
function showOutcome(tone, title, ...detail) {
  // Otherwise a screen reader would repeat the outcome at every key that is typed.
  if (byId("outcome-title").textContent === title) return;
  byId("outcome").dataset.tone = tone;
  setText("outcome-title", title);
  byId("outcome-detail").replaceChildren(...detail);
}

/** @type {(kind: string, count: Whole, noun: string, items: HTMLElement[]) => void} */
function showFindings(kind, count, noun, items) {
  const cut = Number(count) > items.length ? `: the first ${items.length}` : "";
  setText(`${kind}-title`, counted(count, noun) + cut);
  byId(`${kind}-list`).replaceChildren(...items);
  byId(kind).hidden = items.length === 0;
}

onPress("resize", () => resize());
