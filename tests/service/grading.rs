//! Answers judged in bulk, by the route and by the command.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Service, nqueens, oracle, outcome, with_input};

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
        (json!({"puzzle": null, "answer": [1, 3, 0, 2], "model": "any"}), None),
        (json!({"puzzle": null, "answer": {"queens": ["b4", "d3", "a2", "c1"]}}), None),
        (
            json!({"puzzle": drawn, "answer": "<answer>[1,3,0,2]</answer> No: <answer>3 1 4 2</answer>"}),
            None,
        ),
        (
            json!({"puzzle": drawn, "answer": "Answer:\n```\n..Q.\nQ...\n...Q\n.Q..\n```\nDone."}),
            None,
        ),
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
        (r#"{"answer":1,"answer":2}"#, "`answer` is a duplicate field"),
        (r#"[{"answer":[1,3,0,2]}]"#, "is no object"),
        (r#"{"answer":[1,3,0,2],}"#, "trailing comma"),
        (r#",{"answer":[1,3,0,2]}"#, "only in an array"),
        ("```", "Markdown fence"),
        ("// the last one\n{}", "comment"),
        ("{\"answer\":[1,3,0,2] # mine\n}", "comment"),
        ("{'answer':[1,3,0,2]}", "single quotes"),
        ("{\"answer\":\".Q..\n...Q\"}", "past the end of its line"),
        (r#"{"puzle":"b4"}"#, "it has `puzle` but no `puzzle`"),
        (r#"{"n":0}"#, "n must be a whole number"),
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

#[test]
fn an_array_gets_one_object_from_the_route_and_the_command() {
    let service = Service::start("");
    let many = json!(vec![json!({"answer": "[1,3,0,2]"}); 5_000]);
    for (body, count) in [(format!("{many:#}"), 5_000), (" [ ]\n".to_owned(), 0)] {
        let response = service.post("/grade/4", &body);
        assert_eq!(response.header("content-type"), Some("application/json"));
        let verdicts = response.json()["verdicts"].as_array().unwrap().clone();
        assert_eq!(verdicts.iter().filter(|verdict| verdict["correct"] == true).count(), count);
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(body.as_bytes()).unwrap();
        assert!(outcome(nqueens("grade 4").arg(file.path())).1.trim_end() == response.text());
    }
    for (body, cause) in [
        ("[{},]", "trailing comma"),
        ("[{} {}]", "comma is missing"),
        ("[{}", "never closed"),
        ("[{}] {}", "is no object"),
        ("[1,3,0,2]", "is no object"),
    ] {
        let problem = service.post("/grade/4", body).problem(400, "invalid_position");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{body}: {problem}");
    }
    let asked = service.request("POST", "/grade/4", &[("accept", "application/json")], b"{} {}");
    assert_eq!(asked.header("content-type"), Some("application/x-ndjson"));
}

#[test]
fn a_puzzle_shares_its_base_with_an_answer_in_the_same_form() {
    let drawn = ".Q..\n...Q\nQ...\n..Q.";
    let cases = [
        (json!([2, null, null, null]), json!([2, 4, 1, 3]), None),
        (json!([1, null, null, null]), json!([2, 4, 1, 3]), Some("moved_given")),
        (json!([null, 4, null, null]), json!("2 4 1 3"), None),
        (json!([null, 4, null, null]), json!("2 4 1 1"), Some("conflict")),
        (json!([null, 4, null, null]), json!("1 3 0 2"), Some("unreadable")),
        (json!([null, null, 0, null]), json!([2, 4, 1, 3]), Some("unreadable")),
        (json!({"blocked": [[1, 2]]}), json!("(1,2) (2,4) (3,1) (4,3)"), Some("conflict")),
        (json!("(0,1)"), json!([2, 4, 1, 3]), None),
        (json!("(1,2)"), json!(drawn), Some("moved_given")),
        (json!("(2,4)"), json!("(1,2) (2,4) (3,1) (4,3)"), None),
        (json!("queen(1,2)"), json!("queen(1,2) queen(2,4) queen(3,1) queen(4,3)"), None),
        (json!("queen(1,3)"), json!("(0,1) (1,3) (2,0) (3,2)"), None),
    ];
    let object = |(puzzle, answer, ..): &(_, _, _)| json!({"puzzle": puzzle, "answer": answer});
    let body = String::from_iter(cases.iter().map(|case| object(case).to_string()));
    for (verdict, case) in graded(&Service::start(""), 4, body.as_bytes()).iter().zip(&cases) {
        let found = (verdict["reason"].as_str(), &verdict["given_count"]);
        assert_eq!(found, (case.2, &json!(1)), "{}", object(case));
    }
}

#[test]
fn one_memorised_board_does_not_solve_generated_puzzles() {
    let service = Service::start("");
    let puzzles = service.get("/puzzles/8?seed=1&limit=50&format=ndjson").text();
    let memorised = oracle::solutions(8).swap_remove(0);
    let mut solved = 0;
    let mut body = String::new();
    for line in puzzles.lines() {
        let mut object: Value = line.parse().unwrap();
        let solution = object.as_object_mut().unwrap().remove("solution").unwrap();
        solved += usize::from(solution == json!(memorised));
        object["answer"] = json!(memorised);
        body += &format!("{object}\n");
    }
    let verdicts = graded(&service, 8, body.as_bytes());
    assert!(solved < 10);
    assert_eq!(verdicts.iter().filter(|verdict| verdict["correct"] == true).count(), solved);
}

#[test]
fn as_text_the_route_and_the_command_give_the_score() {
    let answers = ["[1,3,0,2]", "No idea", "[2,0,3,1]", "[1,1,1,1]", "b4"];
    let objects = (1..)
        .zip(answers)
        .flat_map(|(count, answer)| vec![json!({"puzzle": "b4", "answer": answer}); 1_000 * count]);
    let body = json!(Vec::from_iter(objects)).to_string();
    let expected = "answers: 15000\ncorrect: 1000\nunreadable: 2000\nmoved_given: 3000\nconflict: 4000\nincomplete: 5000\n";
    let service = Service::start("");
    assert_eq!(service.post("/grade/4?format=text", &body).text(), expected);
    assert_eq!(with_input(&["grade", "4", "--format", "text"], Some(&body)).1, expected);
    service.post("/grade/4?format=text", body + "{").problem(400, "invalid_position");
}

#[test]
fn an_objects_own_n_is_capped_and_costs_nothing() {
    let service = Service::start("");
    let problem = service.post("/grade/4", r#"{} {"n":1000001}"#).problem(422, "limit_exceeded");
    assert_eq!((&problem["parameter"], &problem["max"]), (&json!("n"), &json!(1_000_000)));
    // With a table of lines for each, these would run past any deadline.
    let body = r#"{"n":1000000,"answer":"0:0 7:7"}"#.repeat(50_000);
    let verdicts = graded(&service, 4, body.as_bytes());
    assert_eq!(verdicts.iter().filter(|verdict| verdict["reason"] == "conflict").count(), 50_000);
}

#[test]
fn the_command_refuses_a_string_that_never_ends() {
    let mut command = nqueens("grade 4");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut endless = br#"{"answer":""#.chain(std::io::repeat(b'Q'));
    assert!(std::io::copy(&mut endless, &mut child.stdin.take().unwrap()).is_err());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("object 1: it is over 64 MiB"));
}

#[test]
fn verdicts_are_the_same_whether_they_are_sent_whole_or_streamed() {
    let service = Service::start("");
    for is_array in [false, true] {
        // Verdicts that are longer than the body are streamed, however late that turns out.
        let grade = |padded: usize| {
            let padding = |id| " ".repeat(if id < padded { 400 } else { 0 });
            let object =
                |id| format!(r#"{{"id":{id},"answer":[0,0,0,{}]}}{}"#, id % 4, padding(id));
            let objects = Vec::from_iter((0..3_000).map(object));
            let body = if is_array { format!("[{}]", objects.join(",")) } else { objects.concat() };
            let reply = service.post("/grade/4", body);
            (reply.header("content-length").is_some(), reply.text())
        };
        let (is_whole, verdicts) = grade(3_000);
        assert!(is_whole && verdicts.matches(r#""reason":"conflict""#).count() == 3_000);
        assert_eq!([grade(0), grade(500)], [(false, verdicts.clone()), (false, verdicts)]);
    }
}
