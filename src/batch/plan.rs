//! Which tours to run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::walk::{AnySettings, CommandLine, Settings};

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
    pub(super) fn shard(self) -> Option<Shard> {
        if let Self::Shard(shard) = self { Some(shard) } else { None }
    }
}

/// Settings that are within their limits, and which of their tours to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) settings: AnySettings,
    pub(crate) scope: Scope,
}

impl Plan {
    pub(crate) fn new(settings: impl Into<AnySettings>, scope: Scope) -> Result<Self> {
        let settings = settings.into();
        if matches!(scope, Scope::Shard(_))
            && settings.finite().is_some_and(|settings| settings.until.is_some())
        {
            return Err(Error::new(
                "--until cannot be used with --shard: a shard cannot know whether an earlier one found the tour",
            ));
        }
        settings.validate()?;
        let Scope::Replay(tour) = scope else { return Ok(Self { settings, scope }) };
        Settings::check_tour_number("--tour", tour)?;
        Ok(Self { settings: settings.for_one_tour(), scope })
    }

    pub(crate) fn tours(&self) -> Range<u64> {
        match self.scope {
            Scope::Whole => 1..self.settings.tours() + 1,
            Scope::Shard(shard) => shard.tours(self.settings.tours()),
            Scope::Replay(tour) => tour..tour + 1,
        }
    }

    pub(crate) fn shard(&self) -> Option<Shard> {
        self.scope.shard()
    }

    pub(crate) fn command(&self) -> CommandLine {
        let Scope::Replay(tour) = self.scope else {
            let shard = self.shard().map(|shard| shard.to_string());
            return CommandLine::new("knight-batch", self.settings.spelled()).with("--shard", shard);
        };
        let which =
            vec![("--seed", Some(self.settings.seed().to_string())), ("--tour", Some(tour.to_string()))];
        CommandLine::new("knight-batch replay", [which, self.settings.spelled_rules()].concat())
    }

    /// Fails unless `saved` has the same tours, though a whole batch may have more or fewer.
    pub(crate) fn check_same_batch(&self, saved: &Self) -> Result<()> {
        let name = |plan: &Self| plan.shard().map_or("no --shard".into(), |shard| format!("--shard {shard}"));
        let tours = if self.scope == Scope::Whole { self.settings.tours() } else { saved.settings.tours() };
        let difference = saved.settings.with_tours(tours).difference(&self.settings);
        match (saved.scope != self.scope).then(|| (name(saved), name(self))).or(difference) {
            Some((theirs, ours)) => Err(Error::new(format!(
                "it has other settings: it was made with {theirs}, and this run has {ours}"
            ))),
            None => Ok(()),
        }
    }
}
