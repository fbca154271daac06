//! A set of frontiers, each with the number of ways to reach it, and the step from one set to the next.

use super::budget::{Budget, Charge, Stop};
use super::key::{Key, Slot, degree, hash, not_bare, not_full};
use super::step::{Successors, Transition};
use super::{limbs, parallel};

/// A bucket and its index stay in a core's own cache.
const BUCKET_BYTES: usize = 96 << 10;
const MOST_BUCKETS: usize = 4096;
/// A smaller set is not worth sorting into buckets.
const LEAST_BUCKETS: usize = 4;
/// States are sorted a batch at a time, so that the set is never held twice.
const LEAST_BATCH_BYTES: usize = 1 << 20;
const MOST_BATCHES: usize = 512;

#[derive(Clone, Copy)]
pub(super) struct State<const N: usize> {
    /// A whole key's alignment would make a state a third larger.
    key_halves: [u64; 2],
    pub(super) ways: [u64; N],
}

impl<const N: usize> State<N> {
    fn new(key: Key, ways: [u64; N]) -> Self {
        Self { key_halves: [key as u64, (key >> 64) as u64], ways }
    }

    pub(super) fn key(&self) -> Key {
        Key::from(self.key_halves[0]) | Key::from(self.key_halves[1]) << 64
    }
}

/// Adds up the ways of states that have one key.
pub(super) struct StateSums<const N: usize> {
    pub(super) states: Vec<State<N>>,
    /// Open addressing. A cell is 0, or 1 more than a place in `states`.
    cells: Vec<u32>,
    pub(super) has_overflowed: bool,
}

impl<const N: usize> StateSums<N> {
    pub(super) fn new(expected: usize) -> Self {
        Self {
            states: Vec::with_capacity(expected),
            cells: vec![0; (4 * expected).max(8).next_power_of_two()],
            has_overflowed: false,
        }
    }

    /// The cell that has this key, or else the empty one where it belongs.
    #[inline]
    fn find(&self, key: Key) -> usize {
        let mut cell = (hash(key) >> (self.cells.len().leading_zeros() + 1)) as usize;
        while self.cells[cell] != 0 && self.states[self.cells[cell] as usize - 1].key() != key {
            cell = (cell + 1) & (self.cells.len() - 1);
        }
        cell
    }

    #[inline(always)]
    pub(super) fn add(&mut self, key: Key, ways: &[u64; N]) {
        let cell = self.find(key);
        if let Some(place) = self.cells[cell].checked_sub(1) {
            self.has_overflowed |= limbs::add(&mut self.states[place as usize].ways, ways);
            return;
        }
        self.states.push(State::new(key, *ways));
        self.cells[cell] = self.states.len() as u32;
        if 2 * self.states.len() > self.cells.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.cells = vec![0; 4 * self.cells.len()];
        for place in 0..self.states.len() {
            let cell = self.find(self.states[place].key());
            self.cells[cell] = place as u32 + 1;
        }
    }
}

/// Some of a set's states.
struct Chunk<'a, const N: usize> {
    states: Vec<State<N>>,
    _charge: Charge<'a>,
}

impl<'a, const N: usize> Chunk<'a, N> {
    fn new(mut states: Vec<State<N>>, budget: &'a Budget) -> Result<Self, Stop> {
        states.shrink_to_fit();
        Ok(Self { _charge: budget.charge(size_of_val(&states[..]))?, states })
    }
}

/// No key is in it twice.
#[derive(Default)]
pub(super) struct States<'a, const N: usize>(Vec<Chunk<'a, N>>);

