/** What went wrong, in words for a player. The service's own are written for programmers. */

/** @import { Refusal } from "./api.js" */

export class Problem extends Error {
  /**
   * @param {string} title
   * @param {string} detail
   * @param {Refusal} [refusal] given if asking again would change nothing
   */
  constructor(title, detail, refusal) {
    super(detail);
    this.title = title;
    this.refusal = refusal;
  }
}

export const unreachable = () =>
  new Problem("The service did not answer.", "Check your connection, and that it is running.");

export const overdue = () =>
  new Problem("The service did not answer in time.", "It may be busy, or the connection slow.");

/**
 * @param {number} status
 * @param {Refusal} [body] missing from a proxy's error page
 */
export function problemOf(status, body) {
  if (status === 503 || status === 429) {
    return new Problem("The service is busy.", "Give it a moment.");
  }
  if (status === 504) {
    return new Problem("That took too long.", "A smaller board is quicker.");
  }
  if ([400, 413, 422].includes(status) && body?.detail) {
    const advice = "Its limits may have changed. Reload the page, or try a smaller board.";
    return new Problem("The service can’t do that.", advice, body);
  }
  return new Problem("The request failed.", `The answer had status ${status}.`);
}

/**
 * What the service said, if the error is a refusal with this code.
 * @param {unknown} error
 * @param {string} code
 */
export function refusalIn(error, code) {
  return error instanceof Problem && error.refusal?.code === code ? error.refusal : undefined;
}

/**
 * What the service said, if the error is a refusal of a text itself and not of the work it asks for.
 * @param {unknown} error
 */
export function textRefusalIn(error) {
  const codes = ["invalid_position", "invalid_parameter", "body_too_large"];
  return codes.map((code) => refusalIn(error, code)).find(Boolean);
}
