//! What `solve` found.

use std::io::{self, Write};

use knight_batch::render::{Page, counted, write_json};
use knight_batch::{Answer, CommandLine, Error, Graph, Path};
use serde::Serialize;

const TIME_RAN_OUT: &str = "the time ran out before a tour or a proof was found";

pub struct Solution {
    command: CommandLine,
    graph: Graph,
    pub answer: Answer,
    tour: Option<Path>,
}

impl Solution {
    pub fn new(command: CommandLine, graph: Graph, answer: Answer) -> Result<Self, Error> {
        let tour = match &answer {
            Answer::Found(squares) => Some(Path::new(graph, squares.clone())?),
            _ => None,
        };
        Ok(Self { command, graph, answer, tour })
    }

    pub fn sentence(&self) -> String {
        match (&self.tour, &self.answer) {
            (Some(tour), _) => format!(
                "Found a {} tour of {}, from {} to {}.",
                tour.kind(),
                counted(tour.length().into(), "square"),
                self.graph.size().name(tour.start()),
                self.graph.size().name(tour.end())
            ),
            (_, Answer::Impossible(reason)) => format!("There is no such tour: {reason}."),
            _ => format!("Undecided: {TIME_RAN_OUT}."),
        }
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Knight's tour solution\nCommand: {}\n\n{}", self.command, self.sentence())?;
        let Some(path) = &self.tour else { return Ok(()) };
        writeln!(out)?;
        path.write_text(out)
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            command: String,
            answer: &'a str,
            reason: Option<&'a str>,
            squares: Vec<&'a str>,
        }
        let (answer, reason, squares) = match &self.answer {
            Answer::Found(squares) => ("found", None, &squares[..]),
            Answer::Impossible(reason) => ("none", Some(reason.as_str()), &[][..]),
            _ => ("undecided", Some(TIME_RAN_OUT), &[][..]),
        };
        let names = self.graph.size().names(squares);
        let squares = names.split_terminator(' ').collect();
        write_json(&Json { command: self.command.to_string(), answer, reason, squares }, out)
    }

    /// With no tour, the empty board.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.tour {
            Some(path) => path.write_svg("A tour", out),
            None => self.graph.write_svg(&self.sentence(), out),
        }
    }

    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = format!("The {}’s tour of {}", self.graph.piece().noun(), self.graph);
        let mut page = Page::new(&title, &self.sentence(), self.command.clone());
        if let Some(path) = &self.tour {
            page.add_path("The tour", path, "A tour")?;
        }
        page.write(out)
    }
}
