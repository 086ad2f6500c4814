/** The service's public API: the shapes of its answers, and its URLs. */

/**
 * @typedef {number | string} Whole A count, as a string of digits if a number could round it.
 * @typedef {[row: number, column: number]} Square
 * @typedef {object} Limits
 * @property {number} max_n
 * @property {number} max_list_n
 * @property {number} max_limit
 * @property {number} max_classic_n
 * @property {number} max_solve_n
 * @property {number} max_body
 * @property {number} timeout_seconds
 * @typedef {{solutions: number[][], next: string | null}} Solutions
 * @typedef {{count: Whole}} Count
 * @typedef {{count: number, tried: number, placed: number}} Effort
 * @typedef {{reason: "row" | "column" | "diagonal" | "blocked", queens: Square[]}} Conflict
 * @typedef {{valid: boolean, solved: boolean, conflict_count: number, conflicts: Conflict[]}} Checked
 * @typedef {{squares: Whole[][]}} Hints
 * @typedef {{columns: number[] | null}} Solved
 * @typedef {{reason: string, square: Square, line: number}} Advice
 * @typedef {{queens: Square[], difficulty: string}} Puzzle
 * @typedef {{puzzles: Puzzle[]}} Puzzles
 * @typedef {{op: "place" | "reject" | "remove", row: number, column: number}} Move
 * @typedef {Move | {op: "solution", columns: number[]}} Step
 * @typedef {{tried: number, placed: number, solutions: number}} Tally
 * @typedef {{before: Tally, steps: Step[]}} Trace
 * @typedef {{op: "move", row: number, column: number} | {op: "restart", columns: number[]}} Change
 * @typedef {"local_minimum" | "plateau" | "frozen" | "limit"} Stop
 * @typedef {object} Repaired
 * @property {number[]} start
 * @property {number} start_conflicts
 * @property {number[][]} [neighbours]
 * @property {(Change & {conflicts: number})[]} steps
 * @property {Stop} [stop]
 * @property {{count: number, solved: number, mean_moves_solved: number | string | null}} runs
 * @typedef {object} Compared
 * @property {number} n
 * @property {boolean} correct
 * @property {number} count
 * @property {Whole} expected
 * @property {number} invalid_count
 * @property {number} duplicate_count
 * @property {Whole} missing_count
 * @property {{index: number, line: number, detail: string, board?: string[]}[]} invalid
 * @property {{index: number, line: number, first: number, board: string[]}[]} duplicates
 * @property {string[][]} missing
 * @property {number} [base] What the output's numbers count from, if it has any.
 * @typedef {{code?: string, detail?: string, found?: number, line?: number}} Refusal
 * @typedef {Record<string, string | number | bigint | boolean | undefined>} Query
 */

/** The prefix under which the browser sees the service, such as `/queens`, or nothing. */
const BASE_PATH = new URL(import.meta.url).pathname.replace(/\/assets(\/[\da-f]+)?\/api\.js$/, "");

/**
 * The URL of a route with its query, leaving out parameters that are undefined, false or empty.
 * @param {string} path
 * @param {Query} query
 */
export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const encoded = `${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
  const readable = encoded.replaceAll("%2C", ",").replaceAll("%3A", ":");
  return BASE_PATH + (readable ? `${path}?${readable}` : path);
}
