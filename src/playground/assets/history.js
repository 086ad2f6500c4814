/**
 * The browser's history. An entry is a URL, which can be shared, and a view's memory of how it got
 * there, which can't. Both come back with Back, Forward and a reload.
 */

/** @typedef {{href: string, memory?: unknown}} Entry */

/** Browsers refuse frequent changes to the URL. */
const RECORD_EVERY_MS = 400;

/** @type {(cause: "navigation" | "traversal") => void} */
let arrive = () => {};
/** @type {Entry | undefined} */
let unrecorded;
let mayRecord = true;

/** @param {typeof arrive} listener shows the current entry */
export function onArrival(listener) {
  arrive = listener;
}

/**
 * Shows another state, as a new entry.
 * @param {string} href
 * @param {unknown} [memory]
 */
export function navigate(href, memory) {
  flush();
  if (new URL(href, location.href).href !== location.href) history.pushState(memory, "", href);
  arrive("navigation");
}

/**
 * Brings the current entry up to date with what is already on show.
 * @param {Entry} entry
 */
export function record(entry) {
  unrecorded = entry;
  flush();
}

/**
 * Like `record`, for what changes many times a second.
 * @param {Entry} entry
 */
export function recordSoon(entry) {
  unrecorded = entry;
  if (!mayRecord) return;
  flush();
  mayRecord = false;
  setTimeout(() => {
    mayRecord = true;
    if (unrecorded) recordSoon(unrecorded);
  }, RECORD_EVERY_MS);
}

function flush() {
  if (unrecorded) history.replaceState(unrecorded.memory, "", unrecorded.href);
  unrecorded = undefined;
}

addEventListener("popstate", () => {
  unrecorded = undefined;
  arrive("traversal");
});
