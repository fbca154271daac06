//! Counts the ways to put a left state and a right one together into one cycle.
//!
//! Both sides have paths between the same ends, so each state is a pairing of those. Two pairings
//! make one cycle if a walk that follows them in turn comes back only after it has met every end.

use num_bigint::BigUint;

use super::budget::Stop;
use super::key::{Slot, link, mate};
use super::limbs::{self, Total};
use super::states::{State, StateSums};

/// With no more states than this on one side, it is quickest to try all pairs.
const FEW: usize = 16;

pub(super) fn join<const N: usize>(
    left: &mut [State<N>],
    right: &mut [State<N>],
    ends: &[Slot],
) -> Result<BigUint, Stop> {
    let mut join = Join { total: Total::new(N), has_overflowed: false };
    // With no ends, the sides have no edges to meet by.
    if !ends.is_empty() {
        join.add(left, right, ends);
    }
    if join.has_overflowed { Err(Stop::Overflow) } else { Ok(join.total.into_number()) }
}

struct Join {
    total: Total,
    has_overflowed: bool,
}

impl Join {
    /// The states of the larger side that pair the first end with some other all act on the smaller
    /// side as one edge between those two. That leaves a join with two ends fewer.
    fn add<const N: usize>(&mut self, a: &mut [State<N>], b: &mut [State<N>], ends: &[Slot]) {
        let (smaller, larger) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        if smaller.len() <= FEW {
            return self.add_all_pairs(smaller, larger, ends);
        }
        let first = ends[0];
        larger.sort_unstable_by_key(|state| mate(state.key(), first));
        for group in larger.chunk_by_mut(|a, b| mate(a.key(), first) == mate(b.key(), first)) {
            let (second, mut linked) = (mate(group[0].key(), first), StateSums::new(smaller.len()));
            for state in &*smaller {
                if let (key, true) = link(state.key(), first, second) {
                    linked.add(key, &state.ways);
                }
            }
            self.has_overflowed |= linked.has_overflowed;
            let rest: Vec<Slot> = ends[1..].iter().copied().filter(|&end| end != second).collect();
            self.add(&mut linked.states, group, &rest);
        }
    }

    fn add_all_pairs<const N: usize>(&mut self, few: &[State<N>], many: &[State<N>], ends: &[Slot]) {
        let mates = |state: &State<N>| {
            let mut mates = [0; 32];
            ends.iter().for_each(|&end| mates[usize::from(end & 31)] = mate(state.key(), end));
            mates
        };
        let mut partners: Vec<([Slot; 32], [u64; N])> =
            few.iter().map(|state| (mates(state), [0; N])).collect();
        for state in many {
            let theirs = mates(state);
            for (ours, sum) in &mut partners {
                let (mut at, mut is_one_cycle) = (ends[0], true);
                for _ in 1..ends.len() / 2 {
                    at = theirs[usize::from(ours[usize::from(at & 31)] & 31)];
                    is_one_cycle &= at != ends[0];
                }
                // A mask is quicker than a branch that cannot be predicted.
                let mask = u64::from(is_one_cycle).wrapping_neg();
                self.has_overflowed |= limbs::add(sum, &state.ways.map(|limb| limb & mask));
            }
        }
        few.iter().zip(&partners).for_each(|(state, (_, sum))| self.total.add_product(&state.ways, sum));
    }
}
