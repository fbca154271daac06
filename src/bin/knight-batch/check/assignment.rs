//! What a course asks for, beyond being right.

use clap::ValueEnum;
use knight_batch::Kind;
use knight_batch::render::{counted, grouped};

use super::finding::Finding;
use super::follow::Ending;
use super::judgement::{JudgedTour, Judgement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Part {
    /// A finished tour
    Tour,
    /// A tour of every square
    Complete,
    /// A complete tour that ends one move from its start
    Perfect,
    /// A histogram of the lengths
    Histogram,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    /// How many tours the histogram must have.
    pub tours: u64,
    pub required: Vec<Part>,
}

impl Assignment {
    pub fn needs_histogram(&self) -> bool {
        self.required.contains(&Part::Histogram)
    }

    pub fn needs_tour(&self) -> bool {
        self.required.iter().any(|&part| part != Part::Histogram)
    }

    /// What the work lacks.
    pub fn findings(&self, work: &Judgement) -> Vec<Finding> {
        let of_tour = match &work.tour {
            _ if !self.needs_tour() => None,
            Some(tour) => self.lack_of(tour),
            None => Some(Finding::Absent("the best tour, and none was read".into())),
        };
        let of_histogram = match work.tours() {
            None if self.needs_histogram() => Some("a histogram, and none was read".into()),
            Some(found) if found != self.tours => {
                Some(format!("{}, and the histogram has {}", counted(self.tours, "tour"), grouped(found)))
            }
            _ => None,
        };
        of_tour.into_iter().chain(of_histogram.map(Finding::Absent)).collect()
    }

    fn lack_of(&self, JudgedTour { graph, walk, .. }: &JudgedTour) -> Option<Finding> {
        let (least, wanted) = if self.required.contains(&Part::Perfect) {
            (Kind::Perfect, "a perfect tour, which ends one move from its start")
        } else if self.required.contains(&Part::Complete) {
            (Kind::Complete, "a complete tour")
        } else {
            (Kind::Stuck, "a finished tour")
        };
        let is_enough = |ending: &Ending| matches!(ending, Ending::Over(kind) if *kind >= least);
        if !walk.is_legal() || is_enough(&walk.ending) {
            None
        } else if walk.with_unnumbered_ends(graph).iter().any(|longer| is_enough(&longer.ending)) {
            Some(Finding::Doubt(format!(
                "it is {wanted} only if a square at one of its ends is not numbered"
            )))
        } else {
            Some(Finding::Absent(wanted.into()))
        }
    }
}
