//! The JSON form of results, which reports, shards, checkpoints and replays share.

#[path = "../render/difference.rs"]
mod difference;
mod document;
#[path = "../render/json.rs"]
mod json;
mod read;
mod settings;
mod squares;

#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub(crate) use difference::first_difference;
pub(crate) use document::{Document, Role, rounded};
pub(crate) use json::write_json;
pub(crate) use settings::format_of;
pub(crate) use squares::Squares;

use crate::batch::Results;
use crate::error::Result;
use crate::text::decode;

impl Results {
    /// Writes the whole result as JSON: as a checkpoint, if it is unfinished.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let role = if self.is_finished() { Role::of_finished(self.plan.scope) } else { Role::Checkpoint };
        write_json(&Document::new(self, role), out)
    }

    /// Reads a saved report, shard or checkpoint, and refuses one that is damaged.
    pub fn from_json(json: &str) -> Result<Self> {
        Document::parse(&decode(json.as_bytes()))?.results()
    }
}
