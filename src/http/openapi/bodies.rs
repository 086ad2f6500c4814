//! What may be sent as a body. The reader takes JSON apart by hand, so that it can name the place
//! of a fault, and there is no type to make these schemas from.

use serde_json::{Value, json};

use super::reference;

const POSITION: &str = "\
A position as JSON or drawn as text, told apart by content and not by `Content-Type`. In a drawing \
a queen is `Q`, `q`, `1`, `♛` or `♕`, an empty square `.`, `_`, `-` or `0`, and a blocked one `X` \
or `x`. Cells may be separated by spaces, tabs, `,`, `;` or `|`.";

const DRAWING: &str = "\
X.......
........
........
...Q....
.Q......
........
........
........
";

pub fn all() -> Value {
    let content = json!({
        "application/json": {
            "schema": reference("schemas", "Position"),
            "example": {"queens": ["b4", [3, 3]], "blocked": [[0, 0]]},
        },
        "text/plain": {"schema": {"type": "string"}, "example": DRAWING},
    });
    json!({"Position": {"required": true, "description": POSITION, "content": content}})
}

pub fn schemas() -> [(&'static str, Value); 4] {
    let named = |name| reference("schemas", name);
    let or_null = |name| json!({"anyOf": [named(name), {"type": "null"}]});
    let squares = json!({
        "description": "Squares as `\"b4\"`, `\"row:column\"` or `[row, column]`.",
        "type": ["array", "null"],
        "items": {"anyOf": [{"type": "string"}, named("Square")]},
    });
    let rows = json!({
        "description": "Each row as a string of cells, or as an array of them.",
        "type": "array",
        "items": {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": ["integer", "string"]}}]},
    });
    let columns = json!({
        "description": "The column of each row's queen, or null for an empty row.",
        "type": "array",
        "items": {"type": ["integer", "null"], "minimum": 0},
    });
    let fields = json!({
        "queens": named("Squares"),
        "blocked": named("Squares"),
        "board": or_null("DrawnRows"),
        "columns": or_null("PartialColumns"),
    });
    let position = json!({
        "description": "Fields that name queens must name the same ones. A solved board from \
            `/solve`, or a puzzle, can be sent back as it is.",
        "anyOf": [{"type": "object", "properties": fields}, named("DrawnRows"), named("PartialColumns")],
    });
    [("Squares", squares), ("DrawnRows", rows), ("PartialColumns", columns), ("Position", position)]
}
