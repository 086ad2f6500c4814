/** Play: place queens and blocks, while the service judges each position. */

/** @import { Limits, Query, Solved, Square } from "./api.js" */
/** @import { Findings } from "./findings.js" */
/** @import { View } from "./main.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Piece, Position } from "./position.js" */
import { link } from "./address.js";
import { advicePath, advise } from "./advice.js";
import { bookmarkOf } from "./bookmarks.js";
import { byId, html, onPress } from "./dom.js";
import { examine } from "./findings.js";
import { navigate, record, retreat } from "./history.js";
import { showConfirmation, showNotice } from "./messages.js";
import { arriveAt, isAddressOf, isSame, walk } from "./moves.js";
import { paste } from "./paste.js";
import { picturePath, savePicture } from "./picture.js";
import { PlayDisplay } from "./play-display.js";
import {
  DIFFICULTIES,
  emptyBoard,
  isPuzzle,
  pathOf,
  queryOf,
  readPosition,
  withoutMoves,
  withPiece,
  withPieceByHand,
} from "./position.js";
import { newPuzzle, puzzlePath, todaysPuzzle } from "./puzzles.js";
import { get } from "./requests.js";
import { share } from "./share.js";
import { addShortcuts } from "./shortcuts.js";
import { includes, queensOf, squareName } from "./squares.js";
import { Task } from "./tasks.js";
import { showCommands } from "./terminal.js";
import { DEAD_END } from "./verdict.js";
import { capitalised } from "./words.js";

const hintsBox = byId("hints", HTMLInputElement);
const display = new PlayDisplay(act);
const judging = new Task({ fillsView: true });
/** Advising, completing the board or fetching a puzzle. */
const errands = new Task();

let position = emptyBoard(1);
let moves = /** @type {Moves} */ (bookmarkOf("play")?.memory ?? { positions: [], at: -1 });
let hasBeenShown = false;
/** An Undo may have to wait for the browser, so quick ones are queued here. */
let retracing = Promise.resolve();
/** @type {Findings} */
let findings = {};
/** @type {string | undefined} The difficulty of the next puzzle. */
let difficulty;
/** @type {Limits} */
let limits;

const preferences = () => ({ hints: hintsBox.checked, difficulty });

/** @type {View} */
export const play = {
  title: "Play the puzzle",
  lede:
    "Put a queen in every row so that none attacks another along a row, column or diagonal. " +
    "Choose a queen to lift it, or use Block to cross out a square.",
  largest: (limits) => Math.min(limits.max_n, limits.max_solve_n),
  work: () => queryOf(position),
  settings: preferences,
  preferences,
  memory: () => moves,

  show(visit) {
    const { n, address, memory } = visit;
    limits = visit.limits;
    const before = withoutMoves(position);
    const linked = readPosition(address, n);
    moves = arriveAt(moves, linked, /** @type {Moves | undefined} */ (memory));
    position = { ...linked, byHand: moves.positions[moves.at].byHand };
    // Hints that were chosen for another board would give a puzzle's one solution away.
    const entersPuzzle = isPuzzle(position) && !isSame(withoutMoves(position), before);
    hintsBox.checked = address.flag("hints", false) && !(entersPuzzle && hasBeenShown);
    hasBeenShown = true;
    if (entersPuzzle) display.chooseQueenTool();
    chooseDifficulty(address.choice("difficulty", DIFFICULTIES));
    findings = {};
    recordState();
    judge();
  },
};

/** @param {string} name */
function chooseDifficulty(name) {
  byId(`${name}-choice`, HTMLInputElement).checked = true;
  difficulty = name === "any" ? undefined : name;
}

function showPlayCommands() {
  showCommands({
    "Find the conflicts": pathOf("check", position),
    "Count the ways to finish, square by square": pathOf("hints", position),
    "Ask for the next move": advicePath(position),
    "Solve the board": pathOf("solve", position),
    "Make a puzzle": puzzlePath({ n: position.n, difficulty }),
    "Draw the board": picturePath(position),
  });
}

function judge() {
  judging.run((signal) => examine(position, { wantsHints: hintsBox.checked, signal }, learn));
}

/** @param {Findings} news */
function learn(news) {
  findings = { ...findings, ...news };
  display.show({ position, moves, findings, wantsHints: hintsBox.checked });
}

/** @param {Position} target */
function linkTo(target) {
  return link({ view: "play", n: target.n, ...queryOf(target), ...preferences() });
}

