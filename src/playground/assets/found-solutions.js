/** The solutions that a finished backtracking search found, shown in place of its empty board. */

/** @import { Solutions } from "./api.js" */
import { link } from "./address.js";
import { url } from "./api.js";
import { byId, hide, html } from "./dom.js";
import { linkedBoard } from "./gallery.js";
import { get } from "./requests.js";
import { queensOf } from "./squares.js";
import { Task } from "./tasks.js";
import { exact } from "./words.js";

/** With the link to the rest, they fill four rows of four. */
const MOST_SHOWN = 15;

const listing = new Task({ fillsView: true });
let isWanted = false;

export function hideFoundSolutions() {
  if (isWanted) listing.abort();
  isWanted = false;
  hide("found-solutions", byId("run"));
}

/**
 * Every search finds all the solutions, so they come from the service's list.
 * @type {(n: number, count: number, maxLimit: number) => void}
 */
export function showFoundSolutions(n, count, maxLimit) {
  if (isWanted) return;
  isWanted = true;
  listing.run(async (signal) => {
    const query = { limit: Math.min(MOST_SHOWN, maxLimit), board: "columns" };
    /** @type {Solutions} */
    const { solutions } = await get(url(`/solutions/${n}`, query), signal);
    const links = solutions.map((columns, index) =>
      linkedBoard(n, queensOf(columns), `Solution ${index + 1}`),
    );
    if (count > solutions.length) {
      const all = { class: "all", href: link({ view: "browse", n }) };
      links.push(html("a", all, `Browse all ${exact(count)}`));
    }
    const list = byId("found-solutions");
    list.replaceChildren(...links.map((anchor) => html("li", {}, anchor)));
    list.style.setProperty("--across", `${Math.ceil(Math.sqrt(links.length))}`);
    list.hidden = false;
  });
}
