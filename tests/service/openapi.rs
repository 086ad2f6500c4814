//! Keeps `openapi.yaml` true. `tests/contract/run` checks the answers against its schemas.

use serde_json::Value;

use crate::support::{Service, assert_file_is};

#[test]
fn the_file_is_what_the_types_give() {
    let service = Service::start("");
    let yaml = service.get("/openapi.yaml").text();
    assert_file_is("openapi.yaml", &yaml);
    assert_eq!(service.json("/openapi.json"), serde_norway::from_str::<Value>(&yaml).unwrap());
}

#[test]
fn every_example_is_what_the_service_says() {
    let service = Service::start("--base-path /queens --max-n 9");
    let spec = service.json("/openapi.json");
    assert_eq!(spec["servers"][0]["url"], "/queens");
    let mut examples = 0;
    for response in spec["components"]["responses"].as_object().unwrap().values() {
        for (_, content) in response["content"].as_object().into_iter().flatten() {
            let Some(example) = content.pointer("/examples/example") else { continue };
            let url = &example["summary"].as_str().unwrap()["GET ".len()..];
            match &example["value"] {
                Value::String(text) => assert_eq!(&service.get(url).text(), text),
                json => assert_eq!(&service.get(url).json(), json),
            }
            examples += 1;
        }
    }
    let paths = spec["paths"].as_object().unwrap().iter();
    let operations = paths.filter(|(path, item)| path.contains("{n}") && item["get"].is_object());
    // Also /limits and two refusals.
    assert_eq!(examples, operations.count() + 3);
}

#[test]
fn every_documented_method_and_word_is_taken() {
    let service = Service::start("");
    let spec = service.json("/openapi.json");
    let bodies = &spec["components"]["requestBodies"]["Position"]["content"];
    let drawing = bodies["text/plain"]["example"].as_str().unwrap().to_owned();
    for (path, item) in spec["paths"].as_object().unwrap() {
        let url = path.replace("{n}", "8");
        assert_eq!(service.get(&url).status, if item["get"].is_object() { 200 } else { 405 });
        if item["post"]["requestBody"]["$ref"] == "#/components/requestBodies/Position" {
            for body in [&bodies["application/json"]["example"].to_string(), &drawing] {
                assert_eq!(service.post(&url, body).status, 200, "{path}");
            }
        } else if item["post"].is_null() {
            assert_eq!(service.post(&url, "{}").status, 405, "{path}");
        }
        for parameter in item["get"]["parameters"].as_array().into_iter().flatten() {
            for word in parameter["schema"]["enum"].as_array().into_iter().flatten() {
                let query = format!("{}={word}", parameter["name"]).replace('"', "");
                assert_eq!(service.get(&format!("{url}?{query}")).status, 200, "{path}?{query}");
            }
        }
    }
}
