/** The page's state lives in its URL. Anyone can edit that, so every value is checked. */

/** @import { Query, Square } from "./api.js" */
import { url } from "./api.js";
import { currentQuery } from "./history.js";
import { includes, parseSquare } from "./squares.js";

/** Reads the current URL, putting a usable value in place of each bad one. */
export class Address {
  #parameters = currentQuery();
  /** @type {string[]} What had to be put right, in words for the user. */
  corrections = [];

  /**
   * The nearest whole number within the range.
   * @param {string} name
   * @param {{least: number, most?: number, usual: number}} range
   */
  whole(name, { least, most = Infinity, usual }) {
    const text = this.text(name);
    const asked = /^-?\d{1,40}$/.test(text) ? BigInt(text) : undefined;
    let value = asked ?? BigInt(usual);
    if (value < least) value = BigInt(least);
    if (value > most) value = BigInt(most);
    const range = most === Infinity ? `from ${least}` : `from ${least} to ${most}`;
    if (text && value !== asked) this.#correct(name, text, `a whole number ${range}`, value);
    return value;
  }

  /**
   * @template {string} Option
   * @param {string} name
   * @param {readonly Option[]} options the first is the default
   */
  choice(name, options) {
    const text = this.text(name);
    const chosen = options.find((option) => option === text.toLowerCase());
    if (text && !chosen) this.#correct(name, text, `one of ${options.join(", ")}`, options[0]);
    return chosen ?? options[0];
  }

  /**
   * @param {string} name
   * @param {boolean} usual
   */
  flag(name, usual) {
    return this.choice(name, [`${usual}`, `${!usual}`]) === "true";
  }

  /**
   * A day of the calendar, such as `2027-02-14`, or nothing.
   * @param {string} name
   */
  day(name) {
    const text = this.text(name);
    if (/^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)) return text;
    if (text) this.corrections.push(`Left out ${name}, as ${quote(text)} is not a date.`);
    return undefined;
  }

  /** @param {string} name */
  has(name) {
    return this.text(name) !== "";
  }

  /**
   * @param {string} name
   * @param {number} n
   */
  squares(name, n) {
    /** @type {Square[]} */
    const squares = [];
    const unreadable = [];
    for (const item of this.text(name).split(/[\s,]+/).filter(Boolean)) {
      const square = parseSquare(n, item.toLowerCase());
      if (!square) unreadable.push(item);
      else if (!includes(squares, square)) squares.push(square);
    }
    if (unreadable.length > 0) {
      this.corrections.push(`Left out of ${name} as not on this board: ${quote(`${unreadable}`)}.`);
    }
    return squares;
  }

  /** @param {string} name */
  text(name) {
    return this.#parameters[name]?.trim() ?? "";
  }

  /** @type {(name: string, text: string, expected: string, used: string | bigint) => void} */
  #correct(name, text, expected, used) {
    const subject = name === "n" ? "The board size" : `The link’s “${name}”`;
    this.corrections.push(`${subject} must be ${expected}, not ${quote(text)}. Showing ${used}.`);
  }
}

/** @param {string} text */
function quote(text) {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

/** @param {Query} state */
export function link(state) {
  return url("/", state);
}
