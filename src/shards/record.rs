//! What one shard file holds. Users keep these files, so every version must stay readable.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// Far more than a folder should hold, so that even the largest count can be sampled in seconds.
pub const MAX_SHARDS: u32 = 100_000_000;

/// What the shards of one count have in common. Only equal runs may be added together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    /// How the work was divided.
    pub scheme: String,
    pub n: usize,
    pub unique: bool,
    pub shards: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub run: Run,
    pub shard: u32,
    pub sum: u128,
}

/// Each shard file's name, and what it holds.
pub(super) type Files = BTreeMap<String, Result<Record, Unreadable>>;

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    format: u32,
    scheme: String,
    n: usize,
    unique: bool,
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
        let Run { scheme, n, unique, shards } = self.run.clone();
        let (shard, sum, checksum) = (self.shard, self.sum.to_string(), self.checksum());
        let file = Version1 { format: FORMAT, scheme, n, unique, shard, shards, sum, checksum };
        serde_json::to_string_pretty(&file).expect("strings and numbers serialise") + "\n"
    }

    pub fn from_json(file: &[u8]) -> Result<Self, Unreadable> {
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let damaged = |cause: &dyn fmt::Display| {
            Unreadable::Damaged(cause.to_string().escape_debug().to_string())
        };
        match serde_json::from_slice::<Versioned>(file).map_err(|error| damaged(&error))?.format {
            FORMAT => {}
            0 => return Err(damaged(&"there is no format 0")),
            later => return Err(Unreadable::TooNew(later)),
        }
        let Version1 { scheme, n, unique, shard, shards, sum, checksum, .. } =
            serde_json::from_slice(file).map_err(|error| damaged(&error))?;
        let sum = sum.parse().map_err(|_| damaged(&"its sum is not a number"))?;
        let record = Self { run: Run { scheme, n, unique, shards }, shard, sum };
        if record.checksum() != checksum {
            return Err(damaged(&"its checksum does not match"));
        }
        if shard >= shards || shards > MAX_SHARDS {
            return Err(damaged(&"its shard number is out of range"));
        }
        Ok(record)
    }

    /// Covers the values and not the layout, so a file that was only reformatted is still good.
    fn checksum(&self) -> String {
        let Self { run: Run { scheme, n, unique, shards }, shard, sum } = self;
        let values = format!("{FORMAT} {scheme} {n} {unique} {shard} {shards} {sum}");
        format!("xxh3:{:016x}", xxhash_rust::xxh3::xxh3_64(values.as_bytes()))
    }
}

impl Run {
    pub fn file_name(&self, shard: u32) -> String {
        let width = self.shards.to_string().len();
        format!("shard-{shard:0width$}-of-{}.json", self.shards)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unique = if self.unique { ", unique" } else { "" };
        write!(
            f,
            "n = {}{unique}, {} shards, scheme {}",
            self.n,
            self.shards,
            self.scheme.escape_debug()
        )
    }
}
