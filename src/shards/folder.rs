//! A folder of shard files. Any number of processes may work on one at once: a file appears whole
//! or not at all, and whoever computes a shard writes the same bytes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::PathBuf;

use tempfile::NamedTempFile;

use super::record::{Files, Record, Unreadable};
use super::report::Report;
use super::run::Run;
use crate::solver::{Counter, Scheme};

/// Far more than any shard file holds, so that a stray large file is not read to its end.
const MAX_FILE_BYTES: u64 = 64 << 10;

/// How many files are read where not all need be. Otherwise the tasks of a large array would
/// together read K² of them.
const SAMPLED_FILES: usize = 16;

pub struct Folder {
    path: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("no count has the sum of the shards in {}; `nqueens verify` finds a wrong one", .0.display())]
    Impossible(PathBuf),
    #[error(transparent)]
    Faulty(#[from] Box<Report>),
}

impl Folder {
    pub fn at(path: PathBuf) -> Self {
        Self { path }
    }

    /// The total, if every shard is here exactly once, whole and from one run.
    pub fn merge(&self) -> Result<u128, FolderError> {
        let files = self.read_if(Report::is_clean)?;
        let records = || files.values().flatten();
        let sum = records().try_fold(0i128, |sum, record| sum.checked_add(record.sum));
        let set = commonest_run(&files).and_then(Run::set);
        let total = sum.zip(set).and_then(|(sum, set)| Counter::total_of_shards(sum, &set));
        total.ok_or_else(|| FolderError::Impossible(self.path.clone()))
    }

    /// The shards that are here with their file names, if they are all whole and from one run.
    pub fn records(&self) -> Result<Vec<(String, Record)>, FolderError> {
        let files = self.read_if(Report::is_sound)?;
        Ok(files.into_iter().filter_map(|(name, record)| Some((name, record.ok()?))).collect())
    }

    /// The scheme of the count that was begun here, if there is one and this version knows it.
    /// Any fault of the folder is left for [`Folder::prepare`] to report.
    pub fn scheme(&self) -> Option<Scheme> {
        commonest_run(&self.read(SAMPLED_FILES).ok()?)?.scheme.parse().ok()
    }

    /// Makes sure, before any work is done, that the folder belongs to `run` and can be written.
    /// Returns the shards that it lacks, of all of them or of `only` one.
    pub fn prepare(&self, run: &Run, only: Option<u32>) -> Result<Vec<Range<u32>>, FolderError> {
        fs::create_dir_all(&self.path).map_err(|cause| self.failed("create", cause))?;
        let mut files = self.read(if only.is_some() { SAMPLED_FILES } else { usize::MAX })?;
        if let Some(own) =
            only.map(|shard| run.file_name(shard)).filter(|own| self.path.join(own).exists())
        {
            self.read_into(&mut files, own)?;
        }
        let report = Report::new(&self.path, Some(run), &files);
        if !report.is_resumable() {
            return Err(Box::new(report).into());
        }
        let lacking = match only {
            Some(shard) => Vec::from_iter((!self.has(run, shard)).then_some(shard..shard + 1)),
            None => report.into_missing(),
        };
        if let Some(&Range { start: shard, .. }) = lacking.first() {
            let trial = Record { run: run.clone(), shard, sum: i128::MAX };
            let name = format!(".trial-{:016x}", fastrand::u64(..));
            let saved = self.write_aside(&trial).and_then(|file| self.rename(file, &name, &trial));
            saved.map_err(|cause| self.failed("write to", cause))?;
            // A folder may forbid removal, and a hidden file does no harm.
            let _ = fs::remove_file(self.path.join(name));
        }
        Ok(lacking)
    }

    pub fn has(&self, run: &Run, shard: u32) -> bool {
        let record = self.read_one(&run.file_name(shard));
        matches!(record, Ok(Ok(record)) if record.run == *run && record.shard == shard)
    }

