/** Shows the view that the URL names. */

/** @import { Limits, Query } from "./api.js" */
import { Address, link } from "./address.js";
import { browse } from "./browse.js";
import { check } from "./check.js";
import { byId, hide } from "./dom.js";
import { showHeading } from "./heading.js";
import { currentMemory, currentQuery, navigate, onArrival, record } from "./history.js";
import { clearNotice, showNotice } from "./messages.js";
import { play } from "./play.js";
import { getLimits } from "./requests.js";
import { beforePageGoes } from "./storage.js";
import "./stray-presses.js";
import { bookmark, showTabs } from "./tabs.js";
import { Task } from "./tasks.js";
import { watch } from "./watch.js";

/**
 * @typedef {object} Visit One showing of one entry of the history.
 * @property {number} n
 * @property {Address} address
 * @property {unknown} memory What the view left with this entry, if it has been here.
 * @property {Limits} limits
 *
 * @typedef {object} View
 * @property {string} title
 * @property {string} lede
 * @property {(limits: Limits, settings?: Query) => number} largest The largest n that it can show.
 * @property {(visit: Visit) => void} show
 * @property {() => Query} work The part of its state that belongs to this n.
 * @property {() => boolean} [hasWork] For a view whose work is not in the address.
 * @property {() => Query} settings The part that outlives a change of n.
 * @property {() => Query} [preferences] The settings that also outlive Back and Forward.
 * @property {() => unknown} [memory] What it knows that the URL can't hold.
 * @property {() => void} [leave] Stops whatever outlives a visit.
 */

/** @type {Record<string, View>} */
const VIEWS = { browse, play, watch, check };
const USUAL_SIZE = 8;

const starting = new Task({ fillsView: true });
/** @type {{name: string, n: number} | undefined} */
let shown;

function bookmarkShown() {
  if (shown) bookmark(shown.name, shown.n, VIEWS[shown.name]);
}

/** @param {Limits} limits */
function showAddress(limits) {
  const address = new Address();
  const name = address.choice("view", Object.keys(VIEWS));
  const view = VIEWS[name];
  const most = view.largest(limits, currentQuery());
  const n = Number(address.whole("n", { least: 1, most, usual: USUAL_SIZE }));

  if (shown && shown.name !== name) {
    bookmarkShown();
    VIEWS[shown.name].leave?.();
  }
  Task.leaveView();
  clearNotice();
  shown = { name, n };

  for (const other of Object.keys(VIEWS)) if (other !== name) hide(other, byId("title"));
  byId(name).hidden = false;
  showTabs(VIEWS, shown, limits);
  showHeading(view, { n, most }, (n) => navigate(link({ view: name, n, ...view.settings() })));
  // A corrected address may show another board, to which the memory does not belong.
  const memory = address.corrections.length === 0 ? currentMemory() : undefined;
  view.show({ n, address, memory, limits });
  if (address.corrections.length > 0) showNotice(address.corrections.join(" "));
}

/** Back undoes the work in a view, but keeps preferences such as hints and speed. */
function keepPreferences() {
  const query = currentQuery();
  const preferences = shown && shown.name === query.view && VIEWS[shown.name].preferences?.();
  if (preferences) record({ href: link({ ...query, ...preferences }), memory: currentMemory() });
}

function start() {
  starting.run(async (signal) => {
    const limits = await getLimits(signal);
    onArrival((cause) => {
      if (cause === "traversal") keepPreferences();
      showAddress(limits);
    });
    // Showing a view aborts every task, so it has to happen outside this one.
    queueMicrotask(() => showAddress(limits));
  });
}

byId("unloaded").remove();
beforePageGoes(bookmarkShown);
onArrival(start);
start();
