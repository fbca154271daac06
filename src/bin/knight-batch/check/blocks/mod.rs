//! Finds the tours and the histograms in any program's output.
//!
//! The readers go in turn, from the plainest layout to the vaguest. Each cuts the lines that are
//! still free into blocks, and a block that earns a certificate keeps its lines. What is left over
//! is a doubt, if it could be a part that matters.

mod boards;
mod counts;
mod json;
mod leftovers;
mod lists;
mod series;
mod spellings;
mod stated;
mod tokens;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use knight_batch::{Kind, Size};

use self::tokens::{Line, Printout};
use super::certificate::{Certificate, FEWEST_IN_A_BLOCK};
use super::expected::Expected;
use super::follow::Ending;
use super::interpret::{Assumptions, Choice};

pub(super) use self::counts::{Edges, ReadHistogram};
pub(super) use self::stated::Stated;

const MOST_TOURS: usize = 100_000;
/// Each list is tried on every board that was drawn, so only the first few are kept.
const MOST_SIZES: usize = 16;

/// The numbers of a block's first and last lines.
pub(super) type Lines = RangeInclusive<usize>;
/// Stands for the lines of what was read straight to typed values.
pub(super) const OWN_LINES: Lines = 0..=0;

#[derive(Debug)]
pub(super) struct ReadTour {
    pub(super) choice: Choice,
    pub(super) lines: Lines,
    pub(super) is_board: bool,
}

impl ReadTour {
    pub(super) fn length(&self) -> usize {
        let reading = &self.choice.reading;
        let legal = reading.walks.iter().map(|walk| walk.squares.len()).max().unwrap_or(0);
        if reading.last().is_legal() { legal } else { reading.steps.all + 1 }
    }

    fn ending(&self) -> &Ending {
        &self.choice.reading.last().ending
    }

    /// A few legal squares that stop short are a remark, unless the file has nothing else.
    fn may_be_a_remark(&self) -> bool {
        self.length() < FEWEST_IN_A_BLOCK && matches!(self.ending(), Ending::Unfinished(_))
    }

    /// Whether it could be the result of a search, whose log then does not matter.
    fn is_a_result(&self) -> bool {
        matches!(self.ending(), Ending::Over(kind) if self.is_board || *kind != Kind::Stuck)
    }
}

#[derive(Clone, Debug)]
pub(super) struct UnreadBlock {
    pub(super) why: String,
    pub(super) lines: Lines,
}

#[derive(Debug, Default)]
pub(super) struct Contents {
    /// Certified, in the file's order.
    pub(super) tours: Vec<ReadTour>,
    /// Blocks that may be wrong tours, and tables of numbers that no reader explained.
    pub(super) unread: Vec<UnreadBlock>,
    /// Ways to read its histograms, the likeliest first. The statistical test may certify one.
    pub(super) histograms: Vec<ReadHistogram>,
    pub(super) stated_lengths: Vec<Stated>,
    /// Whether the file is JSON. It was laid out afresh, so line numbers would mislead.
    pub(super) is_json: bool,
}

impl Contents {
    pub(super) fn place(&self, lines: &Lines) -> String {
        match (lines.start(), lines.end()) {
            _ if *lines == OWN_LINES => "knight-batch's own file".into(),
            _ if self.is_json => "the JSON".into(),
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first} to {last}"),
        }
    }
}

/// An error says why the file cannot be read.
pub(super) fn read(text: &str, expected: &Expected) -> Result<Contents, String> {
    let laid_out = json::as_lines(text);
    let text = match &laid_out {
        None if text.contains('\x1b') => Cow::Owned(anstream::adapter::strip_str(text).to_string()),
        _ => Cow::Borrowed(laid_out.as_deref().unwrap_or(text)),
    };
    let page = Printout::new(&text)?;
    let mut sheet = Sheet {
        is_free: vec![true; page.len()],
        is_doubted: vec![false; page.len()],
        lent_lines: Vec::new(),
        page: &page,
        assumptions: Assumptions { expected, sizes: expected.size().into_iter().collect() },
        tours: Vec::new(),
        tour_count: 0,
        longest: None,
        suspects: Vec::new(),
    };
    boards::find(&mut sheet)?;
    lists::find(&mut sheet)?;
    let lent_lines = std::mem::take(&mut sheet.lent_lines);
    lent_lines.iter().for_each(|&index| sheet.is_free[index] = true);
    let histograms = counts::find(&mut sheet);
    sheet.claim(&lent_lines);
    if !histograms.is_empty() || !sheet.tours.iter().all(ReadTour::may_be_a_remark) {
        sheet.tours.retain(|tour| !tour.may_be_a_remark());
    }
    sheet.doubt_short_wrong_lists();
    sheet.tours.sort_by_key(|tour| *tour.lines.start());
    Ok(Contents {
        unread: leftovers::unread_blocks(&sheet),
        stated_lengths: stated::lengths(&sheet),
        tours: sheet.tours,
        histograms,
        is_json: laid_out.is_some(),
    })
}

