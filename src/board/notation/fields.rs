//! A position in named fields: those of a JSON object, or the parameters of a query.

use super::*;

const FIELDS: &str = "n queens blocked givens columns board solutions puzzles";

/// The fields of the service's answers that say nothing of the position. Knowing them lets an
/// answer be sent back as it came, while a misspelt field is still refused.
const REMARKS: &str = "algorithm blocked_count conflict_count conflicts count difficulty neighbours \
    next op queen_count runs seed solution solvable solved squares start start_conflicts steps stop \
    valid";

/// A fault, and the index of the item that has it.
type InList = (Fault, Option<usize>);

pub fn add_parameters(reader: &Reader, mut draft: Draft, lists: &[Parameter]) -> Result<Draft> {
    for (name, list) in lists.iter().filter(|(_, list)| !list.trim().is_empty()) {
        add_list(reader, &mut draft, name, list).map_err(|(fault, item)| {
            let item = item.map(|index| format!(", item {}", index + 1)).unwrap_or_default();
            PositionError::from(fault).within(&format!("{name}{item}"))
        })?;
    }
    Ok(draft)
}

fn add_list(reader: &Reader, draft: &mut Draft, name: &str, list: &str) -> Result<(), InList> {
    let (squares, form) = match name {
        "columns" => (columns(reader, &plain(list, None))?, Form::Columns),
        _ => squares(reader, &plain(list, None))?,
    };
    if draft.queens.is_none() && draft.givens.is_empty() {
        draft.form = form;
    }
    match name {
        "blocked" => draft.blocked.extend(squares),
        "givens" => draft.givens.extend(squares),
        _ => draft.set_queens(squares, form).ok_or((Fault::Disagreement, None))?,
    }
    Ok(())
}

fn columns(reader: &Reader, list: &str) -> Result<Vec<Square>, InList> {
    let inside = list.trim().strip_prefix(['[', '(']).and_then(|it| it.strip_suffix([']', ')']));
    let numbers = Numbers::of(Atoms::of(&Pieces::of(inside.unwrap_or(list)).rest));
    let numbers = numbers.map_err(|(at, atom)| (Fault::NotAColumn(quoted(atom)), Some(at)))?;
    if numbers.fields != reader.n() {
        return Err((Fault::ListLength { items: numbers.fields, n: reader.n() }, None));
    }
    let is_off = |entry: &&Square| reader.index("column", entry.column).is_err();
    let item = numbers.entries.iter().find(is_off).map(|entry| entry.row as usize);
    reader.list(numbers.entries).map_err(|fault| (fault, item))
}

/// Reads squares such as `b4`, `0:1` and `(0,1)`. Bare numbers may be columns, so they are refused.
fn squares(reader: &Reader, list: &str) -> Result<(Vec<Square>, Form), InList> {
    let mut all = Vec::new();
    let mut form = Form::Algebraic;
    let mut add = |named: Option<Result<Named, Fault>>, text: &str| {
        let named = named.unwrap_or_else(|| Err(Fault::NotASquare(quoted(text))));
        form = if matches!(named, Ok(Named::Algebraic(_))) { form } else { Form::Pairs };
        all.push(named.and_then(|it| reader.square(it)).map_err(|fault| (fault, Some(all.len())))?);
        Ok(())
    };
    let mut pieces = Pieces::of(list);
    for piece in pieces.by_ref().filter(|piece| !words::is_punctuation(piece)) {
        let mut atoms = Atoms::of(&piece).iter().filter(|atom| !atom.is_empty());
        match piece.is_enclosed().then(|| Numbers::of(Atoms::of(&piece))) {
            Some(Ok(numbers)) => add(numbers.pair().map(|it| Ok(Named::Pair(it))), piece.text)?,
            _ => atoms.try_for_each(|atom| add(squares::square(atom, reader.n()), atom))?,
        }
    }
    if pieces.finish().is_ok() { Ok((all, form)) } else { Err((Fault::Unclosed, None)) }
}

/// `None` unless the text is a JSON object, perhaps in a Markdown fence. Rows in braces, as C prints
/// them, have no field names.
pub fn read_object(reader: &Reader, text: &str) -> Option<Result<Draft>> {
    static START: Pattern = pattern!(r#"\A(?-u:\s*(?:```[a-z]*\s*)?\{\s*)(?:\}|"[^"]*" *:)"#);
    let text = text.trim_start_matches('\u{feff}');
    let (before, object) = text.split_at(START.find(text)?.as_str().find('{')?);
    let mut fields = Vec::new();
    // No position has 32 fields, so the first 32 of a longer object are enough to refuse it.
    let parsed = json::for_each_member(object.trim_end().trim_end_matches("```"), |name, value| {
        fields.extend((fields.len() < 32).then_some((name, value.get())));
    });
    let line = |error: &serde_json::Error| line_ends(before) + error.line() as u64;
    let parsed = parsed.map_err(|it| Fault::BrokenJson(json::cause(&it)).on_line(line(&it)));
    Some(parsed.and_then(|()| read_fields(reader, &fields)))
}

fn read_fields(reader: &Reader, fields: &[(String, &str)]) -> Result<Draft> {
    let mut draft = Draft::default();
    let is_remark = |name: &str| REMARKS.split(' ').any(|remark| remark == name);
    for (index, (name, json)) in fields.iter().enumerate() {
        let is_repeated = fields[..index].iter().any(|(earlier, _)| earlier == name);
        match FIELDS.split(' ').any(|field| field == name) {
            true if !is_repeated && *json != "null" => add_field(reader, &mut draft, name, json)?,
            is_known if !is_repeated && (is_known || is_remark(name)) => {}
            _ => return Err(Fault::BadField(quoted(name)).into()),
        }
    }
    let mut set = fields.iter().filter(|(name, json)| name != "n" && *json != "null").peekable();
    let has_only_remarks = set.peek().is_some() && set.all(|(name, _)| is_remark(name));
    if has_only_remarks { Err(Fault::NoBoard("the JSON".to_owned()).into()) } else { Ok(draft) }
}

fn add_field(reader: &Reader, draft: &mut Draft, name: &str, json: &str) -> Result<()> {
    let refuse = |(fault, item): InList| {
        let item = item.map(|index| format!("[{index}]")).unwrap_or_default();
        PositionError::from(fault).within(&format!("$.{name}{item}"))
    };
    let string = json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok()).flatten();
    let value = string.as_deref().unwrap_or(json);
    let items = json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(value);
    let text = match name {
        "n" if number(value) == Some(reader.n() as u32) => return Ok(()),
        "n" => return Err(refuse((Fault::OtherSize(quoted(json)), None))),
        "board" => value,
        // A page with one board. Only a puzzle's board is an object, which limits the nesting.
        "solutions" | "puzzles" => items,
        _ => return add_list(reader, draft, name, items).map_err(refuse),
    };
    if text.matches('{').count() > usize::from(name == "puzzles") {
        return Err(refuse((Fault::SecondBoard, None)));
    }
    let board = position::read(reader, text).map_err(|it| it.within(&format!("$.{name}")))?;
    draft.blocked.extend(board.blocked);
    draft.givens.extend(board.givens);
    let agreement = draft.set_queens(board.queens.unwrap_or_default(), board.form);
    agreement.ok_or_else(|| refuse((Fault::Disagreement, None)))
}
