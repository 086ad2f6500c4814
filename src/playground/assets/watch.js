/** Watch: a classic search, played like a film. */

/** @import { View } from "./main.js" */
import { link, navigate, record } from "./address.js";
import { ALGORITHMS, depict } from "./algorithms.js";
import { Latest, url } from "./api.js";
import { FramedBoard } from "./board.js";
import { byId, html, onPress, setBusy, setEnabled, setText } from "./dom.js";
import { effortPath, forgetEffort, showEffort, traceLength } from "./effort.js";
import { attempt, clearProblem } from "./problems.js";
import { Replay } from "./replay.js";
import { queensOf, squareList } from "./squares.js";
import { showCommands } from "./terminal.js";
import { counted, exact } from "./words.js";

/** In steps a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 500, 2000, 10_000];
const USUAL_SPEED = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 5;
/** At this speed or below, the search rests on each solution to let it be seen. */
const RESTFUL_SPEED = 500;
const REST_MS = 800;

const board = new FramedBoard(byId("watch-board"));
const timeline = byId("timeline", HTMLInputElement);
const speedSlider = byId("speed", HTMLInputElement);
/** Playing or seeking: whatever is moving the replay. */
const motion = new Latest();

let state = { n: 1, algorithm: "scan", speed: USUAL_SPEED };
let replay = new Replay(1, "scan", 1);
let length = Infinity;
let playing = false;
/** @type {number | undefined} The step that a seek is heading for. */
let target;

/** @type {View} */
export const watch = {
  title: "Watch a search",
  lede: "Backtracking fills the rows from the top, and takes a queen back when it is stuck.",
  largest: (limits) => limits.max_classic_n,
  settings: () => ({
    algorithm: state.algorithm,
    speed: state.speed !== USUAL_SPEED && state.speed,
  }),
  leave() {
    halt();
    forgetEffort();
  },

  show({ n, address, limits, signal }) {
    halt();
    const algorithm = address.choice("algorithm", Object.keys(ALGORITHMS));
    const speeds = { least: 1, most: Math.max(...SPEEDS), usual: USUAL_SPEED };
    const speed = Number(address.whole("speed", speeds));
    const step = Number(address.whole("step", { least: 0, usual: 0 }));
    state = { n, algorithm, speed };
    replay = new Replay(n, algorithm, limits.max_limit);
    length = Infinity;

    byId(`${algorithm}-choice`, HTMLInputElement).checked = true;
    setText("method", ALGORITHMS[algorithm].method);
    showSpeed();
    showMoment();
    showTraceCommands();
    attempt(showEffort(n, algorithm, signal));
    attempt(measure(signal));
    if (step > 0) seek(step);
  },
};

/** @param {AbortSignal} signal */
async function measure(signal) {
  const steps = await traceLength(state.n, state.algorithm);
  signal.throwIfAborted();
  length = steps;
  showProgress();
}

function halt() {
  motion.abort();
  [playing, target] = [false, undefined];
  setBusy("watch-board", false);
}

/**
 * Moves the replay, in place of any movement under way.
 * @param {(signal: AbortSignal) => Promise<void>} movement
 */
function move(movement) {
  const signal = motion.begin();
  clearProblem();
  setBusy("watch-board", !playing);
  showProgress();
  const settle = () => {
    if (!signal.aborted) pause();
  };
  attempt(movement(signal).finally(settle));
}

function pause() {
  // A failed seek keeps its place in the URL, for another try.
  const step = destination();
  halt();
  showMoment();
  showTraceCommands();
  recordState(step);
}

/** @param {number} step */
function seek(step) {
  [playing, target] = [false, step];
  move(async (signal) => {
    await replay.seek(Math.min(step, length, Number.MAX_SAFE_INTEGER), signal);
    const isPastTheEnd = replay.moment.at < step;
    if (isPastTheEnd) await replay.seek(await traceLength(state.n, state.algorithm), signal);
    signal.throwIfAborted();
    target = undefined;
  });
}

function seekSolution() {
  [playing, target] = [false, undefined];
  move(async (signal) => {
    while ((await replay.forwards(signal)) && !isOnSolution());
  });
}

