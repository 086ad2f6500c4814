/** Hill climbing's table of neighbours, laid over the board. */

/** @import { Square } from "./api.js" */
/** @import { LocalMoment } from "./local-run.js" */
import { url } from "./api.js";
import { byId, html } from "./dom.js";
import { risesOf } from "./move-costs.js";
import { allSquares, squareList } from "./squares.js";
import { counted } from "./words.js";

/**
 * The service gives the table of a run's start, so the board is sent as a start.
 * @param {number[]} columns
 */
export function neighboursPath(columns) {
  const query = { columns: `${columns}`, neighbours: true, limit: 1, seed: 1 };
  return url(`/repair/${columns.length}`, query);
}

export function clearNeighbours() {
  byId("neighbours").replaceChildren();
}

/**
 * @param {LocalMoment} moment
 * @returns {string} the best moves in words
 */
export function showNeighbours({ columns, conflicts }) {
  const [n, rises] = [columns.length, risesOf(columns)];
  /** @param {Square} square */
  const isMove = ([row, column]) => columns[row] !== column;
  /** @param {Square} square */
  const figureOn = ([row, column]) => conflicts + rises[row][column];
  const fewest = Math.min(...allSquares(n).filter(isMove).map(figureOn));
  /** @param {Square} square */
  const isBest = (square) => isMove(square) && figureOn(square) === fewest;
  const cells = allSquares(n).map((square) => {
    const look = { class: isBest(square) ? "best" : "" };
    return html("span", look, isMove(square) ? `${figureOn(square)}` : "");
  });
  byId("neighbours").replaceChildren(...cells);
  const best = squareList(n, allSquares(n).filter(isBest));
  return `The best moves leave ${counted(fewest, "conflict")}: ${best}`;
}
