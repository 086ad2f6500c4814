/** Links for somebody else to play. */

/** @import { Position } from "./position.js" */
import { link } from "./address.js";
import { copyOrSelect } from "./clipboard.js";
import { html } from "./dom.js";
import { showConfirmation, showNotice } from "./messages.js";
import { isPuzzle, queryOf, withoutMoves } from "./position.js";

/**
 * A puzzle goes without the player's moves or hints, and any other board as it stands.
 * @param {Position} position
 */
export async function share(position) {
  const { n } = position;
  const [what, query] = isPuzzle(position)
    ? ["this puzzle, without your moves", queryOf(withoutMoves(position))]
    : ["this board", queryOf(position)];
  const address = html("code", {}, location.origin + link({ view: "play", n, ...query }));
  showNotice(`Copy this link to ${what}: `, address);
  if (await copyOrSelect(address)) showConfirmation(`Copied a link to ${what}.`);
}

/**
 * The parameters of a text that is a link to Play, on this service or any other.
 * @param {string} text
 */
export function sharedIn(text) {
  const [, search] = /^https?:[^\s?]+\?([^\s#]+)\S*$/.exec(text.trim()) ?? [];
  const query = Object.fromEntries(new URLSearchParams(search));
  return query.view === "play" ? query : undefined;
}
