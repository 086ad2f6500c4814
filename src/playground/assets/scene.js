/** How a position in Play looks, with whatever the service has said about it so far. */

/** @import { Square, Whole } from "./api.js" */
/** @import { Scene } from "./board.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Position } from "./position.js" */
import { html } from "./dom.js";
import { allQueens, ownShareOf, queensInConflict } from "./position.js";
import { allSquares, attackerOf, attacksAmong, includes, squareName } from "./squares.js";
import { brief, counted, terse } from "./words.js";

/** What the advised square shows of the piece that belongs there. */
const PREVIEWS = { queen: "advised-queen", block: "advised-block", empty: "advised" };

/**
 * @param {Position} position
 * @param {Findings} findings
 * @returns {Scene}
 */
export function sceneOf(position, { checked, tip }) {
  const { n, given, blocked } = position;
  const queens = allQueens(position);
  const inConflict = queensInConflict(position);
  const peaceful = queens.filter((queen) => !includes(inConflict, queen));
  const taken = [...queens, ...blocked];
  const empty = allSquares(n).filter((square) => !includes(taken, square));
  const move = tip?.move;
  const isWon = checked?.solved && ownShareOf(position) === "all";
  return {
    given,
    blocked,
    [isWon ? "winner" : "queen"]: peaceful,
    attacker: inConflict,
    conflict: inConflict,
    attacks: attacksAmong(queens),
    "ruled-out": empty.filter((square) => attackerOf(queens, square)),
    "in-question": tip?.line,
    ...(move && { advised: [move.square], [PREVIEWS[move.piece]]: [move.square] }),
  };
}

/**
 * Gives each square its label and its tile of the heat map.
 * @param {Position} position
 * @param {Findings} findings
 */
export function describerOf(position, { hints, tip }) {
  const { n, given, blocked } = position;
  const queens = allQueens(position);
  const inConflict = queensInConflict(position);
  const open = allSquares(n).filter((square) => !includes(queens, square));
  const best = Math.max(1, ...open.map(([row, column]) => Number(hints?.[row][column] ?? 0)));
  const advised = tip?.move ? [tip.move.square] : [];

  /** @param {Square} square */
  function obstacleOn(square) {
    if (includes(queens, square)) {
      const queen = includes(given, square) ? "given queen" : "queen";
      return includes(inConflict, square) ? `${queen}, in conflict` : queen;
    }
    if (includes(blocked, square)) return "blocked";
    const attacker = attackerOf(queens, square);
    return attacker && `attacked from ${squareName(n, attacker)}`;
  }

  return (/** @type {Square} */ square) => {
    const [obstacle, count] = [obstacleOn(square), hints?.[square[0]][square[1]]];
    const label = `${squareName(n, square)}, ${obstacle ?? "free"}`;
    if (includes(advised, square)) return { label: `${label}, next move`, content: "" };
    if (obstacle || count === undefined) return { label, content: "" };
    return { label: `${label}, in ${counted(count, "completion")}`, content: heat(count, best) };
  };
}

/**
 * Holds the number in two lengths, of which the size of the square picks one.
 * @param {Whole} count
 * @param {number} best
 */
function heat(count, best) {
  const numbers = Object.entries({ brief, terse }).map(([length, write]) => {
    const [digits, unit] = write(count).split(/(?=[A-Z])/);
    const number = html("span", { class: length }, digits, unit ? html("small", {}, unit) : "");
    number.style.setProperty("--characters", `${write(count).length}`);
    return number;
  });
  const tile = html("span", { class: count === 0 ? "heat hopeless" : "heat" }, ...numbers);
  tile.style.setProperty("--share", `${Number(count) / best}`);
  return tile;
}
