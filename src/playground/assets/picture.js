/** Saves a position as the service draws it. */

/** @import { Position } from "./position.js" */
import { html } from "./dom.js";
import { pathOf } from "./position.js";
import { fetchText } from "./requests.js";
import { Task } from "./tasks.js";

/** A browser may ask where to save before it reads the file. */
const KEPT_MS = 60_000;

const saving = new Task();

/** @param {Position} position */
export const picturePath = (position) => pathOf("picture", position, { labels: true });

/**
 * Fetches it first, since a plain link would save a failure as if it were the picture.
 * @param {Position} position
 * @param {string} [suffix] for the file's name
 */
export function savePicture(position, suffix = "") {
  saving.run(async (signal) => {
    const drawing = await fetchText(picturePath(position), signal);
    const href = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
    html("a", { href, download: `queens-${position.n}x${position.n}${suffix}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  });
}
