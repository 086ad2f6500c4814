//! The part of a longer reply that is its answer.

use super::punctuation::{offset, split_run};

/// What the last `<answer>` element holds, else the last fenced block, else all of `text`.
pub fn last_answer(text: &str) -> &str {
    last_element(text).or_else(|| last_fenced(text)).unwrap_or(text)
}

fn last_element(text: &str) -> Option<&str> {
    let (before_last_end, _) = text.rsplit_once("</answer>")?;
    let (_, content) = before_last_end.rsplit_once("<answer>")?;
    content.split("</answer>").next()
}

/// A block that is never closed runs to the end, as in Markdown.
fn last_fenced(text: &str) -> Option<&str> {
    let (mut last, mut open) = (None, None);
    for line in text.split_inclusive('\n') {
        let Some((fence, rest)) = split_fence(line) else { continue };
        match open {
            Some((opening, start)) if fence.starts_with(opening) => {
                last = Some(&text[start..offset(text, fence)]);
                open = None;
            }
            Some(_) => {}
            None => match rest.split_once(fence) {
                Some((on_one_line, _)) => last = Some(on_one_line),
                None => open = Some((fence, offset(text, line) + line.len())),
            },
        }
    }
    let unclosed = open.map(|(_, start)| &text[start..]);
    unclosed.filter(|block| !block.trim().is_empty()).or(last)
}

/// A line's fence and what follows it. Backticks needn't start the line, as replies are careless.
fn split_fence(line: &str) -> Option<(&str, &str)> {
    match line.find("```") {
        Some(at) => Some(split_run(&line[at..], |tick| tick == '`')),
        None => Some(split_run(line.trim_start(), |tilde| tilde == '~'))
            .filter(|(fence, _)| fence.len() >= 3),
    }
}
