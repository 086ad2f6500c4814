/**
 * Why the service refused a text, in the page's words. The service writes for someone at a
 * terminal, so it names parameters and JSON paths that the page's user never sees.
 */

import { html } from "./dom.js";
import { capitalised } from "./words.js";

/** @type {[RegExp, string][]} The service's phrases, each with what the page says in its place. */
const REWORDINGS = [
  [/ \(in a URL, [^)]+\)/g, ""],
  [/, and compare takes a list of them$/, ", or take the whole list to Check"],
  [/, but n is (\d+)/, ", but needs $1"],
  [/; correct it, or n\b/, ""],
  [/^this is for n = `?(\d+)`?,.*/, "this is written for the size $1×$1"],
  [/^this is for n = (`.*`),.*/, "this gives its size as $1, which is not a board size"],
  [/^at n = 1,/, "at 1×1,"],
  [/is algebraic, which only goes up to n = 26/, "is a chess square, and those end at 26×26"],
  [/, or name yours in `cells`/, ""],
  [/, or set `base`/, ""],
  [/name those three in `cells`/, "type those three characters under Characters"],
  [/if the rarer is a queen, add cells=(.)(.)$/u, "if `$1` is a queen, type `$1$2` under Characters"],
  [/^cells must be .*?, not `/, "the characters must differ, and be like `*.` or `Q.*` rather than `"],
  [/add base=0 or base=1/, "choose what the numbers count from"],
  [/with base=(\d) it is a solution$/, "it is a solution if you choose to count from $1"],
  [/, or send JSON such as (\{.*\})/, ", or write JSON such as `$1`"],
  [/^the position is blank;.*/, "there is no board in this text"],
  [/^the body is over .*/, "this text is too long"],
  [/, or for none \[\] or 0$/, ", or `[]` if there are no solutions"],
  [/; send /, "; give "],
];

/** The service starts with the place: a line, or a JSON path and perhaps a line within that. */
const PLACE = /^(?:\$\.(\w+)(?:\[(\d+)\])?: )?(?:line (\d+): )?/;
/** The user's own text may hold backticks, so only one at the end of a word closes a quotation. */
const QUOTATION = /`(.+?)`(?=[ ;,]|$)/;

/**
 * Whole sentences, in which the user's own text and anything to type are set apart.
 * @param {string} detail as the service wrote it
 * @returns {(Node | string)[]}
 */
export function explanationOf(detail) {
  const [prefix = "", field, item, line] = PLACE.exec(detail) ?? [];
  const fieldName = field && field !== "n" && `“${field}”`;
  const places = [line && `line ${line}`, item && `item ${Number(item) + 1}`, fieldName];
  const place = places.filter(Boolean).join(" of ");
  let reason = detail.slice(prefix.length);
  for (const [phrase, words] of REWORDINGS) reason = reason.replace(phrase, words);

  const parts = capitalised(place ? `${place}: ${reason}` : reason).split(QUOTATION);
  const sentences = parts.map((part, index) =>
    index % 2 === 1 ? html("code", {}, part) : part.split("; ").reduce(joinSentences),
  );
  // A full stop just after a quotation could pass for an empty square.
  return parts.at(-1) ? [...sentences, "."] : sentences;
}

/** @type {(first: string, next: string) => string} */
const joinSentences = (first, next) => `${first}. ${capitalised(next)}`;

/**
 * The size that a refused text would be right for, if the service names one.
 * @param {string} detail
 */
export function otherSizeIn(detail) {
  return Number(/^this is for n = (\d+),/.exec(detail)?.[1]) || undefined;
}
