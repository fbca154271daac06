//! What `strips` and `grid` share: a board of bytes for each lane, and the piece's place in it.

use crate::kernel::vector::lanes::{Lanes, Mask};

/// A 32-bit offset into the memory for each lane, in the order that two rounds of [`Lanes::zip`] give.
#[derive(Clone, Copy)]
pub(super) struct Places<V>([V; 4]);

/// The lanes that have the same position in their sixteens: `4 * quarter + index`.
#[derive(Clone, Copy)]
pub(super) struct Group {
    quarter: usize,
    index: usize,
}

impl Group {
    #[inline(always)]
    pub(super) fn lane(self, sixteen: usize) -> usize {
        16 * sixteen + 4 * self.quarter + self.index
    }
}

/// Sixteen signed 32-bit distances, as a table for each of their bytes.
pub(super) struct Distances<V>([V; 4]);

impl<V: Lanes> Distances<V> {
    pub(super) fn new(cpu: V::Cpu, entry: impl Fn(u8) -> i32) -> Self {
        Self(std::array::from_fn(|byte| V::table(cpu, |index| entry(index).to_le_bytes()[byte])))
    }
}

impl<V: Lanes> Places<V> {
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> usize {
        u32::from_le_bytes(self.0[lane / 4 % 4].bytes().as_chunks().0[lane / 16 * 4 + lane % 4]) as usize
    }

    /// The place of the group's lane in one sixteen.
    #[inline(always)]
    pub(super) fn of(&self, group: Group, sixteen: usize) -> usize {
        u32::from_le_bytes(self.0[group.quarter].bytes().as_chunks().0[4 * sixteen + group.index]) as usize
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, place: usize) {
        self.0[lane / 4 % 4].u32s()[lane / 16 * 4 + lane % 4] = (place as u32).to_le_bytes();
    }

    /// Each lane's place, moved by the distance that its `index` names.
    #[inline(always)]
    pub(super) fn moved(&self, index: V, Distances(tables): &Distances<V>) -> Self {
        let even_bytes = index.lookup(tables[0]).zip(index.lookup(tables[2]));
        let odd_bytes = index.lookup(tables[1]).zip(index.lookup(tables[3]));
        Self(spelled_out!(part in [0 1 2 3] => {
            self.0[part].add_u32(even_bytes[part / 2].zip(odd_bytes[part / 2])[part % 2])
        }))
    }
}

/// The bytes of a [`Memory`], for loads and stores whose range is checked only with debug assertions.
#[derive(Clone, Copy)]
pub(super) struct RawBytes(*mut [u8]);

impl RawBytes {
    /// The address of sixteen bytes, `step` away from `place`.
    #[inline(always)]
    pub(super) fn at(self, place: usize, step: isize) -> *mut u8 {
        debug_assert!(place.checked_add_signed(step).is_some_and(|first| first + 16 <= self.0.len()));
        self.0.cast::<u8>().wrapping_add(place).wrapping_offset(step)
    }
}

pub(super) struct Memory<V> {
    /// Every lane's board, one after another. A lane's pages are touched only once it gets a tour.
    bytes: Vec<u8>,
    board_size: usize,
    /// The byte of each piece's square, which is never in a margin.
    pub(super) places: Places<V>,
    /// The range of a lane's places since its board was fresh.
    lowest: Places<V>,
    highest: Places<V>,
    /// What [`Self::gather`] has fetched. Left in registers, all the loads would be spilled before their use.
    fetched: [V; 16],
}

/// A board's size with room for a load from its last byte. An odd number of cache lines spreads the lanes
/// over the sets of the cache.
pub(super) fn padded(size: i32) -> usize {
    64 * ((size as usize + 16).div_ceil(64) | 1)
}

impl<V: Lanes> Memory<V> {
    /// The boards begin as zeros. A lane's first launch copies in all that lies between these two places.
    pub(super) fn new(cpu: V::Cpu, board_size: usize, first_square: usize, last_square: usize) -> Self {
        let [mut lowest, mut highest] = [Places([V::zero(cpu); 4]); 2];
        for lane in 0..V::LANES {
            lowest.set(lane, lane * board_size + first_square);
            highest.set(lane, lane * board_size + last_square);
        }
        let bytes = vec![0; V::LANES * board_size];
        Self { bytes, board_size, places: lowest, lowest, highest, fetched: [V::zero(cpu); 16] }
    }

    /// Copies from `fresh` what the lane's last tour changed, which is within `reach` of where it went.
    #[inline(always)]
    pub(super) fn launch(&mut self, lane: usize, fresh: &[u8], reach: usize, start: usize) {
        let base = lane * self.board_size;
        let stale = self.lowest.get(lane) - base - reach..=self.highest.get(lane) - base + reach;
        self.bytes[base..][stale.clone()].copy_from_slice(&fresh[stale]);
        self.places.set(lane, base + start);
        self.lowest.set(lane, base + start);
        self.highest.set(lane, base + start);
    }

    /// For loads only.
    #[inline(always)]
    pub(super) fn bytes_to_read(&self) -> RawBytes {
        RawBytes(std::ptr::from_ref(self.bytes.as_slice()).cast_mut())
    }

    /// The lane's board, and the least and the greatest of its piece's places in that since it was fresh.
    #[inline(always)]
    pub(super) fn extent(&self, lane: usize) -> (&[u8], [usize; 2]) {
        let base = lane * self.board_size;
        (
            &self.bytes[base..][..self.board_size],
            [self.lowest.get(lane) - base, self.highest.get(lane) - base],
        )
    }

    /// Where the lane's piece is, from the first byte of its board.
    #[inline(always)]
    pub(super) fn place(&self, lane: usize) -> usize {
        self.places.get(lane) - lane * self.board_size
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, index: V, distances: &Distances<V>) {
        self.places = self.places.moved(index, distances);
        self.lowest.0 = spelled_out!(part in [0 1 2 3] => self.lowest.0[part].min_u32(self.places.0[part]));
        self.highest.0 = spelled_out!(part in [0 1 2 3] => self.highest.0[part].max_u32(self.places.0[part]));
    }

    /// Fetches eight bytes for each of the `walking` lanes, and returns a vector for each of the eight.
    ///
    /// `fetch` is given the memory, the places and a group. It returns each lane's bytes at the start of its sixteen.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        walking: Mask,
        fetch: impl Fn(RawBytes, &Places<V>, Group) -> V,
    ) -> [V; 8] {
        let bytes = RawBytes(self.bytes.as_mut_slice());
        let wanted = walking | walking >> 16 | walking >> 32 | walking >> 48;
        for quarter in 0..4 {
            if wanted >> (4 * quarter) & 0xf != 0 {
                spelled_out!(index in [0 1 2 3] => {
                    self.fetched[4 * quarter + index] = fetch(bytes, &self.places, Group { quarter, index });
                });
            }
        }
        transposed(&self.fetched)
    }
}

/// A vector for each of eight bytes. Lane `l` has those at the start of sixteen `l / 16` of vector `l % 16`.
#[inline(always)]
pub(super) fn transposed<V: Lanes>(vectors: &[V; 16]) -> [V; 8] {
    // Each round of zips moves one bit of the lane's number into the byte's position.
    let zipped = by_move!(index => vectors[index].zip(vectors[index + 8])[0]);
    let zipped = by_move!(index => zipped[index / 2].zip(zipped[index / 2 + 4])[index % 2]);
    let zipped = by_move!(index => zipped[index / 2].zip(zipped[index / 2 + 4])[index % 2]);
    by_move!(index => zipped[index / 2].zip(zipped[index / 2 + 4])[index % 2])
}
