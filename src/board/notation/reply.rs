//! The judge of a model's reply: finds its answer, which must then be a position and nothing else.

use super::words::unknown_words;
use super::*;

/// What to judge of a reply in which no `<answer>`, `\boxed{}` or phrase marks the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Extract {
    /// The last board in the reply, even if the words around it reject that board.
    Last,
    /// Nothing, so the reply counts as unreadable.
    Marked,
    /// The whole reply, which must be a board and no more.
    #[default]
    Strict,
}

const MARK_IT: &str = "in a longer reply, mark the answer or use extract=last";

impl Notation {
    pub(crate) fn find_in_reply(self, size: Size, reply: &str, extract: Extract) -> Result<Found> {
        static THINK: Pattern = pattern!("(?i-u)</?think(?:ing)?>");
        let tag = reply.find('<').and_then(|_| THINK.find_iter(reply).last());
        if tag.is_some_and(|tag| !tag.as_str().starts_with("</")) {
            return Err(Fault::EndlessThinking.into());
        }
        let reply = plain(&reply[tag.map_or(0, |tag| tag.end())..], self.cells);
        let reader = Reader { allows_titles: false, ..self.reader(size) };
        let element = reply.find('<').and_then(|_| last_element(&reply));
        let element = element.map(|element| without_markup(&reader, element));
        let whole = || without_markup(&reader, &reply);
        match (element.or_else(|| announced(&reader, &reply)), extract) {
            (Some(answer), _) => self.find_answer(size, &answer),
            (None, _) if reply.trim_ascii().is_empty() => Err(Fault::BlankAnswer.into()),
            (None, Extract::Marked) => Err(Fault::Unmarked.into()),
            (None, Extract::Last) => reader.settle("", |reader| last_data(reader, &whole())),
            (None, _) => self.find_answer(size, &whole()).map_err(|it| it.with_advice(MARK_IT)),
        }
    }

    /// Reads a position that has no words but known labels.
    pub(crate) fn find_answer(self, size: Size, text: &str) -> Result<Found> {
        let reader = Reader { allows_titles: false, ..self.reader(size) };
        reader.settle(text, |reader| position::read(reader, text))
    }
}

/// The last `<answer>` element that isn't empty. An unclosed one counts only at the start of a line.
fn last_element(reply: &str) -> Option<&str> {
    static TAG: Pattern = pattern!("(?i-u)</?answer>");
    let is_filled = |element: &&str| !element.trim_ascii().is_empty();
    let mut last = None;
    let mut open: Option<regex::Match> = None;
    for tag in TAG.find_iter(reply) {
        let closes = tag.as_str().starts_with("</");
        let element = open.filter(|_| closes).map(|open| &reply[open.end()..tag.start()]);
        last = element.filter(is_filled).or(last);
        open = (!closes).then_some(tag);
    }
    let before = |tag: &regex::Match| reply[..tag.start()].trim_end_matches(' ');
    let unclosed = open.filter(|tag| before(tag).is_empty() || before(tag).ends_with('\n'));
    unclosed.map(|tag| &reply[tag.end()..]).filter(is_filled).or(last)
}

/// What the last `\boxed{…}` or phrase introduces. "That is my final answer." introduces nothing.
fn announced<'a>(reader: &Reader, reply: &'a str) -> Option<Cow<'a, str>> {
    static MARK: Pattern = pattern!(
        r"(?i-u)\\boxed *\{|\b(?:(?:final[ *]+)?answer(?:[ *]+is\b|\** ?:)|final[ *]+answer\b[.!]?)"
    );
    let mark = MARK.find_iter(reply).filter(|mark| !mark.as_str().ends_with(['.', '!'])).last()?;
    let rest = &reply[mark.end()..];
    if mark.as_str().ends_with('{') {
        let mut depth = 1;
        let end = rest.bytes().position(|byte| {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            depth == 0
        });
        return Some(without_markup(reader, &rest[..end.unwrap_or(0)]));
    }
    let rest = without_markup(reader, rest);
    let mut lines = rest.trim_start_matches([':', ' ', '\n']).split_inclusive('\n');
    Some(lines.next().into_iter().chain(lines.take_while(|it| !is_prose(reader, it))).collect())
}

