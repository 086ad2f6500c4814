/** What each move of a local search would do to a board's conflicts. */

/**
 * By row and column, how many conflicts a move of that row's queen to that column would add. The
 * figure is negative for a move that removes conflicts.
 * @param {number[]} columns
 */
export function risesOf(columns) {
  const n = columns.length;
  return columns.map((own, row) => {
    const attackers = Array(n).fill(0);
    for (const [other, column] of columns.entries()) {
      const distance = Math.abs(other - row);
      if (distance === 0) continue;
      for (const attacked of [column - distance, column, column + distance]) {
        if (attacked >= 0 && attacked < n) attackers[attacked]++;
      }
    }
    return attackers.map((count) => count - attackers[own]);
  });
}
