/** Draws boards as SVG. */

/** @import { Square } from "./api.js" */
/** @import { Coordinates } from "./squares.js" */
import { html, svg } from "./dom.js";
import { allSquares, attacksAmong, chessCoordinates, includes, indices } from "./squares.js";

/** Each kind of mark and its symbol in the page, from the lowest layer to the highest. */
const SYMBOLS = {
  "in-question": "tile",
  given: "ring",
  "ruled-out": "dot",
  latest: "ring",
  conflict: "ring",
  advised: "ring",
  blocked: "cross",
  "advised-block": "cross",
  rejected: "cross",
  ghost: "queen",
  "advised-queen": "queen",
  queen: "queen",
  attacker: "queen",
  winner: "queen",
};

/**
 * @typedef {keyof typeof SYMBOLS} Mark
 * @typedef {Partial<Record<Mark, Square[]>> & {attacks?: Square[][]}} Scene
 *   The squares that bear each mark, and the pairs of squares to join with a line.
 */

/**
 * @param {number} n
 * @param {Scene} scene
 */
export function drawBoard(n, scene) {
  const board = svg("svg", { class: "board", viewBox: `0 0 ${n} ${n}`, "aria-hidden": "true" });
  // As in chess, the bottom left square is dark.
  const dark = allSquares(n).filter(([row, column]) => (n - row + column) % 2 === 1);
  const outline = dark.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");
  board.append(svg("path", { class: "dark-squares", d: outline }));

  for (const [[y1, x1], [y2, x2]] of scene.attacks ?? []) {
    board.append(svg("line", { x1, y1, x2, y2, transform: "translate(0.5 0.5)" }));
  }
  for (const [mark, symbol] of Object.entries(SYMBOLS)) {
    const look = { class: `mark ${mark}`, href: `#${symbol}`, width: 1, height: 1 };
    const squares = scene[/** @type {Mark} */ (mark)] ?? [];
    board.append(...squares.map(([y, x]) => svg("use", { ...look, x, y })));
  }
  return board;
}

/**
 * Queens, with those in conflict set apart and joined by lines.
 * @param {Square[]} queens
 * @returns {Scene}
 */
export function markedQueens(queens) {
  const attacks = attacksAmong(queens);
  const inConflict = attacks.flat();
  return {
    queen: queens.filter((queen) => !includes(inConflict, queen)),
    attacker: queens.filter((queen) => includes(inConflict, queen)),
    attacks,
  };
}

/** A board with coordinates, whose scene changes. */
export class FramedBoard {
  #frame;
  #ranks = html("div", { class: "ranks", "aria-hidden": "true" });
  #files = html("div", { class: "files", "aria-hidden": "true" });
  #drawing = drawBoard(1, {});

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
    frame.classList.add("framed");
    frame.prepend(this.#ranks, this.#files, this.#drawing);
  }

  /**
   * @param {number} n
   * @param {Scene} scene
   * @param {Coordinates} coordinates may change only along with n
   */
  draw(n, scene, coordinates = chessCoordinates(n)) {
    if (this.#ranks.childElementCount !== n) {
      this.#frame.style.setProperty("--n", `${n}`);
      /** @param {(index: number) => string} name */
      const labels = (name) => indices(n).map((index) => html("span", {}, name(index)));
      this.#ranks.replaceChildren(...labels(coordinates.row));
      this.#files.replaceChildren(...labels(coordinates.column));
    }
    const drawing = drawBoard(n, scene);
    this.#drawing.replaceWith(drawing);
    this.#drawing = drawing;
  }

  /**
   * Lets what has just been drawn on a square arrive there from another in its row.
   * @param {{from: Square, to: Square}} move
   */
  slide({ from, to: [row, column] }) {
    for (const mark of this.#drawing.querySelectorAll(`[y="${row}"][x="${column}"]`)) {
      mark.classList.add("sliding");
      if (mark instanceof SVGElement) mark.style.setProperty("--from", `${from[1] - column}px`);
    }
  }
}
