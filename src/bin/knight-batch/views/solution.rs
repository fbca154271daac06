//! What `solve` found.

use std::io::{self, Write};

use serde::Serialize;

use super::page::{Page, write_stepper};
use super::text::write_path;
use super::{counted, svg};
use crate::chess::{Graph, Path};
use crate::saved::{Squares, write_json};
use crate::solve::Answer;
use crate::walk::CommandLine;

const TIME_RAN_OUT: &str = "the time ran out before a tour or a proof was found";

pub(crate) struct Solution {
    pub(crate) command: CommandLine,
    pub(crate) graph: Graph,
    pub(crate) answer: Answer,
}

impl Solution {
    fn tour(&self) -> Option<Path> {
        let Answer::Found(squares) = &self.answer else { return None };
        Some(Path::new(self.graph, squares.clone()))
    }

    pub(crate) fn sentence(&self) -> String {
        match &self.answer {
            Answer::Found(squares) => {
                let (length, start, end) = (squares.len() as u32, squares[0], squares[squares.len() - 1]);
                format!(
                    "Found a {} tour of {}, from {} to {}.",
                    self.graph.kind(length, start, end),
                    counted(length.into(), "square"),
                    self.graph.size().name(start),
                    self.graph.size().name(end)
                )
            }
            Answer::Impossible(reason) => format!("There is no such tour: {reason}."),
            Answer::Undecided => format!("Undecided: {TIME_RAN_OUT}."),
        }
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Knight's tour solution\nCommand: {}\n\n{}", self.command, self.sentence())?;
        let Some(path) = self.tour() else { return Ok(()) };
        writeln!(out)?;
        write_path(&path, out)
    }

    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            command: String,
            answer: &'a str,
            reason: Option<&'a str>,
            squares: Squares,
        }
        let (answer, reason, squares) = match &self.answer {
            Answer::Found(squares) => ("found", None, &squares[..]),
            Answer::Impossible(reason) => ("none", Some(reason.as_str()), &[][..]),
            Answer::Undecided => ("undecided", Some(TIME_RAN_OUT), &[][..]),
        };
        let squares = Squares(self.graph.size().names(squares));
        write_json(&Json { command: self.command.to_string(), answer, reason, squares }, out)
    }

    /// With no tour, the empty board.
    pub(crate) fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.tour() {
            Some(path) => svg::write(&path, "A tour", out),
            None => svg::write_empty(&self.graph, &self.sentence(), out),
        }
    }

    pub(crate) fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = format!("The {}’s tour of {}", self.graph.piece().noun(), self.graph);
        let page = Page { title, introduction: self.sentence(), command: self.command.clone() };
        page.write(out, |out| {
            self.tour().map_or(Ok(()), |path| write_stepper(&path, "A tour", "The tour", out))
        })
    }
}
