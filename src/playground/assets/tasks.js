/** Work that needs the service. A task that fails is kept, so that Try again can repeat it. */

import { onPress, setBusy } from "./dom.js";
import { showProblem, showRetrying } from "./messages.js";
import { Problem } from "./problems.js";

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Work */

/** @type {Task[]} */
const tasks = [];

/** One kind of work. Each run aborts the run before it. */
export class Task {
  #controller = new AbortController();
  /** @type {{problem: Problem, work: Work, waiter?: string, dismissed: boolean} | undefined} */
  #failure;
  #fillsView;
  #outlivesView;

  /**
   * @param {object} kind
   * @param {boolean} [kind.fillsView] A view is incomplete until it has succeeded.
   * @param {boolean} [kind.outlivesView] It is still wanted at another address.
   */
  constructor({ fillsView = false, outlivesView = false } = {}) {
    this.#fillsView = fillsView;
    this.#outlivesView = outlivesView;
    tasks.push(this);
  }

  /**
   * @param {Work} work
   * @param {string} [waiter] the id of an element to mark as busy meanwhile
   */
  run(work, waiter) {
    // Whatever the user asks for next is also the moment to fill the gaps that failures left.
    // The user did not ask for these tries, so a problem that was dismissed stays dismissed.
    const gaps = this.#fillsView ? [] : tasks.filter((task) => task.#fillsView);
    for (const task of gaps) task.#retry(task.#failure?.dismissed);
    this.#start(work, waiter);
  }

  abort() {
    this.#controller.abort();
    this.#failure = undefined;
    Task.#report();
  }

  static leaveView() {
    showRetrying(false);
    for (const task of tasks) if (!task.#outlivesView) task.abort();
  }

  static retryAll() {
    showRetrying(true);
    const wanted = tasks.filter((task) => task.#fillsView || !task.#failure?.dismissed);
    for (const task of wanted) task.#retry();
  }

  static dismissAll() {
    showRetrying(false);
    for (const task of tasks) if (task.#failure) task.#failure.dismissed = true;
    Task.#report();
  }

  /** @type {(work: Work, waiter?: string, dismissed?: boolean) => Promise<void>} */
  async #start(work, waiter, dismissed = false) {
    this.abort();
    const { signal } = (this.#controller = new AbortController());
    const stopWaiting = () => waiter && setBusy(waiter, false);
    if (waiter) setBusy(waiter, true);
    signal.addEventListener("abort", stopWaiting);
    try {
      await work(signal);
    } catch (problem) {
      if (signal.aborted) return;
      if (!(problem instanceof Problem)) throw problem;
      this.#failure = { problem, work, waiter, dismissed };
      Task.#report();
    } finally {
      if (!signal.aborted) stopWaiting();
    }
  }

  /** @param {boolean} [dismissed] whether to keep quiet if it fails again */
  #retry(dismissed) {
    const failure = this.#failure;
    if (failure && !failure.problem.refusal) this.#start(failure.work, failure.waiter, dismissed);
  }

  static #report() {
    const failures = tasks.map((task) => task.#failure);
    showProblem(failures.find((failure) => failure && !failure.dismissed)?.problem);
  }
}

onPress("retry", Task.retryAll);
onPress("dismiss-problem", Task.dismissAll);
