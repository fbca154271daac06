//! The kernel for a single leap or a king, with any strategy and ties.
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
use moves::Moves;
use rolled::{Orientation, Rolled};
use strips::Strips;
use walk::{AnyCrowd, Crowd, Job};

use super::lanes::Lanes;
use crate::chess::Piece;
use crate::kernel::generator::Starter;
use crate::kernel::outcome::{Outcome, Sink};
use crate::kernel::{Abandoned, Patience};
use crate::walk::{Rules, Strategy};

/// A way to keep the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutKind {
    Rolled,
    Strips,
    /// Strips whose board stands for the middle of the unbounded one, so that its edges are false.
    MiddleStrips,
    Grid,
}

impl LayoutKind {
    /// Those for a board with edges, the fastest first.
    pub(in crate::kernel) const ALL: [Self; 3] = [Self::Rolled, Self::Strips, Self::Grid];

    /// The first that suits the rules, or why none does.
    pub(in crate::kernel) fn best_for(rules: &Rules) -> Result<Self, &'static str> {
        Self::ALL.into_iter().find(|layout| layout.suits(rules)).ok_or_else(|| {
            if Moves::try_of(rules.graph.piece()).is_none() {
                "the only compound --piece that the vector kernels take is the king"
            } else if rules.graph.wrap().is_some() {
                "with --wrap the vector kernels take only a piece with eight moves on some boards of up to 16 columns, and not roth"
            } else {
                "the --piece leaps too far for a vector kernel on so large a --board"
            }
        })
    }

    pub(in crate::kernel) fn suits(self, Rules { graph, strategy, .. }: &Rules) -> bool {
        let (piece, is_flat) = (graph.piece(), graph.wrap().is_none());
        if Moves::try_of(piece).is_none() {
            return false;
        }
        // Strips have no degrees, and two moves to a row.
        let needs_bytes = strategy.uses_degrees() || piece == Piece::KING;
        match self {
            // The compass follows a piece by its steps, which a joined edge would falsify.
            Self::Rolled => {
                Orientation::best_for(graph).is_some() && (is_flat || *strategy != Strategy::Roth)
            }
            Self::Strips | Self::MiddleStrips => {
                is_flat && !needs_bytes && piece.reach() <= strips::LONGEST_LEAP
            }
            Self::Grid => is_flat && needs_bytes && piece.reach() <= grid::LONGEST_LEAP,
        }
    }
}

/// The kernel with its working memory, whatever the vectors and the layout.
pub(crate) struct Window {
    crowd: Box<dyn AnyCrowd>,
    launches: Launches,
    finishes: Vec<Finish>,
}

impl Window {
    /// The layout must suit the rules.
    pub(super) fn new<V: Lanes>(cpu: V::Cpu, rules: &Rules, layout: LayoutKind) -> Self {
        assert!(layout.suits(rules), "the loads of {layout:?} would leave these boards");
        let is_king = rules.graph.piece() == Piece::KING;
        let crowd: Box<dyn AnyCrowd> = match layout {
            LayoutKind::Rolled if is_king => {
                Box::new(Crowd::new(cpu, rules, Rolled::<V, true>::new(cpu, rules)))
            }
            LayoutKind::Rolled => Box::new(Crowd::new(cpu, rules, Rolled::<V, false>::new(cpu, rules))),
            LayoutKind::Strips | LayoutKind::MiddleStrips => {
                let strips = Strips::<V>::new(cpu, &rules.graph, layout == LayoutKind::MiddleStrips);
                Box::new(Crowd::new(cpu, rules, strips))
            }
            LayoutKind::Grid if is_king => {
                Box::new(Crowd::new(cpu, rules, Grid::<V, 3>::new(cpu, rules, [0, 3, 5])))
            }
            LayoutKind::Grid => Box::new(Crowd::new(cpu, rules, Grid::<V, 4>::new(cpu, rules, [0, 2, 4, 6]))),
        };
        Self { crowd, launches: Launches::default(), finishes: Vec::new() }
    }

    /// Returns the tours that are set aside, because they came near a false edge.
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
