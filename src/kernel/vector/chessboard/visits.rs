//! Which squares the tours ended on and visited, from the boards that they leave behind.

use super::block::{Block, locate, place_of};
use crate::chess::{Graph, Leap};
use crate::kernel::outcome::BySquare;
use crate::kernel::vector::lanes::Lanes;

pub(super) struct Visits {
    /// By colour and place.
    ends: [[u32; 256]; 2],
    /// For each of a colour's four bytes, how many tours ended with each value in it. Eight counts a
    /// tour cost far less than one for each square.
    free: [[[u32; 256]; 4]; 2],
}

impl Visits {
    pub(super) fn new() -> Self {
        Self { ends: [[0; 256]; 2], free: [[[0; 256]; 4]; 2] }
    }

    /// Counts the tour in `lane`, which is stuck on this place in this half of the board.
    #[inline(always)]
    pub(super) fn add<V: Lanes>(&mut self, block: &Block<V>, lane: usize, end: u8, end_half: usize) {
        let start_colour = block.start_colour(lane);
        self.ends[(start_colour + end_half) % 2][usize::from(end)] += 1;
        for (half, free) in block.free.iter().enumerate() {
            for (counts, rows) in self.free[(start_colour + half) % 2].iter_mut().zip(free) {
                counts[usize::from(rows.bytes()[lane])] += 1;
            }
        }
    }

    pub(super) fn add_to(&self, graph: &Graph, all: BySquare) {
        for square in graph.squares() {
            let (colour, index, (byte, bit)) =
                (Leap::KNIGHT.colour(square), graph.size().index(square), locate(square));
            all.ends[index] += u64::from(self.ends[colour][usize::from(place_of(square))]);
            // The values in which the square's bit is clear make every other run.
            let runs = self.free[colour][byte].chunks(bit.into()).step_by(2);
            all.visits[index] += u64::from(runs.map(|run| run.iter().sum::<u32>()).sum::<u32>());
        }
    }
}
