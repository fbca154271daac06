//! A path as text.

use std::io::{self, Write};

use crate::chess::Path;

const SQUARES_PER_LINE: usize = 16;

impl Path {
    /// Writes the numbered board and then the squares, as a report does.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.board())?;
        let mut lines = self.squares().chunks(SQUARES_PER_LINE);
        lines.try_for_each(|line| writeln!(out, "{}", self.graph().size().names(line)))
    }
}
