//! From a mask of up to eight kept moves and a draw, to the move that is made.

use super::set_bits;
use crate::walk::Strategy;

/// By mask: how many values to draw from, and the step for each of them. With no move, there is no value.
pub(super) type Choices<Step> = [(u8, [Step; 8]); 256];

/// Bit `n` of a mask stands for `steps[n]`.
pub(super) fn choices<Step: Copy + Default>(strategy: Strategy, steps: [Step; 8]) -> Choices<Step> {
    std::array::from_fn(|kept| {
        let (kept, mut chosen) = (kept as u8, [Step::default(); 8]);
        if strategy == Strategy::Scan && kept != 0 {
            let first_legal =
                |drawn: usize| (drawn + kept.rotate_right(drawn as u32).trailing_zeros() as usize) % 8;
            return (8, std::array::from_fn(|drawn| steps[first_legal(drawn)]));
        }
        chosen.iter_mut().zip(set_bits(kept.into())).for_each(|(chosen, number)| *chosen = steps[number]);
        (kept.count_ones() as u8, chosen)
    })
}
