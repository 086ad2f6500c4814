/** A position in Play: how it is written in a URL, and what can be told without the service. */

/** @import { Address } from "./address.js" */
/** @import { Query, Square } from "./api.js" */
import { url } from "./api.js";
import { attacksAmong, includes, squareList, without } from "./squares.js";

/**
 * @typedef {object} Position
 * @property {number} n
 * @property {Square[]} given The puzzle's queens, which the player cannot move.
 * @property {Square[]} queens The player's queens.
 * @property {Square[]} blocked
 * @property {Square[]} [byHand] The queens that the player placed without help. No link holds them.
 * @property {string} [rated] The puzzle's difficulty.
 * @property {string} [day] The day whose puzzle it is.
 *
 * @typedef {"queen" | "block" | "empty"} Piece
 */

/** The first stands for no choice. */
export const DIFFICULTIES = ["any", "easy", "medium", "hard"];

/** @type {(n: number) => Position} */
export const emptyBoard = (n) => ({ n, given: [], queens: [], blocked: [] });

/** @type {(position: Position) => Position} */
export const withoutMoves = (position) => ({ ...position, queens: [], blocked: [], byHand: [] });

/** @param {Position} position */
export const allQueens = ({ given, queens }) => [...given, ...queens];

/** @param {Position} position */
export const isPuzzle = ({ given }) => given.length > 0;

/** @param {Position} position */
export const hasMoves = ({ queens, blocked }) => queens.length + blocked.length > 0;

/**
 * @param {Address} address
 * @param {number} n
 * @returns {Position}
 */
export function readPosition(address, n) {
  const given = address.squares("given", n);
  const queens = address.squares("queens", n).filter((queen) => !includes(given, queen));
  const position = { n, given, queens, blocked: address.squares("blocked", n) };
  if (!isPuzzle(position)) return position;
  const rated = address.choice("rated", DIFFICULTIES);
  return { ...position, rated: rated === "any" ? undefined : rated, day: address.day("day") };
}

/**
 * All of the position but its size, as the page's URL has it.
 * @param {Position} position
 * @returns {Query}
 */
export function queryOf({ n, given, queens, blocked, rated, day }) {
  const list = (/** @type {Square[]} */ squares) => squareList(n, squares);
  return { given: list(given), queens: list(queens), blocked: list(blocked), rated, day };
}

/**
 * @param {string} route one that takes a position
 * @param {Position} position
 * @param {Query} more
 */
export function pathOf(route, position, more = {}) {
  const { n, blocked } = position;
  const query = { queens: squareList(n, allQueens(position)), blocked: squareList(n, blocked) };
  return url(`/${route}/${n}`, { ...query, ...more });
}

/**
 * The queens that attack another or stand on a blocked square.
 * @param {Position} position
 */
export function queensInConflict(position) {
  const queens = allQueens(position);
  const troubled = [...attacksAmong(queens).flat(), ...position.blocked];
  return queens.filter((queen) => includes(troubled, queen));
}

/**
 * @param {Position} position
 * @param {Square} square
 * @param {Piece} piece takes the place of whatever the player had put there
 * @returns {Position}
 */
export function withPiece(position, square, piece) {
  const [queens, blocked] = [without(position.queens, square), without(position.blocked, square)];
  if (piece === "queen") queens.push(square);
  if (piece === "block") blocked.push(square);
  return { ...position, queens, blocked, byHand: without(position.byHand ?? [], square) };
}

/** @type {typeof withPiece} The same for a move that the player chose without help. */
export function withPieceByHand(position, square, piece) {
  const next = withPiece(position, square, piece);
  return piece === "queen" ? { ...next, byHand: [...(next.byHand ?? []), square] } : next;
}

/**
 * Whether the player placed all, some or none of the queens without help.
 * @param {Position} position
 */
export function ownShareOf({ queens, byHand = [] }) {
  if (byHand.length === 0) return "none";
  return byHand.length === queens.length ? "all" : "some";
}
