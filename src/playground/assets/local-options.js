/**
 * The fields that set up a local search. The address keeps them all, whichever search is chosen, so
 * that none is lost on the way from one search to another.
 */

/** @import { Address } from "./address.js" */
/** @import { Query } from "./api.js" */
import { byId, onPress } from "./dom.js";
import { showNotice } from "./messages.js";
import { capitalised, exact } from "./words.js";

/** @typedef {{sideways: number, restarts: number, seed: number}} Options */

const RANGES = {
  seed: { least: 0, most: Number.MAX_SAFE_INTEGER, usual: 1 },
  sideways: { least: 0, most: 1000, usual: 0 },
  restarts: { least: 0, most: 1000, usual: 0 },
};
/** Few enough digits to read out to a class. */
const NEW_SEEDS = 1_000_000;

/**
 * @param {Address} address
 * @returns {Options}
 */
export function showOptions(address) {
  /** @param {keyof Options} name */
  function read(name) {
    const field = byId(name, HTMLInputElement);
    field.value = field.defaultValue = `${address.whole(name, RANGES[name])}`;
    return field.valueAsNumber;
  }
  return { sideways: read("sideways"), restarts: read("restarts"), seed: read("seed") };
}

/**
 * An address leaves out the options that are as usual.
 * @param {Options} options
 * @returns {Query}
 */
export function unusualOf({ sideways, restarts, seed }) {
  return {
    sideways: sideways !== RANGES.sideways.usual && sideways,
    restarts: restarts !== RANGES.restarts.usual && restarts,
    seed: seed !== RANGES.seed.usual && seed,
  };
}

/** @param {(change: Partial<Options>) => void} choose gets only values that a search can take */
export function onOptionChange(choose) {
  for (const [name, { least, most }] of Object.entries(RANGES)) {
    const field = byId(name, HTMLInputElement);
    [field.min, field.max] = [`${least}`, `${most}`];
    field.addEventListener("change", () => {
      if (field.validity.valid) return choose({ [name]: field.valueAsNumber });
      field.value = field.defaultValue;
      showNotice(`${capitalised(name)} takes a whole number from ${least} to ${exact(most)}.`);
    });
  }
  onPress("new-seed", () => choose({ seed: Math.floor(Math.random() * NEW_SEEDS) }));
}
