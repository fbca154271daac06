//! What every write has: a buffer, and a name to give if it fails.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::paths::is_dash;
use crate::console::{shown, signals};

pub const STDOUT: &str = "standard output";

/// What a message calls an output.
pub(super) struct Name {
    pub(super) option: &'static str,
    pub(super) path: PathBuf,
}

impl Name {
    /// A signal explains a write that it cut short, and ends even one that it did not.
    pub(super) fn explain<T>(&self, outcome: io::Result<T>) -> Result<T> {
        signals::check()?;
        outcome.with_context(|| format!("cannot write {self}"))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_dash(&self.path) {
            f.write_str(STDOUT)
        } else {
            write!(f, "'{}' ({})", shown(&self.path), self.option)
        }
    }
}

pub fn buffered(out: impl Write, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let written = render(&mut out).and_then(|()| out.flush());
    // BufWriter flushes when dropped, which would repeat a failed write, so take it apart.
    drop(out.into_parts());
    written
}
