/** Points at a line in a box of text. The mark needs no focus, so a phone's keyboard stays shut. */

/**
 * @param {HTMLTextAreaElement} box must not wrap its lines
 * @param {number} [line] from 1, or nothing to take the mark away
 */
export function markLine(box, line) {
  if (line === undefined) return box.removeAttribute("data-line");
  box.dataset.line = `${line}`;
  box.style.setProperty("--line-number", `${line}`);

  let start = 0;
  const text = box.value;
  for (let passed = 1; passed < line; passed++) start = text.indexOf("\n", start) + 1;
  box.setSelectionRange(start, start);
  const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTo(0, line * lineHeight - box.clientHeight / 2);
}