/// Prose has several unknown words, or one long one and no data. So `or [0,1,2,3]` is not prose.
fn is_prose(reader: &Reader, line: &str) -> bool {
    let runs = || runs(reader, Pieces::of(line)).filter(|_| !line.contains("\":"));
    let mut words = runs().flat_map(|run| unknown_words(run.label)).filter(|word| word.len() > 1);
    let has_no_data = || runs().all(|run| matches!(run.kind, Kind::Words));
    words.next().is_some_and(|first| words.next().is_some() || (first.len() > 3 && has_no_data()))
}

/// The text without Markdown and LaTeX markup, and without the comments within a printed list.
fn without_markup<'a>(reader: &Reader, text: &'a str) -> Cow<'a, str> {
    static MARKUP: Pattern = pattern!(
        r#"(?x) \\(?:text|math)[a-z]*\{ ([^{}]*) \} | (?:\#|//)\ [A-Za-z]{2}[^\n\#/]* (\n\ *[\[\]"'])
            | ```[a-z]* | ` | \*\*? | \$ | & | \\(?:begin|end)\{[a-z]+\}(?:\{[clr|\ ]+\})?
            | \\(?:left|right|hline|cdot|q?quad|[\\_{}\[\](),;!\ ])"#
    );
    let is_cell = |character| reader.cells.is_some_and(|cells| cells.has(character));
    let stands_for = |found: &regex::Captures| match (&found[0], found.get(1).or(found.get(2))) {
        (_, Some(kept)) => kept.as_str().replace(r"\_", "_"),
        (cells, _) if cells.chars().all(is_cell) => cells.to_owned(),
        (r"\\", _) => "\n".to_owned(),
        (r"\cdot", _) => ".".to_owned(),
        ("&", _) => "|".to_owned(),
        (escape @ (r"\_" | r"\{" | r"\}"), _) => escape[1..].to_owned(),
        (other, _) => if other == "**" { "" } else { " " }.to_owned(),
    };
    MARKUP.replace_all(text, stands_for)
}

/// Reads the last runs that are of one kind, with the known labels before and among them.
fn last_data(reader: &Reader, text: &str) -> Result<Draft> {
    if let Some(object) = fields::read_object(reader, text) {
        return object;
    }
    let mut stretch = Ok(position::Parts::default());
    let mut kind = None;
    // How many rows or squares the stretch has.
    let mut items = 0;
    let mut known_words = None;
    let uncommented = text.contains('#').then(|| position::COMMENT.replace_all(text, "$1"));
    let mut pieces = Pieces::of(uncommented.as_deref().unwrap_or(text));
    for mut run in runs(reader, &mut pieces).filter(|run| !matches!(run.kind, Kind::Number(_))) {
        if unknown_words(run.label).next().is_some() {
            kind = None;
            run.label = "";
        }
        if let Kind::Words = run.kind {
            known_words = Some(run);
            continue;
        }
        let own_kind = Some(std::mem::discriminant(&run.kind));
        let is_footer = matches!(run.kind, Kind::ColumnLabels) && kind.is_some();
        if !is_footer && (kind != own_kind || items >= reader.n()) {
            stretch = Ok(position::Parts::default());
            items = 0;
        }
        kind = own_kind;
        items += match &run.kind {
            Kind::Rows(rows) => rows.marks.len() / reader.n(),
            Kind::Squares(squares) => squares.len(),
            _ => reader.n(),
        };
        for run in known_words.take().into_iter().chain([run]) {
            stretch = stretch.and_then(|mut parts| parts.add(reader, run).map(|()| parts));
        }
    }
    // Numbers on lines of their own are a list only if the reply has nothing else.
    let last = pieces.finish().and(stretch)?.judge(reader);
    last.or_else(|error| position::read(reader, text).or(Err(error)))
}
