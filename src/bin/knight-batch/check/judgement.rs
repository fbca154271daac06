//! All that was found in one file, or in one student's work.

use std::cmp::Ordering;
use std::fmt;

use knight_batch::render::{Cell, Column, printable};
use knight_batch::{Graph, Rules};

use super::finding::{Finding, Verdict, resolve};
use super::follow::FollowedTour;

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub file: String,
    /// The first tour that fails, or else the best.
    pub tour: Option<JudgedTour>,
    pub histogram: Option<JudgedHistogram>,
    /// The findings that are about neither of those.
    pub others: Vec<Finding>,
    /// Whether a tour or a histogram was read, even one that the assignment does not ask for.
    pub has_output: bool,
}

#[derive(Clone, Debug)]
pub struct JudgedTour {
    pub graph: Graph,
    pub walk: FollowedTour,
    /// Whether the file has tours from other squares.
    pub starts_vary: bool,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct JudgedHistogram {
    pub model: Rules,
    /// The lengths that occur, in squares and ascending, with their tours.
    pub rows: Vec<(u32, u64)>,
    /// As the column `histogram` spells it.
    pub fit: &'static str,
    pub findings: Vec<Finding>,
}

impl Judgement {
    pub fn of_nothing(file: &str) -> Self {
        Self { file: printable(file), ..Self::default() }
    }

    pub fn unreadable(file: &str, cause: &str) -> Self {
        Self { others: vec![Finding::Doubt(cause.into())], ..Self::of_nothing(file) }
    }

    pub fn findings(&self) -> Vec<Finding> {
        let of_tour = self.tour.iter().flat_map(|tour| &tour.findings);
        let of_histogram = self.histogram.iter().flat_map(|histogram| &histogram.findings);
        of_tour.chain(of_histogram).cloned().chain(self.compare_parts()).chain(self.others.clone()).collect()
    }

    pub fn verdict(&self) -> Verdict {
        resolve(&self.findings())
    }

    /// The best tour should be the histogram's longest. A complete tour is usually sought apart from it.
    fn compare_parts(&self) -> Option<Finding> {
        let (length, &(longest, _)) = (self.length()?, self.histogram.as_ref()?.rows.last()?);
        let lengths =
            format!("the tour shown has {length} squares, but the histogram's longest has {longest}");
        match length.cmp(&longest.into()) {
            _ if length == u64::from(self.tour.as_ref()?.graph.square_count()) => None,
            Ordering::Equal => None,
            Ordering::Less => Some(Finding::Doubt(format!("{lengths}, so it is wrong or only a sample"))),
            Ordering::Greater => {
                Some(Finding::Doubt(format!("{lengths}, so it is wrong or from another run")))
            }
        }
    }

    /// The squares of the tour, if it is legal.
    pub fn length(&self) -> Option<u64> {
        self.tour.as_ref().filter(|tour| tour.walk.is_legal()).map(|tour| tour.walk.squares.len() as u64)
    }

    /// How many tours the histogram has.
    pub fn tours(&self) -> Option<u64> {
        Some(self.histogram.as_ref()?.rows.iter().map(|row| row.1).sum())
    }

    pub fn ending(&self) -> &'static str {
        self.tour.as_ref().map_or("none", |tour| tour.walk.ending.name())
    }

    pub fn fit(&self) -> &'static str {
        self.histogram.as_ref().map_or("none", |histogram| histogram.fit)
    }

    pub fn sentences(&self) -> Vec<String> {
        self.findings().iter().map(Finding::to_string).collect()
    }

    fn board(&self) -> Option<String> {
        let of_histogram = self.histogram.as_ref().map(|histogram| histogram.model.graph);
        Some(self.tour.as_ref().map(|tour| tour.graph).or(of_histogram)?.size().to_string())
    }

    fn start(&self) -> Option<String> {
        match &self.tour {
            Some(tour) => Some(tour.graph.size().name(*tour.walk.squares.first()?)),
            None => self
                .histogram
                .as_ref()
                .map(|JudgedHistogram { model, .. }| model.start.name(model.graph.size())),
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.file, self.verdict())?;
        self.sentences().iter().try_for_each(|sentence| writeln!(f, "  {sentence}"))
    }
}

pub const COLUMNS: [Column<Judgement>; 8] = [
    Column { key: "file", heading: "File", cell: |row| Cell::Text(row.file.clone()) },
    Column { key: "verdict", heading: "Verdict", cell: |row| Cell::Text(row.verdict().to_string()) },
    Column { key: "board", heading: "Board", cell: |row| row.board().map_or(Cell::Missing, Cell::Text) },
    Column { key: "start", heading: "Start", cell: |row| row.start().map_or(Cell::Missing, Cell::Text) },
    Column { key: "length", heading: "Length", cell: |row| row.length().map_or(Cell::Missing, Cell::Count) },
    Column { key: "tour", heading: "Tour", cell: |row| Cell::Text(row.ending().into()) },
    Column { key: "histogram", heading: "Histogram", cell: |row| Cell::Text(row.fit().into()) },
    Column { key: "detail", heading: "Detail", cell: |row| Cell::Text(row.sentences().join(" ")) },
];
