//! The position of a request, from its query or its body.

use axum::body::Body;
use axum::http::Method;
use http_body::Body as _;
use http_body_util::BodyExt;

use super::App;
use super::params::Params;
use super::problem::Problem;
use crate::board::{Position, Size};
use crate::engine::Reservation;

/// The parameters that give a position in the query.
pub const LISTS: [&str; 3] = ["queens", "columns", "blocked"];

/// A body up to this long is read in less time than it takes to hand it to another thread.
const READ_IN_PLACE: usize = 16 << 10;

/// A position as it was sent. Reading a long one is solver work, so that is a step of its own.
pub enum Sent {
    Query(Position),
    Body(Size, Vec<u8>, Reservation),
}

impl Sent {
    pub async fn receive(
        app: &App,
        method: &Method,
        params: &Params<'_>,
        size: Size,
        body: Body,
    ) -> Result<Self, Problem> {
        let lists = LISTS.map(|name| (name, params.text(name).unwrap_or_default()));
        let arrival = tokio::time::timeout(app.config.timeout, collect(app, body));
        let (bytes, reservation) =
            arrival.await.or(Err(Problem::SlowBody(app.config.timeout)))??;
        let in_query = lists.iter().find(|(_, list)| !list.is_empty());
        match (method == Method::POST, in_query, bytes.is_empty()) {
            (true, None, _) => Ok(Self::Body(size, bytes, reservation)),
            (_, _, true) => {
                let [queens, columns, blocked] = lists.map(|(_, list)| list);
                Ok(Self::Query(Position::from_lists(size, queens, columns, blocked)?))
            }
            (true, Some((name, _)), false) => Err(Problem::invalid(
                name,
                "give the position in the query or in the body, not both",
            )),
            (false, _, false) => Err(Problem::InvalidPosition(
                "a position in the body must be sent by POST".to_owned(),
            )),
        }
    }

    /// Reads the position here and now, however long it is.
    pub fn read(self) -> Result<Position, Problem> {
        match self {
            Self::Query(position) => Ok(position),
            Self::Body(size, bytes, _reservation) => Ok(Position::read(size, &bytes)?),
        }
    }

    pub fn is_long(&self) -> bool {
        matches!(self, Self::Body(_, bytes, _) if bytes.len() > READ_IN_PLACE)
    }
}

/// The position for a search, which takes one only on a board of at most 64 rows.
pub async fn position(
    app: &App,
    method: &Method,
    params: &Params<'_>,
    size: Size,
    body: Body,
) -> Result<Position, Problem> {
    let sent = Sent::receive(app, method, params, size, body).await?;
    let is_long = sent.is_long();
    let read = move || match sent.read()? {
        position if position.is_empty() || size <= Size::MAX_COMPLETION => Ok(position),
        _ => {
            let max = Size::MAX_COMPLETION.get();
            let detail =
                format!("with a position, n must be from 1 to {max}; no setting raises that");
            Err(Problem::LimitExceeded { parameter: "n", max, detail })
        }
    };
    if !is_long {
        return read();
    }
    app.engine.run_alone(|_| app.engine.run_unbroken(read)).await?
}

async fn collect(app: &App, mut body: Body) -> Result<(Vec<u8>, Reservation), Problem> {
    let max = app.config.caps.max_body;
    let (mut bytes, mut reservation) = (Vec::new(), app.engine.memory.nothing());
    // The size hint is the rest of the Content-Length, so most refusals come before any byte.
    while (bytes.len() as u64).saturating_add(body.size_hint().lower()) <= max as u64 {
        let Some(frame) = body.frame().await else { return Ok((bytes, reservation)) };
        let frame = frame
            .map_err(|error| Problem::InvalidPosition(format!("the body broke off: {error}")))?;
        let data = frame.into_data().unwrap_or_default();
        let grown = reservation.grow_to(bytes.len() + data.len());
        grown.inspect_err(|_| app.engine.stats.shed.add_one())?;
        bytes.extend_from_slice(&data);
    }
    Err(Problem::BodyTooLarge { max })
}