impl<'a, const N: usize> States<'a, N> {
    /// There is one way to have decided nothing.
    pub(super) fn first(budget: &'a Budget) -> Result<Self, Stop> {
        let ways = std::array::from_fn(|limb| u64::from(limb == 0));
        Ok(Self(vec![Chunk::new(vec![State::new(0, ways)], budget)?]))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|chunk| chunk.states.len()).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * size_of::<State<N>>()
    }

    pub(super) fn to_vec(&self) -> Vec<State<N>> {
        self.0.iter().flat_map(|chunk| &chunk.states).copied().collect()
    }

    pub(super) fn after(self, step: &Transition, budget: &'a Budget) -> Result<Self, Stop> {
        let merge = |slices: &[&[State<N>]]| {
            let mut sums = StateSums::new(2 * slices.iter().map(|slice| slice.len()).sum::<usize>());
            let mut successors = Successors::new();
            for states in slices.iter().flat_map(|slice| slice.chunks(Successors::STATES)) {
                for &(key, from) in successors.of(states.iter().map(State::key), step) {
                    sums.add(key, &states[from].ways);
                }
            }
            if sums.has_overflowed { Err(Stop::Overflow) } else { Chunk::new(sums.states, budget) }
        };
        let buckets = (self.bytes() / BUCKET_BYTES).min(MOST_BUCKETS);
        if buckets < LEAST_BUCKETS {
            return Ok(Self(vec![merge(&self.0.iter().map(|chunk| &chunk.states[..]).collect::<Vec<_>>())?]));
        }
        // States never merge if they differ in the degree of a vertex that the step does not touch.
        let bucket_of = |key: Key| {
            let degrees = not_full(key) & !step.touched | (not_bare(key) & !step.touched) >> 1;
            (((hash(degrees) >> 32) * buckets as u64) >> 32) as usize
        };
        let batches: Vec<SortedRun<N>> =
            parallel::map(self.batches(), |chunks| Ok(SortedRun::new(chunks, buckets, bucket_of)))?;
        let bucket =
            |bucket: usize| merge(&batches.iter().map(|batch| batch.bucket(bucket)).collect::<Vec<_>>());
        parallel::map((0..buckets).collect(), bucket).map(Self)
    }

    /// By the degree of the vertex in `slot`.
    pub(super) fn split(self, slot: Slot, budget: &'a Budget) -> Result<[Self; 3], Stop> {
        let split = |chunks: Vec<Chunk<N>>| {
            let batch = SortedRun::new(chunks, 3, |key| degree(key, slot));
            let by_degree = [0, 1, 2].map(|degree| batch.bucket(degree).to_vec());
            drop(batch);
            Ok(by_degree)
        };
        let all = parallel::map(self.batches(), split)?;
        let mut sets = [0, 1, 2].map(|_| Self(Vec::new()));
        for (degree, states) in all.into_iter().flat_map(|by_degree| by_degree.into_iter().enumerate()) {
            sets[degree].0.push(Chunk::new(states, budget)?);
        }
        Ok(sets)
    }

    fn batches(self) -> Vec<Vec<Chunk<'a, N>>> {
        let (enough, mut batches, mut bytes) =
            (LEAST_BATCH_BYTES.max(self.bytes() / MOST_BATCHES), vec![Vec::new()], 0);
        for chunk in self.0 {
            if bytes >= enough {
                batches.push(Vec::new());
                bytes = 0;
            }
            bytes += size_of_val(&chunk.states[..]);
            batches.last_mut().expect("it is never empty").push(chunk);
        }
        batches
    }
}

/// The states of some chunks, sorted by bucket.
struct SortedRun<'a, const N: usize> {
    states: Vec<State<N>>,
    /// Where each bucket begins, and then where the last one ends.
    starts: Vec<u32>,
    _charges: Vec<Charge<'a>>,
}

impl<'a, const N: usize> SortedRun<'a, N> {
    fn new(chunks: Vec<Chunk<'a, N>>, buckets: usize, bucket_of: impl Fn(Key) -> usize) -> Self {
        let all = || chunks.iter().flat_map(|chunk| &chunk.states);
        let places: Vec<u16> = all().map(|state| bucket_of(state.key()) as u16).collect();
        let mut starts = vec![0; buckets + 1];
        places.iter().for_each(|&bucket| starts[usize::from(bucket)] += 1);
        // Each is first where its bucket ends, and comes down to its start as the bucket fills.
        (1..=buckets).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut states = vec![State::new(0, [0; N]); places.len()];
        for (state, &bucket) in all().zip(&places) {
            starts[usize::from(bucket)] -= 1;
            states[starts[usize::from(bucket)] as usize] = *state;
        }
        Self { states, starts, _charges: chunks.into_iter().map(|chunk| chunk._charge).collect() }
    }

    fn bucket(&self, bucket: usize) -> &[State<N>] {
        &self.states[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}
