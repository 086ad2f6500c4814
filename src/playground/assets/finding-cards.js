/** Each wrong, repeated or missing board of an output, drawn in the numbers that the program uses. */

/** @import { Compared, Square } from "./api.js" */
/** @import { Coordinates } from "./squares.js" */
import { FramedBoard, markedQueens } from "./board.js";
import { byId, html } from "./dom.js";
import { linkToPlay } from "./gallery.js";
import { explanationOf } from "./reasons.js";
import { allSquares, attacksAmong, chessCoordinates, numberedFrom } from "./squares.js";
import { exact } from "./words.js";

/** @type {HTMLElement | undefined} The finding that was last opened in Play. */
let opened;

/**
 * @param {Compared} compared
 * @param {(line: number) => void} goToLine
 */
export function cardsOf({ n, base, invalid, duplicates, missing }, goToLine) {
  const coordinates = base === undefined ? chessCoordinates(n) : numberedFrom(base);

  /**
   * @param {{index: number, line: number, board?: string[]}} finding
   * @param {(Node | string)[]} reason
   */
  function printedCard({ index, line, board }, ...reason) {
    // Boards are numbered from 1, as in Browse.
    const name = `Board ${exact(index + 1)}`;
    const pointer = html("button", { class: "link" }, `line ${exact(line)}`);
    pointer.addEventListener("click", () => goToLine(line));
    const explanation = html("span", { class: "explanation small" }, ...reason);
    const caption = html("p", {}, html("strong", {}, name), ", ", pointer, explanation);
    return html("li", { class: "card" }, board ? drawing(board, name, coordinates) : "", caption);
  }

  /** @param {string[]} board */
  function missingCard(board) {
    /** @param {Square} queen */
    const write = (queen) =>
      base === undefined ? coordinates.square(queen) : coordinates.column(queen[1]);
    const caption = html("code", { class: "muted" }, queensIn(board).map(write).join(" "));
    return html("li", { class: "card" }, drawing(board, "Missing solution", coordinates), caption);
  }

  return {
    wrong: invalid.map((it) => printedCard(it, ...mistakeOf(it, coordinates))),
    repeated: duplicates.map((it) => printedCard(it, `It repeats board ${exact(it.first + 1)}.`)),
    missing: missing.map(missingCard),
  };
}

/** After Back from Play, the keyboard goes on from the finding that led there. */
export function returnToFinding() {
  if (document.activeElement === byId("title")) opened?.focus({ preventScroll: true });
}

/**
 * The service's sentence about a conflict counts from 0, so the page writes its own.
 * @param {Compared["invalid"][number]} finding
 * @param {Coordinates} coordinates
 */
function mistakeOf({ board = [], detail }, coordinates) {
  const [pair] = attacksAmong(queensIn(board));
  if (!pair) return explanationOf(detail);
  const [first, second] = pair.map(coordinates.square);
  return [`The queens on ${first} and on ${second} attack each other.`];
}

/** @type {(board: string[], name: string, coordinates: Coordinates) => HTMLElement} */
function drawing(board, name, coordinates) {
  const [n, queens] = [board.length, queensIn(board)];
  const anchor = linkToPlay(n, queens, name, coordinates);
  anchor.addEventListener("click", () => (opened = anchor));
  // The link lies over the squares alone, so that the coordinates are no part of its text.
  const frame = html("div", {}, anchor);
  new FramedBoard(frame).draw(n, markedQueens(queens), coordinates);
  return frame;
}

/** @param {string[]} rows */
function queensIn(rows) {
  return allSquares(rows.length).filter(([row, column]) => rows[row][column] === "Q");
}
