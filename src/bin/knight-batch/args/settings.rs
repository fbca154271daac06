//! The options that decide a batch, besides its rules.

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use knight_batch::{AnySettings, Batch, Goal, Rules, Settings, Shard, Start};

use super::number::{count, seed};
use super::place::{RulesArgs, refuse_if_unbounded};
use super::{number_in, typed};
use crate::console::note;

const DEFAULT_CAP: u64 = 1_000_000_000;
const ANY_BOARD: &str = "Rows x columns, such as 6x7; the side of a square board; or inf, for a board without edges [default: 8x8]";

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct Seed {
    /// Decides the random choices, so that the same seed gives the same result: any 64-bit number, decimal or 0x hex [default: a fresh one, shown on standard error]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = typed(seed))]
    pub seed: Option<u64>,
}

impl Seed {
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    /// A run that has nothing random in it has the seed 0, unless another is given.
    pub fn or_default(&self, is_random: bool) -> Result<u64> {
        let seed = self.seed.map_or_else(|| if is_random { getrandom::u64() } else { Ok(0) }, Ok);
        seed.map_err(|error| anyhow!("the system gave no random seed ({error}); pass --seed"))
    }

    /// Even under `--quiet`, because a CSV alone would not say how to repeat the run.
    pub fn announce_if_fresh(&self, seed: u64, is_random: bool) {
        if is_random && !self.is_given() {
            note!("seed: {seed}");
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct TourCount {
    /// How many tours: 1000, 1e9, 2.5e6, 10k, 10M... [default: 1000; a cap of 1e9 with --until; one for each start if nothing is random]
    #[arg(short = 'n', long, value_name = "N", allow_negative_numbers = true, value_parser = typed(count))]
    tours: Option<u64>,
}

impl TourCount {
    /// By default, `--start all` gives every square an equal share, which is one tour if nothing is random.
    pub fn for_rules(&self, rules: &Rules, is_random: bool) -> u64 {
        let share = if rules.start == Start::All { rules.graph.square_count().into() } else { 1 };
        let least = if is_random { Settings::new(0).tours } else { 1 };
        self.tours.unwrap_or(least.next_multiple_of(share))
    }
}

/// A batch's settings, but for its rules.
#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct TallyArgs {
    #[command(flatten)]
    tours: TourCount,
    #[command(flatten)]
    pub seed: Seed,
    /// How many of the longest tours to show, from 1 to 100
    #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true, value_parser = typed(number_in(1..=Settings::MAX_TOP)))]
    top: usize,
    /// Stop at the first tour that is complete (visits every square), or perfect (complete and closed: it ends one move from its start)
    #[arg(long, value_name = "KIND", hide_possible_values = true, value_parser = typed(str::parse::<Goal>).suggesting(Goal::ALL.iter().map(|goal| goal.name())))]
    until: Option<Goal>,
    /// Count the tours that start on, end on and visit each square
    #[arg(long)]
    by_square: bool,
}

impl TallyArgs {
    /// These `settings`, with what these options say to run and to keep. The defaults depend on whether
    /// anything in the whole run `is_random`, which in a sweep may be another row.
    pub fn apply(&self, mut settings: AnySettings, seed: u64, is_random: bool) -> Result<AnySettings> {
        let Self { top, until, by_square, .. } = *self;
        match &mut settings {
            AnySettings::Finite(finite) => {
                let is_capped = until.is_some() && is_random;
                finite.tours =
                    if is_capped { DEFAULT_CAP } else { self.tours.for_rules(&finite.rules(), is_random) };
                (finite.top, finite.until, finite.by_square) = (top, until, by_square);
            }
            AnySettings::Unbounded(unbounded) => {
                refuse_if_unbounded("--until", until.is_some())?;
                refuse_if_unbounded("--by-square", by_square)?;
                unbounded.top = top;
            }
        }
        Ok(settings.with_tours(self.tours.tours.unwrap_or(settings.tours())).with_seed(seed))
    }
}

/// What the `Command:` line of a batch's report may hold.
#[derive(Args)]
#[command(next_help_heading = "Settings", mut_arg("board", |board| board.help(ANY_BOARD)))]
pub struct BatchSettings {
    #[command(flatten)]
    pub counts: TallyArgs,
    #[command(flatten)]
    pub rules: RulesArgs,
    /// Run only part I of N, such as 3/10, for merge to join; needs --seed, and --json or --each
    #[arg(long, value_name = "I/N", allow_hyphen_values = true, value_parser = typed(str::parse::<Shard>))]
    pub shard: Option<Shard>,
}

impl BatchSettings {
    pub fn batch(&self) -> Result<Batch<AnySettings>> {
        let settings = self.rules.settings()?;
        let is_random = settings.are_random();
        let whole =
            Batch::new(self.counts.apply(settings, self.counts.seed.or_default(is_random)?, is_random)?);
        Ok(self.shard.map_or(whole, |shard| whole.shard(shard)).validate()?)
    }
}

/// What the `Command:` line of a replay may hold.
#[derive(Args)]
#[command(next_help_heading = "Settings", mut_arg("board", |board| board.help(ANY_BOARD)), mut_arg("seed", |seed| seed.required_unless_present("ties").help("The batch's seed [default: 0, if nothing is random]")))]
pub struct ReplaySettings {
    #[command(flatten)]
    seed: Seed,
    /// The tour's number in its batch, from 1 [default: 1, if nothing is random]
    #[arg(long, value_name = "T", required_unless_present = "ties", allow_negative_numbers = true, value_parser = typed(count))]
    tour: Option<u64>,
    #[command(flatten)]
    pub rules: RulesArgs,
}

impl ReplaySettings {
    pub fn batch(&self) -> Result<Batch<AnySettings>> {
        let settings = self.rules.settings()?;
        ensure!(
            !settings.are_random() || self.seed.is_given() && self.tour.is_some(),
            "replay needs --seed and --tour, unless --ties is a fixed order and --start is not random"
        );
        let settings = settings.with_seed(self.seed.or_default(settings.are_random())?);
        Ok(Batch::new(settings).replay(self.tour.unwrap_or(1)).validate()?)
    }
}
