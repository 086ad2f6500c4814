/** What a browser tab keeps through a reload or a visit to another page, if it allows storage. */

import { url } from "./api.js";

/**
 * Services under different prefixes share the browser's storage.
 * @param {string} name
 */
const keyOf = (name) => `${name} of ${url("/")}`;

/**
 * @param {string} name
 * @returns {any} undefined or null if nothing was kept
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  const json = JSON.stringify(value, (_, it) => (typeof it === "bigint" ? `${it}` : it));
  try {
    // If the new value does not fit, the old one must not come back in its place.
    sessionStorage.removeItem(keyOf(name));
    sessionStorage.setItem(keyOf(name), json);
  } catch {
    // The page works without storage, and only forgets more.
  }
}

/**
 * A phone may discard a hidden tab without a `pagehide`, so both events are heeded.
 * @param {() => void} save
 */
export function beforePageGoes(save) {
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
