/** Turns a text in any notation into a position. The service does the reading. */

/** @import { Query, Square } from "./api.js" */
/** @import { Position } from "./position.js" */
import { url } from "./api.js";
import { emptyBoard } from "./position.js";
import { post } from "./requests.js";

/**
 * Reads the text at size n, or else at the size that the text itself tells.
 * @param {{text: string, options: Query, n: number}} request
 * @param {AbortSignal} signal
 * @returns {Promise<Position>}
 */
export async function readBoard({ text, options, n }, signal) {
  const path = url(`/check/${n}`, { echo: true, fit: true, ...options });
  /** @type {{n: number, queens: Square[], blocked: Square[]}} */
  const { n: size, queens, blocked } = await post(path, text, signal);
  return { ...emptyBoard(size), queens, blocked };
}
