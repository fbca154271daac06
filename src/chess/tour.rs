use super::{Board, Size, Square};

/// How a tour ended, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Some squares were never visited.
    Stuck,
    /// Every square was visited.
    Complete,
    /// Complete, and ending a knight's move from the start.
    Perfect,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Stuck, Self::Complete, Self::Perfect];

    /// The kind of a walk of `length` squares that has no move left.
    pub(crate) fn of(size: Size, length: u32, first: Square, last: Square) -> Self {
        if length < size.area() {
            Self::Stuck
        } else if last.is_knights_move_from(first) {
            Self::Perfect
        } else {
            Self::Complete
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::Complete => "complete",
            Self::Perfect => "perfect",
        }
    }

    /// What follows a tour's length: " (a perfect tour)", " (a complete tour)" or nothing.
    pub(crate) fn remark(self) -> String {
        if self == Self::Stuck { String::new() } else { format!(" (a {} tour)", self.name()) }
    }
}

/// One walk of the knight, from its start until it has no legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    number: u64,
    size: Size,
    squares: Vec<Square>,
}

impl Tour {
    /// `squares` holds at least the start.
    pub(crate) fn new(number: u64, size: Size, squares: Vec<Square>) -> Self {
        Self { number, size, squares }
    }

    /// The tour's place in its batch, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The squares in the order visited, the start included.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The number of squares visited, the start included.
    pub fn length(&self) -> u32 {
        self.squares.len() as u32
    }

    /// How the tour ended.
    pub fn kind(&self) -> Kind {
        Kind::of(self.size, self.length(), self.squares[0], self.squares[self.squares.len() - 1])
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn board(&self) -> Board {
        let mut board = Board::new(self.size);
        self.squares.iter().for_each(|&square| board.visit(square));
        board
    }
}