/** @param {Position} next */
function moveTo(next) {
  if (isSame(next, position)) return;
  // The address can't say who placed the queens, so the moves are told first.
  moves = arriveAt(moves, next);
  navigate(linkTo(next));
}

/** @param {1 | -1} direction */
function retrace(direction) {
  const step = async () => {
    const memory = walk(moves, direction);
    if (!memory) return;
    const target = memory.positions[memory.at];
    const href = linkTo(target);
    if (direction === 1) navigate(href, memory);
    else await retreat({ href, memory }, (query) => isAddressOf(query, target));
  };
  retracing = retracing.then(step).catch(reportError);
}

/** A preference is not a move, so it changes this entry of the history and adds none. */
function recordState() {
  record({ href: linkTo(position), memory: moves });
  showPlayCommands();
}

/**
 * Puts a queen or a block on the square, or takes it away if it is already there.
 * @param {Square} square
 * @param {Piece} piece
 */
function act(square, piece) {
  if (includes(position.given, square)) {
    return showNotice(`The queen on ${squareName(position.n, square)} belongs to the puzzle.`);
  }
  const isThere = includes(piece === "queen" ? position.queens : position.blocked, square);
  moveTo(withPieceByHand(position, square, isThere ? "empty" : piece));
}

/** @param {AbortSignal} signal */
async function complete(signal) {
  const { columns } = /** @type {Solved} */ (await get(pathOf("solve", position), signal));
  if (!columns) return learn({ tip: DEAD_END });
  const queens = queensOf(columns).filter((queen) => !includes(position.given, queen));
  moveTo({ ...position, queens });
}

/** @param {Position} [puzzle] is missing if the board has none of the chosen difficulty */
function start(puzzle) {
  if (!puzzle) {
    const lack = `No ${difficulty} puzzle was found for ${position.n}×${position.n}.`;
    return showNotice(`${lack} Choose another difficulty or a larger board.`);
  }
  display.chooseQueenTool();
  // A puzzle has one solution, which the hints would give away.
  hintsBox.checked = false;
  navigate(linkTo(puzzle));
  display.reveal();
}

/** @param {Position} pasted */
function setUp(pasted) {
  moveTo(pasted);
  display.reveal();
}

/** @param {Query} shared the parameters of a pasted link to Play */
function openLink(shared) {
  navigate(link({ ...shared, difficulty }));
  display.reveal();
}

/** @param {string} [text] */
function pasteBoard(text) {
  paste({ n: position.n, most: play.largest(limits), show: setUp, open: openLink }, text);
}

/** @type {(id: string, errand: (signal: AbortSignal) => Promise<void>) => void} */
function onErrand(id, errand) {
  onPress(id, () => errands.run(errand, id));
}

for (const name of DIFFICULTIES) {
  const choice = html("input", { id: `${name}-choice`, type: "radio", name: "difficulty" });
  choice.addEventListener("change", () => {
    // A puzzle that is on its way has the old difficulty.
    errands.abort();
    chooseDifficulty(name);
    recordState();
  });
  byId("difficulties").append(html("label", {}, choice, capitalised(name)));
}
hintsBox.addEventListener("change", () => {
  recordState();
  judge();
});
onErrand("advise", async (signal) => {
  learn({ tip: await advise(position, signal) });
  display.offerMove();
});
onErrand("complete", complete);
onErrand("new-puzzle", async (signal) => {
  start(await newPuzzle({ n: position.n, difficulty }, signal));
});
onErrand("todays-puzzle", async (signal) => {
  const puzzle = await todaysPuzzle({ n: position.n, difficulty }, limits.max_limit, signal);
  if (isSame(withoutMoves(position), puzzle)) showConfirmation("This is today’s puzzle.");
  else start(puzzle);
});
onPress("follow", () => {
  const move = findings.tip?.move;
  if (move) moveTo(withPiece(position, move.square, move.piece));
});
onPress("undo", () => retrace(-1));
onPress("redo", () => retrace(1));
onPress("clear", () => moveTo(withoutMoves(position)));
onPress("leave-puzzle", () => moveTo(emptyBoard(position.n)));
onPress("share", () => share(position));
onPress("open-paste", () => pasteBoard());
onPress("save-picture", () => savePicture(position));
addShortcuts(byId("play"), { undo: () => retrace(-1), redo: () => retrace(1), paste: pasteBoard });
