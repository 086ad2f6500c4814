/** The three local searches: what each does, and how a moment of it looks. */

/** @import { Stop } from "./api.js" */
/** @import { Scene } from "./board.js" */
/** @import { Options } from "./local-options.js" */
/** @import { LocalMoment } from "./local-run.js" */
/** @import { Suggestion } from "./watch.js" */
import { markedQueens } from "./board.js";
import { queensOf, squareName } from "./squares.js";
import { counted } from "./words.js";

export const HILL_CLIMBING = "hill-climbing";
export const ANNEALING = "annealing";

/** With this many sideways moves, hill climbing solves 8×8 from most starts. */
const SUGGESTED_SIDEWAYS = 100;
const SUGGESTED_RESTARTS = 20;

/** @type {Record<string, {title: string, method: string}>} */
export const LOCAL_ALGORITHMS = {
  [HILL_CLIMBING]: {
    title: "Hill climbing",
    method: "Looks at every move of a queen along its row, and makes the best one.",
  },
  "min-conflicts": {
    title: "Min-conflicts",
    method: "Takes a random queen in conflict to the least attacked square of its row.",
  },
  [ANNEALING]: {
    title: "Annealing",
    method: "Tries random moves along a row. It takes some that add conflicts, fewer as it cools.",
  },
};

/**
 * @param {LocalMoment} moment
 * @returns {Scene}
 */
export function sceneAt({ columns, conflicts, move }) {
  const queens = queensOf(columns);
  if (conflicts === 0) return { winner: queens };
  return { ...markedQueens(queens), ...(move && { ghost: [move.from], latest: [move.to] }) };
}

/** @param {LocalMoment} moment */
export function narrationAt({ at, columns, conflicts, move }) {
  const left = counted(conflicts, "conflict");
  if (at === 0) return `A random queen in each row: ${left}.`;
  if (!move) return `It was stuck, and starts again at random: ${left}.`;
  const [from, to] = [move.from, move.to].map((square) => squareName(columns.length, square));
  if (move.rise === 0) return `${from} to ${to} is a sideways move: still ${left}.`;
  const direction = move.rise > 0 ? "up" : "down";
  return `${from} to ${to}: ${left}, ${direction} from ${conflicts - move.rise}.`;
}

/**
 * @param {string} algorithm
 * @param {LocalMoment} last
 * @param {Stop} [stop]
 */
export function conclusionOf(algorithm, { at, restarts }, stop) {
  if (!stop) {
    const andRestarts = restarts > 0 ? ` and ${counted(restarts, "restart")}` : "";
    return `Solved in ${counted(at - restarts, "move")}${andRestarts}.`;
  }
  const mover = algorithm === HILL_CLIMBING ? "" : " of a queen in conflict";
  return {
    local_minimum: `Stuck in a local minimum: every move${mover} would add conflicts.`,
    plateau: "Stuck on a plateau: the best move gains nothing, and no sideways move is left.",
    frozen: "Frozen: it is now so cold that every move it tries is refused.",
    limit: "Given up: it has tried as many moves as a run may.",
  }[stop];
}

/**
 * The option that has not been tried yet and could get a stuck run further.
 * @param {Stop} stop
 * @param {Options} options
 * @returns {Suggestion | undefined}
 */
export function suggestionFor(stop, { sideways, restarts }) {
  if (stop === "plateau" && sideways === 0) {
    return { label: "Allow sideways moves", change: { sideways: SUGGESTED_SIDEWAYS } };
  }
  if (restarts === 0) return { label: "Allow restarts", change: { restarts: SUGGESTED_RESTARTS } };
  return undefined;
}
