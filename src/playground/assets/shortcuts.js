/** Undo, redo and paste from the keyboard, as in any editor. */

/**
 * @param {HTMLElement} view they apply while it is on show
 * @param {{undo: () => void, redo: () => void, paste: (text: string) => void}} actions
 */
export function addShortcuts(view, { undo, redo, paste }) {
  // Text fields and dialogs have their own.
  const apply = () =>
    !view.hidden && !document.querySelector("dialog[open], input[type=number]:focus");

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !apply()) return;
    if (key !== "z" && (key !== "y" || event.metaKey)) return;
    event.preventDefault();
    // A held key would change the URL more often than browsers allow.
    if (!event.repeat) (key === "y" || event.shiftKey ? redo : undo)();
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text?.trim() && apply()) paste(text);
  });
}
