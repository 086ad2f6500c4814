/** What the service found in a program's output. Boards are numbered from 1, as in Browse. */

/** @import { Compared, Whole } from "./api.js" */
import { byId, hide, html, setText } from "./dom.js";
import { linkedBoard } from "./gallery.js";
import { explanationOf } from "./notation.js";
import { allSquares } from "./squares.js";
import { counted, exact } from "./words.js";

const KINDS = ["wrong", "repeated", "missing"];

export function clearReport() {
  for (const kind of KINDS) hide(kind, byId("compare"));
  showOutcome("plain", "Not checked yet", "The boards may be in any order.");
}

/** @param {string} reason */
export function showRefusal(reason) {
  showOutcome("bad", "That can’t be read", ...explanationOf(reason));
}

/** @param {Compared} compared */
export function showReport(compared) {
  const { n, correct, invalid, duplicates, missing } = compared;
  showOutcome(correct ? "good" : "bad", correct ? "Correct" : "Not correct", summaryOf(compared));
  const wrongCards = invalid.map(({ index, detail, board }) => {
    const name = `Board ${exact(index + 1)}`;
    const reason = html("span", { class: "explanation small" }, ...explanationOf(detail));
    const caption = html("p", {}, html("strong", {}, name), reason);
    const drawing = board ? linkedBoard(n, queensIn(board), name) : "";
    return html("li", { class: "card" }, drawing, caption);
  });
  const repeats = duplicates.map(({ index, first }) =>
    html("li", {}, `Board ${exact(index + 1)} repeats board ${exact(first + 1)}.`),
  );
  const missingCards = missing.map(queensIn).map((queens) => {
    const columns = html("code", { class: "muted" }, queens.map(([, column]) => column).join(" "));
    return html("li", { class: "card" }, linkedBoard(n, queens, "Missing solution"), columns);
  });
  showFindings("wrong", compared.invalid_count, "wrong board", wrongCards);
  showFindings("repeated", compared.duplicate_count, "repeat", repeats);
  showFindings("missing", compared.missing_count, "missing solution", missingCards);
}

/** @param {Compared} compared */
function summaryOf({ n, correct, count, expected, invalid_count, ...others }) {
  const solutions = `${n}×${n} has ${counted(expected, "solution")}`;
  if (correct) return `${solutions}, and your output has ${count > 0 ? "each once" : "none"}.`;
  const tally = [
    `${exact(invalid_count)} wrong`,
    `${exact(others.duplicate_count)} repeated`,
    `${exact(others.missing_count)} missing`,
  ];
  return `Of ${counted(count, "board")}: ${tally.join(", ")}. ${solutions}.`;
}

/** @type {(tone: string, title: string, ...detail: (Node | string)[]) => void} */
function showOutcome(tone, title, ...detail) {
  // A screen reader would say it again at every key.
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

/** @param {string[]} rows */
function queensIn(rows) {
  return allSquares(rows.length).filter(([row, column]) => rows[row][column] === "Q");
}
