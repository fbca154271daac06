//! Which tours to run, and on what.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Results, Runner};
use crate::error::{Error, Result};
use crate::kernel::Kernel;
use crate::walk::{Settings, parse_tours};

/// One of several equal parts of a batch, written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) of: u64,
}

const ACCEPTED: &str = "I/N with I from 1 to N, such as 3/100";

impl Shard {
    /// Part `index` of `of`, counted from 1.
    pub fn new(index: u64, of: u64) -> Result<Self> {
        let shard = Self { index, of };
        (1..=of).contains(&index).then_some(shard).ok_or_else(|| Error::invalid("--shard", shard, ACCEPTED))
    }

    pub(super) fn tours(self, total: u64) -> Range<u64> {
        let boundary = |index| (u128::from(index) * u128::from(total) / u128::from(self.of)) as u64 + 1;
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse =
            |(index, of): (&str, &str)| Self::new(index.trim().parse().ok()?, of.trim().parse().ok()?).ok();
        text.split_once('/').and_then(parse).ok_or_else(|| Error::invalid("--shard", text, ACCEPTED))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// The tours that a run is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Whole,
    Shard(Shard),
    /// This one tour.
    Replay(u64),
}

impl Scope {
    pub(crate) fn tours(self, settings: &Settings) -> Range<u64> {
        match self {
            Self::Whole => 1..settings.tours + 1,
            Self::Shard(shard) => shard.tours(settings.tours),
            Self::Replay(tour) => tour..tour + 1,
        }
    }

    pub(crate) fn validate(self, settings: &Settings) -> Result<()> {
        match self {
            Self::Shard(_) if settings.until.is_some() => {
                return Err(Error::new(
                    "--until cannot be used with --shard: a shard cannot know whether an earlier one found the tour",
                ));
            }
            Self::Replay(tour) => drop(parse_tours("--tour", &tour.to_string())?),
            Self::Whole | Self::Shard(_) => {}
        }
        settings.validate()
    }
}

/// A batch to run: its settings, and the choices that change only its speed.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Batch {
    settings: Settings,
    scope: Scope,
    kernel: Kernel,
    threads: Option<usize>,
}

impl Batch {
    /// The whole batch, on the fastest kernel and every available core.
    pub fn new(settings: Settings) -> Self {
        Self { settings, scope: Scope::Whole, kernel: Kernel::Auto, threads: None }
    }

    /// Runs only this part. A [`Merger`](crate::Merger) puts the parts together.
    pub fn shard(self, shard: Shard) -> Self {
        Self { scope: Scope::Shard(shard), ..self }
    }

    /// Runs on this kernel, or fails if the CPU or the settings cannot use it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Runs on this many threads, from 1 to 4096.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Walks the tours. Fails, before walking any, if a setting is outside its limits.
    pub fn run(self) -> Result<Results> {
        Ok(Runner::new(Results::new(self.settings, self.scope)?, self.kernel, self.threads)?.finish())
    }
}