/// A block without a certificate. Whether it matters depends on what else the file has.
struct Suspect {
    doubt: UnreadBlock,
    /// Its lines on the page, if another reader may yet explain them.
    open_lines: Vec<usize>,
    excuse: Excuse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Excuse {
    None,
    /// The block may be a search's log, which does not matter beside the search's result.
    BesideResult,
    /// The block has this many squares. Beside a much longer tour it is only a remark.
    BesideLongerTour(usize),
}

/// A page, and what has been made of it so far.
struct Sheet<'a> {
    page: &'a Printout<'a>,
    is_free: Vec<bool>,
    /// The lines of boards that are in doubt. A vaguer reader may explain them, but finds no certain fault there.
    is_doubted: Vec<bool>,
    /// The lines of tours that may be remarks, which a histogram can still take.
    lent_lines: Vec<usize>,
    assumptions: Assumptions<'a>,
    tours: Vec<ReadTour>,
    /// How many tours were found. One list may hold many.
    tour_count: usize,
    /// The length and the board of the longest tour that is no remark.
    longest: Option<(usize, Size)>,
    suspects: Vec<Suspect>,
}

impl<'a> Sheet<'a> {
    fn free_line(&self, index: usize) -> Option<Line<'a>> {
        (self.is_free.get(index) == Some(&true)).then(|| self.page.line(index))
    }

    fn free_lines(&self) -> impl Iterator<Item = (usize, Line<'a>)> + Clone {
        (0..self.page.len()).filter_map(|index| Some((index, self.free_line(index)?)))
    }

    fn span(&self, lines: &[usize]) -> Lines {
        self.page.line(lines[0]).number..=self.page.line(lines[lines.len() - 1]).number
    }

    fn claim(&mut self, lines: &[usize]) {
        lines.iter().for_each(|&index| self.is_free[index] = false);
    }

    /// The board that lengths are measured against.
    fn board(&self) -> Size {
        self.assumptions.expected.size().or(self.longest.map(|(_, size)| size)).unwrap_or(Size::CHESSBOARD)
    }

    fn suspect(&mut self, why: &str, open_lines: Vec<usize>, excuse: Excuse) {
        let doubt = UnreadBlock { why: why.into(), lines: self.span(&open_lines) };
        self.suspects.push(Suspect { doubt, open_lines, excuse });
    }

    /// As `suspect`, but no other reader gets the lines.
    fn keep_in_doubt(&mut self, why: &str, lines: &[usize], excuse: Excuse) {
        self.claim(lines);
        let doubt = UnreadBlock { why: why.into(), lines: self.span(lines) };
        self.suspects.push(Suspect { doubt, open_lines: Vec::new(), excuse });
    }

    /// Fails if the file has too many tours.
    fn accept(&mut self, certificate: Certificate, lines: Vec<usize>, is_board: bool) -> Result<(), String> {
        match certificate {
            Certificate::Tour(choice)
                if !choice.reading.last().is_legal() && lines.iter().any(|&index| self.is_doubted[index]) =>
            {
                self.keep_in_doubt("it is no sound board, and no sound list", &lines, Excuse::None);
            }
            Certificate::Tour(choice) => {
                let (size, sizes) = (choice.reading.graph.size(), &mut self.assumptions.sizes);
                let is_news = self.assumptions.expected.board.is_none() && !sizes.contains(&size);
                if is_board && is_news && sizes.len() < MOST_SIZES {
                    sizes.push(size);
                }
                self.claim(&lines);
                self.tour_count += choice.reading.walks.len();
                let tour = ReadTour { choice, lines: self.span(&lines), is_board };
                if tour.may_be_a_remark() {
                    self.lent_lines.extend(lines);
                } else if self.longest.is_none_or(|(length, _)| tour.length() > length) {
                    self.longest = Some((tour.length(), size));
                }
                self.tours.push(tour);
            }
            Certificate::Doubt(why) => {
                lines.iter().for_each(|&index| self.is_doubted[index] |= is_board);
                self.suspect(&why, lines, Excuse::None);
            }
            Certificate::Fragment(why) if is_board => self.suspect(why, lines, Excuse::BesideResult),
            Certificate::Fragment(why) => self.keep_in_doubt(why, &lines, Excuse::BesideResult),
            Certificate::Retraced => {
                self.keep_in_doubt(
                    "it has a wrong move, or a move that a search took back",
                    &lines,
                    Excuse::None,
                );
            }
            Certificate::None => {}
        }
        if self.tour_count > MOST_TOURS {
            return Err(format!("it has over {MOST_TOURS} tours, which is the limit"));
        }
        Ok(())
    }

    /// A wrong list under half the best tour's length may be other squares, or a part of a search's log.
    fn doubt_short_wrong_lists(&mut self) {
        let best = self.longest.map_or(0, |(length, _)| length);
        let has_log = self.suspects.iter().any(|suspect| suspect.excuse == Excuse::BesideResult);
        let excuse = if has_log { Excuse::BesideResult } else { Excuse::None };
        let is_short_and_wrong = |tour: &mut ReadTour| {
            !tour.is_board && !tour.choice.reading.last().is_legal() && 2 * tour.length() < best
        };
        for ReadTour { lines, .. } in self.tours.extract_if(.., is_short_and_wrong) {
            let doubt = UnreadBlock {
                why: "it has a wrong move, but it is far shorter than the best tour".into(),
                lines,
            };
            self.suspects.push(Suspect { doubt, open_lines: Vec::new(), excuse });
        }
    }
}
