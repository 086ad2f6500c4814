/** Watch's local searches, with their chart, their tally and their success rate. */

/** @import { Repaired } from "./api.js" */
/** @import { LocalMoment } from "./local-run.js" */
/** @import { Family, Search } from "./watch.js" */
import { url } from "./api.js";
import { showChart } from "./chart.js";
import { setText } from "./dom.js";
import {
  ANNEALING,
  conclusionOf,
  HILL_CLIMBING,
  LOCAL_ALGORITHMS,
  narrationAt,
  sceneAt,
  suggestionFor,
} from "./local-algorithms.js";
import { LocalRun } from "./local-run.js";
import { clearNeighbours, neighboursPath, showNeighbours } from "./neighbours.js";
import { Shared } from "./requests.js";
import { queensOf, squareList } from "./squares.js";
import { forgetRate, ratePath, showRate } from "./success-rate.js";
import { Task } from "./tasks.js";
import { temperatureAt } from "./temperature.js";
import { hasSolutions } from "./verdict.js";
import { exact } from "./words.js";

/** The route goes far higher, but a phone could not show the table of neighbours. */
const LARGEST = 24;

const rating = new Task({ fillsView: true });
/** @type {Shared<Repaired>} */
const request = new Shared();

/** @type {Family} */
export const localSearch = {
  name: "local-search",
  algorithms: LOCAL_ALGORITHMS,
  skip: "To the end",
  largest: () => LARGEST,

  leave() {
    request.forget();
    forgetRate();
    clearNeighbours();
  },

  open({ n, algorithm, options, limits }) {
    const isClimbing = algorithm === HILL_CLIMBING;
    const query = {
      algorithm,
      sideways: (isClimbing && options.sideways) || undefined,
      restarts: options.restarts || undefined,
      seed: options.seed,
    };
    const runPath = url(`/repair/${n}`, query);
    const manyRunsPath = ratePath(n, query, limits.max_limit);
    const run = new LocalRun(() => request.get(runPath));
    rating.run((signal) => showRate(manyRunsPath, signal));

    /** @type {Search["show"]} */
    function show({ length }) {
      const moment = run.moments.at(run.at);
      const hasTable = isClimbing && moment !== undefined;
      const bestMoves = hasTable && !run.isOnSolution && showNeighbours(moment);
      if (!bestMoves) clearNeighbours();
      if (algorithm === ANNEALING) showTemperature(run);
      showChart(run.moments, run.at);
      showTally(moment);
      const commands = {
        "This run": runPath,
        "The success rate": manyRunsPath,
        ...(hasTable && { "The neighbours of this board": neighboursPath(moment.columns) }),
      };
      if (!moment) return { scene: {}, label: "An empty board", narration: "", commands };

      const queens = `Queens on the board: ${squareList(n, queensOf(moment.columns))}`;
      const isOver = run.at === length;
      const stop = isOver ? run.stop : undefined;
      return {
        // The square that a queen left has a figure to show.
        scene: { ...sceneAt(moment), ...(hasTable && { ghost: [] }) },
        move: moment.move,
        label: bestMoves ? `${queens}. ${bestMoves}` : queens,
        narration: isOver ? conclusionOf(algorithm, moment, stop) : narrationAt(moment),
        suggestion: stop && hasSolutions(n) ? suggestionFor(stop, options) : undefined,
        commands,
      };
    }
    return { film: run, show };
  },
};

/** @param {LocalMoment} [moment] */
function showTally(moment) {
  setText("conflicts", moment ? exact(moment.conflicts) : "–");
  setText("moves-made", moment ? exact(moment.at - moment.restarts) : "–");
  setText("restarts-made", moment ? exact(moment.restarts) : "–");
}

/** @param {LocalRun} run */
function showTemperature({ moments, at }) {
  setText("temperature", moments.length > 0 ? `≈ ${temperatureAt(moments, at).toFixed(2)}` : "–");
}
