/**
 * Turns a text in any notation into a position. The service does the reading, and its picture is
 * the one answer that shows every square it read, so the position is taken from there.
 */

/** @import { Query, Square } from "./api.js" */
/** @import { Position } from "./position.js" */
import { url } from "./api.js";
import { emptyBoard } from "./position.js";
import { refusalIn, unreachable } from "./problems.js";
import { fetchText } from "./requests.js";
import { indices } from "./squares.js";

/** The side of a square in the picture. */
const SIDE = 100;

/**
 * Reads the text at size n, or else at the size that the text itself tells. Failing that, it
 * rejects with the refusal for size n.
 * @param {{text: string, options: Query, n: number, most: number}} request
 * @param {AbortSignal} signal
 */
export async function readBoard({ text, options, n, most }, signal) {
  /** @type {(size: number) => Promise<Position>} */
  const readAt = async (size) =>
    positionIn(size, await fetchText(url(`/picture/${size}`, options), signal, text));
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

/**
 * @param {number} n
 * @param {string} drawing
 * @returns {Position}
 */
function positionIn(n, drawing) {
  const picture = new DOMParser().parseFromString(drawing, "image/svg+xml");
  if (!picture.getElementById("queen")) throw unreachable();
  const queens = ["queen", "queen-in-conflict"].flatMap((mark) => squaresWith(picture, mark));
  return { ...emptyBoard(n), queens, blocked: squaresWith(picture, "blocked") };
}

/**
 * A few marks are an element each, and a crowd is a path along its runs of squares.
 * @param {Document} picture
 * @param {string} mark
 * @returns {Square[]}
 */
function squaresWith(picture, mark) {
  const singles = [...picture.querySelectorAll(`svg > use[href="#${mark}"]`)];
  const crowd = picture.querySelector(`[stroke="url(#every-${mark})"]`)?.getAttribute("d") ?? "";
  const runs = [
    ...singles.map((use) => [use.getAttribute("x"), use.getAttribute("y"), SIDE]),
    ...[...crowd.matchAll(/M(\d+) (\d+)h(\d+)/g)].map((run) => run.slice(1)),
  ];
  return runs.flatMap((run) => {
    const [column, row, length] = run.map((units) => Math.floor(Number(units) / SIDE));
    return indices(length).map((along) => /** @type {Square} */ ([row, column + along]));
  });
}
