/** Shows the view that the URL names, and runs the controls that all views share. */

/** @import { Limits, Query } from "./api.js" */
import { Address, currentHref, link, navigate } from "./address.js";
import { get, Latest, url } from "./api.js";
import { browse } from "./browse.js";
import { byId, onPress, setEnabled, setText } from "./dom.js";
import { play } from "./play.js";
import { attempt, clearProblem } from "./problems.js";
import { watch } from "./watch.js";

/**
 * @typedef {object} Visit One showing of one URL.
 * @property {number} n
 * @property {Address} address
 * @property {Limits} limits
 * @property {AbortSignal} signal Aborts when another URL is shown.
 *
 * @typedef {object} View
 * @property {string} title
 * @property {string} lede
 * @property {(limits: Limits) => number} largest The largest n that it can show.
 * @property {(visit: Visit) => void} show
 * @property {() => Query} settings The part of its state that outlives a change of n.
 * @property {() => void} [leave] Stops whatever outlives a visit.
 */

/** @type {Record<string, View>} */
const VIEWS = { browse, play, watch };
const USUAL_SIZE = 8;

const size = byId("size", HTMLInputElement);
const visits = new Latest();
/** @type {Map<string, {n: number, href: string}>} Where each view was left. */
const bookmarks = new Map();
/** @type {Limits | undefined} */
let limits;
let shown = { name: "browse", n: USUAL_SIZE };

async function showAddress() {
  const signal = visits.begin();
  clearProblem();
  limits ??= /** @type {Limits} */ (await get(url("/limits"), signal));

  const address = new Address();
  const name = address.choice("view", Object.keys(VIEWS));
  const view = VIEWS[name];
  const most = view.largest(limits);
  const n = Number(address.whole("n", { least: 1, most, usual: USUAL_SIZE }));
  if (name !== shown.name) VIEWS[shown.name].leave?.();
  shown = { name, n };

  showTabs(limits);
  showHeading(view, most);
  view.show({ n, address, limits, signal });
  setText("notice", address.corrections.join(" "));
  byId("notice").hidden = address.corrections.length === 0;
}

/** @param {Limits} limits */
function showTabs(limits) {
  for (const [name, view] of Object.entries(VIEWS)) {
    const tab = byId(`${name}-tab`, HTMLAnchorElement);
    const n = Math.min(shown.n, view.largest(limits));
    const bookmark = bookmarks.get(name);
    tab.href = bookmark?.n === n ? bookmark.href : link({ view: name, n });
    tab.ariaCurrent = name === shown.name ? "page" : null;
    byId(name).hidden = name !== shown.name;
  }
}

/**
 * @param {View} view
 * @param {number} most
 */
function showHeading(view, most) {
  document.title = `${view.title} · ${shown.n}×${shown.n} · N-Queens`;
  setText("title", view.title);
  setText("lede", view.lede);
  size.max = `${most}`;
  size.value = `${shown.n}`;
  size.title = `From 1 to ${most}`;
  setEnabled("smaller", shown.n > 1);
  setEnabled("larger", shown.n < most);
  byId("heading").hidden = false;
}

/** @param {number} n */
function resize(n) {
  navigate(link({ view: shown.name, n, ...VIEWS[shown.name].settings() }));
}

/**
 * Follows the playground's own links without loading the page again.
 * @param {MouseEvent} event
 */
function followLink(event) {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (anchor?.pathname !== url("/") || opensElsewhere) return;
  event.preventDefault();
  if (anchor.ariaCurrent) return;
  bookmarks.set(shown.name, { n: shown.n, href: currentHref() });
  navigate(anchor.href);
  // A board in the gallery leaves the screen with its view, and would take the focus along.
  if (anchor.closest("main")) byId("title").focus();
  scrollTo(0, 0);
}

size.addEventListener("change", () => resize(size.value ? size.valueAsNumber : shown.n));
onPress("smaller", () => resize(shown.n - 1));
onPress("larger", () => resize(shown.n + 1));
onPress("retry", () => navigate(currentHref()));
document.addEventListener("click", followLink);
addEventListener("popstate", () => attempt(showAddress()));
attempt(showAddress());