function play() {
  [playing, target] = [true, undefined];
  move(async (signal) => {
    if (replay.moment.at === length) await replay.seek(0, signal);
    let stepsDue = 1;
    for (;;) {
      let restMs = 0;
      for (; stepsDue >= 1 && restMs === 0; stepsDue--) {
        if (!(await replay.forwards(signal))) return;
        if (isOnSolution() && state.speed <= RESTFUL_SPEED) restMs = REST_MS;
      }
      showMoment();
      recordState();
      if (restMs > 0) await new Promise((resume) => setTimeout(resume, restMs));
      while (stepsDue < 1 && !signal.aborted) stepsDue += state.speed * (await nextFrame());
      signal.throwIfAborted();
    }
  });
}

/** Resolves to the seconds waited, capped so that a hidden tab has nothing to catch up on. */
async function nextFrame() {
  const start = performance.now();
  await new Promise(requestAnimationFrame);
  return Math.min(0.1, (performance.now() - start) / 1000);
}

function isOnSolution() {
  return replay.moment.last?.op === "solution";
}

function showMoment() {
  const { n, algorithm } = state;
  const { columns, tally } = replay.moment;
  const { scene, narration } = depict(n, ALGORITHMS[algorithm], replay.moment);
  board.draw(n, scene);
  const queens = squareList(n, queensOf(columns)) || "none";
  byId("watch-board").setAttribute("aria-label", `Queens on the board: ${queens}`);
  // A screen reader could not keep up with a running search.
  byId("narration").setAttribute("aria-live", playing ? "off" : "polite");
  setText("narration", replay.moment.at === length ? "The search is over." : narration);
  setText("tried", tally ? exact(tally.tried) : "–");
  setText("placed", tally ? exact(tally.placed) : "–");
  setText("found", tally ? exact(tally.solutions) : "–");
  byId("tally-note").hidden = tally !== undefined;
  showProgress();
}

function showProgress() {
  const step = Math.min(destination(), length);
  const isMeasured = length < Infinity;
  timeline.disabled = !isMeasured;
  timeline.max = `${isMeasured ? length : 0}`;
  timeline.value = `${step}`;
  setText("step-count", `${exact(step)} of ${isMeasured ? exact(length) : "…"}`);
  setText("run", playing ? "Pause" : "Play");
  for (const id of ["rewind", "step-back"]) setEnabled(id, step > 0);
  for (const id of ["step-forwards", "next-solution"]) setEnabled(id, step < length);
}

function showSpeed() {
  const name = `${counted(state.speed, "step")} a second`;
  speedSlider.value = `${SPEEDS.findIndex((speed) => speed >= state.speed)}`;
  speedSlider.setAttribute("aria-valuetext", name);
  setText("speed-name", name);
}

function showTraceCommands() {
  const { n, algorithm } = state;
  const offset = replay.moment.at || undefined;
  showCommands({
    "The steps from here on": url(`/trace/${n}`, { algorithm, offset }),
    "The effort of the whole search": effortPath(n, algorithm),
  });
}

/** Counting from here, quick presses add up even while a page is on its way. */
function destination() {
  return target ?? replay.moment.at;
}

function recordState(step = destination()) {
  record(link({ view: "watch", n: state.n, ...watch.settings(), step: step || undefined }));
}

for (const algorithm of Object.keys(ALGORITHMS)) {
  const choice = html("input", { id: `${algorithm}-choice`, type: "radio", name: "algorithm" });
  choice.addEventListener("change", () => {
    navigate(link({ view: "watch", n: state.n, ...watch.settings(), algorithm }));
  });
  byId("algorithms").append(html("label", {}, choice, algorithm));
}
speedSlider.max = `${SPEEDS.length - 1}`;
speedSlider.addEventListener("input", () => {
  state.speed = SPEEDS[speedSlider.valueAsNumber];
  showSpeed();
  recordState();
});
timeline.addEventListener("input", () => seek(timeline.valueAsNumber));
onPress("run", () => (playing ? pause() : play()));
onPress("rewind", () => seek(0));
onPress("step-back", () => seek(destination() - 1));
onPress("step-forwards", () => seek(destination() + 1));
onPress("next-solution", seekSolution);
