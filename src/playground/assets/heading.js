/** A view's title, and the board size that every view has. */

/** @import { View } from "./main.js" */
import { byId, onPress, setEnabled, setText } from "./dom.js";
import { showNotice } from "./messages.js";

const field = byId("size", HTMLInputElement);

let size = { n: 1, most: 1 };
/** @type {(n: number) => void} */
let resize = () => {};

/**
 * @param {View} view
 * @param {typeof size} shown
 * @param {typeof resize} onResize gets only another size that the view can show
 */
export function showHeading(view, shown, onResize) {
  [size, resize] = [shown, onResize];
  const { n, most } = size;
  document.title = `${view.title} · ${n}×${n} · N-Queens`;
  setText("title", view.title);
  setText("lede", view.lede);
  field.max = `${most}`;
  field.value = field.defaultValue = `${n}`;
  field.title = `From 1 to ${most}`;
  setEnabled("smaller", n > 1);
  setEnabled("larger", n < most);
  byId("heading").hidden = false;
}

function readField() {
  const [typed, isValid] = [field.valueAsNumber, field.validity.valid];
  field.value = field.defaultValue;
  if (!isValid) showNotice(`The board size is a whole number from 1 to ${size.most}.`);
  else if (typed !== size.n) resize(typed);
}

field.addEventListener("change", readField);
onPress("smaller", () => resize(size.n - 1));
onPress("larger", () => resize(size.n + 1));
