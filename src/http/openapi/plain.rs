//! Rewrites derived schemas in the plain terms that client generators handle.

use serde_json::{Value, json};

pub fn simplify(value: &mut Value) {
    if let Some(members) = value.get("oneOf").and_then(Value::as_array) {
        let mut one = match &members[..] {
            [word, null] if null["type"] == "null" => nullable(word),
            _ => merged(members),
        };
        if let Some(description) = value.get("description") {
            one["description"] = description.clone();
        }
        *value = one;
    }
    if value.get("type").is_some_and(|it| it == "integer") && value.get("format").is_none() {
        value["format"] = json!("int64");
    }
    match value {
        Value::Object(fields) => fields.values_mut().for_each(simplify),
        Value::Array(items) => items.iter_mut().for_each(simplify),
        _ => {}
    }
}

/// An enum or null, as one list of words.
fn nullable(word: &Value) -> Value {
    let words = [&word["enum"].as_array().expect("it is an enum")[..], &[Value::Null]].concat();
    json!({"type": ["string", "null"], "description": word["description"], "enum": words})
}

/// One object for all variants of a tagged enum. Its tag's description says what each word means.
fn merged(variants: &[Value]) -> Value {
    let (mut properties, mut words, mut meanings) = (json!({}), Vec::new(), Vec::new());
    for variant in variants {
        for (name, field) in variant["properties"].as_object().expect("a variant is an object") {
            properties[name] = field.clone();
            if let Some(word) = field["enum"][0].as_str() {
                words.push(word);
                meanings
                    .extend(variant["description"].as_str().map(|it| format!("`{word}`: {it}")));
                properties[name] =
                    json!({"type": "string", "description": meanings.join(" "), "enum": words});
            } else if field["description"] == variant["description"] {
                properties[name].as_object_mut().map(|field| field.shift_remove("description"));
            }
        }
    }
    let mut required = variants[0]["required"].as_array().cloned().unwrap_or_default();
    required.retain(|name| {
        variants.iter().all(|it| it["required"].as_array().is_some_and(|all| all.contains(name)))
    });
    json!({"type": "object", "required": required, "properties": properties})
}
