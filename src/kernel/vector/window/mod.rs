//! The kernel for any board, piece and strategy.
//!
//! A [layout](layout::Layout) keeps the boards and shows the *window*: where each of the eight moves
//! is legal. The loop in `walk` does all the rest, and never sees a board.

/// An array with `$value` for each listed `$index`, which is a constant in it. Leaving such loops for the
/// optimiser to unroll makes the build several times as long.
macro_rules! spelled_out {
    ($index:ident in [$($each:literal)+] => $value:expr) => {
        [$({
            #[expect(non_upper_case_globals, reason = "it reads as the variable of a loop")]
            const $index: usize = $each;
            $value
        }),+]
    };
}

/// An array with `$value` for each of the eight moves.
macro_rules! by_move {
    ($index:ident => $value:expr) => {
        spelled_out!($index in [0 1 2 3 4 5 6 7] => $value)
    };
}

mod compass;
mod grid;
mod launches;
mod layout;
mod memory;
mod moves;
mod pick;
mod rolled;
mod stream;
mod strips;
mod walk;

use std::ops::Range;

use grid::Grid;
use launches::{Finish, Launches};
use rolled::{Orientation, Rolled};
use strips::Strips;
use walk::{AnyCrowd, Crowd, Job};

use super::lanes::Lanes;
use crate::kernel::generator::Starter;
use crate::kernel::outcome::{Outcome, Sink};
use crate::kernel::{Abandoned, Patience};
use crate::walk::Rules;

/// A set of moves is a byte here, and the test for a word to discard knows only draws from up to eight.
pub(in crate::kernel) fn takes(rules: &Rules) -> bool {
    rules.graph.flat_leap().is_some() && !rules.ties.are_fixed()
}

/// A way to keep the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutKind {
    Rolled,
    Strips,
    Grid,
}

impl LayoutKind {
    /// The fastest first.
    pub(in crate::kernel) const ALL: [Self; 3] = [Self::Rolled, Self::Strips, Self::Grid];

    pub(in crate::kernel) fn best_for(rules: &Rules) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| layout.suits(rules))
    }

    pub(in crate::kernel) fn suits(self, rules @ Rules { graph, strategy, .. }: &Rules) -> bool {
        takes(rules)
            && match self {
                Self::Rolled => Orientation::best_for(graph).is_some(),
                Self::Strips => !strategy.uses_degrees() && graph.piece().reach() <= strips::LONGEST_LEAP,
                Self::Grid => strategy.uses_degrees() && graph.piece().reach() <= grid::LONGEST_LEAP,
            }
    }
}

/// The kernel with its working memory, whatever the vectors and the layout.
pub(crate) struct Window {
    crowd: Box<dyn AnyCrowd>,
    launches: Launches,
    finishes: Vec<Finish>,
    has_edges: bool,
}

impl Window {
    /// The layout must suit the rules.
    pub(super) fn new<V: Lanes>(cpu: V::Cpu, rules: &Rules, layout: LayoutKind) -> Self {
        assert!(layout.suits(rules), "the loads of {layout:?} would leave these boards");
        let crowd: Box<dyn AnyCrowd> = match layout {
            LayoutKind::Rolled => Box::new(Crowd::new(cpu, rules, Rolled::<V>::new(cpu, rules))),
            LayoutKind::Strips => Box::new(Crowd::new(cpu, rules, Strips::<V>::new(cpu, &rules.graph))),
            LayoutKind::Grid => Box::new(Crowd::new(cpu, rules, Grid::<V>::new(cpu, &rules.graph))),
        };
        Self { crowd, launches: Launches::default(), finishes: Vec::new(), has_edges: true }
    }

    /// Makes its board stand for the middle of the unbounded one.
    pub(in crate::kernel) fn without_edges(self) -> Self {
        Self { has_edges: false, ..self }
    }

    /// Returns the tours that are set aside, because they came near the edge of a board that should have none.
    pub(in crate::kernel) fn run(
        &mut self,
        starter: &Starter,
        tours: Range<u64>,
        sink: &mut impl Sink,
        patience: Patience,
    ) -> Result<Vec<u64>, Abandoned> {
        let graph = starter.graph();
        self.finishes.resize((tours.end - tours.start) as usize, Finish::NONE);
        // A complete tour may be perfect.
        let notable_length = sink.notable_length(tours.start).min(graph.square_count());
        let visits = sink.by_square().map(|counts| counts.visits);
        self.crowd.walk(Job {
            starter,
            first: tours.start,
            launches: &mut self.launches,
            launched: 0,
            ends_from: if visits.is_some() { 0 } else { notable_length },
            finishes: &mut self.finishes,
            has_edges: self.has_edges,
            visits,
            patience,
        })?;

        if let Some(counts) = sink.by_square() {
            self.finishes.iter().for_each(|finish| counts.ends[graph.size().index(finish.end)] += 1);
        }
        let mut set_aside = Vec::new();
        for (number, &Finish { length, start, end }) in tours.zip(&self.finishes) {
            if length == 0 {
                set_aside.push(number);
            } else if length < notable_length {
                sink.count(Some(start), length, 1);
            } else {
                sink.record(Outcome::new(graph, number, length, start, end));
            }
        }
        Ok(set_aside)
    }
}
