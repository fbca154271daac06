//! The kernel from outside: it fills a pool with tours, and passes on what became of them.

use std::ops::Range;

use super::block::square_at;
use super::lineup::line_up;
use super::packing::Packing;
use super::pool::{Endings, Notable, POOL_BLOCKS, Pool, PoolOf};
use super::visits::Visits;
use crate::chess::Leap;
use crate::kernel::generator::Starter;
use crate::kernel::outcome::{Outcome, Sink};
use crate::kernel::vector::lanes::Lanes;
use crate::walk::Rules;

pub(crate) struct Lockstep {
    pool: Box<dyn Pool>,
    pool_tours: usize,
}

impl Lockstep {
    /// The rules must [suit](super::suits) it.
    pub(in crate::kernel::vector) fn new<V: Lanes, P: Packing<V>>(cpu: V::Cpu, rules: &Rules) -> Self {
        Self { pool: Box::new(PoolOf::<V, P>::new(cpu, rules)), pool_tours: POOL_BLOCKS * V::LANES }
    }

    /// A pool takes one word a move. Returns the tours that discard one, which the sink has not been given.
    pub(in crate::kernel) fn run(
        &mut self,
        starter: &Starter,
        tours: Range<u64>,
        sink: &mut impl Sink,
    ) -> Vec<u64> {
        let (graph, first) = (starter.graph(), tours.start);
        let visits = sink.by_square().map(|_| Box::new(Visits::new()));
        let mut endings =
            Endings { notable_length: 0, counts: [0; _], notable: Vec::new(), visits, set_aside: Vec::new() };
        let mut lineups = line_up(starter, tours, self.pool_tours).peekable();
        while let Some(lineup) = lineups.next() {
            // A pool keeps no count of drawn starts, so each tour must come out by itself.
            let counts_drawn_starts = endings.visits.is_some() && lineup.start.is_none();
            // A complete tour may be perfect.
            let notable_length = sink.notable_length(first).min(graph.square_count());
            endings.notable_length = if counts_drawn_starts { 0 } else { notable_length };
            self.pool.walk(starter, &lineup, &mut endings);
            if lineups.peek().is_none_or(|next| next.start != lineup.start) {
                for (length, tours) in (0..).zip(&mut endings.counts) {
                    sink.count(lineup.start, length, std::mem::take(tours).into());
                }
            }
            for Notable { offset, length, start, place } in endings.notable.drain(..) {
                let number = lineup.number(offset.into());
                let end_colour = (Leap::KNIGHT.colour(start) + usize::from(length - 1)) % 2;
                sink.record(Outcome::new(graph, number, length.into(), start, square_at(place, end_colour)));
            }
        }
        if let Some((ours, all)) = endings.visits.zip(sink.by_square()) {
            ours.add_to(graph, all);
        }
        endings.set_aside
    }
}
