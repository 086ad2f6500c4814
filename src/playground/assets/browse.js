/** Browse: the count, and the solutions a page at a time. */

/** @import { Count, Solutions } from "./api.js" */
/** @import { View } from "./main.js" */
import { link, navigate } from "./address.js";
import { get, Shared, url } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, html, onPress, setBusy, setEnabled, setText } from "./dom.js";
import { attempt } from "./problems.js";
import { queensOf, squareList } from "./squares.js";
import { showCommands } from "./terminal.js";
import { counted, exact, plural } from "./words.js";

const PAGE_SIZE = 12;
const MAX_CURSORS = 1000;

const uniqueBox = byId("unique", HTMLInputElement);
const jumpTo = byId("jump-to", HTMLInputElement);

/** @type {Shared<Count>} */
const counting = new Shared();
/**
 * The API's `next` URL for each page that has been announced. It resumes the search, where an
 * offset would count from the start.
 * @type {Map<string, string>}
 */
const cursors = new Map();

/** `from` numbers the first board on the page, from 1. */
let state = { n: 1, unique: false, from: 1n };
let pageSize = BigInt(PAGE_SIZE);
/** @type {bigint | undefined} */
let total;

/** @type {View} */
export const browse = {
  title: "Browse the solutions",
  lede: "Every way to place n queens so that no two share a row, column or diagonal.",
  largest: (limits) => limits.max_n,
  settings: () => ({ unique: state.unique }),
  leave: () => counting.forget(),

  show({ n, address, limits, signal }) {
    const unique = address.flag("unique", false);
    const from = address.whole("from", { least: 1, usual: 1 });
    if (n !== state.n || unique !== state.unique) {
      total = undefined;
      byId("gallery").replaceChildren();
    }
    state = { n, unique, from };
    pageSize = BigInt(Math.min(PAGE_SIZE, limits.max_limit));
    uniqueBox.checked = unique;

    const countPath = url(`/count/${n}`, { unique });
    const query = { unique, offset: from > 1n && from - 1n, limit: pageSize, board: "columns" };
    const pagePath = url(`/solutions/${n}`, query);
    showCommands({ "Count the solutions": countPath, "List this page": pagePath });

    const totalShown = showTotal(countPath, signal);
    attempt(totalShown);
    attempt(showPage(pagePath, totalShown, signal));
  },
};

/**
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function showTotal(path, signal) {
  setEnabled("last-page", false);
  if (total === undefined) {
    setText("total", "…");
    setText("total-unit", "counting");
  }
  try {
    const { count } = await counting.get(path);
    signal.throwIfAborted();
    total = BigInt(count);
  } catch (error) {
    if (!signal.aborted) setText("total-unit", "not counted");
    throw error;
  }
  const symmetry = state.unique ? " up to rotation and reflection" : "";
  setText("total", exact(total));
  setText("total-unit", plural(total, "solution") + symmetry);
  setEnabled("last-page", state.from > total || state.from + pageSize <= total);
}

/**
 * @param {string} path
 * @param {Promise<void>} totalShown
 * @param {AbortSignal} signal
 */
async function showPage(path, totalShown, signal) {
  const { from } = state;
  const cursor = cursors.get(linkTo(from));
  setEnabled("first-page", from > 1n);
  setEnabled("previous-page", from > 1n);
  setEnabled("next-page", false);
  setBusy("gallery", true);
  setText("range", "Searching…");
  byId("no-boards").hidden = true;
  byId("pager").hidden = false;

  /** @type {Solutions} */
  let page = { solutions: [], next: null };
  try {
    // Counting is far quicker than skipping every solution only to find the page empty.
    if (from > 1n && !cursor) await Promise.allSettled([totalShown]);
    if (total === undefined || from <= total) page = await get(cursor ?? path, signal);
    signal.throwIfAborted();
    if (page.solutions.length === 0) explainEmptyPage();
  } finally {
    if (!signal.aborted) showBoards(page);
  }
}

/** @param {Solutions} page */
function showBoards({ solutions, next }) {
  const { from } = state;
  const end = from + BigInt(solutions.length);
  if (cursors.size >= MAX_CURSORS) cursors.clear();
  if (next) cursors.set(linkTo(end), next);

  const cards = solutions.map((columns, index) => card(columns, from + BigInt(index)));
  byId("gallery").replaceChildren(...cards);
  setBusy("gallery", false);
  setText("range", cards.length > 0 ? `${exact(from)} to ${exact(end - 1n)}` : "");
  setEnabled("next-page", next !== null);
  byId("pager").hidden = from === 1n && next === null;
}

function explainEmptyPage() {
  const { n, from } = state;
  const size = total === undefined ? "fewer" : counted(total, "solution");
  byId("no-boards").hidden = false;
  setText(
    "no-boards",
    from === 1n
      ? `However you place ${n} queens on a ${n}×${n} board, two attack each other. Try 4 or more.`
      : `There is no number ${exact(from)}: this list has ${size}.`,
  );
}

/**
 * @param {number[]} columns
 * @param {bigint} number
 */
function card(columns, number) {
  const { n } = state;
  const queens = queensOf(columns);
  const squares = squareList(n, queens);
  const anchor = html(
    "a",
    {
      class: "card",
      href: link({ view: "play", n, queens: squares }),
      title: "Open in Play",
      "aria-label": `Solution ${exact(number)}: queens on ${squares.replaceAll(",", ", ")}`,
    },
    drawBoard(n, { queen: queens }),
    html("strong", {}, `#${exact(number)}`),
    html("code", { class: "muted" }, columns.join(" ")),
  );
  return html("li", {}, anchor);
}

/** @param {bigint} from */
function linkTo(from) {
  return link({ view: "browse", ...state, from: from > 1n && from });
}

/** @param {bigint} from */
function goTo(from) {
  navigate(linkTo(from));
  const { top } = byId("browse").getBoundingClientRect();
  if (top < 0) scrollBy(0, top);
}

/** @param {bigint} count */
function lastPageOf(count) {
  return ((count - 1n) / pageSize) * pageSize + 1n;
}

onPress("first-page", () => goTo(1n));
onPress("next-page", () => goTo(state.from + pageSize));
onPress("last-page", () => goTo(lastPageOf(total ?? 1n)));
onPress("previous-page", () => {
  const from = state.from - pageSize;
  goTo(total !== undefined && from > total ? lastPageOf(total) : from);
});
uniqueBox.addEventListener("change", () => {
  navigate(link({ view: "browse", n: state.n, unique: uniqueBox.checked }));
});
jumpTo.addEventListener("input", () => jumpTo.setCustomValidity(""));
byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  const digits = jumpTo.value.replace(/[\s,#]/g, "");
  jumpTo.setCustomValidity(/^0*[1-9]\d{0,39}$/.test(digits) ? "" : "Enter a whole number from 1.");
  if (jumpTo.reportValidity()) goTo(BigInt(digits));
});
