/**
 * The browser's history. An entry is a URL, which can be shared, and a view's memory of how it got
 * there, which can't. Both come back with Back, Forward and a reload.
 */

/** @typedef {{href: string, memory?: unknown}} Entry */

/** How long to wait before writing again what changes often, or what the browser has refused. */
const WRITE_EVERY_MS = 400;

/** @type {() => Entry} */
const browsersEntry = () => ({ href: location.href, memory: history.state });

/**
 * The entry on show. Browsers refuse frequent changes to their history (Safari allows 100 in ten
 * seconds), so the page goes by this copy and the address bar catches up when it may.
 */
let current = browsersEntry();
/** @type {"pushState" | "replaceState" | undefined} The call that the browser has yet to take. */
let owed;
/** @type {number | undefined} */
let writeTimer;
/** @type {(cause: "navigation" | "traversal") => void} */
let arrive = () => {};
/** @type {((hasArrived: boolean) => void) | undefined} Set while `retreat` is going back. */
let endRetreat;

/**
 * The part of the Navigation API that is used. Older browsers don't tell what Back leads to.
 * @type {EventTarget & {
 *   currentEntry: NavigationHistoryEntry | null,
 *   entries: () => NavigationHistoryEntry[],
 *   back: () => {committed: Promise<unknown>},
 * } | undefined}
 */
const navigation = Reflect.get(window, "navigation");

/** @param {typeof arrive} listener shows the current entry */
export function onArrival(listener) {
  arrive = listener;
}

export const currentQuery = () => queryIn(current.href);

export const currentMemory = () => current.memory;

/**
 * Shows another state, as a new entry.
 * @param {string} href
 * @param {unknown} [memory]
 */
export function navigate(href, memory) {
  write();
  if (searchOf(href) !== searchOf(current.href)) {
    owed = "pushState";
    record({ href, memory });
  }
  arrive("navigation");
}

/**
 * Shows an earlier state and adds no entry, so that Back goes on from there. It goes back if the
 * entry before is that state, and otherwise replaces this one.
 * @param {Entry} entry
 * @param {(query: Record<string, string>) => boolean} isThatState
 */
export async function retreat(entry, isThatState) {
  write();
  const before = owed ? undefined : queryBefore();
  if (before && isThatState(before)) {
    const hasArrived = await new Promise((resolve) => {
      endRetreat = resolve;
      navigation?.back().committed.catch(() => resolve(false));
    });
    endRetreat = undefined;
    if (!hasArrived) return;
  }
  record(entry);
  arrive("navigation");
}

/** @returns {Record<string, string> | undefined} nothing if Back would leave the page */
function queryBefore() {
  const before = navigation?.entries()[(navigation.currentEntry?.index ?? 0) - 1];
  if (!before?.sameDocument || !before.url) return undefined;
  return queryIn(before.url);
}

/**
 * Brings the current entry up to date with what is already on show.
 * @param {Entry} entry
 */
export function record(entry) {
  current = entry;
  owed ??= "replaceState";
  write();
}

/**
 * Like `record`, for what changes many times a second.
 * @param {Entry} entry
 */
export function recordSoon(entry) {
  current = entry;
  owed ??= "replaceState";
  if (writeTimer === undefined) write();
}

function write() {
  if (!owed) return;
  try {
    history[owed](current.memory, "", current.href);
    // Chromium refuses by ignoring the call, where Safari and Firefox throw.
    if (location.search === searchOf(current.href)) owed = undefined;
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
  }
  clearTimeout(writeTimer);
  writeTimer = setTimeout(() => {
    writeTimer = undefined;
    write();
  }, WRITE_EVERY_MS);
}

/**
 * The page's addresses differ only in this part.
 * @param {string} href
 */
function searchOf(href) {
  return new URL(href, location.href).search;
}

/**
 * @param {string} href
 * @returns {Record<string, string>}
 */
function queryIn(href) {
  return Object.fromEntries(new URLSearchParams(searchOf(href)));
}

addEventListener("popstate", () => {
  current = browsersEntry();
  owed = undefined;
  if (endRetreat) endRetreat(true);
  else arrive("traversal");
});

// An Undo that goes back must not scroll the page or move the focus, as no other move does.
navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
  const isRetreat = endRetreat && event.navigationType === "traverse" && event.canIntercept;
  if (isRetreat) event.intercept({ scroll: "manual", focusReset: "manual" });
});
