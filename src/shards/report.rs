//! What is wrong with a folder of shard files, and how to put it right.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::record::{Files, Unreadable};
use super::run::Run;
use crate::solver::Scheme;

/// More files than this of one kind are counted, not named.
const NAMED: usize = 20;

#[derive(Debug, thiserror::Error)]
pub struct Report {
    folder: PathBuf,
    run: Option<Run>,
    missing: Vec<Range<u32>>,
    /// Files that counting again replaces.
    damaged: Vec<String>,
    /// Files that only their owner should remove: those of other runs, and second copies.
    strays: Vec<String>,
}

impl Report {
    pub(super) fn new(folder: &Path, run: Option<&Run>, files: &Files) -> Self {
        let (mut damaged, mut strays, mut found) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (name, record) in files {
            let shown = name.escape_debug();
            match record {
                Err(unreadable @ Unreadable::Damaged(_))
                    if run.is_none_or(|run| is_named_for(run, name)) =>
                {
                    damaged.push(format!("{shown} {unreadable}"));
                }
                Err(unreadable) => strays.push(format!("{shown} {unreadable}")),
                Ok(record) if Some(&record.run) != run => {
                    strays.push(format!("{shown} is from another run ({})", record.run));
                }
                Ok(record)
                    if is_named_for(&record.run, name)
                        && *name != record.run.file_name(record.shard) =>
                {
                    strays.push(format!("{shown} is misnamed, as it holds shard {}", record.shard));
                }
                Ok(record) => {
                    if let Some(first) = found.insert(record.shard, shown.clone()) {
                        strays
                            .push(format!("{first} and {shown} both hold shard {}", record.shard));
                    }
                }
            }
        }
        let starts = std::iter::once(0).chain(found.keys().map(|shard| shard + 1));
        let ends = found.keys().copied().chain(run.map(|run| run.shards));
        let missing = starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty());
        Self {
            folder: folder.to_owned(),
            run: run.cloned(),
            missing: missing.collect(),
            damaged,
            strays,
        }
    }

    pub(super) fn is_clean(&self) -> bool {
        self.is_sound() && self.missing.is_empty()
    }

    /// Whether the files that are there are all good.
    pub(super) fn is_sound(&self) -> bool {
        self.run.is_some() && self.is_resumable() && self.damaged.is_empty()
    }

    /// Whether computing the missing shards would put everything right.
    pub(super) fn is_resumable(&self) -> bool {
        self.strays.is_empty()
    }

    pub(super) fn into_missing(self) -> Vec<Range<u32>> {
        self.missing
    }

    /// The folder as one word of a shell command, which no program would take for a flag.
    fn word(&self) -> String {
        let folder = self.folder.to_string_lossy();
        let folder = if folder.starts_with('-') { format!("./{folder}") } else { folder.into() };
        shlex::try_quote(&folder).unwrap_or(folder.as_str().into()).into_owned()
    }

    /// The missing shards as `0-3,7`, which `sbatch --array` takes as it is.
    fn missing_ranges(&self) -> String {
        let ranges = self.missing.iter().map(|gap| match gap.len() {
            1 => gap.start.to_string(),
            _ => format!("{}-{}", gap.start, gap.end - 1),
        });
        ranges.collect::<Vec<_>>().join(",")
    }
}

fn is_named_for(run: &Run, name: &str) -> bool {
    let shard = name.split('-').nth(1).and_then(|shard| shard.parse().ok());
    shard.is_some_and(|shard| shard < run.shards && run.file_name(shard) == name)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = self.folder.display();
        match &self.run {
            Some(run) => {
                write!(f, "{folder} does not hold exactly the shards of one count ({run})")?
            }
            None => write!(f, "{folder} holds no readable shard file")?,
        }
        for faults in [&self.damaged, &self.strays] {
            faults.iter().take(NAMED).try_for_each(|fault| write!(f, "\n  {fault}"))?;
            if faults.len() > NAMED {
                write!(f, "\n  and {} more such files", faults.len() - NAMED)?;
            }
        }
        if !self.missing.is_empty() {
            write!(f, "\n  missing shards: {}", self.missing_ranges())?;
        }
        if !self.strays.is_empty() {
            write!(f, "\nGive each count a folder of its own: move out what does not belong.")?;
        }
        match self.run.as_ref().filter(|_| !self.missing.is_empty()) {
            Some(run) => {
                let version = if run.scheme.parse::<Scheme>().is_ok() {
                    ""
                } else {
                    ", with the version that began this run"
                };
                write!(f, "\nTo compute what is missing{version}:")?;
                write!(f, "\n  {} --out {}", run.command(), self.word())
            }
            None => Ok(()),
        }
    }
}
