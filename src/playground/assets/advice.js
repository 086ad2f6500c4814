/** The next move. The service's own sentence counts from 0, so this one uses the board's names. */

/** @import { Advice, Solved, Square } from "./api.js" */
/** @import { Piece, Position } from "./position.js" */
/** @import { Verdict } from "./verdict.js" */
import { pathOf, withoutMoves } from "./position.js";
import { get } from "./requests.js";
import { fileName, indices, rankName, squareList, squareName } from "./squares.js";
import { noSolution } from "./verdict.js";
import { capitalised } from "./words.js";

/**
 * @typedef {Verdict & {move?: {square: Square, piece: Piece}, line?: Square[]}} Tip
 *   `line` is the row or column that the reason speaks of.
 */

/** @param {Position} position */
export function advicePath(position) {
  const givens = squareList(position.n, position.given);
  return pathOf("advice", { ...position, given: [] }, { givens });
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<Tip | undefined>} nothing if the board is solved
 */
export async function advise(position, signal) {
  const advice = /** @type {Advice} */ (await get(advicePath(position), signal));
  if (advice.reason === "solved") return undefined;
  if (advice.reason === "unsolvable") return blockToLift(position, signal);
  return tipOf(position.n, advice);
}

/**
 * @param {number} n
 * @param {Advice} advice
 * @returns {Tip}
 */
function tipOf(n, { reason, square, line: emptied }) {
  const name = squareName(n, square);
  switch (reason) {
    case "conflict":
      return takeBack(square, `Take back ${name}`, "That queen is in conflict.");
    case "dead_end":
      return takeBack(square, `Take back ${name}`, "With it, the queens have no way to finish.");
    case "only_square_in_row":
    case "only_square_in_column": {
      const line = reason.endsWith("row") ? row(n, square[0]) : column(n, square[1]);
      const detail = `${capitalised(line.name)} has no other open square.`;
      return { ...place(square, name), detail, line: line.squares };
    }
    case "empties_row":
    case "empties_column": {
      const line = reason.endsWith("row") ? row(n, emptied) : column(n, emptied);
      const detail = `A queen there would leave ${line.name} no open square.`;
      const title = `Block ${name}`;
      return { tone: "plain", title, detail, move: { square, piece: "block" }, line: line.squares };
    }
    default:
      return place(square, name);
  }
}

/**
 * The service takes blocks as part of the puzzle, but here they are the player's to take back.
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<Tip>}
 */
async function blockToLift(position, signal) {
  const { n, blocked } = position;
  const path = pathOf("solve", withoutMoves(position));
  const { columns } = /** @type {Solved} */ (await get(path, signal));
  const square = blocked.find(([row, column]) => columns?.[row] === column);
  if (!square) return noSolution(n);
  return takeBack(square, `Unblock ${squareName(n, square)}`, "The blocks leave no way to finish.");
}

/** @type {(square: Square, name: string) => Tip} */
function place(square, name) {
  const title = `Place a queen on ${name}`;
  const detail = "No move is forced, but this one leads to a solution.";
  return { tone: "plain", title, detail, move: { square, piece: "queen" } };
}

/** @type {(square: Square, title: string, detail: string) => Tip} */
function takeBack(square, title, detail) {
  return { tone: "warning", title, detail, move: { square, piece: "empty" } };
}

/** @type {(n: number, index: number) => {name: string, squares: Square[]}} */
function row(n, index) {
  return { name: `row ${rankName(n, index)}`, squares: indices(n).map((at) => [index, at]) };
}

/** @type {typeof row} */
function column(n, index) {
  return { name: `column ${fileName(n, index)}`, squares: indices(n).map((at) => [at, index]) };
}
