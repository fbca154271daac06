//! Which tours go in a pool together.

use std::ops::Range;

use crate::chess::Square;
use crate::kernel::generator::Starter;
use crate::walk::Start;

/// Evenly spaced tours: at least one, and at most a pool's worth.
#[derive(Clone, Copy)]
pub(super) struct Lineup {
    first: u64,
    pub(super) spacing: u64,
    pub(super) tours: usize,
    /// Where they all start, unless each draws its own start.
    pub(super) start: Option<Square>,
}

impl Lineup {
    /// The number of the tour at this place in the lineup.
    #[inline(always)]
    pub(super) fn number(&self, offset: usize) -> u64 {
        self.first + offset as u64 * self.spacing
    }
}

/// With `--start all`, the tours from each square have lineups of their own.
pub(super) fn line_up(
    starter: &Starter,
    tours: Range<u64>,
    pool_tours: usize,
) -> impl Iterator<Item = Lineup> {
    let spacing = if starter.start() == Start::All { starter.graph().square_count().into() } else { 1 };
    let end = tours.end;
    tours.take(spacing as usize).flat_map(move |earliest| {
        let start = (starter.start() != Start::Random).then(|| starter.launch(earliest).start);
        (earliest..end).step_by(spacing as usize * pool_tours).map(move |first| {
            let tours = (end - first).div_ceil(spacing).min(pool_tours as u64) as usize;
            Lineup { first, spacing, tours, start }
        })
    })
}
