/** A position in Play, and how it looks with what the service has said about it. */

/** @import { Checked, Conflict, Square, Whole } from "./api.js" */
/** @import { Scene } from "./board.js" */
import { html } from "./dom.js";
import { allSquares, attackerOf, includes, squareName } from "./squares.js";
import { brief, counted } from "./words.js";

/**
 * @typedef {object} Position
 * @property {number} n
 * @property {Square[]} given The puzzle's queens, which the player cannot move.
 * @property {Square[]} queens The player's queens.
 * @property {Square[]} blocked
 *
 * @typedef {{checked?: Checked, count?: Whole, hints?: Whole[][]}} Findings
 * @typedef {{tone: "plain" | "good" | "warning" | "bad", title: string, detail: string}} Verdict
 */

/** @param {Position} position */
export const allQueens = ({ given, queens }) => [...given, ...queens];

/** @param {Findings} findings */
const clashes = ({ checked }) => checked?.conflicts.map(({ queens }) => queens) ?? [];

/**
 * @param {Position} position
 * @param {Findings} findings
 * @returns {Scene}
 */
export function sceneOf(position, findings) {
  const { n, given, blocked } = position;
  const queens = allQueens(position);
  const clashing = clashes(findings).flat();
  const inConflict = queens.filter((queen) => includes(clashing, queen));
  const peaceful = queens.filter((queen) => !includes(inConflict, queen));
  const taken = [...queens, ...blocked];
  const empty = allSquares(n).filter((square) => !includes(taken, square));
  return {
    given,
    blocked,
    [findings.checked?.solved ? "winner" : "queen"]: peaceful,
    attacker: inConflict,
    conflict: inConflict,
    attacks: clashes(findings).filter((pair) => pair.length === 2),
    "ruled-out": empty.filter((square) => attackerOf(queens, square)),
  };
}

/**
 * Gives each square its label and its tile of the heat map.
 * @param {Position} position
 * @param {Findings} findings
 */
export function describerOf(position, findings) {
  const { n, given, blocked } = position;
  const { hints } = findings;
  const queens = allQueens(position);
  const clashing = clashes(findings).flat();
  const open = allSquares(n).filter((square) => !includes(queens, square));
  const best = Math.max(1, ...open.map(([row, column]) => Number(hints?.[row][column] ?? 0)));

  /** @param {Square} square */
  function obstacleOn(square) {
    if (includes(queens, square)) {
      const queen = includes(given, square) ? "given queen" : "queen";
      return includes(clashing, square) ? `${queen}, in conflict` : queen;
    }
    if (includes(blocked, square)) return "blocked";
    const attacker = attackerOf(queens, square);
    return attacker && `attacked from ${squareName(n, attacker)}`;
  }

  return (/** @type {Square} */ square) => {
    const name = squareName(n, square);
    const [obstacle, count] = [obstacleOn(square), hints?.[square[0]][square[1]]];
    if (obstacle || count === undefined) {
      return { label: `${name}, ${obstacle ?? "free"}`, content: "" };
    }
    const tile = html("span", { class: count === 0 ? "heat hopeless" : "heat" }, brief(count));
    tile.style.setProperty("--share", `${Number(count) / best}`);
    tile.style.setProperty("--characters", `${brief(count).length}`);
    return { label: `${name}, free, in ${counted(count, "completion")}`, content: tile };
  };
}

/**
 * @param {Position} position
 * @param {Findings} findings
 * @returns {Verdict}
 */
export function verdictOf(position, { checked, count }) {
  const { n, blocked } = position;
  const placed = allQueens(position).length;
  const progress = `${placed} of ${counted(n, "queen")} placed.`;
  if (!checked) return { tone: "plain", title: "Not checked", detail: progress };
  if (checked.solved) {
    return { tone: "good", title: "Solved", detail: `${progress} None attacks another.` };
  }
  if (!checked.valid) {
    const title = counted(checked.conflict_count, "conflict");
    return { tone: "bad", title, detail: explain(n, checked.conflicts[0]) };
  }
  if (count === undefined) return { tone: "plain", title: "No conflicts", detail: progress };
  if (count !== 0) {
    return { tone: "plain", title: `${counted(count, "way")} to finish`, detail: progress };
  }
  if (n === 2 || n === 3) {
    return { tone: "warning", title: "No solution", detail: `A ${n}×${n} board has none. Try 4.` };
  }
  const advice = blocked.length > 0 ? "Take back a queen or a block." : "Take back a queen.";
  const detail = `No conflicts, yet no way to finish. ${advice}`;
  return { tone: "warning", title: "Dead end", detail };
}

/**
 * @param {number} n
 * @param {Conflict} conflict
 */
function explain(n, { reason, queens }) {
  const [first, second] = queens.map((queen) => squareName(n, queen));
  if (reason === "blocked") return `The queen on ${first} stands on a blocked square.`;
  return `The queens on ${first} and ${second} share a ${reason}.`;
}
