/** The three classic searches: what each does, and how a moment of it looks. */

/** @import { Square } from "./api.js" */
/** @import { Scene } from "./board.js" */
/** @import { Moment } from "./replay.js" */
import { allSquares, attackerOf, queensOf, squareName } from "./squares.js";

/**
 * @typedef {object} Algorithm
 * @property {string} title
 * @property {string} method
 * @property {(queens: Square[], square: Square) => boolean} skips Whether it knows not to try it.
 */

/** @type {Record<string, Algorithm>} */
export const ALGORITHMS = {
  scan: {
    title: "Backtracking: scan",
    method: "Tries every square of a row from the left, and scans its lines for a queen.",
    skips: () => false,
  },
  mask: {
    title: "Backtracking: mask",
    method: "Strikes out the squares that each queen attacks (dotted), and tries only the rest.",
    skips: (queens, square) => attackerOf(queens, square) !== undefined,
  },
  swap: {
    title: "Backtracking: swap",
    method: "Swaps in each unused column, skips the rest (dotted), and checks only diagonals.",
    skips: (queens, square) => queens.some(([, column]) => column === square[1]),
  },
};

/**
 * @param {number} n
 * @param {Algorithm} algorithm
 * @param {Moment} moment
 * @returns {{scene: Scene, narration: string}}
 */
export function depict(n, algorithm, { columns, last }) {
  const queens = queensOf(columns);
  if (!last) return { scene: {}, narration: "The search starts in the top row." };
  if (last.op === "solution") {
    return { scene: { winner: queens }, narration: "A solution: every row has its queen." };
  }

  const ahead = allSquares(n).slice(queens.length * n);
  const scene = {
    queen: queens,
    "ruled-out": ahead.filter((square) => algorithm.skips(queens, square)),
  };
  /** @type {Square} */
  const square = [last.row, last.column];
  const name = squareName(n, square);
  if (last.op === "place") {
    return { scene: { ...scene, latest: [square] }, narration: `${name} is safe: place a queen.` };
  }
  if (last.op === "remove") {
    const narration = `Nothing more to try with ${name}: take the queen back.`;
    return { scene: { ...scene, ghost: [square] }, narration };
  }
  const attacker = attackerOf(queens, square) ?? square;
  return {
    scene: { ...scene, rejected: [square], attacks: [[attacker, square]] },
    narration: `${name} is attacked from ${squareName(n, attacker)}: move on.`,
  };
}
