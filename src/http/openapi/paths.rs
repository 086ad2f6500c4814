//! Each route with its methods, parameters and statuses.

use serde_json::{Map, Value, json};

use super::responses::PROBLEMS;
use super::{file, reference};
use crate::api::{Body, OPERATIONS, POSITION_LISTS, Spec};

pub fn all() -> Map<String, Value> {
    let operations = OPERATIONS.iter().map(|operation| {
        let methods = match operation.body {
            Body::Nothing => json!({"get": get(operation)}),
            Body::Submissions => json!({"post": post_alone(operation, "Submissions")}),
            Body::Boards => json!({"post": post_alone(operation, "Boards")}),
            Body::Position => json!({"get": get(operation), "post": post(operation)}),
        };
        (format!("/{}/{{n}}", operation.name), methods)
    });
    let service = about_the_service().map(|(path, get)| (path.to_owned(), json!({"get": get})));
    operations.chain(service).collect()
}

fn get(operation: &Spec) -> Value {
    json!({
        "tags": [format!("{:?}", operation.tag)],
        "operationId": operation.id,
        "summary": operation.summary,
        "description": operation.description,
        "parameters": parameters(operation, &[]),
        "responses": responses(operation, &[304, 400, 422, 500, 503, 504]),
    })
}

fn post(operation: &Spec) -> Value {
    json!({
        "tags": [format!("{:?}", operation.tag)],
        "operationId": format!("{}Position", operation.id),
        "summary": "The same, with the position in the body",
        "parameters": parameters(operation, &POSITION_LISTS),
        "requestBody": reference("requestBodies", "Position"),
        "responses": responses(operation, &[400, 408, 413, 415, 422, 500, 503, 504]),
    })
}

fn post_alone(operation: &Spec, body: &str) -> Value {
    let mut post = post(operation);
    post["operationId"] = json!(operation.id);
    post["summary"] = json!(operation.summary);
    post["description"] = json!(operation.description);
    post["requestBody"] = reference("requestBodies", body);
    post
}

fn parameters(operation: &Spec, left_out: &[&str]) -> Vec<Value> {
    let n = json!({
        "name": "n",
        "in": "path",
        "required": true,
        "description": "The size of the board. n = 2 and n = 3 are valid, and have no solutions.",
        "schema": {"type": "integer", "format": "int32", "minimum": 1},
        "example": 8,
    });
    let given = operation.parameters.iter().filter(|parameter| !left_out.contains(&parameter.name));
    let in_query = given.map(|parameter| {
        let (name, description) = (parameter.name, &parameter.description);
        json!({"name": name, "in": "query", "description": description, "schema": parameter.schema})
    });
    std::iter::once(n).chain(in_query).collect()
}

fn responses(operation: &Spec, statuses: &[u16]) -> Map<String, Value> {
    let problems = PROBLEMS.map(|(status, name, _)| (status, name));
    let others = std::iter::once((304, "NotModified")).chain(problems);
    let all = std::iter::once((200, &*operation.answer.name))
        .chain(others.filter(|(status, _)| statuses.contains(status)));
    all.map(|(status, name)| (status.to_string(), reference("responses", name))).collect()
}

fn about_the_service() -> [(&'static str, Value); 6] {
    let get = |id: &str, summary: &str, description: &str, content_type: &str, schema: Value| {
        let responses = json!({
            "200": {"description": description, "content": {content_type: {"schema": schema}}},
            "400": reference("responses", "BadRequest"),
        });
        json!({"tags": ["Service"], "operationId": id, "summary": summary, "responses": responses})
    };
    let json = |id, summary, description, schema| {
        get(id, summary, description, "application/json", reference("schemas", schema))
    };
    let mut limits = json("limits", "The caps in force", "", "Limits");
    limits["responses"]["200"] = reference("responses", "Limits");
    let mut ready =
        json("ready", "Whether to send it requests", "It is not shutting down.", "Status");
    ready["responses"]["503"] = reference("responses", "Overloaded");
    let (open_metrics, object) = ("application/openmetrics-text", json!({"type": "object"}));
    let formats = "OpenMetrics, or the text format 0.0.4 if `Accept` prefers `text/plain`.";
    let mut metrics = get("metrics", "Metrics for Prometheus", formats, open_metrics, file());
    metrics["responses"]["200"]["content"]["text/plain"] = json!({"schema": file()});
    let contract =
        |id, summary, content_type, schema| get(id, summary, "The document.", content_type, schema);
    [
        ("/limits", limits),
        ("/healthz", json("health", "Whether the process is alive", "It is alive.", "Status")),
        ("/readyz", ready),
        ("/metrics", metrics),
        (
            "/openapi.json",
            contract("openapiJson", "This document as JSON", "application/json", object),
        ),
        (
            "/openapi.yaml",
            contract("openapiYaml", "This document as YAML", "application/yaml", file()),
        ),
    ]
}
