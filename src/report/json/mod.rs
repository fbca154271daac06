//! The JSON form of results, which reports, shards, checkpoints and replays share.

mod document;
mod read;
mod settings;
mod squares;

#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use document::Document;
pub(crate) use settings::format_of;

use self::document::Role;
use crate::batch::Results;
use crate::error::Result;
use crate::render::write_json;
use crate::walk::Runnable;

impl<S: Runnable> Results<S> {
    /// Writes the whole result as JSON: as a checkpoint, if it is unfinished.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let role = if self.is_finished() { Role::of_finished(self.plan.scope) } else { Role::Checkpoint };
        write_json(&Document::new(self, role), out)
    }
}

impl Results {
    /// Reads a saved report, shard or checkpoint, and refuses one that is damaged. [`Document::results_of`] reads one of
    /// the unbounded board.
    pub fn from_json(json: &str) -> Result<Self> {
        // A file that was read without decoding may still have a byte-order mark, or the NULs of UTF-16.
        Document::parse(&json.replace(['\0', '\u{feff}'], ""))?.results()
    }
}
