//! The options that decide a sweep.

use anyhow::{Context, Result, ensure};
use clap::Args;
use knight_batch::{AnySettings, Batch, CommandLine, Error, StartName, Strategy, Ties};

use super::boards::{BoardList, in_ranges};
use super::extent::Extent;
use super::place::{PieceArgs, explained_strategies};
use super::settings::TallyArgs;
use super::{Execution, typed};

const MOST_BATCHES: usize = 1000;

/// What the `Command:` line of a sweep may hold.
#[derive(Args)]
#[command(next_help_heading = "Settings", mut_arg("board", |board| board.help("Boards and ranges of them, such as 5..12, 3x4..3x100 or 6x7,8,inf [default: 8x8]")))]
pub struct SweepSettings {
    #[command(flatten)]
    boards: BoardList,
    /// Ways of choosing moves, such as random,roth; or all
    #[arg(long, value_name = "LIST", default_value = "random", value_parser = typed(strategies).suggesting(explained_strategies()))]
    strategy: Strategies,
    /// Which of the moves that a strategy keeps is made: random, reading, or an order such as 01234567
    #[arg(long, value_name = "ORDER", default_value = "random", value_parser = typed(str::parse::<Ties>))]
    ties: Ties,
    #[command(flatten)]
    pub piece: PieceArgs,
    #[command(flatten)]
    pub counts: TallyArgs,
}

/// A sweep's batches, which have been checked.
pub struct SweepPlan {
    pub command: CommandLine,
    pub seed: u64,
    pub batches: Vec<Batch<AnySettings>>,
    /// How many batches each board has.
    pub per_board: usize,
}

#[derive(Clone)]
enum Strategies {
    /// Every strategy that suits the piece and the ties.
    All,
    Listed(Vec<Strategy>),
}

fn strategies(list: &str) -> Result<Strategies, Error> {
    if list.trim().eq_ignore_ascii_case("all") {
        return Ok(Strategies::All);
    }
    list.split(',').map(str::parse).collect::<Result<_, _>>().map(Strategies::Listed)
}

impl SweepSettings {
    pub fn is_random(&self) -> bool {
        !self.ties.are_fixed() || self.piece.start == Some(StartName::Random)
    }

    pub fn plan(&self, execution: &Execution) -> Result<SweepPlan> {
        let boards = self.boards.extents().into_iter().map(|board| self.piece.settings_on(board));
        let boards: Vec<AnySettings> = boards.collect::<Result<_>>()?;
        let strategies = match &self.strategy {
            Strategies::All => {
                let suits = |&strategy: &Strategy| {
                    strategy.suits(self.piece.piece())
                        && (strategy != Strategy::Scan || !self.ties.are_fixed())
                };
                Strategy::ALL.iter().copied().filter(suits).collect()
            }
            Strategies::Listed(strategies) => strategies.clone(),
        };
        let total = boards.len() * strategies.len();
        ensure!(
            total <= MOST_BATCHES,
            "--board and --strategy make {total} batches, and a sweep takes up to {MOST_BATCHES}"
        );
        let (seed, mut batches) = (self.counts.seed.or_default(self.is_random())?, Vec::new());
        for board in &boards {
            for &strategy in &strategies {
                let batch = || -> Result<Batch<AnySettings>> {
                    let settings = self.piece.settings_by(board, self.piece.piece(), strategy, self.ties)?;
                    Ok(execution.apply(Batch::new(self.counts.apply(settings, seed)?)).validate()?)
                };
                let place =
                    board.finite().map_or("the unbounded board".into(), |finite| finite.graph().to_string());
                batches.push(batch().with_context(|| format!("cannot run {strategy} on {place}"))?);
            }
        }
        Ok(SweepPlan {
            command: self.command(&batches, &strategies),
            seed,
            batches,
            per_board: strategies.len(),
        })
    }

    /// The first batch's command, with the lists of boards and strategies, and without the defaults that depend on the board.
    fn command(&self, batches: &[Batch<AnySettings>], strategies: &[Strategy]) -> CommandLine {
        let first = batches[0].settings();
        let extent = |settings: &AnySettings| {
            settings.finite().map_or(Extent::Unbounded, |finite| Extent::Finite(finite.board))
        };
        let boards: Vec<Extent> =
            batches.iter().step_by(strategies.len()).map(Batch::settings).map(extent).collect();
        let strategies: Vec<_> = strategies.iter().map(|strategy| strategy.name()).collect();
        let command = CommandLine::of_settings("knight-batch sweep", first)
            .with("--board", in_ranges(&boards))
            .with("--start", self.piece.start.as_ref().map(ToString::to_string))
            .with("--strategy", strategies.join(","));
        let share_a_total = batches.iter().all(|batch| batch.settings().tours() == first.tours());
        if share_a_total { command } else { command.without("--tours") }
    }
}
