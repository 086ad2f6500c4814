/** The curl commands below each view. */

import { byId, html } from "./dom.js";

/** @param {Record<string, string>} paths by what each request is for */
export function showCommands(paths) {
  const rows = Object.entries(paths).map(([purpose, path]) => {
    const command = html("code", {}, `curl '${location.origin}${path}'`);
    const button = html("button", { "aria-label": `Copy the command: ${purpose}` }, "Copy");
    button.addEventListener("click", async () => {
      button.textContent = await copy(command);
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
    return html("li", {}, html("span", { class: "muted small" }, purpose), command, button);
  });
  byId("commands").replaceChildren(...rows);
  byId("terminal").hidden = false;
}

/**
 * @param {HTMLElement} command
 * @returns {Promise<string>} what was done
 */
async function copy(command) {
  try {
    await navigator.clipboard.writeText(command.innerText);
    return "Copied";
  } catch {
    // Over plain HTTP, only localhost has a clipboard.
    getSelection()?.selectAllChildren(command);
    return "Selected";
  }
}
