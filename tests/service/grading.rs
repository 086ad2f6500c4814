//! Answers judged in bulk, by the route and by the command.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Service, nqueens, oracle, outcome};

/// The verdicts, which the route and the command must write alike.
fn graded(service: &Service, n: usize, body: &[u8]) -> Vec<Value> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(body).unwrap();
    let response = service.post(&format!("/grade/{n}"), body);
    assert_eq!(
        response.header("content-type"),
        Some("application/x-ndjson"),
        "{}",
        response.text()
    );
    assert!(outcome(nqueens(&format!("grade {n}")).arg(file.path())).1 == response.text());
    response.text().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_first_reason_that_applies_is_given() {
    let service = Service::start("");
    let drawn = "..Q.\n....\n....\n....";
    let cases = [
        (json!({"answer": [1, 3, 0, 2], "model": "any"}), None),
        (json!({"puzzle": null, "answer": {"queens": ["b4", "d3", "a2", "c1"]}}), None),
        (
            json!({"puzzle": drawn, "answer": "<answer>[1,3,0,2]</answer> No: <answer>3 1 4 2</answer>"}),
            None,
        ),
        (json!({"puzzle": drawn, "answer": "So:\n```\n..Q.\nQ...\n...Q\n.Q..\n```\nDone."}), None),
        (json!({"puzzle": drawn, "answer": "I give up."}), Some("unreadable")),
        (json!({"answer": true}), Some("unreadable")),
        (json!({}), Some("unreadable")),
        (json!({"puzzle": drawn, "answer": [0, 0, null, null]}), Some("moved_given")),
        (json!({"puzzle": drawn, "answer": [2, 1, null, null]}), Some("conflict")),
        (json!({"puzzle": {"blocked": ["b4"]}, "answer": [1, 3, 0, 2]}), Some("conflict")),
        (json!({"puzzle": drawn, "answer": drawn}), Some("incomplete")),
    ];
    let body = String::from_iter(cases.iter().map(|(object, _)| format!("{object:#}")));
    let reasons = graded(&service, 4, body.as_bytes()).into_iter().map(|verdict| {
        assert_eq!(verdict["correct"], verdict["reason"].is_null());
        verdict["reason"].clone()
    });
    assert_eq!(Vec::from_iter(reasons), cases.map(|(_, reason)| json!(reason)));
}

#[test]
fn a_verdict_advises_on_the_answer_and_not_on_a_position() {
    let body =
        format!("{} {}", json!({"answer": ".X..\n...X\nX...\n..X."}), json!({"answer": " "}));
    let [crossed, blank] = &graded(&Service::start(""), 4, body.as_bytes())[..] else { panic!() };
    assert!(crossed["detail"].as_str().unwrap().contains("cells=X."));
    assert_eq!(blank["detail"], "the answer is blank");
}

#[test]
fn an_id_comes_back_as_it_was_on_one_line() {
    let body = "{\"id\":[\r\n123456789012345678901234567890,\n\"é\"],\"answer\":\"\\ud83d <answer>[0]</answer>\"}";
    let expected = r#"{"id":[123456789012345678901234567890,"é"],"correct":true,"#;
    let service = Service::start("");
    let utf16 =
        Vec::from_iter(format!("\u{feff}{body}\r\n").encode_utf16().flat_map(u16::to_le_bytes));
    for body in [body.as_bytes(), format!("\u{feff}{body}").as_bytes(), &utf16] {
        assert_eq!(graded(&service, 1, body).len(), 1);
        assert!(service.post("/grade/1", body).text().starts_with(expected));
    }
}

#[test]
fn thousands_of_answers_agree_with_the_oracle() {
    let (solutions, mut random) = (oracle::solutions(6), fastrand::Rng::with_seed(6));
    let (mut body, mut expected) = (String::new(), Vec::new());
    for id in 0..20_000 {
        let mut answer = random.choice(&solutions).unwrap().clone();
        let given = [random.usize(..6), random.usize(..6)];
        answer.swap(random.usize(..2), random.usize(..2));
        body +=
            &format!("{}\n", json!({"id": id, "puzzle": {"queens": [given]}, "answer": answer}));
        expected.push(json!([id, solutions.contains(&answer) && answer[given[0]] == given[1]]));
    }
    let verdicts = graded(&Service::start(""), 6, body.as_bytes());
    assert!(verdicts.iter().map(|verdict| json!([verdict["id"], verdict["correct"]])).eq(expected));
}

#[test]
fn a_bad_object_is_named_however_late_it_comes() {
    let service = Service::start("");
    let good = "{\"answer\":[1,3,0,2]}\n".repeat(9_000);
    for (bad, cause) in [
        (r#"{"id":"x","puzzle":"Q..","answer":[]}"#, "the puzzle of id `\"x\"` is unreadable"),
        (r#"{"answer":[1,3"#, "the JSON is broken"),
        (r#"{"answer":1,"answer":2}"#, "duplicate field"),
        (r#"[{"answer":[1,3,0,2]}]"#, "in no array"),
    ] {
        let problem = service.post("/grade/4", good.clone() + bad).problem(400, "invalid_position");
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.starts_with("object 9001: ") && detail.contains(cause), "{detail}");
    }
    service.post("/grade/4", " \n").problem(400, "invalid_position");
    assert_eq!(service.get("/grade/4").header("allow"), Some("POST"));
}

#[test]
fn the_command_answers_each_line_before_the_next_is_written() {
    let mut child =
        nqueens("grade 4 --base 1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (answer, is_correct) in [("[2,4,1,3]", true), ("[1,3,0,2]", false)] {
        writeln!(input, "{{\"answer\":{answer}}}").unwrap();
        assert_eq!(
            output.next().unwrap().unwrap().parse::<Value>().unwrap()["correct"],
            is_correct
        );
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
