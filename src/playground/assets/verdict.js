/** What Play says about a position. */

/** @import { Conflict } from "./api.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Position } from "./position.js" */
import { allQueens, ownShareOf } from "./position.js";
import { squareName } from "./squares.js";
import { capitalised, counted } from "./words.js";

/**
 * @typedef {object} Verdict
 * @property {"plain" | "good" | "warning" | "bad"} tone
 * @property {string} title
 * @property {string} detail
 */

const DAY = new Intl.DateTimeFormat("en", { day: "numeric", month: "long", timeZone: "UTC" });

/** @type {Record<ReturnType<typeof ownShareOf>, Omit<Verdict, "detail">>} */
const ENDINGS = {
  all: { tone: "good", title: "You solved it!" },
  some: { tone: "plain", title: "Solved with help" },
  none: { tone: "plain", title: "A solution" },
};

/** @type {Verdict} */
export const DEAD_END = {
  tone: "warning",
  title: "Dead end",
  detail: "No solution is left. Next move shows what to take back.",
};

/** @type {(n: number) => boolean} */
export const hasSolutions = (n) => n !== 2 && n !== 3;

/** @type {(n: number) => Verdict} */
export const noSolution = (n) => ({
  tone: "warning",
  title: "No solution",
  detail: hasSolutions(n) ? "The given queens allow none." : `A ${n}×${n} board has none. Try 4.`,
});

/**
 * @param {Position} position
 * @param {Findings} findings
 * @returns {Verdict}
 */
export function verdictOf(position, { awaited, checked, count, hints, tip }) {
  const { n } = position;
  const progress = `${allQueens(position).length} of ${counted(n, "queen")} placed.`;
  /** @type {(title: string) => Verdict} */
  const plain = (title) => ({ tone: "plain", title, detail: nameOf(position) + progress });

  if (tip) return tip;
  if (awaited === "verdict") return plain("Checking…");
  if (!checked) return plain("Not checked");
  if (checked.solved) {
    const detail = `${nameOf(position)}No queen attacks another.`;
    return { ...ENDINGS[ownShareOf(position)], detail };
  }
  if (!checked.valid) {
    const title = counted(checked.conflict_count, "conflict");
    return { tone: "bad", title, detail: explain(n, checked.conflicts[0]) };
  }
  if (count === undefined) return plain("No conflicts");
  if (count !== 0) return plain(`${counted(count, "way")} to finish`);
  if (!hasSolutions(n)) return noSolution(n);
  const withZeros = "No solution is left, so every hint is 0. Next move shows what to take back.";
  return hints ? { ...DEAD_END, detail: withZeros } : DEAD_END;
}

/**
 * Explains the hints, or why there are none.
 * @param {Findings} findings
 * @param {boolean} wantsHints
 */
export function hintsNoteOf({ awaited, checked, count }, wantsHints) {
  if (!wantsHints) return "Hints count the solutions through each square.";
  if (awaited === "hints") return "Counting the solutions through each square…";
  if (checked?.valid === false) return "No hints while queens are in conflict.";
  if (count === 0) return "At a dead end, no solution uses any square.";
  if (Number(count) >= 1000) return "Solutions through each square. K is thousands, M millions.";
  return "Each free square shows how many solutions use it.";
}

/**
 * The puzzle's name, such as "Hard puzzle for May 4. ", or nothing for any other board.
 * @param {Position} position
 */
function nameOf({ rated, day }) {
  if (!rated && !day) return "";
  const when = day ? ` for ${DAY.format(new Date(day))}` : "";
  return capitalised(`${rated ?? "the"} puzzle${when}. `);
}

/**
 * @param {number} n
 * @param {Conflict} conflict
 */
function explain(n, { reason, queens }) {
  const [first, second] = queens.map((queen) => squareName(n, queen));
  if (reason === "blocked") return `The queen on ${first} stands on a blocked square.`;
  return `The queens on ${first} and ${second} share a ${reason}.`;
}
