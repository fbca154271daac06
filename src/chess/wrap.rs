use crate::error::spelled_by_name;

/// Which edges of a board are joined, so that a move may leave by one and enter by the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The left edge is joined to the right.
    Cylinder,
    /// The left edge is joined to the right, and the top to the bottom.
    Torus,
}

impl Wrap {
    /// Every way to wrap.
    pub const ALL: &[Self] = &[Self::Cylinder, Self::Torus];

    /// `cylinder` or `torus`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
        }
    }
}

spelled_by_name!(Wrap, "--wrap");
