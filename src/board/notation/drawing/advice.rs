//! What to tell someone whose drawing has a character that is no cell.

use crate::board::PositionError;
use crate::board::PositionErrorKind::Malformed;
use crate::board::notation::alphabet::{Alphabet, Cells, Mark};
use crate::board::notation::punctuation::{is_punctuation, symbols};
use crate::board::notation::quoted;
use crate::board::notation::reader::Reader;

/// Says that `rest` starts with no cell, and how `rows` could be made readable.
pub fn unknown_character(reader: &Reader, rest: &str, rows: &[&str]) -> PositionError {
    let stranger = rest.chars().next().unwrap_or_default();
    let advice = match (reader.alphabet.0, stranger) {
        (Some(cells), _) => &format!("with cells={cells} write only those"),
        (None, '#') => "it means empty to some and blocked to others, so write . or X",
        (None, '2'..='9') => {
            "to give each row's column, send n separate numbers such as [1,3,0,2]; in a drawing \
             write 1 for a queen, else 0"
        }
        (None, _) => "write Q for a queen, . for an empty square and X for a blocked one",
    };
    let cause = format!("{} is not a cell; {advice}", quoted(&stranger.to_string()));
    let likely = likely_cells(reader.alphabet, stranger, rows);
    let as_blocked = Cells { queen: 'Q', blocked: Some(stranger), ..likely };
    Malformed.because(match likely.blocked {
        _ if stranger.is_control() || is_punctuation(stranger) => cause,
        None if likely.queen == stranger && likely.empty != 'Q' && stranger != 'Q' => format!(
            "{cause}, or add {} if it is a queen, or {} if it is blocked",
            parameter(likely),
            parameter(as_blocked)
        ),
        _ => format!("{cause}, or try {}", parameter(likely)),
    })
}

fn parameter(cells: Cells) -> String {
    let plain = cells.to_string();
    let escapes = [('%', "%25"), ('#', "%23"), ('&', "%26"), ('+', "%2B")];
    match escapes.iter().fold(plain.clone(), |text, &(from, to)| text.replace(from, to)) {
        escaped if escaped == plain => format!("cells={plain}"),
        escaped => format!("cells={plain} (in a URL, cells={escaped})"),
    }
}

/// Known characters keep their meaning. Of the others, the commonest is likeliest to be an empty
/// square and the rarest a queen.
fn likely_cells(alphabet: Alphabet, stranger: char, rows: &[&str]) -> Cells {
    const MOST_KINDS: usize = 8;
    let mut tally = vec![(stranger, 0_usize)];
    for symbol in rows.iter().flat_map(|row| symbols(row)).filter(|one| !one.is_control()) {
        match tally.iter().position(|&(seen, _)| seen == symbol) {
            Some(index) => tally[index].1 += 1,
            None if tally.len() < MOST_KINDS => tally.push((symbol, 1)),
            None => {}
        }
    }
    tally.sort_by_key(|&(_, count)| count);
    let by_rarity = tally.iter().map(|&(symbol, _)| symbol);
    let known = |mark| by_rarity.clone().rfind(|&symbol| alphabet.mark(symbol) == Some(mark));
    let mut unknown = by_rarity.clone().filter(|&symbol| !alphabet.has(symbol));
    // If there is only one kind, the empty squares are blank.
    let empty = known(Mark::Empty)
        .or_else(|| (tally.len() > 1).then(|| unknown.next_back())?)
        .unwrap_or('.');
    let queen = known(Mark::Queen).or_else(|| unknown.next()).unwrap_or('Q');
    Cells { queen, empty, blocked: unknown.next().or(known(Mark::Blocked)) }
}
