/** Notices, problems and the sign of waiting. They float above the page, so they move nothing. */

/** @import { Problem } from "./problems.js" */
import { byId, hide, onPress, setBusy, setEnabled, setText } from "./dom.js";

/** Most answers come sooner, and a sign for each would only flicker. */
const UNNOTICED_WAIT_MS = 400;
const CONFIRMATION_MS = 8000;

/** @type {Problem | undefined} */
let problem;
let waiting = false;
/** The problem stays on show until the second try has an outcome. */
let retrying = false;
/** @type {number | undefined} */
let waitTimer;
/** @type {number | undefined} */
let noticeTimer;
/** @type {Element | null} Where the focus returns to when a message that has it goes. */
let lastControl = null;

/** @param {(Node | string)[]} content stays until the user does something else */
export function showNotice(...content) {
  clearTimeout(noticeTimer);
  byId("notice").hidden = false;
  byId("notice-text").replaceChildren(...content);
}

/** @param {string} text a notice that all went well, which leaves by itself */
export function showConfirmation(text) {
  showNotice(text);
  noticeTimer = setTimeout(clearNotice, CONFIRMATION_MS);
}

export function clearNotice() {
  hide("notice", lastControl);
}

/** @param {Problem | undefined} current */
export function showProblem(current) {
  problem = current;
  drawProblem();
}

/** @param {boolean} isRetrying */
export function showRetrying(isRetrying) {
  retrying = isRetrying;
  drawProblem();
  // A second try may find its answer already here, and then no request will end it.
  if (retrying && !waiting) waitTimer = setTimeout(drawWaiting);
}

/** @param {boolean} isWaiting whether any request is under way */
export function showWaiting(isWaiting) {
  if (isWaiting === waiting) return;
  waiting = isWaiting;
  clearTimeout(waitTimer);
  waitTimer = setTimeout(drawWaiting, waiting ? UNNOTICED_WAIT_MS : 0);
}

function drawWaiting() {
  setText("waiting", waiting ? "Waiting for the service…" : "");
  if (!waiting) showRetrying(false);
}

function drawProblem() {
  setBusy("retry", retrying && !problem);
  setEnabled("retry", problem !== undefined);
  if (problem) {
    byId("problem").hidden = false;
    byId("retry").hidden = problem.refusal !== undefined;
    setText("problem-title", problem.title);
    setText("problem-detail", problem.message);
  } else if (!retrying) {
    hide("problem", lastControl);
  }
}

onPress("dismiss-notice", clearNotice);
byId("views").addEventListener("focusin", () => (lastControl = document.activeElement));
for (const type of ["click", "input"]) {
  byId("views").addEventListener(type, clearNotice, { capture: true });
}
