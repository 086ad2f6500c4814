//! Lists in every style, right and spoilt at random.

use serde_json::{Value, json};

use super::styles::{STYLES, cells, joined, printed};
use crate::support::Service;
use crate::support::oracle::{self, Board};

/// The answer that a list deserves, but for the details of its wrong boards.
fn naive(n: usize, solutions: &[Board], boards: &[Board]) -> Value {
    let (mut invalid, mut duplicates) = (Vec::new(), Vec::new());
    for (index, board) in boards.iter().enumerate() {
        match boards[..index].iter().position(|earlier| earlier == board) {
            _ if !solutions.contains(board) => invalid.push(json!(index)),
            Some(first) => duplicates.push(json!({"index": index, "first": first})),
            None => {}
        }
    }
    let missing = Vec::from_iter(
        solutions.iter().filter(|it| !boards.contains(it)).map(|it| json!(oracle::rows(it))),
    );
    let [invalid_count, duplicate_count, missing_count] =
        [&invalid, &duplicates, &missing].map(Vec::len);
    let [invalid, duplicates, missing] =
        [invalid, duplicates, missing].map(|all| all[..all.len().min(10)].to_vec());
    json!({
        "n": n, "correct": invalid_count + duplicate_count + missing_count == 0,
        "count": boards.len(), "expected": solutions.len(),
        "invalid_count": invalid_count, "duplicate_count": duplicate_count, "missing_count": missing_count,
        "invalid": invalid, "duplicates": duplicates, "missing": missing,
    })
}

fn findings(service: &Service, url: &str, body: impl AsRef<[u8]>) -> Value {
    let mut answer = service.post(url, body).json();
    for wrong in answer.get_mut("invalid").and_then(Value::as_array_mut).into_iter().flatten() {
        *wrong = wrong["index"].take();
    }
    for repeat in answer.get_mut("duplicates").and_then(Value::as_array_mut).into_iter().flatten() {
        *repeat = json!({"index": repeat["index"], "first": repeat["first"]});
    }
    answer.as_object_mut().unwrap().retain(|name, _| name != "base" && name != "cells");
    answer
}

#[test]
fn right_and_spoilt_lists_get_the_naive_findings_in_every_notation() {
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(51));
    // In some styles, the list for n = 10 is more than one stretch long.
    for (n, rounds) in [(4, 12), (5, 6), (6, 6), (7, 4), (8, 4), (10, 2)] {
        let solutions = oracle::solutions(n);
        for (style, round) in
            STYLES.into_iter().flat_map(|style| (0..rounds).map(move |round| (style, round)))
        {
            let mut boards = solutions.clone();
            // One board stays right, or nothing would tell the notation.
            for _ in 0..if round == 0 { 0 } else { random.usize(1..=1 + solutions.len() / 2) } {
                let (any, place) =
                    (boards[random.usize(..boards.len())].clone(), random.usize(1..=boards.len()));
                match (random.usize(..4), boards.get_mut(place)) {
                    (0, Some(_)) => drop(boards.remove(place)),
                    (1, Some(board)) => board[random.usize(..n)] = random.usize(..n),
                    (2, _) => {
                        boards.insert(place, (0..n).map(|row| row % random.usize(1..=n)).collect())
                    }
                    _ => boards.insert(place, any),
                }
            }
            random.shuffle(&mut boards);
            let body = printed(style, &boards);
            assert_eq!(
                findings(&service, &format!("/compare/{n}"), &body),
                naive(n, &solutions, &boards),
                "{body:.900}"
            );
        }
    }
}

/// One slip in the text of a right list: a line lost or doubled, or a cell or a digit changed.
fn spoil(text: &str, random: &mut fastrand::Rng) -> Option<String> {
    let mut lines = Vec::from_iter(text.split('\n').map(str::to_owned));
    let at = random.usize(..lines.len());
    match random.usize(..3) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, lines[at].clone()),
        _ => {
            let characters = Vec::from_iter(lines[at].char_indices());
            let (start, old) = *random.choice(&characters)?;
            let (_, new) = *random.choice(&characters)?;
            lines[at].replace_range(start..start + old.len_utf8(), &new.to_string());
        }
    }
    Some(lines.join("\n"))
}

