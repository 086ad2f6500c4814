/** Watch: a search, played like a film. */

/** @import { Limits, Query, Square } from "./api.js" */
/** @import { Scene } from "./board.js" */
/** @import { Options } from "./local-options.js" */
/** @import { View } from "./main.js" */
/** @import { Film } from "./playback.js" */
import { link } from "./address.js";
import { backtracking } from "./backtracking.js";
import { FramedBoard } from "./board.js";
import { byId, hide, html, onPress, setBusy, setEnabled, setText } from "./dom.js";
import { navigate, recordSoon } from "./history.js";
import { onOptionChange, showOptions, unusualOf } from "./local-options.js";
import { localSearch } from "./local-search.js";
import { Playback } from "./playback.js";
import { showCommands } from "./terminal.js";
import { counted, exact } from "./words.js";

/**
 * @typedef {object} Family Algorithms that are shown alike.
 * @property {string} name As the page's `data-for` attributes spell it.
 * @property {Record<string, {title: string, method: string}>} algorithms
 * @property {string} skip The name of the button that goes on to a solution or the end.
 * @property {(limits: Limits) => number} largest
 * @property {(choice: Choice) => Search} open
 * @property {() => void} leave
 *
 * @typedef {{n: number, algorithm: string, options: Options, limits: Limits}} Choice
 *
 * @typedef {object} Search One algorithm on one board.
 * @property {Film} film
 * @property {(playback: Playback) => Frame} show Fills its family's parts, and returns the rest.
 *
 * @typedef {object} Frame What every family shows of a moment.
 * @property {Scene} scene
 * @property {{from: Square, to: Square}} [move] The queen's move that led to this moment.
 * @property {string} label The board in words.
 * @property {string} narration
 * @property {Suggestion} [suggestion] What to try next.
 * @property {Record<string, string>} commands
 *
 * @typedef {{label: string, change: Partial<Options>}} Suggestion
 */

const FAMILIES = [backtracking, localSearch];
const ALGORITHMS = FAMILIES.flatMap(({ algorithms }) => Object.keys(algorithms));
/** In steps a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 500, 2000, 10_000];
const USUAL_SPEED = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 5;

const board = new FramedBoard(byId("watch-board"));
const timeline = byId("timeline", HTMLInputElement);
const speedSlider = byId("speed", HTMLInputElement);

/** @type {Choice} */
let shown;
/** The size that the user chose. A search that can't take it shows a smaller board meanwhile. */
let chosenSize = 1;
/** @type {Suggestion | undefined} */
let suggestion;
/** @type {Search} */
let search;
/** @type {Playback} */
let playback;
/** @type {{at: number, scene: string} | undefined} What is on the board. */
let drawn;

const preferences = () => ({ speed: playback.speed !== USUAL_SPEED && playback.speed });

/** @param {Query[string]} algorithm as an address may spell it */
function familyOf(algorithm) {
  const name = `${algorithm}`.trim().toLowerCase();
  return FAMILIES.find(({ algorithms }) => Object.hasOwn(algorithms, name)) ?? FAMILIES[0];
}

/** @type {View} */
export const watch = {
  title: "Watch a search",
  lede: "Backtracking places queens row by row. Local search starts with them all and moves them.",
  largest: (limits, settings) => familyOf(settings?.algorithm).largest(limits),
  work: () => ({ step: playback.step || undefined }),
  settings: () => ({ algorithm: shown.algorithm, ...unusualOf(shown.options), ...preferences() }),
  preferences,
  memory: () => chosenSize,

  leave() {
    familyOf(shown.algorithm).leave();
    document.body.style.minHeight = "";
  },

  show({ n, address, memory, limits }) {
    const algorithm = address.choice("algorithm", ALGORITHMS);
    const speeds = { least: 1, most: Math.max(...SPEEDS), usual: USUAL_SPEED };
    const step = Number(address.whole("step", { least: 0, usual: 0 }));
    shown = { n, algorithm, options: showOptions(address), limits };
    chosenSize = typeof memory === "number" ? memory : n;
    drawn = undefined;
    showChoice(algorithm);
    search = familyOf(algorithm).open(shown);
    playback = new Playback(search.film, showChange);
    playback.speed = Number(address.whole("speed", speeds));

    showSpeed();
    showMoment();
    playback.measure(showMoment);
    if (step > 0) playback.seek(step);
  },
};

