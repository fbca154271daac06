//! Moving the unfinished tours of a pool into fewer blocks.

use super::block::Block;
use crate::kernel::set_bits;
use crate::kernel::vector::lanes::Lanes;

pub(in crate::kernel::vector) trait Packing<V: Lanes>: Send + 'static {
    /// Moves the tours of `emptied` into the idle lanes of `kept`, which has enough of them.
    fn pack(cpu: V::Cpu, kept: &mut [Block<V>], emptied: &mut [Block<V>]);
}

/// Copies most tours one at a time, which any vectors can do.
pub(in crate::kernel::vector) struct LaneByLane;

impl<V: Lanes> Packing<V> for LaneByLane {
    #[inline(always)]
    fn pack(cpu: V::Cpu, kept: &mut [Block<V>], emptied: &mut [Block<V>]) {
        // About half can move without changing lanes, which gains 4% overall.
        for (home, from) in kept.iter_mut().zip((0..emptied.len()).cycle()) {
            adopt_in_place(cpu, home, &mut emptied[from]);
        }
        let mut home = 0;
        for from in emptied {
            for from_lane in set_bits(from.walking) {
                while kept[home].walking == V::ALL_LANES {
                    home += 1;
                }
                adopt(&mut kept[home], from, from_lane % V::LANES);
            }
        }
    }
}

/// Copies one tour into the first idle lane of `home`.
#[inline(always)]
fn adopt<V: Lanes>(home: &mut Block<V>, from: &mut Block<V>, from_lane: usize) {
    let lane = home.walking.trailing_ones() as usize % V::LANES;
    home.pair_fields(from, |ours, theirs| ours.bytes_mut()[lane] = theirs.bytes()[from_lane]);
    for (ours, theirs) in home.generators.0[lane % 4].iter_mut().zip(&mut from.generators.0[from_lane % 4]) {
        ours.u32s()[lane / 4] = theirs.u32s()[from_lane / 4];
    }
    home.walking |= 1 << lane;
}

/// Takes every tour whose lane is idle in `home`, all at once.
#[inline(always)]
fn adopt_in_place<V: Lanes>(cpu: V::Cpu, home: &mut Block<V>, from: &mut Block<V>) {
    let moving = from.walking & !home.walking;
    home.walking |= moving;
    from.walking ^= moving;

    // Give each lane its own bit of `moving`, and carry that up to the top bit.
    let own_byte = V::by_lane(cpu, |lane| lane / 8).lookup(V::repeat(cpu, moving.to_le_bytes()));
    let is_moving = (own_byte & V::by_lane(cpu, |lane| 1 << (lane % 8))) + V::splat(cpu, 0x7f);
    home.pair_fields(
        from,
        #[inline(always)]
        |ours, theirs| *ours = is_moving.if_negative(*theirs, *ours),
    );
    for (vector, (ours, theirs)) in (0..).zip(home.generators.0.iter_mut().zip(&from.generators.0)) {
        let is_moving = over_generators(cpu, is_moving, vector);
        for (ours, theirs) in ours.iter_mut().zip(theirs) {
            *ours = is_moving.if_negative(*theirs, *ours);
        }
    }
}

/// Spreads each lane's byte over the four bytes of its generator, for one of the four vectors.
#[inline(always)]
pub(super) fn over_generators<V: Lanes>(cpu: V::Cpu, by_lane: V, vector: u8) -> V {
    V::by_lane(cpu, |lane| lane % 16 / 4 * 4 + vector).lookup(by_lane)
}
