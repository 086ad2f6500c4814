/** Compares the work that the classic searches do on one board. */

/** @import { Effort } from "./api.js" */
import { ALGORITHMS } from "./algorithms.js";
import { url } from "./api.js";
import { byId, html } from "./dom.js";
import { Shared } from "./requests.js";
import { exact } from "./words.js";

const NAMES = Object.keys(ALGORITHMS);
/** @type {Record<string, Shared<Effort>>} */
const requests = Object.fromEntries(NAMES.map((name) => [name, new Shared()]));

/** @type {(n: number, algorithm: string) => string} */
export const effortPath = (n, algorithm) => url(`/count/${n}`, { algorithm });

/** @type {(n: number, algorithm: string) => Promise<Effort>} */
const effortOf = (n, algorithm) => requests[algorithm].get(effortPath(n, algorithm));

export function forgetEffort() {
  for (const request of Object.values(requests)) request.forget();
}

/**
 * The number of steps in a trace: one for each try, each removal and each solution.
 * @param {number} n
 * @param {string} algorithm
 */
export async function traceLength(n, algorithm) {
  const { tried, placed, count } = await effortOf(n, algorithm);
  return tried + placed + count;
}

/**
 * @param {number} n
 * @param {string} chosen
 * @param {AbortSignal} signal
 */
export async function showEffort(n, chosen, signal) {
  /** @type {Effort[]} */
  const efforts = [];
  try {
    // One at a time, to leave the service room for the trace.
    for (const name of NAMES) {
      showRows(chosen, efforts, "…");
      efforts.push(await effortOf(n, name));
      signal.throwIfAborted();
    }
  } finally {
    if (!signal.aborted) showRows(chosen, efforts, "–");
  }
}

/**
 * @param {string} chosen
 * @param {Effort[]} efforts as many as are known
 * @param {string} unknown stands for the others
 */
function showRows(chosen, efforts, unknown) {
  const mostTried = Math.max(...efforts.map(({ tried }) => tried));
  const rows = NAMES.map((name, index) => {
    const effort = efforts.at(index);
    const bar = html("span", { class: "bar" });
    bar.style.setProperty("--share", `${effort ? effort.tried / mostTried : 0}`);
    return html(
      "tr",
      { "aria-current": `${name === chosen}` },
      html("th", { scope: "row" }, name),
      html("td", {}, bar, effort ? exact(effort.tried) : unknown),
      html("td", {}, effort ? exact(effort.placed) : unknown),
    );
  });
  byId("effort").replaceChildren(...rows);
}
