//! What `solve` found.

use std::io::{self, Write};

use knight_batch::render::{Page, counted, grouped, write_json};
use knight_batch::{Answer, CommandLine, Error, Graph, Longest, Path};
use serde::Serialize;

const TIME_RAN_OUT: &str = "the time ran out before a tour or a proof was found";
const NOT_PROVED: &str = "the time ran out before a path was proved longest";

pub struct Solution {
    command: CommandLine,
    graph: Graph,
    pub answer: Answer,
    /// The tour, or the best path.
    path: Option<Path>,
    /// The bound, if the longest path was asked for.
    at_most: Option<usize>,
}

impl Solution {
    pub fn new(command: CommandLine, graph: Graph, answer: Answer) -> Result<Self, Error> {
        let path = match &answer {
            Answer::Found(squares) => Some(Path::new(graph, squares.clone())?),
            _ => None,
        };
        Ok(Self { command, graph, answer, path, at_most: None })
    }

    pub fn of_longest(command: CommandLine, graph: Graph, longest: Longest) -> Result<Self, Error> {
        let answer =
            if longest.is_proved() { Answer::Found(longest.squares.clone()) } else { Answer::Undecided };
        Ok(Self {
            command,
            graph,
            answer,
            at_most: Some(longest.at_most),
            path: Some(Path::new(graph, longest.squares)?),
        })
    }

    fn noun(&self) -> &'static str {
        if self.at_most.is_some() { "path" } else { "tour" }
    }

    pub fn sentence(&self) -> String {
        let Some(path) = &self.path else {
            return match &self.answer {
                Answer::Impossible(reason) => format!("There is no such tour: {reason}."),
                _ => format!("Undecided: {TIME_RAN_OUT}."),
            };
        };
        let [start, end] = [path.start(), path.end()].map(|square| self.graph.size().name(square));
        let course = format!("{}, from {start} to {end}", counted(path.length().into(), "square"));
        match (self.at_most.map(|squares| grouped(squares as u64)), &self.answer) {
            (None, _) => format!("Found a {} tour of {course}.", path.kind()),
            (Some(bound), Answer::Found(_)) => {
                format!("Found a longest path of {course}. None has more than {bound}.")
            }
            (Some(bound), _) => {
                format!("Undecided: {NOT_PROVED}. The best has {course}. None has more than {bound}.")
            }
        }
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Knight's tour solution\nCommand: {}\n\n{}", self.command, self.sentence())?;
        let Some(path) = &self.path else { return Ok(()) };
        writeln!(out)?;
        path.write_text(out)
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            command: String,
            answer: &'a str,
            reason: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            length: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            at_most: Option<usize>,
            squares: Vec<&'a str>,
        }
        let (answer, reason) = match &self.answer {
            Answer::Found(_) => ("found", None),
            Answer::Impossible(reason) => ("none", Some(reason.as_str())),
            _ => ("undecided", Some(if self.at_most.is_some() { NOT_PROVED } else { TIME_RAN_OUT })),
        };
        let squares = self.path.as_ref().map_or(&[][..], Path::squares);
        let length = self.at_most.map(|_| squares.len());
        let names = self.graph.size().names(squares);
        let (command, squares) = (self.command.to_string(), names.split_terminator(' ').collect());
        write_json(&Json { command, answer, reason, length, at_most: self.at_most, squares }, out)
    }

    /// With no tour, the empty board.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.path {
            Some(path) => path.write_svg(&format!("A {}", self.noun()), out),
            None => self.graph.write_svg(&self.sentence(), out),
        }
    }

    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let what = if self.at_most.is_some() { "longest path on" } else { "tour of" };
        let title = format!("The {}’s {what} {}", self.graph.piece().noun(), self.graph);
        let mut page = Page::new(&title, &self.sentence(), self.command.clone());
        if let Some(path) = &self.path {
            page.add_path(&format!("The {}", self.noun()), path, &format!("A {}", self.noun()))?;
        }
        page.write(out)
    }
}
