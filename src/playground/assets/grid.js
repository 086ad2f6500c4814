/** The squares of Play as an ARIA grid: one tab stop, worked by pointer or keyboard. */

/** @import { Square } from "./api.js" */
import { html } from "./dom.js";
import { keyOf } from "./shortcuts.js";
import { indices } from "./squares.js";

/**
 * @typedef {"use-tool" | "queen" | "block" | "empty"} Action
 * @typedef {object} Listener
 * @property {(square: Square, action: Action) => void} act
 * @property {(label?: string | null) => void} inspect Gets the label of the square pointed at.
 */

/** @type {Record<string, Action | undefined>} */
const KEY_ACTIONS = {
  enter: "use-tool",
  " ": "use-tool",
  q: "queen",
  x: "block",
  delete: "empty",
  backspace: "empty",
};

/** @type {Record<string, Square | undefined>} */
const KEY_MOVES = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
  pageup: [-Infinity, 0],
  pagedown: [Infinity, 0],
};

export class Grid {
  #element;
  #listener;
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {HTMLElement | undefined} */
  #tabStop;
  /** @type {HTMLElement | undefined} */
  #inspected;

  /**
   * @param {HTMLElement} element
   * @param {Listener} listener
   */
  constructor(element, listener) {
    this.#element = element;
    this.#listener = listener;
    element.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger leaves after every tap, and its square should stay described.
      if (pointerType === "mouse") this.lookAway();
    });
  }

  /**
   * Keeps the cells unless n has changed, and the focus in any case.
   * @param {number} n
   * @param {(square: Square) => {label: string, content: Node | string}} describe
   */
  update(n, describe) {
    if (this.#cells.length !== n) this.#build(n);
    for (const [row, cells] of this.#cells.entries()) {
      for (const [column, cell] of cells.entries()) {
        const { label, content } = describe([row, column]);
        cell.setAttribute("aria-label", label);
        cell.replaceChildren(content);
      }
    }
    this.#inspect(this.#inspected);
  }

  /** Stops describing the square last pointed at. */
  lookAway() {
    this.#inspect(undefined);
  }

  /** @param {number} n */
  #build(n) {
    const hasFocus = this.#element.contains(document.activeElement);
    this.#cells = indices(n).map((row) => indices(n).map((column) => this.#cell([row, column])));
    const rows = this.#cells.map((cells) => html("div", { role: "row" }, ...cells));
    this.#element.replaceChildren(...rows);
    this.#moveTabStop(this.#cells[0][0]);
    this.#inspected = undefined;
    if (hasFocus) this.#cells[0][0].focus({ preventScroll: true });
  }

  /** @param {Square} square */
  #cell(square) {
    const cell = html("div", { role: "gridcell", tabindex: -1 });
    cell.addEventListener("click", () => this.#listener.act(square, "use-tool"));
    cell.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.#listener.act(square, "block");
    });
    cell.addEventListener("keydown", (event) => this.#press(event, square));
    cell.addEventListener("pointerenter", () => this.#inspect(cell));
    cell.addEventListener("focus", () => {
      this.#moveTabStop(cell);
      this.#inspect(cell);
    });
    return cell;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Square} square
   */
  #press(event, square) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyOf(event);
    const [action, move] = [KEY_ACTIONS[key], KEY_MOVES[key]];
    if (action || move) event.preventDefault();
    if (action && !event.repeat) this.#listener.act(square, action);
    if (move) {
      const last = this.#cells.length - 1;
      const [row, column] = square.map((at, axis) => Math.max(0, Math.min(last, at + move[axis])));
      this.#cells[row][column].focus();
    }
  }

  /** @param {HTMLElement} cell */
  #moveTabStop(cell) {
    this.#tabStop?.setAttribute("tabindex", "-1");
    cell.setAttribute("tabindex", "0");
    this.#tabStop = cell;
  }

  /** @param {HTMLElement | undefined} cell */
  #inspect(cell) {
    this.#inspected = cell;
    this.#listener.inspect(cell?.getAttribute("aria-label"));
  }
}
