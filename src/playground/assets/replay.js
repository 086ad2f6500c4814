/** A cursor over a search's trace. It holds a few pages, however long the trace is. */

/** @import { Step, Trace } from "./api.js" */
import { url } from "./api.js";
import { get } from "./requests.js";

const PAGE_SIZE = 10_000;
const PAGES_KEPT = 4;
/** A seek walks across at most this many pages, and leaps over more. */
const PAGES_WALKED = 10;

/**
 * @typedef {{tried: number, placed: number, solutions: number}} Tally
 *
 * @typedef {object} Moment The search after some number of steps.
 * @property {number} at That number.
 * @property {number[]} columns The queens on the board, from the top row down.
 * @property {Step} [last] The step just taken.
 * @property {Tally} [tally] Unknown after a leap.
 */

/** @type {Moment} */
const START = { at: 0, columns: [], tally: { tried: 0, placed: 0, solutions: 0 } };

export class Replay {
  moment = START;
  #n;
  #algorithm;
  #pageSize;
  /** @type {Map<number, Step[]>} By offset, oldest first. */
  #pages = new Map();

  /**
   * @param {number} n
   * @param {string} algorithm
   * @param {number} maxLimit
   */
  constructor(n, algorithm, maxLimit) {
    this.#n = n;
    this.#algorithm = algorithm;
    this.#pageSize = Math.min(PAGE_SIZE, maxLimit);
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} false if the search is over
   */
  async forwards(signal) {
    const step = await this.#step(this.moment.at, signal);
    if (step) this.moment = { ...moved(this.moment, step, 1), last: step };
    return step !== undefined;
  }

  /**
   * Falls short of a target that is past the end.
   * @param {number} target
   * @param {AbortSignal} signal
   */
  async seek(target, signal) {
    signal.throwIfAborted();
    const reach = PAGES_WALKED * this.#pageSize;
    const distance = Math.abs(target - this.moment.at);
    if (target <= reach && (target < distance || !this.moment.tally)) this.moment = START;
    else if (distance > reach) return this.#leap(target, signal);

    while (this.moment.at > target) await this.#back(signal);
    while (this.moment.at < target && (await this.forwards(signal)));
  }

  /** @param {AbortSignal} signal */
  async #back(signal) {
    const { at, last } = this.moment;
    const earlier = at > 1 ? await this.#step(at - 2, signal) : undefined;
    if (last) this.moment = { ...moved(this.moment, last, -1), last: earlier };
  }

  /**
   * Finds the board without the steps that led to it, by reading on: each of its queens is soon
   * either removed or part of a solution.
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async #leap(at, signal) {
    const last = await this.#step(at - 1, signal);
    if (!last) return;
    let unknown = last.op === "solution" ? this.#n : last.row + Number(last.op === "place");
    const columns = [];
    for (let index = at; unknown > 0; index++) {
      const step = await this.#step(index, signal);
      if (!step) throw new Error("the trace ended with queens on the board");
      if (step.op === "solution") {
        columns.unshift(...step.columns.slice(0, unknown));
        unknown = 0;
      } else if (step.op === "remove" && step.row === unknown - 1) {
        columns.unshift(step.column);
        unknown--;
      }
    }
    this.moment = { at, columns, last };
  }

  /**
   * @param {number} index
   * @param {AbortSignal} signal
   * @returns {Promise<Step | undefined>}
   */
  async #step(index, signal) {
    signal.throwIfAborted();
    const offset = index - (index % this.#pageSize);
    let steps = this.#pages.get(offset);
    if (!steps) {
      const query = { algorithm: this.#algorithm, offset, limit: this.#pageSize };
      steps = /** @type {Trace} */ (await get(url(`/trace/${this.#n}`, query), signal)).steps;
      const [oldest] = this.#pages.keys();
      if (this.#pages.size === PAGES_KEPT) this.#pages.delete(oldest);
      this.#pages.set(offset, steps);
    }
    return steps[index - offset];
  }
}

/**
 * Takes a step, or takes it back.
 * @param {Moment} moment
 * @param {Step} step
 * @param {1 | -1} direction
 * @returns {Moment}
 */
function moved({ at, columns, tally }, step, direction) {
  if (step.op === "place" || step.op === "remove") {
    const addsQueen = (step.op === "place") === (direction === 1);
    columns = addsQueen ? [...columns, step.column] : columns.slice(0, -1);
  }
  /** @param {Step["op"][]} ops */
  const change = (...ops) => (ops.includes(step.op) ? direction : 0);
  tally &&= {
    tried: tally.tried + change("place", "reject"),
    placed: tally.placed + change("place"),
    solutions: tally.solutions + change("solution"),
  };
  return { at: at + direction, columns, tally };
}
