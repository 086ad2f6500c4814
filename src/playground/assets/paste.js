/** The dialog that takes a board as text. */

/** @import { Query, Refusal } from "./api.js" */
/** @import { Position } from "./position.js" */
import { byId, onPress, setText } from "./dom.js";
import { markLine } from "./lines.js";
import { showConfirmation } from "./messages.js";
import { textRefusalIn } from "./problems.js";
import { readBoard } from "./reader.js";
import { explanationOf } from "./reasons.js";
import { sharedIn } from "./share.js";
import { Task } from "./tasks.js";
import { counted } from "./words.js";

/**
 * @typedef {object} Destination
 * @property {number} n The size to read a text at, unless the text tells its own.
 * @property {number} most The largest size that can be shown.
 * @property {(position: Position) => void} show
 * @property {(shared: Query) => void} open Follows a link to Play.
 */

const dialog = byId("paste", HTMLDialogElement);
const textField = byId("paste-text", HTMLTextAreaElement);
const form = byId("paste-form", HTMLFormElement);
const reading = new Task();

/** @type {Destination} */
let destination = { n: 1, most: 1, show() {}, open() {} };

/**
 * @param {Destination} to
 * @param {string} [text] is read at once, and the dialog opens only if it is refused
 */
export function paste(to, text) {
  destination = to;
  setText("paste-refusal", "");
  markLine(textField, undefined);
  // The options were chosen for the last text, which stays until the user types over it.
  const lastText = textField.value;
  form.reset();
  textField.value = text ?? lastText;
  if (text === undefined) {
    dialog.showModal();
    textField.select();
  } else {
    read();
  }
}

function read() {
  const shared = sharedIn(textField.value);
  if (shared) {
    dialog.close();
    return destination.open(shared);
  }
  const chosen = new FormData(form);
  const options = { cells: `${chosen.get("cells")}`.trim(), base: `${chosen.get("base")}` };
  const request = { text: textField.value, options, n: destination.n };
  reading.run(async (signal) => {
    try {
      take(await readBoard(request, signal));
    } catch (error) {
      const refusal = textRefusalIn(error);
      if (refusal) return refuse(refusal);
      // The problem and its Try again would be out of reach behind the dialog.
      if (!signal.aborted) dialog.close();
      throw error;
    }
  }, "paste-submit");
}

/** @param {Position} position */
function take(position) {
  const [{ n }, { most, show }] = [position, destination];
  if (n > most) {
    return refuse({ detail: `that board is ${n}×${n}, and Play goes up to ${most}×${most}` });
  }
  dialog.close();
  show(position);
  showConfirmation(summaryOf(position));
}

/** @param {Refusal} refusal */
function refuse({ detail = "", line }) {
  if (!dialog.open) dialog.showModal();
  markLine(textField, line);
  byId("paste-refusal").replaceChildren(...explanationOf(detail));
  byId("paste-refusal").scrollIntoView({ block: "nearest" });
}

/** @param {Position} position */
function summaryOf({ n, queens, blocked }) {
  const blocks = blocked.length > 0 ? ` and ${counted(blocked.length, "blocked square")}` : "";
  return `Read as ${n}×${n}, with ${counted(queens.length, "queen")}${blocks}.`;
}

textField.addEventListener("input", () => markLine(textField, undefined));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  read();
});
addEventListener("popstate", () => dialog.close());
dialog.addEventListener("cancel", () => reading.abort());
onPress("paste-cancel", () => {
  reading.abort();
  dialog.close();
});
