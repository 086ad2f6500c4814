/** Puts a game on the page: its board, its verdict, and which buttons apply. */

/** @import { Square } from "./api.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Piece, Position } from "./position.js" */
import { FramedBoard } from "./board.js";
import { byId, hide, setBusy, setEnabled, setText } from "./dom.js";
import { Grid } from "./grid.js";
import { walk } from "./moves.js";
import { allQueens, hasMoves, isPuzzle, queensInConflict } from "./position.js";
import { describerOf, sceneOf } from "./scene.js";
import { hasSolutions, hintsNoteOf, verdictOf } from "./verdict.js";

/** @typedef {{position: Position, moves: Moves, findings: Findings, wantsHints: boolean}} Game */

const blockTool = byId("block-tool", HTMLInputElement);

export class PlayDisplay {
  #board = new FramedBoard(byId("play-board"));
  #grid;

  /** @param {(square: Square, piece: Piece) => void} onChoice */
  constructor(onChoice) {
    const tool = () => (blockTool.checked ? "block" : "queen");
    this.#grid = new Grid(byId("squares"), {
      act: (square, action) => onChoice(square, action === "use-tool" ? tool() : action),
      inspect: showCaption,
    });
    byId("tools").addEventListener("change", () => this.#grid.lookAway());
  }

  /** @param {Game} game */
  show(game) {
    const { position, findings } = game;
    this.#board.draw(position.n, sceneOf(position, findings));
    this.#grid.update(position.n, describerOf(position, findings));
    showVerdict(game);
    enableButtons(game);
  }

  /** The focus goes to Do it and back, so that Enter asks for a move and Enter makes it. */
  offerMove() {
    if (document.activeElement === byId("advise")) byId("follow").focus({ preventScroll: true });
  }

  chooseQueenTool() {
    byId("queen-tool", HTMLInputElement).checked = true;
    this.#grid.lookAway();
  }

  /** On a phone, the buttons that set up a board are a screen below it. */
  reveal() {
    if (byId("play-board").getBoundingClientRect().top < 0) scrollTo(0, 0);
  }
}

/** @param {string | null} [label] of the square pointed at */
function showCaption(label) {
  const purpose = blockTool.checked ? "block it" : "place a queen";
  setText("inspected", label ?? `Choose a square to ${purpose}.`);
}

/** @param {Game} game */
function showVerdict({ position, findings, wantsHints }) {
  const { tone, title, detail } = verdictOf(position, findings);
  byId("verdict").dataset.tone = tone;
  setText("verdict-title", title);
  setText("verdict-detail", detail);
  setBusy("verdict-words", findings.awaited === "verdict" && !findings.tip);
  setText("hints-note", hintsNoteOf(findings, wantsHints));
  if (findings.tip?.move) byId("follow").hidden = false;
  else hide("follow", byId("advise"));
}

/** @param {Game} game */
function enableButtons({ position, moves, findings }) {
  const isLegal = queensInConflict(position).length === 0;
  const isSolved = isLegal && allQueens(position).length === position.n;
  setEnabled("undo", walk(moves, -1) !== undefined);
  setEnabled("redo", walk(moves, 1) !== undefined);
  setEnabled("advise", !isSolved);
  setEnabled("complete", isLegal && !isSolved && findings.count !== 0);
  setEnabled("clear", hasMoves(position));
  setEnabled("leave-puzzle", isPuzzle(position));
  for (const id of ["new-puzzle", "todays-puzzle"]) setEnabled(id, hasSolutions(position.n));
}