/// Whatever the titles, the separators and the size, the verdict is right or there is none.
#[test]
fn no_right_list_is_not_correct_and_no_spoilt_one_is_correct() {
    const TITLES: [&str; 14] = [
        "",
        "\n",
        "#",
        "No. #",
        "Lösung # von 92:",
        "第#种解法",
        "Решение №#",
        "*** # ***",
        "----",
        "--------",
        "= = = =",
        "Board 8 x 8 (#)",
        "# 0.01",
        "12:30:01 [INFO] found #",
    ];
    const ENDINGS: [&str; 9] =
        ["", "Total: 92", "92", "8 92 15", "0.0010", "Done...", "...", "4 4", "real 0m0.010s"];
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(92));
    let solutions = Vec::from_iter((0..=8).map(oracle::solutions));
    let verdict = |n: usize, body: &str| {
        service.post(&format!("/compare/{n}"), body).json()["correct"].as_bool()
    };
    let mut verdicts = 0;
    for _ in 0..1_000 {
        let n = random.usize(4..=8);
        let (_, write) = random.choice(STYLES).unwrap();
        let [title, ending] = [&TITLES[..], &ENDINGS].map(|all| *random.choice(all).unwrap());
        let text = |boards: &[String]| {
            let titled = (1..).zip(boards).map(|(at, it): (u32, _)| {
                format!("{}\n{it}\n", title.replace('#', &at.to_string()))
            });
            joined(titled, "") + ending
        };
        let mut boards = Vec::from_iter(solutions[n].iter().map(write));
        random.shuffle(&mut boards);
        let right = text(&boards);
        let on_right = verdict(n, &right);
        assert_ne!(on_right, Some(false), "{right:.600}");
        verdicts += usize::from(on_right.is_some());

        let at = random.usize(..boards.len());
        let mut wrong = solutions[n][0].clone();
        wrong[0] = wrong[1];
        match random.usize(..5) {
            0 => drop(boards.remove(at)),
            1 => boards.insert(at, boards[0].clone()),
            2 => boards.insert(at, write(&wrong)),
            3 => boards[at] = write(&(0..n).collect()),
            _ => boards
                .insert(at, write(&solutions[n][0][1..].iter().map(|it| it % (n - 1)).collect())),
        }
        let spoilt = text(&boards);
        assert_ne!(verdict(n, &spoilt), Some(true), "board {at} of {spoilt:.900}");
    }
    assert!(verdicts > 500, "only {verdicts} right lists got a verdict");
}

#[test]
fn a_slip_in_the_text_of_a_board_is_never_correct() {
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(7));
    let plain: [fn(&Board) -> String; 5] = [
        |it| oracle::rows(it).join("\n"),
        |it| cells(it, ["1", "0"], "").join("\n"),
        |it| cells(it, ["*", "-"], "").join("\n"),
        |it| cells(it, ["Q", "_"], "").join("\n"),
        |it| cells(it, ["♛", "·"], "").join("\n"),
    ];
    for _ in 0..1_000 {
        let n = random.usize(4..=7);
        let mut boards =
            Vec::from_iter(oracle::solutions(n).iter().map(random.choice(plain).unwrap()));
        let at = random.usize(..boards.len());
        let Some(spoilt) = spoil(&boards[at], &mut random).filter(|it| *it != boards[at]) else {
            continue;
        };
        boards[at] = spoilt;
        let body = boards.join(random.choice(["\n", "\n\n", "\nNext:\n"]).unwrap());
        assert_ne!(service.post(&format!("/compare/{n}"), &body).json()["correct"], true, "{body}");
    }
}
