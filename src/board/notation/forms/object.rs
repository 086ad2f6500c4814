//! A JSON object. Its values are lists like any others, but their faults are named by path.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{columns, drawing, squares};
use crate::board::PositionErrorKind::{Malformed, WrongSize};
use crate::board::error::quoted;
use crate::board::notation::alphabet::Kind::*;
use crate::board::notation::reader::{Axes, Fault, Found, Parsed, Place, Reader};
use crate::board::notation::text::number;
use crate::board::notation::token::{Span, Token, has, inside, starts_with, trim_start};

/// The fields of the service's answers that say nothing of the position. Knowing them lets an
/// answer be sent back as it came, while a misspelt field is still refused.
const REMARKS: &str = "algorithm blocked_count conflict_count conflicts count difficulty neighbours \
    next note op queen_count runs seed solution solvable solved squares start start_conflicts steps \
    stop valid";

/// Rows in braces, as C prints them, and sets of squares have no field names.
pub fn starts(reader: &Reader, span: Span) -> bool {
    let is_brace = starts_with(span, Open) && reader.text(span[0]) == "{";
    is_brace && {
        let inner = trim_start(&span[1..], |kind| matches!(kind, LineEnd | Tab));
        let name =
            inner.iter().take(8).take_while(|it| !matches!(it.kind, Sign | Comma | Close | Open));
        let (name, rest) = inner.split_at(name.count());
        let is_name = name.last().is_some_and(|last| matches!(last.kind, Quote | Word));
        let is_colon = rest.first().is_some_and(|&sign| reader.text(sign) == ":");
        inner.is_empty()
            || inner.first().is_some_and(|&it| reader.text(it) == "}")
            || (is_name && is_colon)
    }
}

