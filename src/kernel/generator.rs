//! The random stream again, in a form that inlines into the kernels and can be laid out in lanes.

use crate::chess::{Graph, Square};
use crate::walk::{Rules, Start, tour_keys};

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The two SplitMix64 states whose next outputs seed one tour.
#[derive(Clone, Copy)]
pub(super) struct Keys([u64; 2]);

impl Keys {
    /// The keys before tour 1, so that `advance(t)` gives tour t's.
    pub(super) fn new(seed: u64) -> Self {
        Self(tour_keys(seed))
    }

    #[inline(always)]
    pub(super) fn advance(self, tours: u64) -> Self {
        let step = tours.wrapping_mul(GAMMA);
        Self([self.0[0].wrapping_add(step), self.0[1].wrapping_add(step)])
    }

    #[inline(always)]
    pub(super) fn generator(self) -> Generator {
        let (ab, cd) = (mix(self.0[0]), mix(self.0[1]));
        let [a, b, c, d] = [ab as u32, (ab >> 32) as u32, cd as u32, (cd >> 32) as u32];
        Generator([a, b, a ^ b ^ c, d])
    }
}

/// SplitMix64's output function.
#[inline(always)]
fn mix(state: u64) -> u64 {
    let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ state >> 31
}

/// Xoshiro128++. In place of its third word `c` it holds the next `b`, which is `a ^ b ^ c`. The
/// outputs are the same, and a step takes four exclusive-ors, not five.
#[derive(Clone, Copy, Default)]
pub(super) struct Generator(pub(super) [u32; 4]);

impl Generator {
    #[inline(always)]
    pub(super) fn next_words(&mut self) -> [u16; 2] {
        let [a, b, next_b, d] = self.0;
        let output = a.wrapping_add(d).rotate_left(7).wrapping_add(a);
        self.0 = [(a ^ d) ^ b, next_b, (a ^ d) ^ b << 9, (d ^ b).rotate_left(11)];
        [output as u16, (output >> 16) as u16]
    }
}

/// Many generators, with an array for each word of state, which lets the compiler vectorise them.
pub(super) struct Generators<const N: usize>([[u32; N]; 4]);

impl<const N: usize> Generators<N> {
    pub(super) fn new() -> Self {
        Self([[0; N]; 4])
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Generator {
        Generator(std::array::from_fn(|word| self.0[word][index]))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, generator: Generator) {
        (0..4).for_each(|word| self.0[word][index] = generator.0[word]);
    }

    /// Two words from each generator. Inlined, their states would crowd the caller's values out of the registers.
    #[inline(never)]
    pub(super) fn next_words(&mut self, words: &mut [[u16; 2]; N]) {
        for (index, words) in (0..N).zip(words) {
            let mut generator = self.get(index);
            *words = generator.next_words();
            self.set(index, generator);
        }
    }
}

/// What `word` draws from `0..n`, or `None` if it must be discarded. From nothing, it draws 0.
#[inline(always)]
pub(super) fn draw_with(word: u16, n: u32) -> Option<u32> {
    let product = u32::from(word) * n;
    // The first test nearly always settles it, and spares the division.
    (product & 0xffff >= n || !is_discarded(product, n)).then_some(product >> 16)
}

#[cold]
#[inline(always)]
fn is_discarded(product: u32, n: u32) -> bool {
    product & 0xffff < 65536 % n
}

/// A tour on its start, and what is left of its stream.
pub(super) struct Launch {
    pub(super) start: Square,
    pub(super) generator: Generator,
    /// The next word, if the start discarded one and so took half of an output.
    pub(super) spare_word: Option<u16>,
}

/// Begins any tour of a batch, always on a square of its graph.
pub(crate) struct Starter {
    pub(super) keys: Keys,
    graph: Graph,
    start: Start,
    /// The graph's, for `--start all`.
    squares: Vec<Square>,
}

impl Starter {
    pub(super) fn new(&Rules { graph, start, .. }: &Rules, seed: u64) -> Self {
        assert!(
            start.square().is_none_or(|start| graph.contains(start)),
            "the kernels rely on starts that are squares"
        );
        let squares = if start == Start::All { graph.squares().collect() } else { Vec::new() };
        Self { keys: Keys::new(seed), graph, start, squares }
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(super) fn start(&self) -> Start {
        self.start
    }

    #[inline(always)]
    pub(super) fn launch(&self, tour: u64) -> Launch {
        let mut launch = Launch {
            start: Square::new(0, 0),
            generator: self.keys.advance(tour).generator(),
            spare_word: None,
        };
        let (rows, cols) = (self.graph.size().rows(), self.graph.size().cols());
        launch.start = match self.start {
            Start::Square(square) => square,
            Start::All => self.squares[((tour - 1) % self.squares.len() as u64) as usize],
            Start::Random => loop {
                let place = Square::new(launch.draw(rows), launch.draw(cols));
                if !self.graph.has_holes() || self.graph.contains(place) {
                    break place;
                }
            },
        };
        launch
    }
}

impl Launch {
    #[inline(always)]
    pub(super) fn draw(&mut self, n: u16) -> u16 {
        loop {
            let word = self.spare_word.take().unwrap_or_else(|| {
                let [low, high] = self.generator.next_words();
                self.spare_word = Some(high);
                low
            });
            if let Some(drawn) = draw_with(word, n.into()) {
                return drawn as u16;
            }
        }
    }
}
