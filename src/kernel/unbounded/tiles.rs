//! The squares that one tour of the unbounded board has visited, in tiles of bits that are made as it enters them.

use std::collections::HashMap;

use crate::chess::{Offset, Piece, Step};

/// A tile's side. Row and column then make a 16-bit place, with the row in its high byte.
const SIDE: i32 = 256;
/// This tile stays blank, and stands for every one that has not been entered.
const UNMADE: u32 = 0;
const FIRST: u32 = 1;
/// Between tours, the memory of so many tiles is kept, which is 2 MiB.
const TILES_KEPT: usize = 256;

struct Tile {
    visited: [u64; (SIDE * SIDE / 64) as usize],
    /// The three by three tiles that have this one in the middle, in reading order.
    around: [u32; 9],
    /// In tiles from the first.
    position: Offset,
}

impl Tile {
    const BLANK: Self = Self { visited: [0; _], around: [UNMADE; 9], position: Offset::START };

    #[inline(always)]
    fn bit(&self, place: u16) -> u32 {
        (self.visited[usize::from(place / 64)] >> (place % 64)) as u32 & 1
    }
}

/// The place of a square within whichever tile has it. Places add as rows and columns do, while they stay in one tile.
#[inline(always)]
fn place_of(Offset { down, right }: Offset) -> u16 {
    (down * SIDE + right.rem_euclid(SIDE)) as u16
}

/// Which of a tile's [`Tile::around`] has the square that is this far from its corner.
#[inline(always)]
fn side_of(Offset { down, right }: Offset) -> usize {
    (4 + 3 * (down >> SIDE.ilog2()) + (right >> SIDE.ilog2())) as usize
}

#[inline(always)]
fn is_inside(Offset { down, right }: Offset, margin: i32) -> bool {
    ((down - margin) | (right - margin) | (down + margin) | (right + margin)) & -SIDE == 0
}

/// A piece's moves, in the forms that tiles need.
pub(super) struct Reach {
    steps: [Step; Piece::MOST_MOVES],
    /// What each step adds to a place.
    places: [u16; Piece::MOST_MOVES],
    farthest: i32,
}

impl Reach {
    pub(super) fn new(steps: &[Step]) -> Self {
        let steps = std::array::from_fn(|number| steps.get(number).copied().unwrap_or_default());
        Self {
            steps,
            places: steps.map(|(down, right)| (i32::from(down) * SIDE + i32::from(right)) as u16),
            farthest: steps.iter().map(|step| step.0.into()).max().unwrap_or(0),
        }
    }
}

pub(super) struct Tiles {
    tiles: Vec<Tile>,
    /// It is empty until the tour leaves the first tile.
    by_position: HashMap<Offset, u32>,
    /// The piece's tile, and how far the piece is from its corner.
    tile: usize,
    within: Offset,
}

impl Tiles {
    pub(super) fn new() -> Self {
        let tiles = vec![Tile::BLANK, Tile::BLANK];
        let mut fresh = Self { tiles, by_position: HashMap::new(), tile: 0, within: Offset::START };
        fresh.restart();
        fresh
    }

    /// Forgets the tour, and puts the piece in the middle of the first tile.
    pub(super) fn restart(&mut self) {
        self.tiles.truncate(FIRST as usize + 1);
        self.tiles.shrink_to(TILES_KEPT);
        self.by_position.clear();
        let first = &mut self.tiles[FIRST as usize];
        first.visited.fill(0);
        first.around = [UNMADE; 9];
        first.around[4] = FIRST;
        (self.tile, self.within) = (FIRST as usize, Offset { down: SIDE / 2, right: SIDE / 2 });
    }

    /// Where the piece is.
    pub(super) fn offset(&self) -> Offset {
        let (tile, within) = (self.tiles[self.tile].position, self.within);
        Offset {
            down: tile.down * SIDE + within.down - SIDE / 2,
            right: tile.right * SIDE + within.right - SIDE / 2,
        }
    }

    /// Marks the piece's square, and returns a bit for each of its legal moves, of which it has so many in all.
    #[inline(always)]
    pub(super) fn arrive(&mut self, reach: &Reach, moves: usize) -> u32 {
        let (place, tile) = (place_of(self.within), &self.tiles[self.tile]);
        let mut visited = 0;
        if is_inside(self.within, reach.farthest) {
            for &step in reach.places[..moves].iter().rev() {
                visited = 2 * visited + tile.bit(place.wrapping_add(step));
            }
        } else {
            for &step in reach.steps[..moves].iter().rev() {
                let to = self.within.after(step);
                visited = 2 * visited + self.tiles[tile.around[side_of(to)] as usize].bit(place_of(to));
            }
        }
        self.tiles[self.tile].visited[usize::from(place / 64)] |= 1 << (place % 64);
        visited ^ ((1 << moves) - 1)
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, step: Step) {
        self.within = self.within.after(step);
        if !is_inside(self.within, 0) {
            self.cross();
        }
    }

    /// Enters the tile that the piece has landed on.
    #[cold]
    fn cross(&mut self) {
        let (from, Offset { down, right }) = (&self.tiles[self.tile], self.within);
        let position = from.position.after((down.div_euclid(SIDE) as i8, right.div_euclid(SIDE) as i8));
        let made = from.around[side_of(self.within)];
        self.tile = if made == UNMADE { self.make_tile(position) } else { made as usize };
        self.within = Offset { down: down.rem_euclid(SIDE), right: right.rem_euclid(SIDE) };
    }

    /// Links a new tile with those around it, and returns its index.
    #[inline(never)]
    fn make_tile(&mut self, position: Offset) -> usize {
        let new = self.tiles.len();
        self.tiles.push(Tile { position, ..Tile::BLANK });
        self.by_position.extend([(Offset::START, FIRST), (position, new as u32)]);
        for side in 0..9 {
            if let Some(&other) =
                self.by_position.get(&position.after((side as i8 / 3 - 1, side as i8 % 3 - 1)))
            {
                self.tiles[new].around[side] = other;
                self.tiles[other as usize].around[8 - side] = new as u32;
            }
        }
        new
    }
}
