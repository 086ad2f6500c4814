//! Puts the rows of one drawing together as a board.

use super::*;

/// Takes at least one row, each with its line. Returns the queens and the blocked squares.
pub fn read(reader: &Reader, lines: Vec<(u64, Rows)>) -> Result<[Vec<Square>; 2]> {
    let n = reader.n();
    let lines = without_rules(lines, n);
    let line = lines[0].0;
    let numbers = Vec::from_iter(lines.iter().map(|(_, rows)| rows.number));
    let rows: usize = lines.iter().map(|(_, rows)| rows.marks.len() / n).sum();
    let widths = lines.iter().filter_map(|(_, rows)| rows.width);
    if rows >= 2 * n {
        return Err(Fault::SecondBoard.on_line(lines[lines.len().div_ceil(2).min(n)].0));
    } else if rows != n {
        return Err(Fault::RowCount { rows, n }.on_line(line));
    } else if !rows::are_in_order(&numbers) || widths.clone().min() != widths.max() {
        return Err(Fault::UnevenRows.on_line(line));
    }
    // Growing by doubling would waste memory on a crowded board. Unused capacity is never touched.
    let [mut queens, mut blocked] = [n * n; 2].map(Vec::with_capacity);
    for (row, marks) in (0..).zip(lines.iter().flat_map(|(_, rows)| rows.marks.chunks(n))) {
        for (column, mark) in (0..).zip(marks) {
            match mark {
                Mark::Queen => queens.push(Square::new(row, column)),
                Mark::Blocked => blocked.push(Square::new(row, column)),
                Mark::Empty | Mark::Blank => {}
            }
        }
    }
    let could_be_queens = queens.is_empty() && reader.is_whole(&blocked);
    let could_be_empty = !blocked.is_empty() && queens.len() + blocked.len() == n * n;
    if reader.cells.is_none() && (could_be_queens || could_be_empty) {
        return Err(Fault::UnclearX.on_line(line));
    }
    Ok([queens, blocked])
}

/// A line of dashes or blanks is a rule, unless the other rows use those for their empty squares.
fn without_rules(mut lines: Vec<(u64, Rows)>, n: usize) -> Vec<(u64, Rows)> {
    let is_rule = |(_, rows): &(u64, Rows)| rows.is_like_a_rule(n);
    if let Some(empty) = lines.iter().filter(|it| !is_rule(it)).map(|(_, rows)| rows.empty).max() {
        lines.retain(|line| !is_rule(line) || line.1.empty == empty);
    }
    let is_blank = |line: &(u64, Rows)| is_rule(line) && line.1.empty.is_none();
    let is_full = lines.iter().filter(|(_, rows)| rows.marks.contains(&Mark::Queen)).count() >= n;
    let is_unbroken = lines.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
    if is_full || (is_unbroken && !is_blank(&lines[0])) {
        // Drop a frame or a sheet's unused rows. After a blank row or a gap, they can't be found.
        let is_spare = |line: &mut _| is_blank(line) || (is_full && is_rule(line));
        while lines.len() > n && lines.pop_if(is_spare).is_some() {}
        lines.drain(..lines.iter().take_while(|it| is_full && is_rule(it)).count());
    } else if lines.len() == n + 1 && is_blank(&lines[0]) && lines[1].0 == lines[0].0 + 2 {
        // The blank header of a Markdown table, which a rule sets apart.
        lines.remove(0);
    }
    lines
}
