/**
 * A press may move its control away or pass the focus on. The second half of a double click, or the
 * repeats of a held Enter, are not meant for the control that takes its place.
 */

/** @type {{control: Element, place: string} | undefined} */
let pressed;
/** @type {EventTarget | null} The control that had the focus when Enter went down. */
let entered = null;

/** @param {Element} control */
const placeOf = (control) => JSON.stringify(control.getBoundingClientRect());

/** @param {MouseEvent} event */
function dropStrayClick(event) {
  const control = event.target instanceof Element ? event.target.closest("a, button") : null;
  const isSecondHalf = event.detail > 1 && control !== pressed?.control;
  if (isSecondHalf && pressed && placeOf(pressed.control) !== pressed.place) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    pressed = control ? { control, place: placeOf(control) } : undefined;
  }
}

/** @param {KeyboardEvent} event */
function dropStrayEnter(event) {
  if (event.key !== "Enter") return;
  if (!event.repeat) entered = event.target;
  else if (event.target !== entered) event.preventDefault();
}

document.addEventListener("keydown", dropStrayEnter, { capture: true });
document.addEventListener("click", dropStrayClick, { capture: true });
