/**
 * Annealing's temperature. It falls at every try, but the service reports only the tries that
 * became moves. So the page estimates the others from how likely a try is to be taken on each board.
 */

/** @import { LocalMoment } from "./local-run.js" */
import { risesOf } from "./move-costs.js";

/**
 * The defaults of `/repair`, as its documentation gives them.
 * @param {number} n
 */
function scheduleOf(n) {
  const scale = Math.max(n, 8) / 8;
  const [start, cooling] = [0.5 / Math.sqrt(scale), 1 - 0.0001 / scale ** 2];
  const mostTries = 10_000 * scale ** 2;
  return { start, cooling, coldest: start * cooling ** mostTries };
}

/** @type {WeakMap<LocalMoment, number>} */
const known = new WeakMap();

/**
 * @param {LocalMoment[]} moments of the whole run
 * @param {number} at
 */
export function temperatureAt(moments, at) {
  const { start, cooling, coldest } = scheduleOf(moments[0].columns.length);
  // A moment without a move is a start or a restart, where the schedule begins anew.
  let from = at;
  while (moments[from].move && !known.has(moments[from])) from--;
  let temperature = known.get(moments[from]) ?? start;
  for (; from < at; from++) {
    const tries = 1 / chanceOfMove(moments[from].columns, temperature);
    temperature = Math.max(coldest, temperature * cooling ** tries);
    known.set(moments[from + 1], temperature);
  }
  return temperature;
}

/**
 * The chance that a random try is taken, by the Metropolis rule.
 * @type {(columns: number[], temperature: number) => number}
 */
function chanceOfMove(columns, temperature) {
  const n = columns.length;
  let sum = 0;
  for (const [row, rises] of risesOf(columns).entries()) {
    for (const [column, rise] of rises.entries()) {
      if (column !== columns[row]) sum += Math.min(1, Math.exp(-rise / temperature));
    }
  }
  return sum / (n * (n - 1));
}
