/** The dialog that takes a board as text. */

/** @import { Position } from "./position.js" */
import { byId, onPress, setText } from "./dom.js";
import { showConfirmation } from "./messages.js";
import { Problem } from "./problems.js";
import { readBoard } from "./reader.js";
import { Task } from "./tasks.js";
import { counted } from "./words.js";

/** @typedef {{n: number, most: number, show: (position: Position) => void}} Destination */

const dialog = byId("paste", HTMLDialogElement);
const textField = byId("paste-text", HTMLTextAreaElement);
const cellsField = byId("paste-cells", HTMLInputElement);
const baseBox = byId("paste-base", HTMLInputElement);
const reading = new Task();

/** @type {Destination} */
let destination = { n: 1, most: 1, show() {} };

/**
 * @param {Destination} to
 * @param {string} [text] is read at once, and the dialog opens only if it is refused
 */
export function paste(to, text) {
  destination = to;
  setText("paste-refusal", "");
  if (text === undefined) {
    dialog.showModal();
    textField.select();
  } else {
    byId("paste-form", HTMLFormElement).reset();
    textField.value = text;
    read();
  }
}

function read() {
  const { n, most, show } = destination;
  const options = { cells: cellsField.value.trim(), base: baseBox.checked && 1 };
  const request = { text: textField.value, options, n, most };
  reading.run(async (signal) => {
    let position;
    try {
      position = await readBoard(request, signal);
    } catch (error) {
      if (error instanceof Problem && error.refusal) return refuse(error);
      // The problem and its Try again would be out of reach behind the dialog.
      if (!signal.aborted) dialog.close();
      throw error;
    }
    dialog.close();
    show(position);
    showConfirmation(summaryOf(position));
  }, "paste-submit");
}

/** @param {Problem} problem */
function refuse(problem) {
  if (!dialog.open) dialog.showModal();
  setText("paste-refusal", `Not read as ${destination.n}×${destination.n}. ${problem.message}`);
  byId("paste-refusal").scrollIntoView({ block: "nearest" });
}

/** @param {Position} position */
function summaryOf({ n, queens, blocked }) {
  const blocks = blocked.length > 0 ? ` and ${counted(blocked.length, "blocked square")}` : "";
  return `Read as ${n}×${n}, with ${counted(queens.length, "queen")}${blocks}.`;
}

byId("paste-form").addEventListener("submit", (event) => {
  event.preventDefault();
  read();
});
addEventListener("popstate", () => dialog.close());
dialog.addEventListener("cancel", () => reading.abort());
onPress("paste-cancel", () => {
  reading.abort();
  dialog.close();
});
