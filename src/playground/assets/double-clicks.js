/** If a click moves or hides its control, a double click is not meant for what takes its place. */

/** @type {{control: Element, place: string} | undefined} */
let pressed;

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

document.addEventListener("click", dropStrayClick, { capture: true });
