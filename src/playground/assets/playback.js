/** Moves a film: plays it in time, or seeks a step or a solution. */

/** @import { Work } from "./tasks.js" */
import { Task } from "./tasks.js";

/**
 * @typedef {object} Film A cursor over the steps of a search. A move past the end gives false.
 * @property {number} at The number of steps taken.
 * @property {boolean} isOnSolution
 * @property {() => Promise<number>} measure The number of steps in all.
 * @property {(signal: AbortSignal) => Promise<boolean>} forwards
 * @property {(target: number, signal: AbortSignal) => Promise<boolean>} seek
 */

/** At this speed or below, the search rests on each solution to let it be seen. */
const RESTFUL_SPEED = 500;
const REST_MS = 800;
/** At this speed or below, the eye can follow each step. */
const SLOW_SPEED = 5;

const motion = new Task();
const measuring = new Task({ fillsView: true });

export class Playback {
  /** @type {"paused" | "playing" | "seeking"} */
  activity = "paused";
  /** In steps a second. */
  speed = 1;
  /** The number of steps in the whole search, once that is known. */
  length = Infinity;
  /** @type {number | undefined} The step that a seek is heading for. */
  #target;
  #film;
  #onChange;

  /**
   * @param {Film} film
   * @param {() => void} onChange
   */
  constructor(film, onChange) {
    this.#film = film;
    this.#onChange = onChange;
  }

  /** The step that it is at or heading for. Counting from here, quick presses add up. */
  get step() {
    return Math.min(this.#target ?? this.#film.at, this.length);
  }

  get isSlow() {
    return this.activity !== "playing" || this.speed <= SLOW_SPEED;
  }

  /** @param {() => void} onMeasured */
  measure(onMeasured) {
    measuring.run(async (signal) => {
      this.length = await this.#film.measure();
      if (!signal.aborted) onMeasured();
    });
  }

  pause() {
    motion.abort();
    this.#stop();
  }

  /** @param {number} step */
  seek(step) {
    this.#move("seeking", async () => {}, Math.min(step, Number.MAX_SAFE_INTEGER));
  }

  seekSolution() {
    this.#move("seeking", async (signal) => {
      while ((await this.#film.forwards(signal)) && !this.#film.isOnSolution);
    });
  }

  play() {
    this.#move("playing", async (signal) => {
      if (this.#film.at === this.length) await this.#film.seek(0, signal);
      let stepsDue = 1;
      for (;;) {
        let restMs = 0;
        for (; stepsDue >= 1 && restMs === 0; stepsDue--) {
          if (!(await this.#film.forwards(signal))) return;
          if (this.#film.isOnSolution && this.speed <= RESTFUL_SPEED) restMs = REST_MS;
        }
        this.#onChange();
        if (restMs > 0) await new Promise((resume) => setTimeout(resume, restMs));
        while (stepsDue < 1 && !signal.aborted) stepsDue += this.speed * (await nextFrame());
        signal.throwIfAborted();
      }
    });
  }

  /**
   * Goes to the target, if there is one, and on from there, in place of any movement under way.
   * @param {Playback["activity"]} activity
   * @param {Work} onwards
   * @param {number} [target] is given up at a failure, until Try again
   */
  #move(activity, onwards, target = this.#target) {
    motion.run(async (signal) => {
      this.#target = target;
      this.#become(activity);
      try {
        if (target !== undefined) await this.#reach(target, signal);
        signal.throwIfAborted();
        this.#target = target = undefined;
        await onwards(signal);
      } finally {
        if (!signal.aborted) this.#stop();
      }
    });
  }

  /** @type {(step: number, signal: AbortSignal) => Promise<void>} */
  async #reach(step, signal) {
    const isPastTheEnd = !(await this.#film.seek(Math.min(step, this.length), signal));
    if (isPastTheEnd) await this.#film.seek(await this.#film.measure(), signal);
  }

  #stop() {
    this.#target = undefined;
    this.#become("paused");
  }

  /** @param {Playback["activity"]} activity */
  #become(activity) {
    this.activity = activity;
    this.#onChange();
  }
}

/** Resolves to the seconds waited, capped so that a hidden tab has nothing to catch up on. */
async function nextFrame() {
  const start = performance.now();
  await new Promise(requestAnimationFrame);
  return Math.min(0.1, (performance.now() - start) / 1000);
}
