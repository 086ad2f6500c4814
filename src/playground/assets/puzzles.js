/** Fetches puzzles: a new one, or the one that everybody gets today. */

/** @import { Puzzle, Puzzles, Query } from "./api.js" */
/** @import { Position } from "./position.js" */
import { url } from "./api.js";
import { emptyBoard } from "./position.js";
import { refusalIn } from "./problems.js";
import { get } from "./requests.js";

/** @typedef {{n: number, difficulty?: string}} Kind */

const DAYS_IN_LEAP_YEAR = 366;
const DAY_MS = 86_400_000;
/** A small board has some difficulties only with a queen to spare, as 6×6 has easy ones. */
const GENEROUS_GIVENS = 2;

/** @param {Kind} kind */
export const puzzlePath = ({ n, difficulty }) => url(`/puzzle/${n}`, { difficulty });

/**
 * @param {Kind} kind
 * @param {AbortSignal} signal
 */
export async function newPuzzle(kind, signal) {
  /** @type {Puzzle | undefined} */
  const puzzle = await ofKind(kind, (query) => get(url(`/puzzle/${kind.n}`, query), signal));
  return puzzle && positionOf(kind, puzzle);
}

/**
 * The year seeds a list without repeats, and the day picks from it. A board with fewer puzzles than
 * days goes round its list.
 * @param {Kind} kind
 * @param {number} maxLimit
 * @param {AbortSignal} signal
 * @returns {Promise<Position | undefined>}
 */
export async function todaysPuzzle(kind, maxLimit, signal) {
  const now = new Date();
  const year = now.getFullYear();
  const today = Date.UTC(year, now.getMonth(), now.getDate());

  /** @type {(query: Query, limit: number) => Promise<Puzzles>} */
  const list = (query, limit) =>
    get(url(`/puzzles/${kind.n}`, { ...query, seed: year, limit }), signal);
  const listed = await ofKind(kind, (query) =>
    list(query, Math.min(DAYS_IN_LEAP_YEAR, maxLimit)).catch((error) => {
      const found = refusalIn(error, "too_few")?.found;
      if (!found) throw error;
      return list(query, found);
    }),
  );
  if (!listed) return undefined;
  const { puzzles } = listed;
  const puzzle = puzzles[((today - Date.UTC(year, 0, 1)) / DAY_MS) % puzzles.length];
  return { ...positionOf(kind, puzzle), day: new Date(today).toISOString().slice(0, 10) };
}

/**
 * @template Answer
 * @param {Kind} kind
 * @param {(query: Query) => Promise<Answer>} ask
 * @returns {Promise<Answer | undefined>} nothing if the board has no puzzle of that difficulty
 */
async function ofKind({ n, difficulty }, ask) {
  for (const givens of [undefined, Math.min(GENEROUS_GIVENS, n - 1)]) {
    try {
      return await ask({ difficulty, givens });
    } catch (error) {
      if (!refusalIn(error, "too_few")) throw error;
    }
  }
  return undefined;
}

/** @type {(kind: Kind, puzzle: Puzzle) => Position} */
function positionOf({ n }, { queens, difficulty }) {
  return { ...emptyBoard(n), given: queens, rated: difficulty };
}
