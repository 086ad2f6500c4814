/** Small boards that open in Play, and the page of them in Browse. */

/** @import { Square } from "./api.js" */
/** @import { Coordinates } from "./squares.js" */
import { link } from "./address.js";
import { drawBoard } from "./board.js";
import { byId, html, icon, setText } from "./dom.js";
import { savePicture } from "./picture.js";
import { emptyBoard } from "./position.js";
import { chessCoordinates, queensOf, squareList } from "./squares.js";
import { exact } from "./words.js";

/**
 * @param {number[][]} solutions
 * @param {bigint} [from] the number of the first, unless they were drawn at random
 */
export function showBoards(solutions, from) {
  const cards = solutions.map((columns, index) => card(columns, from && from + BigInt(index)));
  byId("gallery").replaceChildren(...cards);
  byId("no-boards").hidden = true;
}

/** @param {string} reason */
export function showNoBoards(reason) {
  byId("gallery").replaceChildren();
  byId("no-boards").hidden = false;
  setText("no-boards", reason);
}

/**
 * @param {number[]} columns
 * @param {bigint} [number]
 */
function card(columns, number) {
  const n = columns.length;
  const queens = queensOf(columns);
  const name = number ? `Solution ${exact(number)}` : "Random solution";
  const caption = html(
    "p",
    {},
    html("strong", {}, number ? `#${exact(number)}` : "Random"),
    html("code", { class: "muted" }, columns.join(" ")),
  );
  const label = { title: "Save picture", "aria-label": `Save picture: ${name}` };
  const save = html("button", { class: "quiet", ...label }, icon("download"));
  const suffix = `-${number ?? columns.join("-")}`;
  save.addEventListener("click", () => savePicture({ ...emptyBoard(n), queens }, suffix));
  return html("li", { class: "card" }, linkedBoard(n, queens, name), caption, save);
}

/** @type {(n: number, queens: Square[], name: string) => HTMLElement} */
export function linkedBoard(n, queens, name) {
  const anchor = linkToPlay(n, queens, name, chessCoordinates(n));
  anchor.append(drawBoard(n, { queen: queens }));
  return anchor;
}

/**
 * An empty link, to go with a drawing of these queens.
 * @type {(n: number, queens: Square[], name: string, coordinates: Coordinates) => HTMLElement}
 */
export function linkToPlay(n, queens, name, coordinates) {
  return html("a", {
    href: link({ view: "play", n, queens: squareList(n, queens) }),
    title: "Open in Play",
    "aria-label": `${name}: queens on ${queens.map(coordinates.square).join(", ") || "no square"}`,
  });
}
