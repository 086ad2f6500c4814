//! `solutions`: the boards themselves.

use serde_json::json;
use utoipa::ToSchema;

use super::count::AnyAlgorithm;
use super::prelude::*;
use crate::board::{Base, Notation, Position, PositionErrorKind, Size};
use crate::encode::{BoardStyle, BoardWriter, Paging};
use crate::ops::{List, Sample, Scope};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// List at most this many solutions. It may be up to `max_limit`.
    #[param(value_type = Option<u64>, minimum = 1)]
    limit: Option<String>,
    /// Skip this many solutions. Past the end, the page is empty.
    #[param(default = 0)]
    offset: Option<u128>,
    /// Start after this solution, given as columns such as `1,3,0,2`. `offset` then counts from
    /// there. The classic algorithms do not take it.
    after: Option<String>,
    /// List only the first board of each class of solutions that are rotations or reflections of
    /// each other. It can't be combined with a position or a classic algorithm.
    #[param(default = false)]
    unique: Option<bool>,
    /// Write each board as a string for each row, or as the column of each row's queen.
    #[param(inline, default = "rows")]
    board: Option<BoardStyle>,
    /// `ndjson` has one board on each line. `text` draws the boards with a blank line between them,
    /// or with `board=columns` has one board on each line. It overrides `Accept`.
    #[param(inline)]
    format: Option<Format>,
    /// `auto` is the fast solver, and the others are textbook searches that take no position. Their
    /// n is capped by `max_classic_n`.
    #[param(inline, default = "auto")]
    algorithm: Option<AnyAlgorithm>,
    /// Pick this many different solutions at random, each with the same chance, or all of them if
    /// there are fewer. It may be up to `max_limit`. It can't be combined with `limit`, `offset`,
    /// `after`, `unique` or a classic algorithm.
    #[param(value_type = Option<u64>, minimum = 1)]
    sample: Option<String>,
    /// The same seed gives the same sample on every CPU, and a longer sample begins with the
    /// shorter one. By default a random seed below 2^53 is chosen.
    seed: Option<u64>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "a page is written as it is found, so this only describes it")]
struct Solutions {
    n: Size,
    /// The seed that gives this sample again. Only with `sample`.
    #[schema(nullable = false)]
    seed: Option<u64>,
    /// Each board has a string for each row, with `Q` for a queen, or with `board=columns` the
    /// column of each row's queen.
    solutions: Vec<Vec<serde_json::Value>>,
    /// The number of boards in this response.
    count: u64,
    /// The path and query of the following page, or null after the last.
    #[schema(required)]
    next: Option<String>,
}

/// The bytes that drawing a sample keeps for each solution.
const DRAW_BYTES: usize = 200;

#[derive(PartialEq, Eq, Hash)]
pub enum Listed {
    Page(List, BoardStyle, Paging),
    Sample(Sample, BoardStyle),
}

impl Operation for Listed {
    fn spec() -> Spec {
        Spec {
            name: "solutions",
            id: "listSolutions",
            tag: Tag::Solutions,
            summary: "List solutions",
            description: "Solutions in lexicographic order of their columns, streamed. \
                `algorithm=swap` has its own order. Above `max_list_n`, `limit` or `sample` is required. With a \
                position in the body, POST the same body to `next`.",
            parameters: with_position(Parameter::all_of::<Parameters>()),
            body: Body::Position,
            formats: &[Format::Json, Format::Ndjson, Format::Text],
            answer: Answer::of::<Solutions>("A page of solutions."),
            reports_progress: false,
            example: "4",
            easier: "a smaller n, offset or limit, or more queens placed,",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let Parameters { limit, offset, after, unique, board, format, algorithm, sample, seed } =
            request.query.read()?;
        let classic = algorithm.and_then(AnyAlgorithm::classic);
        let position = request.position(request.caps.on_search(classic.is_some()))?;
        let style = board.unwrap_or_default();
        let format = request.format(format);
        if let Some(sample) = sample {
            refuse_beside_sample([
                ("limit", limit.is_some()),
                ("offset", offset.is_some_and(|offset| offset > 0)),
                ("after", after.is_some()),
                ("unique", unique == Some(true)),
                ("algorithm", classic.is_some()),
            ])?;
            let cap = request.caps.on_limit().at_most(Sample::MAX);
            let count = cap.read("sample", &sample)?;
            let sample = Sample::new(&position, count, request.seed_or_random(seed))?;
            return Ok((Self::Sample(sample, style), format));
        }
        if seed.is_some() {
            return Err(Problem::invalid("seed", "seed needs sample, as a list has a fixed order"));
        }
        let limit = request.limit(limit)?;

        let scope = Scope::new(&position, unique.unwrap_or(false), classic)?;
        let mut list = List::new(scope).offset(offset.unwrap_or(0));
        if let Some(after) = after {
            list = list.after(&columns(&after, position.size())?)?;
        }
        if limit.is_none() && position.size().get() > request.caps.max_list_n {
            return Err(needs_limit(request, &position));
        }
        Ok((Self::Page(list, style, request.paging(&position, limit)), format))
    }

    fn cost(&self) -> Cost {
        let written = |size: Size| (size.get() + 2).pow(2);
        match self {
            Self::Page(list, _, paging) => {
                Cost { held: paging.url.len(), working: paging.chunk_bytes(written(list.size())) }
            }
            Self::Sample(Sample { size, count, .. }, _) => {
                let most = (1..=size.get()).fold(1, usize::saturating_mul).min(*count);
                Cost { held: 0, working: most.saturating_mul(written(*size) + DRAW_BYTES) }
            }
        }
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(match self {
            Self::Page(list, style, paging) => {
                let head = head(json!({"n": list.size()}), "solutions");
                let writer = BoardWriter::new(format, *style, list.size());
                format.page(head, list.source(), writer, Some(paging.clone()))
            }
            Self::Sample(sample, style) => {
                let head = head(json!({"n": sample.size, "seed": sample.seed}), "solutions");
                let writer = BoardWriter::new(format, *style, sample.size);
                let boards = sample.answer(executor).await?.0;
                Content::whole(move || format.only_page(head, &writer, boards.iter()))
            }
        })
    }
}

fn refuse_beside_sample(given: [(&str, bool); 5]) -> Result<(), Problem> {
    let Some((name, _)) = given.into_iter().find(|&(_, is_given)| is_given) else { return Ok(()) };
    let detail = format!("a sample is drawn from all solutions at once, so leave out {name}");
    Err(Problem::invalid(name, detail))
}

fn columns(after: &str, size: Size) -> Result<Vec<u32>, Problem> {
    let from_0 = Notation { base: Some(Base::Zero), cells: None };
    let board = from_0.read_lists(size, "", after, "").map_err(|cause| match cause.kind() {
        // The reader's own message would suggest `base`, which does not apply to `after`.
        PositionErrorKind::OffBoard => Error::NotASolution("a queen is off the board").into(),
        _ => Problem::invalid("after", format!("after must be a solution, as {cause}")),
    })?;
    Ok(board.queens().iter().map(|queen| queen.column).collect())
}

fn needs_limit(request: &Request, position: &Position) -> Problem {
    let cap = request.caps.on_whole_list();
    let (max, advice) = (cap.max, cap.advice(position.size().get() as u128));
    let (url, limit) = (request.url_without(position, &[]), request.caps.max_limit.min(100));
    let detail = format!(
        "above n = {max} solutions come in pages, so ask for {url}limit={limit} and follow next; \
        {advice}"
    );
    Problem::LimitExceeded { parameter: "n", max, detail }
}
