//! The OpenAPI document, made from the types that serve the routes. Its examples are computed.

mod bodies;
mod paths;
mod plain;
mod responses;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::status::{Limits, Status};
use crate::api::{Answer, Members, OPERATIONS};
use crate::config::Config;
pub use paths::all as paths;

const DESCRIPTION: &str = "\
Rows and columns count from 0, and row 0 is the top. The algebraic square `a1` is the bottom left. \
A board is written as rows (`[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]`) or as the column of each \
row's queen (`[1,3,0,2]`).

An error is RFC 9457 problem JSON with a stable `code`. Only a request that is not valid HTTP, or \
whose URL or headers are too long, gets a bare 400, 414 or 431. The caps on `n` and `limit` are \
settings, and `/limits` shows them. Each route refuses any parameter that it does not know, \
except `_`, which clients add to defeat caches. A failure after a body has begun resets \
the connection.

The schemas of bodies give one canonical form, and the service reads many more. A seed may be up to \
2^64 - 1, but keep it below 2^63 for typed clients, and below 2^53 for JavaScript, which also rounds \
counts from n = 26.
";

pub fn json(config: &Config) -> String {
    document(config).to_string()
}

pub fn yaml(config: &Config) -> String {
    let yaml = serde_norway::to_string(&document(config)).expect("JSON can be written as YAML");
    // In YAML 1.1, which many tools still read, a bare n means false.
    yaml.replace(" n:", " 'n':").replace(": n\n", ": 'n'\n").replace("- n\n", "- 'n'\n")
}

fn document(config: &Config) -> Value {
    let base_path = config.base_path.as_str();
    let mut document = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "N-Queens service",
            "version": env!("CARGO_PKG_VERSION"),
            "summary": "Lists, counts, completes and checks N-Queens boards.",
            "description": DESCRIPTION,
        },
        "servers": [{"url": if base_path.is_empty() { "/" } else { base_path }}],
        "security": [],
        "tags": [
            {"name": "Solutions", "description": "All solutions of a board or a position."},
            {"name": "Positions", "description": "One board at a time, for games and puzzles."},
            {"name": "Teaching", "description": "The textbook searches, step by step."},
            {"name": "Service", "description": "Limits, health and metrics."},
        ],
        "paths": paths(),
        "components": {
            "requestBodies": bodies::all(),
            "responses": responses::all(config),
            "schemas": schemas(),
        },
    });
    plain::simplify(&mut document);
    document
}

fn schemas() -> BTreeMap<String, Value> {
    let others = [Answer::of::<Limits>(""), Answer::of::<Status>(""), Answer::of::<Members>("")];
    let answers = OPERATIONS.iter().map(|operation| &operation.answer).chain(&others);
    let schemas = answers.flat_map(|answer| &answer.schemas);
    let of_bodies = bodies::schemas().map(|(name, schema)| (name.to_owned(), schema));
    schemas.map(|(name, schema)| (name.clone(), json!(schema))).chain(of_bodies).collect()
}

fn reference(kind: &str, name: &str) -> Value {
    json!({"$ref": format!("#/components/{kind}/{name}")})
}

/// For media types that a generated client would refuse to decode as a string.
fn file() -> Value {
    json!({"type": "string", "format": "binary"})
}
