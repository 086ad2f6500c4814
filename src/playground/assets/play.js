/** Play: place queens and blocks, while the service judges each position. */

/** @import { Checked, Count, Hints, Puzzle, Solved, Square } from "./api.js" */
/** @import { Action } from "./grid.js" */
/** @import { View } from "./main.js" */
/** @import { Findings, Position } from "./position.js" */
import { link, navigate } from "./address.js";
import { get, Latest, Problem, url } from "./api.js";
import { FramedBoard } from "./board.js";
import { byId, onPress, setBusy, setEnabled, setText } from "./dom.js";
import { Grid } from "./grid.js";
import { allQueens, describerOf, sceneOf, verdictOf } from "./position.js";
import { attempt } from "./problems.js";
import { includes, queensOf, squareList, without } from "./squares.js";
import { showCommands } from "./terminal.js";

/** Hints visit every completion, so beyond this many they take seconds and are only offered. */
const QUICK_HINTS = 20_000_000;
/** How long a verdict waits for the count before it is shown without. */
const PATIENCE_MS = 250;
const HINTS_NOTE = "Each free square shows how many solutions use it.";

const hintsBox = byId("hints", HTMLInputElement);
const blockTool = byId("block-tool", HTMLInputElement);
const board = new FramedBoard(byId("play-board"));
const grid = new Grid(byId("squares"), { act, inspect: (label) => setText("inspected", label) });
const hinting = new Latest();
/** Completing the board or fetching a puzzle. */
const errands = new Latest();

/** @type {Position} */
let position = { n: 1, given: [], queens: [], blocked: [] };
/** @type {Findings} */
let findings = {};

/** @type {View} */
export const play = {
  title: "Play the puzzle",
  lede: "Place a queen in every row so that none attacks another.",
  largest: (limits) => Math.min(limits.max_n, limits.max_position_n),
  settings: () => ({ hints: !hintsBox.checked && "false" }),
  leave: abortSideWork,

  show({ n, address, signal }) {
    abortSideWork();
    const given = address.squares("given", n);
    const queens = address.squares("queens", n).filter((queen) => !includes(given, queen));
    position = { n, given, queens, blocked: address.squares("blocked", n) };
    findings = {};
    hintsBox.checked = address.flag("hints", true);

    setText("hints-note", HINTS_NOTE);
    byId("insist").hidden = true;
    setEnabled("new-puzzle", n !== 2 && n !== 3);
    setEnabled("clear", allQueens(position).length + position.blocked.length > 0);
    showCommands({
      "Find the conflicts": pathOf("check"),
      "Count the ways to finish, square by square": pathOf("hints"),
      "Complete the board": pathOf("solve"),
      "Make a puzzle": url(`/puzzle/${n}`),
    });
    drawPosition();
    attempt(judge(signal));
  },
};

function abortSideWork() {
  hinting.abort();
  errands.abort();
}

/** @param {string} route one that takes a position */
function pathOf(route) {
  const { n, blocked } = position;
  const query = { queens: squareList(n, allQueens(position)), blocked: squareList(n, blocked) };
  return url(`/${route}/${n}`, query);
}

/**
 * Asks the quick questions first, and the slower ones only if they still matter.
 * @param {AbortSignal} signal
 */
async function judge(signal) {
  setBusy("verdict", true);
  setEnabled("complete", true);
  let interim;
  try {
    const checked = /** @type {Checked} */ (await get(pathOf("check"), signal));
    findings = { checked };
    if (!checked.valid || checked.solved) return;
    interim = setTimeout(showVerdict, PATIENCE_MS);
    findings.count = /** @type {Count} */ (await get(pathOf("count"), signal)).count;
  } finally {
    clearTimeout(interim);
    if (!signal.aborted) showVerdict();
  }
  if (!hintsBox.checked || findings.count === 0) return;
  if (Number(findings.count) <= QUICK_HINTS) return showHints();
  setText("hints-note", "Hints are slow on a board this open. Place a queen or two first.");
  byId("insist").hidden = false;
}

function showVerdict() {
  const { tone, title, detail } = verdictOf(position, findings);
  byId("verdict").dataset.tone = tone;
  setText("verdict-title", title);
  setText("verdict-detail", detail);
  setBusy("verdict", false);
  const { checked, count } = findings;
  setEnabled("complete", checked !== undefined && checked.valid && !checked.solved && count !== 0);
  drawPosition();
}

async function showHints() {
  const signal = hinting.begin();
  setText("hints-note", "Counting the solutions through each square…");
  try {
    findings.hints = /** @type {Hints} */ (await get(pathOf("hints"), signal)).squares;
    drawPosition();
  } finally {
    if (!signal.aborted) setText("hints-note", HINTS_NOTE);
  }
}

function drawPosition() {
  board.draw(position.n, sceneOf(position, findings));
  grid.update(position.n, describerOf(position, findings));
}

/** @param {Partial<Position>} changes */
function change(changes) {
  const { n, given, queens, blocked } = { ...position, ...changes };
  const lists = Object.entries({ given, queens, blocked });
  const named = Object.fromEntries(lists.map(([name, squares]) => [name, squareList(n, squares)]));
  navigate(link({ view: "play", n, ...named, ...play.settings() }));
}

/**
 * Puts a queen or a block on the square, or takes it away if it is already there.
 * @param {Square} square
 * @param {Action} action
 */
function act(square, action) {
  if (includes(position.given, square)) return;
  const tool = blockTool.checked ? "block" : "queen";
  const piece = action === "use-tool" ? tool : action;
  /** @type {(squares: Square[], chosen: boolean) => Square[]} */
  const toggled = (squares, chosen) =>
    chosen && !includes(squares, square) ? [...squares, square] : without(squares, square);
  change({
    queens: toggled(position.queens, piece === "queen"),
    blocked: toggled(position.blocked, piece === "block"),
  });
}

async function complete() {
  const { columns } = /** @type {Solved} */ (await get(pathOf("solve"), errands.begin()));
  if (!columns) throw new Problem("No way to finish.", "Take back a queen or a block.");
  change({ queens: queensOf(columns).filter((queen) => !includes(position.given, queen)) });
}

async function startPuzzle() {
  const path = url(`/puzzle/${position.n}`);
  const { queens } = /** @type {Puzzle} */ (await get(path, errands.begin()));
  // A puzzle has one solution, which the hints would give away.
  hintsBox.checked = false;
  change({ given: queens, queens: [], blocked: [] });
}

/** Takes back the player's moves, and when there are none, the puzzle. */
function clear() {
  const hasMoves = position.queens.length + position.blocked.length > 0;
  change(hasMoves ? { queens: [], blocked: [] } : { given: [] });
}

hintsBox.addEventListener("change", () => change({}));
onPress("complete", () => attempt(complete()));
onPress("new-puzzle", () => attempt(startPuzzle()));
onPress("clear", clear);
onPress("insist", () => {
  byId("insist").hidden = true;
  hintsBox.focus();
  attempt(showHints());
});
