//! The one type that says whether a board has edges.

use std::fmt::Debug;

use super::{Settings, Strategy, Ties, UnboundedSettings};
use crate::chess::Piece;
use crate::error::Result;

/// The settings of a batch on either kind of board, for a program that learns which only as it runs. Only
/// [`Settings`] have a graph, so what needs one cannot be given the unbounded board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "settings are `Copy`, and there are only a few of them")]
pub enum AnySettings {
    /// A board with a size.
    Finite(Settings),
    /// The board without edges.
    Unbounded(UnboundedSettings),
}

/// What a [`Batch`](crate::Batch) can run: [`Settings`], [`UnboundedSettings`], or [`AnySettings`] for either.
pub trait Runnable: Copy + Debug + Into<AnySettings> {
    /// The settings in `any`, if they are of this kind.
    fn within(any: &AnySettings) -> Option<&Self>;
}

impl Runnable for Settings {
    fn within(any: &AnySettings) -> Option<&Self> {
        any.finite()
    }
}

impl Runnable for UnboundedSettings {
    fn within(any: &AnySettings) -> Option<&Self> {
        if let AnySettings::Unbounded(settings) = any { Some(settings) } else { None }
    }
}

impl Runnable for AnySettings {
    fn within(any: &AnySettings) -> Option<&Self> {
        Some(any)
    }
}

impl From<Settings> for AnySettings {
    fn from(settings: Settings) -> Self {
        Self::Finite(settings)
    }
}

impl From<UnboundedSettings> for AnySettings {
    fn from(settings: UnboundedSettings) -> Self {
        Self::Unbounded(settings)
    }
}

/// A pattern for either kind, which binds a field that both have.
macro_rules! either {
    ($field:ident) => {
        AnySettings::Finite(Settings { $field, .. })
            | AnySettings::Unbounded(UnboundedSettings { $field, .. })
    };
}

impl AnySettings {
    /// The settings, if the board has a size.
    pub fn finite(&self) -> Option<&Settings> {
        if let Self::Finite(settings) = self { Some(settings) } else { None }
    }

    /// How many tours to run.
    pub fn tours(&self) -> u64 {
        let (either!(tours)) = *self;
        tours
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        let (either!(seed)) = *self;
        seed
    }

    /// The piece that walks.
    pub fn piece(&self) -> Piece {
        let (either!(piece)) = *self;
        piece
    }

    /// How moves are chosen.
    pub fn strategy(&self) -> Strategy {
        let (either!(strategy)) = *self;
        strategy
    }

    pub(crate) fn top(&self) -> usize {
        let (either!(top)) = *self;
        top
    }

    /// How ties are broken, which on the unbounded board is at random.
    pub fn ties(&self) -> Ties {
        self.finite().map_or(Ties::Random, |settings| settings.ties)
    }

    /// Whether anything is drawn. See [`Rules::are_random`](crate::Rules::are_random).
    pub fn are_random(&self) -> bool {
        self.finite().is_none_or(|settings| settings.rules().are_random())
    }

    /// As a `Command:` line spells it: `8x8`, or `inf`.
    pub fn board_name(&self) -> String {
        self.finite().map_or("inf".into(), |settings| settings.board.to_string())
    }

    /// As a `Command:` line spells it. On the unbounded board it is `center`.
    pub fn start_name(&self) -> String {
        self.finite().map_or("center".into(), |settings| settings.start.name(settings.board))
    }

    /// The same, with another seed.
    #[must_use]
    pub fn with_seed(mut self, other: u64) -> Self {
        let (either!(seed)) = &mut self;
        *seed = other;
        self
    }

    /// The same, with another number of tours.
    #[must_use]
    pub fn with_tours(mut self, other: u64) -> Self {
        let (either!(tours)) = &mut self;
        *tours = other;
        self
    }

    /// Only what decides each tour. How many a batch runs, and what it keeps of them, has no bearing on any one.
    pub(crate) fn for_one_tour(&self) -> Self {
        match *self {
            Self::Finite(settings) => {
                Settings { tours: 1, ..Settings::with(settings.rules(), settings.seed) }.into()
            }
            Self::Unbounded(settings) => UnboundedSettings { tours: 1, top: 1, ..settings }.into(),
        }
    }

    /// The length of a complete tour, if there can be one.
    pub(crate) fn square_count(&self) -> Option<u32> {
        self.finite().map(|settings| settings.graph().square_count())
    }

    pub(crate) fn validate(&self) -> Result<()> {
        match self {
            Self::Finite(settings) => settings.validate(),
            Self::Unbounded(settings) => settings.validate(),
        }
    }
}
