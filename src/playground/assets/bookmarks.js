/** The work that was left in each view. */

/** @import { Query } from "./api.js" */
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Bookmark
 * @property {number} n
 * @property {boolean} hasWork Whether the view should come back at this size and no other.
 * @property {Query} work
 * @property {Query} settings
 * @property {unknown} [memory]
 */

/** @type {Record<string, Bookmark | undefined>} By view. */
const bookmarks = recall("bookmarks") ?? {};

/** @param {string} view */
export const bookmarkOf = (view) => bookmarks[view];

/**
 * @param {string} view
 * @param {Bookmark | undefined} bookmark
 */
export function setBookmark(view, bookmark) {
  bookmarks[view] = bookmark;
  keep("bookmarks", bookmarks);
}
