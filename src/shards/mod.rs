//! Shard files: the saved parts of a long count.

mod folder;
mod record;
mod report;

pub use folder::{Folder, FolderError};
pub use record::{MAX_SHARDS, Record, Run};
