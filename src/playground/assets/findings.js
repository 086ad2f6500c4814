/** Asks the service about a position in Play. */

/** @import { Tip } from "./advice.js" */
/** @import { Checked, Count, Hints, Whole } from "./api.js" */
/** @import { Position } from "./position.js" */
import { isPuzzle, pathOf } from "./position.js";
import { get } from "./requests.js";
import { indices } from "./squares.js";

/**
 * @typedef {object} Findings
 * @property {"verdict" | "hints"} [awaited] What is still on its way.
 * @property {Checked} [checked]
 * @property {Whole} [count]
 * @property {Whole[][]} [hints]
 * @property {Tip} [tip] What the player has asked for, which takes the verdict's place.
 */

/** How long a verdict waits for the count before it is shown without. */
const PATIENCE_MS = 250;

/**
 * Asks the quick questions first, and the slower ones only if they still matter.
 * @param {Position} position
 * @param {{wantsHints: boolean, signal: AbortSignal}} wishes
 * @param {(news: Findings) => void} learn
 */
export async function examine(position, { wantsHints, signal }, learn) {
  const stopWaiting = () => {
    if (!signal.aborted) learn({ awaited: undefined });
  };
  let interim;
  try {
    learn({ awaited: "verdict", checked: undefined, count: undefined, hints: undefined });
    const checked = /** @type {Checked} */ (await get(pathOf("check", position), signal));
    learn({ checked });
    // In a puzzle, a count after each move would tell right from wrong.
    const isSecret = isPuzzle(position) && !wantsHints;
    if (!checked.valid || checked.solved || isSecret) return;

    interim = setTimeout(stopWaiting, PATIENCE_MS);
    const { count } = /** @type {Count} */ (await get(pathOf("count", position), signal));
    clearTimeout(interim);
    if (!wantsHints) return learn({ count });
    if (count === 0) return learn({ count, hints: zeros(position.n) });

    learn({ count, awaited: "hints" });
    learn({ hints: /** @type {Hints} */ (await get(pathOf("hints", position), signal)).squares });
  } finally {
    clearTimeout(interim);
    stopWaiting();
  }
}

/** @param {number} n */
function zeros(n) {
  return indices(n).map(() => Array(n).fill(0));
}
