/** Browse: the count, and the solutions a page at a time or at random. */

/** @import { Count, Solutions } from "./api.js" */
/** @import { View } from "./main.js" */
import { link } from "./address.js";
import { url } from "./api.js";
import { byId, onPress, setEnabled, setText } from "./dom.js";
import { showBoards, showNoBoards } from "./gallery.js";
import { navigate } from "./history.js";
import { get, Shared } from "./requests.js";
import { Task } from "./tasks.js";
import { showCommands } from "./terminal.js";
import { counted, exact, plural } from "./words.js";

const PAGE_SIZE = 12;
const MAX_CURSORS = 1000;
const LARGEST_SEED = 999_999_999;

const uniqueBox = byId("unique", HTMLInputElement);
const jumpTo = byId("jump-to", HTMLInputElement);
const counting = new Task({ fillsView: true });
const listing = new Task({ fillsView: true });
/** @type {Shared<Count>} */
const sharedCount = new Shared();
/**
 * The API's `next` URL for each page that has been announced. It resumes the search, where an
 * offset would count from the start.
 * @type {Map<string, string>}
 */
const cursors = new Map();

/**
 * `from` numbers the first board on the page, from 1. With a `seed` the boards are drawn at random.
 * @type {{n: number, unique: boolean, from: bigint, seed?: string}}
 */
let state = { n: 1, unique: false, from: 1n };
let pageSize = BigInt(PAGE_SIZE);
/** @type {bigint | undefined} */
let total;

/** @type {View} */
export const browse = {
  title: "Browse the solutions",
  lede: "Every way to put a queen in each row so that no two share a column or a diagonal.",
  largest: (limits) => limits.max_n,
  work: () => ({ from: state.from > 1n && state.from, seed: state.seed }),
  settings: () => ({ unique: state.unique }),
  leave: () => sharedCount.forget(),

  show({ n, address, limits }) {
    const seeds = { least: 0, most: LARGEST_SEED, usual: 0 };
    const seed = address.has("seed") ? `${address.whole("seed", seeds)}` : undefined;
    const unique = !seed && address.flag("unique", false);
    const from = seed ? 1n : address.whole("from", { least: 1, usual: 1 });
    if (n !== state.n || unique !== state.unique) {
      total = undefined;
      showBoards([]);
    }
    state = { n, unique, from, seed };
    pageSize = BigInt(Math.min(PAGE_SIZE, limits.max_limit));
    uniqueBox.checked = unique;

    showCommands({ "Count the solutions": countPath(), "List this page": pagePath() });
    enablePager();
    counting.run(showTotal);
    listing.run(showPage, "gallery");
  },
};

function countPath() {
  return url(`/count/${state.n}`, { unique: state.unique });
}

function pagePath() {
  const { n, unique, from, seed } = state;
  const offset = from > 1n && from - 1n;
  const choice = seed ? { sample: pageSize, seed } : { unique, offset, limit: pageSize };
  return url(`/solutions/${n}`, { ...choice, board: "columns" });
}

/** @param {AbortSignal} signal */
async function learnTotal(signal) {
  const { count } = await sharedCount.get(countPath());
  signal.throwIfAborted();
  return (total = BigInt(count));
}

/** @param {AbortSignal} signal */
async function showTotal(signal) {
  if (total === undefined) {
    setText("total", "…");
    setText("total-unit", "counting");
  }
  try {
    const count = total ?? (await learnTotal(signal));
    const symmetry = state.unique ? " up to symmetry" : "";
    setText("total", exact(count));
    setText("total-unit", plural(count, "solution") + symmetry);
    enablePager();
  } catch (error) {
    if (signal.aborted) return;
    setText("total", "–");
    setText("total-unit", "not counted");
    throw error;
  }
}

/** @param {AbortSignal} signal */
async function showPage(signal) {
  const { from } = state;
  const cursor = cursors.get(linkTo(from));
  setText("range", "Searching…");
  try {
    // Counting is far quicker than skipping every solution only to find the page empty.
    if (from > 1n && !cursor && total === undefined) await Promise.allSettled([learnTotal(signal)]);
    signal.throwIfAborted();
    if (total !== undefined && from > total) showSolutions({ solutions: [], next: null });
    else showSolutions(await get(cursor ?? pagePath(), signal));
  } catch (error) {
    if (signal.aborted) return;
    setText("range", "");
    showNoBoards("These boards did not load.");
    throw error;
  }
}

/** @param {Solutions} page */
function showSolutions({ solutions, next }) {
  const { from, seed } = state;
  const end = from + BigInt(solutions.length);
  if (cursors.size >= MAX_CURSORS) cursors.clear();
  if (next) cursors.set(linkTo(end), next);
  enablePager();

  const range = seed ? `${solutions.length} at random` : `${exact(from)} to ${exact(end - 1n)}`;
  setText("range", solutions.length > 0 ? range : "");
  if (solutions.length > 0) showBoards(solutions, seed ? undefined : from);
  else showNoBoards(whyEmpty());
}

function whyEmpty() {
  const { n, from } = state;
  const size = total === undefined ? "fewer" : counted(total, "solution");
  return from === 1n
    ? `However you place ${n} queens on a ${n}×${n} board, two attack each other. Try 4 or more.`
    : `There is no number ${exact(from)}: this list has ${size}.`;
}

/** Does not wait for the page itself, so that quick presses add up. */
function enablePager() {
  const { from, seed } = state;
  const next = from + pageSize;
  const hasNext = total === undefined ? cursors.has(linkTo(next)) : next <= total;
  const isOffTheList = seed !== undefined || (total !== undefined && from > total);
  setEnabled("first-page", from > 1n || seed !== undefined);
  setEnabled("previous-page", from > 1n);
  setEnabled("next-page", hasNext && !seed);
  setEnabled("last-page", Boolean(total) && (hasNext || isOffTheList));
  setEnabled("random", total !== 0n);
}

/** @param {bigint} from */
function linkTo(from) {
  return link({ view: "browse", n: state.n, unique: state.unique, from: from > 1n && from });
}

/** @param {string} href */
function turnTo(href) {
  navigate(href);
  // The pager sticks to the top of the window, so it stays under the pointer.
  const { top } = byId("pages").getBoundingClientRect();
  if (top < 0) scrollBy(0, top);
}

/** @param {bigint} count */
function lastPageOf(count) {
  return ((count - 1n) / pageSize) * pageSize + 1n;
}

onPress("first-page", () => turnTo(linkTo(1n)));
onPress("next-page", () => turnTo(linkTo(state.from + pageSize)));
onPress("last-page", () => turnTo(linkTo(lastPageOf(total ?? 1n))));
onPress("previous-page", () => {
  const from = state.from - pageSize;
  turnTo(linkTo(total !== undefined && from > total ? lastPageOf(total) : from));
});
onPress("random", () => {
  turnTo(link({ view: "browse", n: state.n, seed: Math.floor(Math.random() * LARGEST_SEED) }));
});
uniqueBox.addEventListener("change", () => {
  navigate(link({ view: "browse", n: state.n, unique: uniqueBox.checked }));
});
jumpTo.addEventListener("input", () => jumpTo.setCustomValidity(""));
byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  const digits = jumpTo.value.replace(/[\s,#]/g, "");
  jumpTo.setCustomValidity(/^0*[1-9]\d{0,39}$/.test(digits) ? "" : "Enter a whole number from 1.");
  if (jumpTo.reportValidity()) turnTo(linkTo(BigInt(digits)));
});
