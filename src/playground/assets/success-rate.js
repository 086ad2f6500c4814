/** How often a local search succeeds. */

/** @import { Query, Repaired } from "./api.js" */
import { url } from "./api.js";
import { setText } from "./dom.js";
import { Shared } from "./requests.js";
import { counted, plural } from "./words.js";

const RUNS = 1000;
const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @type {Shared<Repaired>} */
const request = new Shared();

/**
 * The seed is always the same, so that only a change of the search changes the rate. A board
 * with no solution would use up every restart of every run, so it is measured without them.
 * @type {(n: number, search: Query, maxLimit: number) => string}
 */
export const ratePath = (n, search, maxLimit) => {
  const restarts = n === 2 || n === 3 ? undefined : search.restarts;
  return url(`/repair/${n}`, { ...search, restarts, seed: 1, runs: Math.min(RUNS, maxLimit) });
};

export const forgetRate = () => request.forget();

/**
 * @param {string} path
 * @param {AbortSignal} signal
 */
export async function showRate(path, signal) {
  setText("success-rate", "Measuring how often it succeeds…");
  try {
    const { runs } = await request.get(path);
    signal.throwIfAborted();
    setText("success-rate", sentenceOf(runs));
  } catch (error) {
    if (!signal.aborted) setText("success-rate", "The success rate did not load.");
    throw error;
  }
}

/** @param {Repaired["runs"]} runs */
function sentenceOf({ count, solved, mean_moves_solved }) {
  const starts = counted(count, "random start");
  if (solved === 0) return `It solves none of ${starts}.`;
  const [share, moves] = [(100 * solved) / count, Number(mean_moves_solved)].map(TENTHS.format);
  return `It solves ${share}% of ${starts}, in ${moves} ${plural(moves, "move")} on average.`;
}
