/** The links between views. Each leads back to the work that was left there. */

/** @import { Limits } from "./api.js" */
/** @import { View } from "./main.js" */
import { link } from "./address.js";
import { url } from "./api.js";
import { bookmarkOf, setBookmark } from "./bookmarks.js";
import { byId } from "./dom.js";
import { navigate } from "./history.js";

/** @type {Map<Element, unknown>} The memory that goes with each tab's link. */
const memories = new Map();
/** @type {Map<string, number>} The size that each view last had. */
const sizes = new Map();
/** The size last asked for. A view takes it if it can, unless it has work at another size. */
let chosenSize = 0;
let followingTab = false;

/**
 * @param {string} name
 * @param {number} n
 * @param {View} view
 */
export function bookmark(name, n, view) {
  const work = view.work();
  const hasWork = view.hasWork?.() ?? Object.values(work).some(Boolean);
  setBookmark(name, { n, hasWork, work, settings: view.settings(), memory: view.memory?.() });
}

/**
 * @param {Record<string, View>} views
 * @param {{name: string, n: number}} shown
 * @param {Limits} limits
 */
export function showTabs(views, shown, limits) {
  const isResized = !followingTab && sizes.get(shown.name) !== shown.n;
  if (isResized || chosenSize === 0) chosenSize = shown.n;
  sizes.set(shown.name, shown.n);
  setBookmark(shown.name, undefined);

  for (const [name, view] of Object.entries(views)) {
    const tab = byId(`${name}-tab`, HTMLAnchorElement);
    const left = bookmarkOf(name);
    const n = left?.hasWork ? left.n : Math.min(chosenSize, view.largest(limits, left?.settings));
    tab.href = link({ view: name, n, ...left?.work, ...left?.settings });
    tab.setAttribute("aria-current", name === shown.name ? "page" : "false");
    memories.set(tab, left?.n === n ? left.memory : undefined);
  }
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
  if (anchor.getAttribute("aria-current") === "page") return;
  followingTab = memories.has(anchor);
  navigate(anchor.href, memories.get(anchor));
  followingTab = false;
  scrollTo(0, 0);
}

document.addEventListener("click", followLink);
