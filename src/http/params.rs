//! The n in the path and the parameters in the query, checked against the caps.

use std::borrow::Cow;

use axum::http::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::problem::{Problem, raised_by};
use crate::board::Size;
use crate::board::notation::{quoted, whole_number};
use crate::config::Caps;
use crate::solver::classic::Algorithm;

/// Clients add this to defeat caches. It means nothing here.
const CACHE_BUSTER: &str = "_";

const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b',').remove(b':');

const BOOLEANS: [(&str, bool); 4] = [("true", true), ("false", false), ("1", true), ("0", false)];

pub const CLASSICS: [(&str, Algorithm); 3] =
    [("scan", Algorithm::Scan), ("mask", Algorithm::Mask), ("swap", Algorithm::Swap)];

/// A limit on a number, and the setting that raises it.
#[derive(Clone, Copy)]
pub struct Cap(pub usize, pub &'static str);

impl Caps {
    /// The cap on n for an exhaustive search, by a classic algorithm or not.
    pub(super) fn on_search(&self, classic: bool) -> Cap {
        match classic && self.max_classic_n < self.max_n {
            true => Cap(self.max_classic_n, "max-classic-n"),
            false => Cap(self.max_n, "max-n"),
        }
    }

    pub(super) fn on_one_board(&self) -> Cap {
        Cap(self.max_solve_n, "max-solve-n")
    }
}

pub struct Params<'a> {
    route: &'a str,
    n: Cow<'a, str>,
    pairs: Vec<(&'static str, Cow<'a, str>)>,
}

impl<'a> Params<'a> {
    /// Refuses any parameter that is not `known`, and any that is given twice.
    pub fn new(uri: &'a Uri, known: &[&'static str]) -> Result<Self, Problem> {
        let mut pairs = Vec::new();
        for (name, value) in form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()) {
            match known.iter().find(|&&known| known == name) {
                Some(&name) if pairs.iter().any(|&(seen, _)| seen == name) => {
                    return Err(Problem::invalid(name, format!("{name} is given more than once")));
                }
                Some(&name) => pairs.push((name, value)),
                None if name == CACHE_BUSTER => {}
                None => {
                    let takes = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                    let detail =
                        format!("unknown parameter {}; this route takes {takes}", quoted(&name));
                    return Err(Problem::invalid(&name, detail));
                }
            }
        }
        let (route, n) = uri.path().rsplit_once('/').unwrap_or_default();
        Ok(Self { route, n: percent_decode_str(n).decode_utf8_lossy(), pairs })
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|&&(given, _)| given == name).map(|(_, value)| value.trim())
    }

    pub fn size(&self, cap: Cap) -> Result<Size, Problem> {
        let n = capped("n", self.n.trim(), cap)?;
        Ok(Size::new(n as u32).expect("capped numbers start at 1"))
    }

    pub fn limit(&self, caps: &Caps) -> Result<Option<usize>, Problem> {
        self.text("limit")
            .map(|text| capped("limit", text, Cap(caps.max_limit, "max-limit")))
            .transpose()
    }

    pub fn offset(&self) -> Result<u128, Problem> {
        let text = self.text("offset").unwrap_or("0");
        whole_number(text).ok_or_else(|| expected("offset", "a whole number from 0", text))
    }

    pub fn seed(&self) -> Result<Option<u64>, Problem> {
        let seed = |text| {
            let seed = whole_number(text).and_then(|seed| seed.try_into().ok());
            seed.ok_or_else(|| {
                expected("seed", &format!("a whole number from 0 to {}", u64::MAX), text)
            })
        };
        self.text("seed").map(seed).transpose()
    }

    pub fn unique(&self) -> Result<bool, Problem> {
        Ok(self.choice("unique", &BOOLEANS)?.unwrap_or(false))
    }

    /// The classic algorithm asked for, or `None` for `auto`.
    pub fn classic(&self) -> Result<Option<Algorithm>, Problem> {
        let [scan, mask, swap] = CLASSICS.map(|(name, algorithm)| (name, Some(algorithm)));
        Ok(self.choice("algorithm", &[("auto", None), scan, mask, swap])?.flatten())
    }

    /// The meaning of a parameter that is one of a few words, in any letter case.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Problem> {
        let Some(text) = self.text(name) else { return Ok(None) };
        match choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            Some(&(_, meaning)) => Ok(Some(meaning)),
            None => {
                let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
                Err(expected(name, &format!("one of {}", words.join(", ")), text))
            }
        }
    }

    /// This request's path and query without some parameters, ready for one more `name=value`.
    pub fn url_without(&self, size: Size, dropped: &[&str]) -> String {
        let mut url = format!("{}/{size}?", self.route);
        for (name, value) in self.pairs.iter().filter(|(name, _)| !dropped.contains(name)) {
            url.extend([*name, "="]);
            url.extend(utf8_percent_encode(value, ESCAPED_IN_URL));
            url.push('&');
        }
        url
    }
}

fn capped(parameter: &'static str, text: &str, Cap(max, setting): Cap) -> Result<usize, Problem> {
    match whole_number(text) {
        None | Some(0) => {
            Err(expected(parameter, &format!("a whole number from 1 to {max}"), text))
        }
        Some(number) if number <= max as u128 => Ok(number as usize),
        Some(_) => {
            let detail = format!(
                "{parameter} must be from 1 to {max}, not {}; {}",
                quoted(text),
                raised_by(setting)
            );
            Err(Problem::LimitExceeded { parameter, max, detail })
        }
    }
}

fn expected(parameter: &str, what: &str, text: &str) -> Problem {
    Problem::invalid(parameter, format!("{parameter} must be {what}, not {}", quoted(text)))
}
