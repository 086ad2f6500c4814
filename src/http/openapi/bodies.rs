//! What may be sent as a body. The reader takes JSON apart by hand, so that it can name the place
//! of a fault, and there is no type to make these schemas from. They give one form of each thing,
//! since generated clients can't write unions.

use serde_json::{Value, json};

use super::reference;

const POSITION: &str = "\
A position as JSON, a drawing, a list of columns or squares, or a FEN, told apart by content and \
not by `Content-Type`. In JSON a square may also be `\"b4\"`. In a drawing a queen is `Q`, `q`, `1`, `♛` or `♕`, an empty square `.`, `_`, \
`-` or `0`, and a blocked one `X` or `x`, unless `cells` says otherwise. Titles, frames and labels \
may surround it. A text is refused if it could be read in two ways, or has words that could change \
its meaning.";

const SUBMISSIONS: &str = "\
One array of objects, or objects in a row such as NDJSON. `puzzle` and `answer` are each \
a position as a JSON value, or a string in any notation. Of an `answer` string, thinking is dropped \
and one board is judged: the last `<answer>` element, or else what the last `\\boxed{}`, \"final \
answer\", \"answer is\" or \"answer:\" introduces, or else what `extract` says. Without `puzzle`, the \
object's own `queens`, `givens`, `board` and `blocked` are the puzzle. With none of those, a field \
other than `id`, `n` and `answer` is refused, unless `puzzle` is null.";

const BOARDS: &str = "\
Many boards, all printed alike: LeetCode's nested array, printed lists, drawings in any two \
characters, or a list of columns or squares on each line. If there are no solutions, send `[]` or `0`.";

const DRAWING: &str = "\
........
........
........
...Q....
.Q......
........
........
........
";

pub fn all() -> Value {
    let position = json!({
        "application/json": {
            "schema": reference("schemas", "Position"),
            "example": {"queens": [[4, 1], [3, 3]]},
        },
        "text/plain": {"schema": {"type": "string"}, "example": DRAWING},
    });
    let submissions = json!({"application/json": {
        "schema": {"type": "array", "items": reference("schemas", "Submission")},
        "example": [{"id": 7, "puzzle": {"queens": [[4, 1], [3, 3]]}, "answer": "[4,0,7,3,1,6,2,5]"}],
    }});
    let (text, rows) =
        (json!({"type": "string"}), json!({"type": "array", "items": {"type": "string"}}));
    let boards = json!({
        "application/json": {
            "schema": {"type": "array", "items": rows},
            "example": [["Q.......", "....Q...", ".......Q", ".....Q..", "..Q.....", "......Q.", ".Q......", "...Q...."]],
        },
        "text/plain": {"schema": text, "example": "0 4 7 5 2 6 1 3\n0 5 7 2 6 3 1 4\n"},
    });
    json!({
        "Boards": {"required": true, "description": BOARDS, "content": boards},
        "Position": {"required": true, "description": POSITION, "content": position},
        "Submissions": {"required": true, "description": SUBMISSIONS, "content": submissions},
    })
}

pub fn schemas() -> [(&'static str, Value); 2] {
    // Nullable, or some clients would send an empty list for one that is not set.
    let list = |description: &str, items: Value| json!({"type": ["array", "null"], "description": description, "items": items});
    let squares = |description| list(description, reference("schemas", "Square"));
    let column = json!({"type": ["integer", "null"], "format": "int32", "minimum": 0});
    let position = json!({
        "type": "object",
        "description": "`queens`, `board` and `columns` must name the same queens. A solved board from \
            `/solve`, or a puzzle, can be sent back as it is.",
        "properties": {
            "queens": squares("Queens already placed."),
            "blocked": squares("Squares where no queen may go."),
            "givens": squares("More queens, which /advice never takes back."),
            "board": list("A string for each row.", json!({"type": "string"})),
            "columns": list("The column of each row's queen, or null for an empty row.", column),
        },
    });
    let submission = json!({
        "type": "object",
        "required": ["answer"],
        "properties": {
            "id": {"description": "Anything. It is repeated in the verdict."},
            "n": {"type": "integer", "format": "int32", "description": "Overrides the n of the path.", "minimum": 1},
            "puzzle": reference("schemas", "Position"),
            "answer": {"type": "string", "description": "A reply that holds a board in any notation."},
        },
    });
    [("Position", position), ("Submission", submission)]
}
