/** The curl commands below each view. */

import { copyOrSelect } from "./clipboard.js";
import { byId, html } from "./dom.js";

/** @type {Map<string, HTMLElement>} The commands on show, by purpose. */
let commands = new Map();

/**
 * Keeps the rows while their purposes stay, so that one can be copied while it changes.
 * @param {Record<string, string>} paths by what each request is for
 */
export function showCommands(paths) {
  const purposes = Object.keys(paths);
  if (`${purposes}` !== `${[...commands.keys()]}`) {
    commands = new Map(purposes.map((purpose) => [purpose, html("code")]));
    byId("commands").replaceChildren(...[...commands].map((entry) => row(...entry)));
  }
  for (const [purpose, command] of commands) {
    const text = `curl '${location.origin}${paths[purpose]}'`;
    if (command.textContent !== text) command.textContent = text;
  }
  byId("terminal").hidden = false;
}

/**
 * @param {string} purpose
 * @param {HTMLElement} command
 */
function row(purpose, command) {
  const button = html("button", { "aria-label": `Copy the command: ${purpose}` }, "Copy");
  button.addEventListener("click", async () => {
    button.textContent = (await copyOrSelect(command)) ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  return html("li", {}, html("span", { class: "muted small" }, purpose), command, button);
}
