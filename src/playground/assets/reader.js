/** Turns a text in any notation into a position. The service does the reading. */

/** @import { Query, Square } from "./api.js" */
/** @import { Position } from "./position.js" */
import { url } from "./api.js";
import { emptyBoard } from "./position.js";
import { refusalIn } from "./problems.js";
import { post } from "./requests.js";

/**
 * Reads the text at size n, or else at the size that the text itself tells. Failing that, it
 * rejects with the refusal for size n.
 * @param {{text: string, options: Query, n: number, most: number}} request
 * @param {AbortSignal} signal
 */
export async function readBoard({ text, options, n, most }, signal) {
  /** @type {(size: number) => Promise<Position>} */
  const readAt = async (size) => {
    const path = url(`/check/${size}`, { ...options, echo: true });
    /** @type {{queens: Square[], blocked: Square[]}} */
    const { queens, blocked } = await post(path, text, signal);
    return { ...emptyBoard(size), queens, blocked };
  };
  /** @param {unknown} error */
  const allowMisfit = (error) => {
    if (!refusalIn(error, "invalid_position")) throw error;
  };

  try {
    return await readAt(n);
  } catch (refusal) {
    allowMisfit(refusal);
    for (let size = 1; size <= most; size++) {
      const position = size !== n && (await readAt(size).catch(allowMisfit));
      if (!position) continue;
      // A few squares fit any board that is large enough, so they tell no size.
      if (position.queens.length === size) return position;
      if (await readAt(size + 1).catch(allowMisfit)) break;
      return position;
    }
    throw refusal;
  }
}
