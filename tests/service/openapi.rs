//! Keeps `openapi.yaml` true: its routes, methods, parameters, schemas and examples.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Response, Service};

fn resolve<'a>(spec: &'a Value, value: &'a Value) -> &'a Value {
    value["$ref"].as_str().map_or(value, |target| spec.pointer(&target[1..]).unwrap())
}

/// Forbids fields that the document does not name, which clients are told to allow.
fn close_objects(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.values_mut().for_each(close_objects);
            if fields.contains_key("required") && fields.contains_key("properties") {
                fields.insert("additionalProperties".to_owned(), json!(false));
            }
        }
        Value::Array(items) => items.iter_mut().for_each(close_objects),
        _ => {}
    }
}

fn assert_documented(spec: &Value, operation: &Value, response: &Response, url: &str) {
    let documented = resolve(spec, &operation["responses"][response.status.to_string()]);
    let media_type = response.header("content-type").unwrap().split(';').next().unwrap();
    let mut schema = documented["content"][media_type]["schema"].clone();
    assert!(schema.is_object(), "{url}: no {} as {media_type}", response.status);
    if media_type.ends_with("/json") || media_type.ends_with("+json") {
        schema["components"] = json!({"schemas": spec["components"]["schemas"]});
        close_objects(&mut schema);
        jsonschema::validate(&schema, &response.json())
            .unwrap_or_else(|error| panic!("{url}: {error}"));
    }
}

#[test]
fn the_served_documents_are_the_file() {
    let (service, file) = (Service::start(""), include_str!("../../openapi.yaml"));
    assert_eq!(service.get("/openapi.yaml").text(), file);
    let spec = service.json("/openapi.json");
    assert_eq!(spec, serde_norway::from_str::<Value>(file).unwrap());
    assert_eq!(spec["info"]["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(spec["components"]["schemas"]["Limits"]["examples"][0], service.json("/limits"));
}

#[test]
fn every_route_in_the_source_is_documented() {
    let source = [
        include_str!("../../src/http/routes/mod.rs"),
        include_str!("../../src/http/routes/service.rs"),
    ]
    .concat();
    let routed: BTreeSet<&str> =
        source.split(".route(").skip(1).filter_map(|rest| rest.split('"').nth(1)).collect();
    let spec = Service::start("").json("/openapi.json");
    assert_eq!(routed, spec["paths"].as_object().unwrap().keys().map(String::as_str).collect());
}

#[test]
fn every_example_is_what_the_service_says() {
    let service = Service::start("");
    let spec = service.json("/openapi.json");
    let contents = spec["components"]["responses"]
        .as_object()
        .unwrap()
        .values()
        .filter_map(|response| response["content"].as_object());
    let examples: Vec<&Value> = contents
        .flatten()
        .filter_map(|(_, content)| content.pointer("/examples/example"))
        .collect();
    assert_eq!(examples.len(), 9);
    for example in examples {
        assert_eq!(
            service.get(&example["summary"].as_str().unwrap()["GET ".len()..]).json(),
            example["value"]
        );
    }
}

#[test]
fn methods_parameters_and_answers_are_as_documented() {
    let service = Service::start("");
    let spec = service.json("/openapi.json");
    let bodies = &spec["components"]["requestBodies"]["Position"]["content"];
    for (path, item) in spec["paths"].as_object().unwrap() {
        let url = |n: &str| path.replace("{n}", n);
        for body in [
            bodies["application/json"]["example"].to_string(),
            bodies["text/plain"]["example"].as_str().unwrap().to_owned(),
        ] {
            let posted = service.post(&url("8"), body);
            assert_eq!(posted.status, if item["post"].is_object() { 200 } else { 405 }, "{path}");
            if posted.status == 200 {
                assert_documented(&spec, &item["post"], &posted, path);
            }
        }

        let parameters: Vec<&Value> = (item["get"]["parameters"].as_array().into_iter().flatten())
            .map(|parameter| resolve(&spec, parameter))
            .filter(|parameter| parameter["in"] == "query")
            .collect();
        let mut urls = Vec::from(["1", "3", "6", "0", "9999999"].map(url));
        for parameter in &parameters {
            for word in parameter["schema"]["enum"].as_array().into_iter().flatten() {
                urls.push(format!(
                    "{}?{}={}",
                    url("5"),
                    parameter["name"].as_str().unwrap(),
                    word.as_str().unwrap()
                ));
                assert_eq!(service.get(urls.last().unwrap()).status, 200);
            }
        }
        urls.iter().for_each(|url| assert_documented(&spec, &item["get"], &service.get(url), url));

        if path.contains("{n}") {
            let refusal = service.get(&url("5?unknown=1")).json();
            let taken =
                refusal["detail"].as_str().unwrap().split("takes ").nth(1).unwrap().split(", ");
            let documented = parameters.iter().map(|parameter| parameter["name"].as_str().unwrap());
            assert_eq!(BTreeSet::from_iter(taken), BTreeSet::from_iter(documented), "{path}");
        }
    }
}