/** @param {string} algorithm */
function showChoice(algorithm) {
  const [chosen, choice] = [familyOf(algorithm), byId(`${algorithm}-choice`, HTMLInputElement)];
  choice.checked = true;
  setText("search-name", chosen.algorithms[algorithm].title);
  setText("method", chosen.algorithms[algorithm].method);
  setText("next-solution", chosen.skip);
  for (const family of FAMILIES) if (family !== chosen) family.leave();
  for (const part of byId("watch").querySelectorAll("[data-for]")) {
    if (!(part instanceof HTMLElement)) continue;
    const names = `${part.dataset.for}`.split(" ");
    if (names.includes(chosen.name) || names.includes(algorithm)) part.hidden = false;
    else hide(part, choice);
  }
}

/**
 * Starts a search afresh.
 * @param {string} algorithm
 * @param {Partial<Options>} [change]
 */
function choose(algorithm, change) {
  // A new search has less to show at first. If the page shrank, it would scroll under the pointer
  // and lose the click that has just taken the focus from a field.
  document.body.style.minHeight = `${scrollY + innerHeight}px`;
  const n = Math.min(chosenSize, familyOf(algorithm).largest(shown.limits));
  const options = unusualOf({ ...shown.options, ...change });
  navigate(link({ view: "watch", n, algorithm, ...options, ...preferences() }), chosenSize);
}

function showChange() {
  showMoment();
  const href = link({ view: "watch", n: shown.n, ...watch.settings(), ...watch.work() });
  recordSoon({ href, memory: chosenSize });
}

function showMoment() {
  const { activity } = playback;
  const frame = search.show(playback);
  showBoard(frame);
  setBusy("watch-board", activity === "seeking");
  // A screen reader could not keep up with a running search.
  byId("narration").setAttribute("aria-live", activity === "playing" ? "off" : "polite");
  setText("narration", frame.narration);
  showSuggestion(frame.suggestion);
  showProgress();
  showCommands(frame.commands);
}

/** @param {Frame} frame */
function showBoard({ scene, move, label }) {
  const before = drawn;
  drawn = { at: search.film.at, scene: JSON.stringify(scene) };
  byId("watch-board").setAttribute("aria-label", label);
  // Drawing it again would cut a slide short.
  if (drawn.scene === before?.scene) return;
  board.draw(shown.n, scene);
  if (move && playback.isSlow && before?.at === drawn.at - 1) board.slide(move);
}

/** @param {Suggestion} [next] */
function showSuggestion(next) {
  suggestion = next;
  if (!next) return hide("suggestion", byId("run"));
  setText("suggestion", next.label);
  byId("suggestion").hidden = false;
}

function showProgress() {
  const { step, length, activity } = playback;
  const isMeasured = length < Infinity;
  timeline.disabled = !isMeasured;
  timeline.max = `${isMeasured ? length : 0}`;
  timeline.value = `${step}`;
  // The slider stays where it was put, but the number is that of the board on show.
  const reached = exact(search.film.at);
  setText("step-count", isMeasured ? `${reached} of ${exact(length)}` : reached);
  setText("run", activity === "playing" ? "Pause" : "Play");
  for (const id of ["rewind", "step-back"]) setEnabled(id, step > 0);
  for (const id of ["step-forwards", "next-solution"]) setEnabled(id, step < length);
}

function showSpeed() {
  const name = `${counted(playback.speed, "step")} a second`;
  speedSlider.value = `${SPEEDS.findIndex((speed) => speed >= playback.speed)}`;
  speedSlider.setAttribute("aria-valuetext", name);
  setText("speed-name", name);
}

for (const algorithm of ALGORITHMS) {
  const choice = html("input", { id: `${algorithm}-choice`, type: "radio", name: "algorithm" });
  choice.addEventListener("change", () => choose(algorithm));
  byId(`${familyOf(algorithm).name}-choices`).append(html("label", {}, choice, algorithm));
}
onOptionChange((change) => choose(shown.algorithm, change));
onPress("suggestion", () => {
  choose(shown.algorithm, suggestion?.change);
  playback.play();
});
speedSlider.max = `${SPEEDS.length - 1}`;
speedSlider.addEventListener("input", () => {
  playback.speed = SPEEDS[speedSlider.valueAsNumber];
  showSpeed();
  showChange();
});
timeline.addEventListener("input", () => playback.seek(timeline.valueAsNumber));
onPress("run", () => (playback.activity === "playing" ? playback.pause() : playback.play()));
onPress("rewind", () => playback.seek(0));
onPress("step-back", () => playback.seek(playback.step - 1));
onPress("step-forwards", () => playback.seek(playback.step + 1));
onPress("next-solution", () => playback.seekSolution());
