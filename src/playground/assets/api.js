/** Requests to the service's public API. */

/**
 * @typedef {number | string} Whole A count, as a string of digits if a number could round it.
 * @typedef {[row: number, column: number]} Square
 * @typedef {{max_n: number, max_limit: number, max_classic_n: number, max_position_n: number}} Limits
 * @typedef {{solutions: number[][], next: string | null}} Solutions
 * @typedef {{count: Whole}} Count
 * @typedef {{count: number, tried: number, placed: number}} Effort
 * @typedef {{reason: "row" | "column" | "diagonal" | "blocked", queens: Square[]}} Conflict
 * @typedef {{valid: boolean, solved: boolean, conflict_count: number, conflicts: Conflict[]}} Checked
 * @typedef {{squares: Whole[][]}} Hints
 * @typedef {{columns: number[] | null}} Solved
 * @typedef {{queens: Square[]}} Puzzle
 * @typedef {{op: "place" | "reject" | "remove", row: number, column: number}} Move
 * @typedef {Move | {op: "solution", columns: number[]}} Step
 * @typedef {{steps: Step[]}} Trace
 * @typedef {Record<string, string | number | bigint | boolean | undefined>} Query
 */

/** The prefix under which the browser sees the service, such as `/queens`, or nothing. */
const BASE_PATH = new URL("..", import.meta.url).pathname.slice(0, -1);

/** A failed request, in words for the user. */
export class Problem extends Error {
  /**
   * @param {string} title
   * @param {string} detail
   */
  constructor(title, detail) {
    super(detail);
    this.title = title;
  }
}

/** @type {Record<number, string | undefined>} */
const TITLES = { 503: "The service is busy.", 504: "That took too long." };

/**
 * The URL of a route with its query, leaving out parameters that are undefined, false or empty.
 * @param {string} path
 * @param {Query} query
 */
export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const encoded = `${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
  const readable = encoded.replaceAll("%2C", ",").replaceAll("%3A", ":");
  return BASE_PATH + (readable ? `${path}?${readable}` : path);
}

/**
 * Rejects with a `Problem`, or with the signal's reason once the request is outdated.
 * @template Answer
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function get(path, signal) {
  let response, body;
  try {
    response = await fetch(path, { signal, headers: { accept: "application/json" } });
    body = parseExactly(await response.text());
  } catch {
    // Either nothing came, or something other than JSON did, such as a proxy's error page.
  }
  signal.throwIfAborted();
  if (response?.ok && body) return body;
  if (!response || response.ok) {
    throw new Problem("The service did not answer.", "Check that it is running and reachable.");
  }
  const detail = `${body?.detail ?? `the answer had status ${response.status}`}.`;
  const title = TITLES[response.status] ?? "The request failed.";
  throw new Problem(title, detail.replace(/^[a-z](?=[a-z])/, (first) => first.toUpperCase()));
}

/**
 * Quotes long numbers first, because `JSON.parse` rounds above 2^53.
 * @param {string} json
 */
function parseExactly(json) {
  const stringOrLongNumber = /"(?:[^"\\]|\\.)*"|([\d.]{16,})/g;
  return JSON.parse(json.replace(stringOrLongNumber, (all, long) => (long ? `"${long}"` : all)));
}

/** A line of work in which each new task aborts the one before. */
export class Latest {
  #controller = new AbortController();

  begin() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  abort() {
    this.#controller.abort();
  }
}

/**
 * A slow answer that many states of a view need, such as the count while paging. Asking for the
 * same path again joins the request rather than restarting it.
 * @template Answer
 */
export class Shared {
  #request = new Latest();
  /** @type {{path: string, answer: Promise<Answer>} | undefined} */
  #kept;

  /** @param {string} path */
  get(path) {
    if (this.#kept?.path === path) return this.#kept.answer;
    /** @type {Promise<Answer>} */
    const answer = get(path, this.#request.begin());
    this.#kept = { path, answer };
    answer.catch(() => {
      if (this.#kept?.answer === answer) this.forget();
    });
    return answer;
  }

  forget() {
    this.#request.abort();
    this.#kept = undefined;
  }
}
