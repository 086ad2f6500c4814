/** Small helpers for the document. Text only ever enters it as text. */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = withAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 */
export function svg(tag, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat a live region.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export function setEnabled(id, enabled) {
  byId(id).setAttribute("aria-disabled", `${!enabled}`);
}

/** @param {string} id */
export function isEnabled(id) {
  return byId(id).getAttribute("aria-disabled") !== "true";
}

/**
 * @param {string} id
 * @param {boolean} busy
 */
export function setBusy(id, busy) {
  byId(id).setAttribute("aria-busy", `${busy}`);
}

/**
 * @param {string} id
 * @param {() => void} action runs only while the button is enabled
 */
export function onPress(id, action) {
  byId(id).addEventListener("click", () => {
    if (isEnabled(id)) action();
  });
}

/**
 * Hides an element, and hands the keyboard's focus on if it was inside.
 * @param {string | HTMLElement} target or its id
 * @param {Element | null} heir
 */
export function hide(target, heir) {
  const element = typeof target === "string" ? byId(target) : target;
  if (element.contains(document.activeElement) && heir instanceof HTMLElement) {
    heir.focus({ preventScroll: true });
  }
  element.hidden = true;
}

/** @param {string} symbol the id of a symbol in the page */
export function icon(symbol) {
  const picture = svg("svg", { "aria-hidden": "true" });
  picture.append(svg("use", { href: `#${symbol}` }));
  return picture;
}
