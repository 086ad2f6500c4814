/** Check: a program's whole output, against the solutions. */

/** @import { Limits } from "./api.js" */
/** @import { View } from "./main.js" */
import { link } from "./address.js";
import { url } from "./api.js";
import { byId, hide, onPress, setEnabled, setText } from "./dom.js";
import { returnToFinding } from "./finding-cards.js";
import { navigate } from "./history.js";
import { markLine } from "./lines.js";
import { textRefusalIn } from "./problems.js";
import { otherSizeIn } from "./reasons.js";
import { clearReport, showFileFault, showRefusal, showReport, showTooLarge } from "./report.js";
import { post } from "./requests.js";
import { beforePageGoes, keep, recall } from "./storage.js";
import { Task } from "./tasks.js";
import { showCommands } from "./terminal.js";
import { isTooLarge, readText } from "./text-files.js";

/** In characters. Browsers allow a page little storage, and the other views need some too. */
const LONGEST_KEPT = 1_000_000;
/** It has a wrong board, a repeat and a missing solution, to show each kind of finding. */
const EXAMPLE = {
  n: 6,
  text: "1 3 5 0 2 4\n2 5 1 4 0 3\n2 5 1 4 0 3\n3 0 4 1 2 5\n4 2 0 5 3 1\n",
};

const box = byId("output", HTMLTextAreaElement);
const filePicker = byId("output-file", HTMLInputElement);
const comparing = new Task();

let size = 1;
/** @type {{cells: string, base: 1 | false}} A link may say how to read the text. */
let notation = { cells: "", base: false };
/** @type {Limits} */
let limits;
/** @type {string | undefined} The request that the report on show answers, while its text stands. */
let reportedPath;

const hasText = () => /\S/.test(box.value);
const comparePath = () => url(`/compare/${size}`, notation);

/** @type {View} */
export const check = {
  title: "Check your program",
  lede: "Paste the solutions that it printed, and see which are missing, wrong or repeated.",
  largest: (limits) => limits.max_list_n,
  work: () => ({}),
  hasWork: hasText,
  settings: () => notation,

  show(visit) {
    const { address } = visit;
    [size, limits] = [visit.n, visit.limits];
    const base = address.choice("base", ["0", "1"]) === "1" && 1;
    notation = { cells: address.text("cells"), base };
    showNotation();
    showCommands({ "Check a file": { path: comparePath(), file: "output.txt" } });
    // The report stays as it was left, so that Back returns to the same place in it.
    if (reportedPath === comparePath()) return returnToFinding();
    startAfresh();
    if (hasText()) compare();
  },
};

function showNotation() {
  const { cells, base } = notation;
  const rules = [base && "numbers count from 1", cells && `boards are drawn in “${cells}”`];
  setText("linked-notation-text", `This link says that ${rules.filter(Boolean).join(" and ")}.`);
  if (base || cells) byId("linked-notation").hidden = false;
  else hide("linked-notation", byId("compare"));
}

/** A report is only ever of the text on show. */
function startAfresh() {
  comparing.abort();
  reportedPath = undefined;
  clearReport();
  markLine(box, undefined);
  // The example would take the place of the user's own text.
  setEnabled("example", !hasText());
}

/**
 * @param {number} n
 * @param {typeof notation} [how]
 */
function checkAt(n, how) {
  navigate(link({ view: "check", n, ...how }));
}

/** @param {() => void} [onOutcome] */
function compare(onOutcome) {
  const [path, text] = [comparePath(), box.value];
  startAfresh();
  comparing.run(async (signal) => {
    if (isTooLarge(text, limits.max_body)) showTooLarge(size, limits.max_body);
    else await ask(path, text, signal);
    reportedPath = path;
    onOutcome?.();
  }, "compare");
}

/** @type {(path: string, text: string, signal: AbortSignal) => Promise<void>} */
async function ask(path, text, signal) {
  try {
    showReport(await post(path, text, signal), goToLine);
  } catch (error) {
    const refusal = textRefusalIn(error);
    if (!refusal) throw error;
    const { detail = "", line } = refusal;
    const n = otherSizeIn(detail);
    const canResize = n !== undefined && n <= check.largest(limits);
    showRefusal(detail, canResize ? { n, resize: () => checkAt(n, notation) } : undefined);
    markLine(box, line);
  }
}

/** @param {number} line */
function goToLine(line) {
  markLine(box, line);
  box.focus({ preventScroll: true });
  box.scrollIntoView({ block: "center" });
}

function revealOutcome() {
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {File} file */
function checkFile(file) {
  startAfresh();
  comparing.run(async (signal) => {
    const read = await readText(file, limits.max_body);
    signal.throwIfAborted();
    if ("text" in read) {
      box.value = read.text;
      return compare(revealOutcome);
    }
    if (read.fault === "too large") showTooLarge(size, limits.max_body);
    else showFileFault(file.name, read.fault);
    revealOutcome();
  }, "open-file");
}

box.value = recall("output") ?? "";
beforePageGoes(() => keep("output", box.value.length <= LONGEST_KEPT ? box.value : ""));
box.addEventListener("input", startAfresh);
box.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  checkFile(file);
});
filePicker.addEventListener("change", () => {
  const file = filePicker.files?.[0];
  if (file) checkFile(file);
  // Otherwise the same file could not be chosen again after the program is mended.
  filePicker.value = "";
});
onPress("open-file", () => filePicker.click());
onPress("compare", () => compare(revealOutcome));
onPress("drop-notation", () => checkAt(size));
onPress("example", () => {
  box.value = EXAMPLE.text;
  startAfresh();
  checkAt(EXAMPLE.n);
});
