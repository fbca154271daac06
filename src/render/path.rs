//! A path as text and as a drawing.

use std::io::{self, Write};

use super::svg;
use crate::chess::Path;

const SQUARES_PER_LINE: usize = 16;

impl Path {
    /// Writes the numbered board and then the squares, as a report does.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.board())?;
        let mut lines = self.squares().chunks(SQUARES_PER_LINE);
        lines.try_for_each(|line| writeln!(out, "{}", self.graph().size().names(line)))
    }

    /// Draws it on its board, as SVG with a title that begins with `name`. The bytes may change between releases.
    pub fn write_svg(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        svg::write(self, name, out)
    }
}