/// The object or array that `span` starts with, if it ends. Brackets within strings don't count.
pub fn value<'a>(reader: &Reader, span: Span<'a>) -> Option<Span<'a>> {
    let (mut depth, mut is_quoted) = (0, false);
    let end = span.iter().position(|token| {
        match token.kind {
            Quote => is_quoted ^= is_string_quote(reader, *token),
            Open if !is_quoted => depth += 1,
            Close if !is_quoted => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    Some(&span[..=end?])
}

/// Whether it starts or ends a JSON string.
pub fn is_string_quote(reader: &Reader, token: Token) -> bool {
    let (before, from) = reader.source.split_at(token.start());
    from.starts_with('"') && (before.len() - before.trim_end_matches('\\').len()) % 2 == 0
}

pub fn parse(reader: &Reader, span: Span) -> Option<Parsed> {
    starts(reader, span).then(|| read(&Reader { axes: Axes::RowFirst, ..*reader }, span, "$"))
}

fn read(reader: &Reader, object: Span, parent: &str) -> Parsed {
    let malformed = |cause: String| Place::Told.fault(Malformed, cause);
    let (mut found, mut has_board, mut has_remarks) = (Found::default(), false, false);
    let fields = fields(reader, object)?;
    for (index, (name, json)) in fields.iter().enumerate() {
        let (json, path) = (json.get(), format!("{parent}.{name}"));
        let start = json.as_ptr().addr() - reader.source.as_ptr().addr();
        let tokens_before = |at| object.partition_point(|token| token.start() < at);
        let value = &object[tokens_before(start)..tokens_before(start + json.len())];
        let list = |read: fn(&Reader, Span) -> Parsed| match json.starts_with('[') {
            true => unescaped(reader, value, read).map_err(|fault| fault.told_by_path(&path)),
            false => Err(malformed(format!("{path}: expected an array, not {}", quoted(json)))),
        };
        let listed_squares = || list(|reader, list| squares::read(reader, inside(list)));
        let part = match name.as_str() {
            _ if fields[..index].iter().any(|(earlier, _)| earlier == name) => {
                return Err(malformed(format!("{parent}: duplicate field {}", quoted(name))));
            }
            _ if REMARKS.split_ascii_whitespace().any(|remark| remark == name) => {
                has_remarks |= json != "null";
                continue;
            }
            "n" | "queens" | "blocked" | "givens" | "columns" | "board" | "solutions"
            | "puzzles"
                if json == "null" =>
            {
                continue;
            }
            "n" if number(json.trim_matches('"')) == Some(reader.n()) => continue,
            "n" => {
                let cause = format!("but the board asked for has n = {}", reader.n());
                return Err(
                    Place::Told.fault(WrongSize, format!("{path} is {}, {cause}", quoted(json)))
                );
            }
            "queens" => listed_squares()?,
            "blocked" => listed_squares()?.into_blocked(),
            "givens" => listed_squares()?.into_givens(),
            "columns" => list(columns::read)?,
            "board" if json.starts_with('"') => {
                let text: String = serde_json::from_str(json).unwrap_or_default();
                read_text(reader, &text, drawing::read).map_err(|fault| fault.told(&path))?
            }
            "board" => list(drawing::read)?,
            "solutions" | "puzzles" if parent == "$" => read_only_board(reader, value, &path)?,
            _ => {
                let known = "a position has queens, blocked, board or columns";
                return Err(malformed(format!(
                    "{parent}: unknown field {}; {known}",
                    quoted(name)
                )));
            }
        };
        has_board = true;
        found.merge(part, &path)?;
    }
    if has_remarks && !has_board {
        let cause = "the JSON has none of queens, blocked, board and columns, so it holds no board";
        return Err(malformed(cause.to_owned()));
    }
    Ok(found)
}

/// Reads a list of boards that has just one.
fn read_only_board(reader: &Reader, list: Span, path: &str) -> Parsed {
    let skipped = |span| trim_start(span, |kind| matches!(kind, LineEnd | Tab));
    let (items, first) = (skipped(&list[1..]), format!("{path}[0]"));
    let board = starts_with(items, Open).then(|| value(reader, items)).flatten();
    let Some(board) = board else {
        return Err(Place::Told.fault(Malformed, format!("{path} holds no board")));
    };
    if starts_with(skipped(&items[board.len()..]), Comma) {
        Err(Place::Told.another_board().told(&format!("{path}[1]")))
    } else if starts(reader, board) {
        read(reader, board, &first)
    } else {
        let read = if has(board, Quote) { drawing::read } else { columns::read };
        unescaped(reader, board, read).map_err(|fault| fault.told_by_path(&first))
    }
}

/// Reads a list whose strings may have escapes, as Python writes `♛`.
pub fn unescaped(reader: &Reader, list: Span, read: fn(&Reader, Span) -> Parsed) -> Parsed {
    let text = reader.text_of(list);
    if !text.contains('\\') || !text.contains('"') {
        return read(reader, list);
    }
    let plain = |(index, piece): (usize, &str)| {
        let string = (index % 2 == 1).then(|| serde_json::from_str(&format!("\"{piece}\"")).ok());
        string.flatten().unwrap_or_else(|| piece.to_owned()) + "\""
    };
    let mut text = String::from_iter(text.split('"').enumerate().map(plain));
    text.pop();
    read_text(reader, &text, read)
}

fn read_text(reader: &Reader, text: &str, read: fn(&Reader, Span) -> Parsed) -> Parsed {
    reader.on(text, |reader, all| read(reader, all).map_err(|it| it.told_by_line(reader.source)))
}

/// The first fields, in order and with any repeats. A position has no more.
fn fields<'a>(reader: &Reader<'a>, object: Span) -> Result<Vec<(String, &'a RawValue)>, Fault> {
    struct Fields;
    impl<'a> Visitor<'a> for Fields {
        type Value = Vec<(String, &'a RawValue)>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut fields = Vec::new();
            while let Some(field) = map.next_entry()? {
                fields.extend((fields.len() < 32).then_some(field));
            }
            Ok(fields)
        }
    }
    let mut json = serde_json::Deserializer::from_str(&reader.source[object[0].start()..]);
    json.deserialize_map(Fields).map_err(|error| {
        // serde counts lines and columns from the object's own start.
        let mut lines = reader.source[object[0].start()..].split_inclusive('\n');
        let before: usize = lines.by_ref().take(error.line().max(1) - 1).map(str::len).sum();
        let at = object[0].start() + before + error.column().max(1) - 1;
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let place = Place::Character(reader.source.floor_char_boundary(at));
        place.fault(Malformed, format!("the JSON is broken: {cause}"))
    })
}