    pub fn save(&self, record: &Record) -> Result<(), FolderError> {
        let name = record.run.file_name(record.shard);
        let save = || {
            let file = self.write_aside(record)?;
            sync(file.as_file())?;
            self.rename(file, &name, record)?;
            // The new name is durable only once the folder is synced. Windows has no such call.
            if cfg!(unix) { sync(&File::open(&self.path)?) } else { Ok(()) }
        };
        save().map_err(|cause| {
            let cause = io::Error::other(format!(
                "{cause}. Its contents would have been:\n{}",
                record.to_json()
            ));
            FolderError::Io { action: "save", path: self.path.join(&name), cause }
        })
    }

    /// Replaces nothing but a damaged file.
    fn rename(&self, file: NamedTempFile, name: &str, record: &Record) -> io::Result<()> {
        let Err(refusal) = file.persist_noclobber(self.path.join(name)) else { return Ok(()) };
        match self.read_one(name) {
            Ok(Ok(same)) if same == *record => return Ok(()),
            Ok(Ok(_)) => return Err(io::Error::other("it holds another result")),
            Ok(Err(Unreadable::Damaged(_))) => {}
            Ok(Err(too_new)) => return Err(io::Error::other(format!("it {too_new}"))),
            // A mount without hard links may have no rename but the one that replaces.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(io::Error::other(format!("{}; {cause}", refusal.error))),
        }
        Ok(refusal.file.persist(self.path.join(name)).map(drop)?)
    }

    /// Writes a hidden file, which is removed unless it is persisted.
    fn write_aside(&self, record: &Record) -> io::Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        // As readable as any new file, since another user may do the merge.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.prefix(".shard-").suffix(".tmp").tempfile_in(&self.path)?;
        file.write_all(record.to_json().as_bytes())?;
        Ok(file)
    }

    /// All the files, unless the report on them fails this test.
    fn read_if(&self, passes: fn(&Report) -> bool) -> Result<Files, FolderError> {
        let files = self.read(usize::MAX)?;
        let report = Report::new(&self.path, commonest_run(&files), &files);
        if passes(&report) { Ok(files) } else { Err(Box::new(report).into()) }
    }

    fn read(&self, at_most: usize) -> Result<Files, FolderError> {
        let mut files = Files::new();
        for entry in fs::read_dir(&self.path).map_err(|cause| self.failed("read", cause))? {
            let entry = entry.map_err(|cause| self.failed("read", cause))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".json") && !name.starts_with('.') {
                self.read_into(&mut files, name)?;
            }
            if files.len() == at_most {
                break;
            }
        }
        Ok(files)
    }

    fn read_into(&self, files: &mut Files, name: String) -> Result<(), FolderError> {
        let failed = |cause| FolderError::Io { action: "read", path: self.path.join(&name), cause };
        let record = self.read_one(&name).map_err(failed)?;
        files.insert(name, record);
        Ok(())
    }

    fn read_one(&self, name: &str) -> io::Result<Result<Record, Unreadable>> {
        let (path, mut file) = (self.path.join(name), Vec::new());
        // Opening a pipe would wait for ever.
        if !fs::metadata(&path)?.is_file() {
            return Ok(Err(Unreadable::Damaged("it is not a file".to_owned())));
        }
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut file)?;
        Ok(Record::from_json(&file))
    }

    fn failed(&self, action: &'static str, cause: io::Error) -> FolderError {
        FolderError::Io { action, path: self.path.clone(), cause }
    }
}

/// Some mounts, such as SMB and WSL's, can't sync a folder. What was written is there all the same.
fn sync(file: &File) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    match file.sync_all() {
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
        outcome => outcome,
    }
}

fn commonest_run(files: &Files) -> Option<&Run> {
    let mut votes = BTreeMap::<&Run, usize>::new();
    files.values().flatten().for_each(|record| *votes.entry(&record.run).or_default() += 1);
    votes.into_iter().max_by_key(|&(_, files)| files).map(|(run, _)| run)
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_synced_is_no_failure() {
    let folder = File::open("/proc").unwrap();
    assert_eq!(folder.sync_all().unwrap_err().kind(), io::ErrorKind::InvalidInput);
    assert!(sync(&folder).is_ok());
}
