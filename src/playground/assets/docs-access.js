/** Mends what keeps Swagger UI from working with a screen reader. */

/** @import { System } from "./docs-answers.js" */

/**
 * Swagger UI puts a link inside each operation's button. Opening one sets the address anyway.
 * @param {unknown} _
 * @param {System} system
 */
function DeepLink(_, { React: { createElement } }) {
  return (/** @type {{text: unknown}} */ { text }) => createElement("span", null, text);
}

export const noNestedLinks = { wrapComponents: { DeepLink } };

/** @type {Record<string, (control: Element) => string | undefined>} */
const NAMES = {
  ".copy-to-clipboard button": () => "Copy",
  ".examples-select select": () => "Example",
  "textarea.body-param__text": () => "Request body",
  "[data-param-name] select": (control) => control.closest("tr")?.dataset.paramName,
};

/**
 * Names the controls that Swagger UI leaves nameless, whenever it draws them.
 * @param {Element} root
 */
export function nameControls(root) {
  const observer = new MutationObserver(() => {
    for (const [selector, nameOf] of Object.entries(NAMES)) {
      for (const control of root.querySelectorAll(`${selector}:not([aria-label])`)) {
        control.setAttribute("aria-label", nameOf(control) ?? "");
      }
    }
  });
  observer.observe(root, { childList: true, subtree: true });
}
