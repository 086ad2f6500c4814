/** Reads a file that the user chose, as editors and shells really save it. */

/** UTF-16 with CRLF takes at most this many times the bytes of the same text in plain UTF-8. */
const MOST_INFLATION = 4;

/**
 * @param {string} text
 * @param {number} mostBytes in UTF-8, as the service gets it
 */
export const isTooLarge = (text, mostBytes) => new Blob([text]).size > mostBytes;

/**
 * The text without its byte order mark, and with a line feed at each line's end.
 * @param {File} file
 * @param {number} mostBytes
 * @returns {Promise<{text: string} | {fault: "too large" | "not text" | "unreadable"}>}
 */
export async function readText(file, mostBytes) {
  if (file.size > MOST_INFLATION * mostBytes) return { fault: "too large" };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return { fault: "unreadable" };
  const text = decode(new Uint8Array(bytes))?.replace(/\r\n?/g, "\n");
  // UTF-16 without a byte order mark passes for UTF-8 that is full of NULs.
  if (text === undefined || text.includes("\0")) return { fault: "not text" };
  return isTooLarge(text, mostBytes) ? { fault: "too large" } : { text };
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  try {
    return new TextDecoder(encoding ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
