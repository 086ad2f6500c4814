/** Keyboard shortcuts: which key was meant, and undo, redo and paste as in any editor. */

/**
 * The key's name in lower case. On a layout without Latin letters, such as Russian, a letter is
 * named after its place on a US keyboard, as it is in other programs.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  const isOtherScript = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (isOtherScript ? code.slice("Key".length) : key).toLowerCase();
}

/**
 * @param {HTMLElement} view they apply while it is on show
 * @param {{undo: () => void, redo: () => void, paste: (text: string) => void}} actions
 */
export function addShortcuts(view, { undo, redo, paste }) {
  const apply = () => !view.hidden && !document.querySelector("dialog[open]");

  document.addEventListener("keydown", (event) => {
    const [key, field] = [keyOf(event), numberFieldOf(event)];
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !apply()) return;
    if (key !== "z" && (key !== "y" || event.metaKey)) return;
    // Until a typed number is entered, undoing belongs to its field.
    if (field && field.value !== field.defaultValue) return;
    event.preventDefault();
    // Each undo waits for the browser, so a held key would go on undoing after its release.
    if (!event.repeat) (key === "y" || event.shiftKey ? redo : undo)();
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isForTheField = numberFieldOf(event) && /^\s*\d+\s*$/.test(text);
    if (!text.trim() || isForTheField || !apply()) return;
    event.preventDefault();
    paste(text);
  });
}

/** @param {Event} event */
function numberFieldOf({ target }) {
  return target instanceof HTMLInputElement && target.type === "number" ? target : undefined;
}
