/** The names and the geometry of squares. */

/** @import { Square } from "./api.js" */

const FILES = "abcdefghijklmnopqrstuvwxyz";

/** @param {number} n */
const isAlgebraic = (n) => n <= FILES.length;

/** @param {number} n */
export const indices = (n) => [...Array(n).keys()];

/** @type {(n: number, column: number) => string} */
export const fileName = (n, column) => (isAlgebraic(n) ? FILES[column] : `${column}`);

/** @type {(n: number, row: number) => string} */
export const rankName = (n, row) => `${isAlgebraic(n) ? n - row : row}`;

/**
 * As the API writes it: `c5`, or `row:column` where the alphabet runs out.
 * @param {number} n
 * @param {Square} square
 */
export function squareName(n, [row, column]) {
  return isAlgebraic(n) ? fileName(n, column) + rankName(n, row) : `${row}:${column}`;
}

/**
 * @typedef {object} Coordinates What a board's rows, columns and squares are called.
 * @property {(row: number) => string} row
 * @property {(column: number) => string} column
 * @property {(square: Square) => string} square
 */

/** @type {(n: number) => Coordinates} */
export const chessCoordinates = (n) => ({
  row: (row) => rankName(n, row),
  column: (column) => fileName(n, column),
  square: (square) => squareName(n, square),
});

/** @type {(first: number) => Coordinates} As a program counts, from the top left. */
export const numberedFrom = (first) => ({
  row: (row) => `${first + row}`,
  column: (column) => `${first + column}`,
  square: ([row, column]) => `row ${first + row}, column ${first + column}`,
});

/** @type {(n: number, squares: Square[]) => string} */
export const squareList = (n, squares) => squares.map((square) => squareName(n, square)).join(",");

/**
 * @param {number} n
 * @param {string} name in either notation
 * @returns {Square | undefined}
 */
export function parseSquare(n, name) {
  const [, file, rank] = /^([a-z])(\d+)$/.exec(name) ?? [];
  const [, row, column] = /^(\d+):(\d+)$/.exec(name) ?? [];
  /** @type {Square} */
  const square = file ? [n - Number(rank), FILES.indexOf(file)] : [Number(row), Number(column)];
  return square.every((index) => index >= 0 && index < n) ? square : undefined;
}

/** @type {(n: number) => Square[]} */
export const allSquares = (n) => indices(n * n).map((index) => [Math.floor(index / n), index % n]);

/** @type {(columns: number[]) => Square[]} */
export const queensOf = (columns) => columns.map((column, row) => [row, column]);

/** @type {(a: Square, b: Square) => number} */
const inReadingOrder = (a, b) => a[0] - b[0] || a[1] - b[1];

/** @type {(a: Square, b: Square) => boolean} */
const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(squares: Square[], square: Square) => boolean} */
export const includes = (squares, square) => squares.some((other) => same(other, square));

/** @type {(squares: Square[], square: Square) => Square[]} */
export const without = (squares, square) => squares.filter((other) => !same(other, square));

/**
 * The first of the queens that shares a line with the square.
 * @param {Square[]} queens
 * @param {Square} square
 */
export function attackerOf(queens, [row, column]) {
  return queens.find((queen) => {
    const [down, across] = [Math.abs(queen[0] - row), Math.abs(queen[1] - column)];
    return down === 0 || across === 0 || down === across;
  });
}

/**
 * The pairs of queens that face each other along a row, a column or a diagonal.
 * @param {Square[]} queens
 */
export function attacksAmong(queens) {
  /** @type {Map<string, Square>} */
  const lastOnLine = new Map();
  return [...queens].sort(inReadingOrder).flatMap((queen) => {
    const [row, column] = queen;
    const lines = [`-${row}`, `|${column}`, `/${row + column}`, `\\${row - column}`];
    return lines.flatMap((line) => {
      const earlier = lastOnLine.get(line);
      lastOnLine.set(line, queen);
      return earlier ? [[earlier, queen]] : [];
    });
  });
}
