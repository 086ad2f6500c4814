/** Copying, where the browser allows it. */

/**
 * Over plain HTTP only localhost has a clipboard, so elsewhere the text is left selected.
 * @param {HTMLElement} element
 * @returns {Promise<boolean>} whether its text was copied
 */
export async function copyOrSelect(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return false;
  }
}
