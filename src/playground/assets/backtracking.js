/** Watch's classic searches, with their tally and the effort of all three. */

/** @import { Family, Search } from "./watch.js" */
import { ALGORITHMS, depict } from "./algorithms.js";
import { url } from "./api.js";
import { setText } from "./dom.js";
import { effortPath, forgetEffort, showEffort } from "./effort.js";
import { hideFoundSolutions, showFoundSolutions } from "./found-solutions.js";
import { Replay } from "./replay.js";
import { queensOf, squareList } from "./squares.js";
import { Task } from "./tasks.js";
import { counted, exact } from "./words.js";

const comparing = new Task({ fillsView: true });

/** @type {Family} */
export const backtracking = {
  name: "backtracking",
  algorithms: ALGORITHMS,
  skip: "Next solution",
  largest: (limits) => limits.max_classic_n,

  leave() {
    forgetEffort();
    hideFoundSolutions();
  },

  open({ n, algorithm, limits }) {
    hideFoundSolutions();
    const replay = new Replay(n, algorithm, limits.max_limit);
    comparing.run((signal) => showEffort(n, algorithm, signal));

    /** @type {Search["show"]} */
    function show({ length }) {
      const { at, columns, tally } = replay.moment;
      const { scene, narration } = depict(n, ALGORITHMS[algorithm], replay.moment);
      const conclusion = `The search is over. It found ${counted(tally.solutions, "solution")}.`;
      setText("tried", exact(tally.tried));
      setText("placed", exact(tally.placed));
      setText("found", exact(tally.solutions));
      if (at === length && tally.solutions > 0) {
        showFoundSolutions(n, tally.solutions, limits.max_limit);
      } else {
        hideFoundSolutions();
      }
      return {
        scene,
        label: `Queens on the board: ${squareList(n, queensOf(columns)) || "none"}`,
        narration: at === length ? conclusion : narration,
        commands: {
          "The steps from here on": url(`/trace/${n}`, { algorithm, offset: at || undefined }),
          "The effort of the whole search": effortPath(n, algorithm),
        },
      };
    }
    return { film: replay, show };
  },
};
