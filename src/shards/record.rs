//! What one shard file holds. Users keep these files, so every version must stay readable.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::run::Run;

const LATEST_FORMAT: u32 = 2;

/// Far more than a folder should hold, so that even the largest count can be sampled in seconds.
pub const MAX_SHARDS: u32 = 100_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub run: Run,
    pub shard: u32,
    pub sum: i128,
}

/// Each shard file's name, and what it holds.
pub(super) type Files = BTreeMap<String, Result<Record, Unreadable>>;

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    scheme: String,
    n: usize,
    unique: bool,
    /// These two came with format 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    queens: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<String>,
    shard: u32,
    shards: u32,
    /// A string, because many JSON tools round large numbers.
    sum: String,
    checksum: String,
}

/// Why a file is not a record.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("has format {0}, which needs a later version of nqueens")]
    TooNew(u32),
}

impl Record {
    pub fn to_json(&self) -> String {
        let Run { scheme, n, unique, queens, blocked, shards } = self.run.clone();
        let [queens, blocked] = [queens, blocked].map(|it| self.run.has_position().then_some(it));
        let (format, shard) = (self.format(), self.shard);
        let (sum, checksum) = (self.sum.to_string(), self.checksum());
        let file =
            File { format, scheme, n, unique, queens, blocked, shard, shards, sum, checksum };
        serde_json::to_string_pretty(&file).expect("strings and numbers serialise") + "\n"
    }

    pub fn from_json(file: &[u8]) -> Result<Self, Unreadable> {
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let damaged = |cause: &dyn fmt::Display| {
            Unreadable::Damaged(cause.to_string().escape_debug().to_string())
        };
        let Versioned { format } = serde_json::from_slice(file).map_err(|error| damaged(&error))?;
        if format > LATEST_FORMAT {
            return Err(Unreadable::TooNew(format));
        }
        let File { scheme, n, unique, queens, blocked, shard, shards, sum, checksum, .. } =
            serde_json::from_slice(file).map_err(|error| damaged(&error))?;
        let sum = sum.parse().map_err(|_| damaged(&"its sum is not a number"))?;
        let [queens, blocked] = [queens, blocked].map(Option::unwrap_or_default);
        let record = Self { run: Run { scheme, n, unique, queens, blocked, shards }, shard, sum };
        let fault = if record.format() != format {
            format!("its fields are not those of format {format}")
        } else if record.checksum() != checksum {
            "its checksum does not match".to_owned()
        } else if shard >= shards || shards > MAX_SHARDS {
            "its shard number is out of range".to_owned()
        } else if record.run.set().is_none() {
            "its board is not one that can be counted".to_owned()
        } else {
            return Ok(record);
        };
        Err(damaged(&fault))
    }

    /// The empty board keeps to format 1, so that earlier releases can share its folder.
    fn format(&self) -> u32 {
        if self.run.has_position() { 2 } else { 1 }
    }

    /// Covers the values and not the layout, so a file that was only reformatted is still good.
    fn checksum(&self) -> String {
        let Self { run: Run { scheme, n, unique, queens, blocked, shards }, shard, sum } = self;
        let position =
            if self.run.has_position() { format!("{queens} {blocked} ") } else { String::new() };
        let format = self.format();
        let values = format!("{format} {scheme} {n} {unique} {position}{shard} {shards} {sum}");
        format!("xxh3:{:016x}", xxhash_rust::xxh3::xxh3_64(values.as_bytes()))
    }
}
