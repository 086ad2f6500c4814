//! The responses that routes refer to, with examples that the operations themselves give.

use serde_json::{Map, Value, json};

use super::{file, reference};
use crate::api::{OPERATIONS, Problem, Query, Request, Spec};
use crate::config::Config;
use crate::encode::{Format, MAX_CHUNK};
use crate::http::negotiation::EVENTS;
use crate::http::problem;
use crate::http::status::Limits;
use crate::ops::Runner;

pub const PROBLEMS: [(u16, &str, &str); 8] = [
    (400, "BadRequest", "`invalid_parameter` or `invalid_position`."),
    (408, "SlowBody", "`body_too_slow`: the body stalled, or took longer than the timeout."),
    (413, "TooLarge", "`body_too_large`: the body is over `max_body`."),
    (415, "Compressed", "`unsupported_encoding`: the body must be sent uncompressed."),
    (422, "Unprocessable", "`limit_exceeded`, or for puzzles `unsolvable` or `too_few`."),
    (500, "Internal", "`internal`: a fault in the service."),
    (503, "Overloaded", "`overloaded`: the service is at capacity or shutting down."),
    (
        504,
        "TimedOut",
        "`timed_out`: the request is within the caps but too costly. It may come well before the timeout.",
    ),
];

const EVENTS_EXAMPLE: &str = "\
event: progress
data: {\"done\":0,\"total\":10000}

event: result
data: {\"n\":8,\"count\":92}
";

pub fn all(config: &Config) -> Map<String, Value> {
    let answers =
        OPERATIONS.iter().map(|operation| (&*operation.answer.name, answer(operation, config)));
    let limits = json_content("Limits", Some(shown("/limits", json!(Limits::of(config)))));
    let others = [
        ("Limits", json!({"description": "The caps.", "content": {"application/json": limits}})),
        ("NotModified", json!({"description": "The copy named by `If-None-Match` is current."})),
    ];
    let problems =
        PROBLEMS.map(|(status, name, description)| (name, refusal(status, description, config)));
    answers.chain(others).chain(problems).map(|(name, value)| (name.to_owned(), value)).collect()
}

fn answer(operation: &'static Spec, config: &Config) -> Value {
    let text = json!({"schema": {"type": "string"}});
    let mut response = json!({"description": operation.answer.description});
    let example = || example(operation, operation.example, config).ok();
    for &format in operation.formats {
        response["content"][format.media_types()[0]] = match format {
            Format::Json => json_content(&operation.answer.name, example()),
            Format::Svg => with_example(json!({"schema": file()}), example()),
            Format::Ndjson | Format::Text => text.clone(),
        };
    }
    if operation.reports_progress {
        response["content"][EVENTS] =
            json!({"schema": {"type": "string"}, "example": EVENTS_EXAMPLE});
    }
    let header =
        |description: &str| json!({"description": description, "schema": {"type": "string"}});
    if json!(operation.answer.schemas)[0][1]["properties"]["next"].is_object() {
        response["headers"]["Link"] =
            header("In `ndjson` and `text`, the next page as `<url>; rel=\"next\"`, if any.");
    }
    response
}

fn refusal(status: u16, description: &str, config: &Config) -> Value {
    let refused = |n: &str| {
        let count = OPERATIONS.iter().find(|operation| operation.name == "count")?;
        let problem = example(count, n, config).err()?;
        Some(shown(&format!("/count/{n}"), json!(problem.members())))
    };
    let example = match status {
        400 => refused("0"),
        422 => refused(&(config.caps.max_n + 1).to_string()),
        _ => None,
    };
    let content = json!({problem::CONTENT_TYPE: json_content("Problem", example)});
    let mut response = json!({"description": description, "content": content});
    if status == 503 {
        response["headers"]["Retry-After"] = json!({"description": "Seconds until the work that is queued will be done.", "schema": {"type": "integer"}});
    }
    response
}

fn json_content(schema: &str, example: Option<Value>) -> Value {
    with_example(json!({"schema": reference("schemas", schema)}), example)
}

fn with_example(mut content: Value, example: Option<Value>) -> Value {
    if let Some(example) = example {
        content["examples"]["example"] = example;
    }
    content
}

/// `asked` is an n, and perhaps a query.
fn example(operation: &'static Spec, asked: &str, config: &Config) -> Result<Value, Problem> {
    let (n, query) = asked.split_once('?').unwrap_or((asked, ""));
    let query = Query::parse(query, operation.parameter_names())?;
    let request = Request::new(operation, n.to_owned(), query, config.caps);
    let document = Request { base_path: config.base_path.clone(), ..request }.document()?;
    let bytes = Runner::new().run(async |executor| document.begin(MAX_CHUNK, executor).await)??.0;
    let value = match document.format {
        Format::Json => serde_json::from_slice(&bytes).or(Err(Problem::Internal))?,
        _ => json!(String::from_utf8_lossy(&bytes)),
    };
    Ok(shown(&format!("/{}/{asked}", operation.name), value))
}

fn shown(url: &str, value: Value) -> Value {
    json!({"summary": format!("GET {url}"), "value": value})
}
