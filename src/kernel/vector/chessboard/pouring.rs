//! Packing for vectors that can permute all their lanes at once.

use super::block::Block;
use super::packing::{Packing, over_generators};
use crate::kernel::vector::lanes::{Lanes, Mask};

/// Vectors in which any lane can read any other.
pub(in crate::kernel::vector) trait Permute: Lanes {
    /// Gives the first of `lanes` the number of the first of `partners`, and so on. A lane that gets
    /// no partner is negative.
    fn pair_up(cpu: Self::Cpu, lanes: Mask, partners: Mask) -> Self;
    /// `table[self % LANES]`.
    fn permute(self, table: Self) -> Self;
    /// The same for 32-bit numbers, of which four vectors hold `LANES`.
    fn permute_u32(self, table: [Self; 4]) -> Self;
}

/// Pours one block into another, with a permutation for each field.
pub(in crate::kernel::vector) struct Pouring;

impl<V: Permute> Packing<V> for Pouring {
    #[inline(always)]
    fn pack(cpu: V::Cpu, kept: &mut [Block<V>], emptied: &mut [Block<V>]) {
        let mut home = 0;
        for from in emptied {
            while from.walking != 0 {
                pour(cpu, &mut kept[home], from);
                home += usize::from(kept[home].walking == V::ALL_LANES);
            }
        }
    }
}

/// Takes tours until `home` is full or `from` is empty.
#[inline(always)]
fn pour<V: Permute>(cpu: V::Cpu, home: &mut Block<V>, from: &mut Block<V>) {
    let idle = V::ALL_LANES ^ home.walking;
    // Each is negative in the lanes that do not change.
    let (source, destination) = (V::pair_up(cpu, idle, from.walking), V::pair_up(cpu, from.walking, idle));
    home.walking |= idle & !source.negative_lanes();
    from.walking &= destination.negative_lanes();

    home.pair_fields(
        from,
        #[inline(always)]
        |ours, theirs| *ours = source.if_negative(*ours, source.permute(*theirs)),
    );
    let generator_of_lane = V::by_lane(cpu, |lane| lane % 4 * (V::LANES as u8 / 4) + lane / 4);
    let source_generator = source.if_negative(source, source.permute(generator_of_lane));
    let [a, b, c, d] = &from.generators.0;
    for (vector, ours) in (0..).zip(&mut home.generators.0) {
        let source = over_generators(cpu, source_generator, vector);
        for (word, ours) in ours.iter_mut().enumerate() {
            *ours = source.if_negative(*ours, source.permute_u32([a[word], b[word], c[word], d[word]]));
        }
    }
}
