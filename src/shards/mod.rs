//! Shard files: the saved parts of a long count.

mod folder;
mod record;
mod report;
mod run;

pub use folder::{Folder, FolderError};
pub use record::{MAX_SHARDS, Record};
pub use run::Run;
