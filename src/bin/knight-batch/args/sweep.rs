//! The options that decide a sweep.

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::boards::{BoardList, in_ranges};
use super::settings::{CountArgs, PieceArgs, explained};
use super::typed;
use crate::batch::{Plan, Scope};
use crate::chess::Size;
use crate::error::Error;
use crate::kernel::Kernel;
use crate::report::Sweep;
use crate::walk::{CommandLine, Strategy};

const MOST_BATCHES: usize = 1000;

/// What the `Command:` line of a sweep may hold.
#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct SweepSettings {
    #[command(flatten)]
    boards: BoardList,
    /// Ways of choosing moves, such as random,roth; or all
    #[arg(long, value_name = "LIST", default_value = "random", value_parser = typed(strategies).suggesting(Strategy::ALL.map(explained)))]
    strategy: Strategies,
    #[command(flatten)]
    pub piece: PieceArgs,
    #[command(flatten)]
    pub counts: CountArgs,
}

#[derive(Clone)]
enum Strategies {
    /// Those that the piece can use.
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
    /// Every batch, checked, and the table that they will fill.
    pub fn plan(&self, kernel: Kernel) -> Result<(Vec<Plan>, Sweep)> {
        let graphs = self.boards.graphs(&self.piece)?;
        let strategies = match &self.strategy {
            Strategies::All => {
                Strategy::ALL.into_iter().filter(|strategy| strategy.suits(self.piece.piece())).collect()
            }
            Strategies::Listed(strategies) => strategies.clone(),
        };
        let batches = graphs.len() * strategies.len();
        ensure!(
            batches <= MOST_BATCHES,
            "--board and --strategy make {batches} batches, and a sweep takes up to {MOST_BATCHES}"
        );
        let (seed, mut plans) = (self.counts.seed.given_or_fresh()?, Vec::new());
        for graph in graphs {
            for &strategy in &strategies {
                let plan = || -> Result<Plan> {
                    let rules = self.piece.rules(graph, strategy)?;
                    kernel.resolve(&rules)?;
                    Ok(Plan::new(self.counts.settings(rules, seed), Scope::Whole)?)
                };
                plans.push(plan().with_context(|| format!("cannot run {strategy} on {graph}"))?);
            }
        }
        let sweep = Sweep {
            command: self.command(&plans, &strategies),
            seed,
            strategies: strategies.len(),
            rows: Vec::new(),
        };
        Ok((plans, sweep))
    }

    /// The first batch's, with the lists, and without the defaults that depend on the board.
    fn command(&self, plans: &[Plan], strategies: &[Strategy]) -> CommandLine {
        let first = plans[0].settings;
        let boards: Vec<Size> =
            plans.iter().step_by(strategies.len()).map(|plan| plan.settings.board).collect();
        let strategies: Vec<_> = strategies.iter().map(|strategy| strategy.name()).collect();
        let command = CommandLine::new("knight-batch sweep", first.spelled())
            .with("--board", in_ranges(&boards))
            .with("--start", self.piece.start.as_ref().map(ToString::to_string))
            .with("--strategy", strategies.join(","));
        let share_a_total = plans.iter().all(|plan| plan.settings.tours == first.tours);
        if share_a_total { command } else { command.without("--tours") }
    }
}
