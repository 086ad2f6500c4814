/** Shows failures to the user. */

import { Problem } from "./api.js";
import { byId, setText } from "./dom.js";

/**
 * Lets work run unattended. A failed request shows as text, and an aborted one not at all.
 * @param {Promise<unknown>} work
 */
export function attempt(work) {
  work.catch((error) => {
    if (error instanceof Problem) showProblem(error);
    else if (error?.name !== "AbortError") throw error;
  });
}

/** @param {Problem} problem */
function showProblem(problem) {
  byId("problem").hidden = false;
  setText("problem-title", problem.title);
  setText("problem-detail", problem.message);
}

export function clearProblem() {
  byId("problem").hidden = true;
}
