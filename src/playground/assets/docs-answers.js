/** Makes long answers and NDJSON fit to be shown by Swagger UI. */

/** @typedef {{React: {createElement: (...parts: unknown[]) => unknown}}} System */

/** Swagger UI parses, indents and lays out an answer in one go, which for megabytes is minutes. */
const MOST_BYTES = 200_000;
const CUT_MARK = "\n…";
const CUT_NOTE = `Only the first ${MOST_BYTES / 1000} kB are shown. The curl command gets it all.`;

/**
 * Like `fetch`, but hangs up once it has enough to show.
 * @param {string} url
 * @param {RequestInit} request
 */
async function fetchBeginning(url, request) {
  const response = await fetch(url, request);
  if (!response.body) return response;
  let room = MOST_BYTES;
  const cutter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      output.enqueue(chunk.subarray(0, room));
      room -= chunk.length;
      if (room >= 0) return;
      output.enqueue(new TextEncoder().encode(CUT_MARK));
      output.terminate();
    },
  });
  return new Response(response.body.pipeThrough(cutter), response);
}

/** @param {{loadSpec?: boolean, userFetch?: typeof fetchBeginning}} request */
export function limitAnswer(request) {
  if (!request.loadSpec) request.userFetch = fetchBeginning;
  return request;
}

/**
 * Swagger UI takes any type with "json" in it for one JSON value, and complains if it is not.
 * @param {unknown} Original
 * @param {System} system
 */
function responseBody(Original, { React: { createElement } }) {
  return (/** @type {{content: unknown, contentType?: string}} */ props) => {
    const isCut = typeof props.content === "string" && props.content.endsWith(CUT_MARK);
    const isPlain = isCut || props.contentType?.includes("ndjson");
    const body = createElement(Original, isPlain ? { ...props, contentType: "text/plain" } : props);
    const note = isCut && createElement("p", { className: "banner" }, CUT_NOTE);
    return createElement("div", null, note, body);
  };
}

export const plainAnswers = { wrapComponents: { responseBody } };
