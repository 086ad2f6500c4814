//! What a program says in words about the number of solutions. For n = 2 and 3 it may print no more
//! than `0` or `No solution exists`, but a time or an exit code of 0 says nothing.

/// These name the count only on their own, unlike `error count`.
const BARE_NAMES: [&str; 6] = ["count", "total", "answer", "output", "result", "boards"];

#[derive(Default)]
pub struct Claims {
    of_none: bool,
    of_some: bool,
}

impl Claims {
    pub fn are_of_none(&self) -> bool {
        self.of_none && !self.of_some
    }

    pub fn add(&mut self, text: &str, starts_line: bool, n: usize) {
        let (text, n) = (text.to_ascii_lowercase().replace([':', '='], " is "), n.to_string());
        for (index, clause) in text.split([',', ';']).enumerate() {
            let words = clause.split(|one: char| !one.is_alphanumeric() && one != '.');
            let words = words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty());
            let mut words = Vec::from_iter(words);
            if let Some(at) = words.windows(3).position(|size| size == ["n", "is", &n]) {
                words.drain(at..at + 3);
            }
            let count = match words[..] {
                // The size may be echoed.
                [only] if starts_line && index == 0 && only != n => number(only),
                ref words => before_name(words).or_else(|| after_name(words)),
            };
            self.of_none |= count == Some(0);
            self.of_some |= count > Some(0);
        }
    }
}

fn number(word: &str) -> Option<u128> {
    word.parse().ok()
}

fn is_name(word: &str) -> bool {
    matches!(word, "solutions" | "ways")
}

/// As in `no solution` and `0 distinct solutions`.
fn before_name(words: &[&str]) -> Option<u128> {
    let name = words.iter().position(|&word| is_name(word) || word == "solution")?;
    let is_of_the_size = |word: &&&str| matches!(**word, "queens" | "of" | "is");
    let mut before = words[..name].iter().rev().take(2).take_while(|word| !is_of_the_size(word));
    before.find_map(|&word| if word == "no" { Some(0) } else { number(word) })
}

/// As in `Solutions for n = 2: 0`.
fn after_name(words: &[&str]) -> Option<u128> {
    let (name, value) = words.split_at(words.iter().position(|&word| word == "is")?);
    let is_count = name.iter().any(|word| is_name(word))
        || matches!(name, [only] if BARE_NAMES.contains(only));
    number(value.get(1).filter(|_| is_count)?)
}
