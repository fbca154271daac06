//! The options that decide a sweep.

use anyhow::{Context, Result, ensure};
use clap::{ArgAction, Args};
use knight_batch::{AnySettings, Batch, CommandLine, Error, Piece, StartName, Strategy, Ties};

use super::boards::{BoardList, in_ranges};
use super::extent::Extent;
use super::place::{PieceArgs, explained_strategies};
use super::settings::TallyArgs;
use super::{Execution, typed};

const MOST_BATCHES: usize = 1000;

/// What the `Command:` line of a sweep may hold.
#[derive(Args)]
#[command(next_help_heading = "Settings",
  mut_arg("board", |board| board.help("Boards and ranges of them, such as 5..12, 10..200:10, 3x4..3x100 or 6x7,8,inf [default: 8x8]")),
  mut_arg("piece", |piece| piece.action(ArgAction::Append).help("A piece, such as king, zebra, 2,3 or knight+camel; repeat the option to compare several [default: knight]")))]
pub struct SweepSettings {
    #[command(flatten)]
    boards: BoardList,
    /// Ways of choosing moves, such as random,roth; or all
    #[arg(long, value_name = "LIST", default_value = "random", value_parser = typed(strategies).suggesting(explained_strategies()))]
    strategy: Strategies,
    /// Ways of breaking ties among the moves that a strategy keeps, such as random,reading,01234567
    #[arg(long, value_name = "LIST", default_value = "random", value_delimiter = ',', action = ArgAction::Set, value_parser = typed(str::parse::<Ties>))]
    ties: Vec<Ties>,
    #[command(flatten)]
    pub piece: PieceArgs,
    #[command(flatten)]
    pub counts: TallyArgs,
}

/// A sweep's batches, which have been checked.
pub struct SweepPlan {
    pub command: CommandLine,
    pub seed: u64,
    /// By board, then piece, then strategy, then ties.
    pub batches: Vec<Batch<AnySettings>>,
    /// How many batches each board has.
    pub per_board: usize,
    pub has_several_pieces: bool,
    pub has_several_ties: bool,
}

/// What sets a row apart from the others of its board.
type Variant = (Piece, Strategy, Ties);

#[derive(Clone)]
enum Strategies {
    /// For each piece and order of ties, every strategy that suits them.
    All,
    Listed(Vec<Strategy>),
}

fn strategies(list: &str) -> Result<Strategies, Error> {
    if list.trim().eq_ignore_ascii_case("all") {
        return Ok(Strategies::All);
    }
    list.split(',').map(str::parse).collect::<Result<_, _>>().map(Strategies::Listed)
}

fn suits(&(piece, strategy, ties): &Variant) -> bool {
    strategy.suits(piece) && ties.suit(strategy)
}

fn joined(items: &[impl ToString], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

impl SweepSettings {
    /// Whether any row is.
    pub fn is_random(&self) -> bool {
        self.ties.contains(&Ties::Random) || self.piece.start == Some(StartName::Random)
    }

    pub fn plan(&self, execution: &Execution) -> Result<SweepPlan> {
        let boards = self.boards.extents().into_iter().map(|board| self.piece.settings_on(board));
        let boards: Vec<AnySettings> = boards.collect::<Result<_>>()?;
        let variants: Vec<Variant> = self.variants().take(MOST_BATCHES + 1).collect();
        ensure!(
            variants.len() <= MOST_BATCHES,
            "--piece, --strategy and --ties make over {MOST_BATCHES} batches, which is the most that a sweep takes"
        );
        let total = boards.len() * variants.len();
        ensure!(
            total <= MOST_BATCHES,
            "{} boards with {} rows each make {total} batches, and a sweep takes up to {MOST_BATCHES}",
            boards.len(),
            variants.len()
        );
        let (seed, mut batches) = (self.counts.seed.or_default(self.is_random())?, Vec::new());
        for board in &boards {
            for &(piece, strategy, ties) in &variants {
                let batch = || -> Result<Batch<AnySettings>> {
                    let settings = self.piece.settings_by(board, piece, strategy, ties)?;
                    let settings = self.counts.apply(settings, seed, self.is_random())?;
                    Ok(execution.apply(Batch::new(settings)).validate()?)
                };
                batches.push(batch().with_context(|| self.cannot_run(board, piece, strategy))?);
            }
        }
        Ok(SweepPlan {
            command: self.command(&batches, &variants),
            seed,
            batches,
            per_board: variants.len(),
            has_several_pieces: self.piece.pieces().len() > 1,
            has_several_ties: self.ties.len() > 1,
        })
    }

    fn cannot_run(&self, board: &AnySettings, piece: Piece, strategy: Strategy) -> String {
        let place = board.finite().map_or("the unbounded board".into(), |finite| finite.graph().to_string());
        let of_all = match self.strategy {
            Strategies::All => ", which is one of --strategy all,",
            Strategies::Listed(_) => "",
        };
        format!("cannot run {strategy}{of_all} on {place}{}", self.for_whom(piece))
    }

    /// Words to follow a board in a message, if there are several pieces that it might be about.
    pub fn for_whom(&self, piece: Piece) -> String {
        if self.piece.pieces().len() > 1 { format!(" for the {}", piece.noun()) } else { String::new() }
    }

    /// In the order of a board's rows.
    fn variants(&self) -> impl Iterator<Item = Variant> {
        let (strategies, is_all) = match &self.strategy {
            Strategies::All => (Strategy::ALL, true),
            Strategies::Listed(strategies) => (&strategies[..], false),
        };
        let with_ties = |piece, strategy| self.ties.iter().map(move |&ties| (piece, strategy, ties));
        let of_piece = move |&piece| strategies.iter().flat_map(move |&strategy| with_ties(piece, strategy));
        self.piece.pieces().iter().flat_map(of_piece).filter(move |variant| !is_all || suits(variant))
    }

    /// A list, unless that would pair `scan` with a piece or with ties that `all` spared it.
    fn spelled_strategies(&self, variants: &[Variant]) -> String {
        if let Strategies::Listed(strategies) = &self.strategy {
            return joined(strategies, ",");
        }
        let is_used = |strategy: &Strategy| variants.iter().any(|(_, used, _)| used == strategy);
        let used: Vec<Strategy> = Strategy::ALL.iter().copied().filter(is_used).collect();
        let has_every_pairing = variants.len() == self.piece.pieces().len() * used.len() * self.ties.len();
        if has_every_pairing { joined(&used, ",") } else { "all".into() }
    }

    /// The first batch's command, with the lists in place of its own settings, and without the defaults that depend on the board.
    fn command(&self, batches: &[Batch<AnySettings>], variants: &[Variant]) -> CommandLine {
        let first = batches[0].settings();
        let extent = |settings: &AnySettings| {
            settings.finite().map_or(Extent::Unbounded, |finite| Extent::Finite(finite.board))
        };
        let boards: Vec<Extent> =
            batches.iter().step_by(variants.len()).map(Batch::settings).map(extent).collect();
        let pieces = self.piece.pieces();
        let command = CommandLine::of_settings("knight-batch sweep", first)
            .with("--board", in_ranges(&boards))
            .with("--piece", (pieces != [Piece::KNIGHT]).then(|| joined(pieces, " --piece ")))
            .with("--start", self.piece.start.as_ref().map(ToString::to_string))
            .with("--strategy", self.spelled_strategies(variants))
            .with("--ties", (self.ties != [Ties::Random]).then(|| joined(&self.ties, ",")));
        let share_a_total = batches.iter().all(|batch| batch.settings().tours() == first.tours());
        if share_a_total { command } else { command.without("--tours") }
    }
}
