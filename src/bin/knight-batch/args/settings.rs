//! The options that decide a result.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use clap::builder::PossibleValue;
use knight_batch::{
    Batch, Goal, Graph, Holes, Piece, Rules, Settings, Shard, Size, Start, StartName, Strategy, Ties, Wrap,
};

use super::number::{count, seed};
use super::{number_in, typed};
use crate::console::{info, note, shown};
use crate::files::input::read_text;
use crate::files::outputs::Input;

const DEFAULT_CAP: u64 = 1_000_000_000;
/// The help for `--piece`, in the commands that take no compound.
pub const ONE_LEAP: &str = "wazir, knight, camel, zebra, giraffe, antelope, or the two sides of a leap, such as 2,3 [default: knight]";

/// The piece and its surroundings, apart from the size of the board.
#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct PieceArgs {
    /// Join the board's left edge to its right (cylinder), or its top to its bottom as well (torus)
    #[arg(long, value_name = "SHAPE", hide_possible_values = true, value_parser = typed(str::parse::<Wrap>).suggesting(Wrap::ALL.iter().map(|wrap| wrap.name())))]
    pub wrap: Option<Wrap>,
    /// Squares to take off the board, such as d4,e5
    #[arg(long, value_name = "LIST", conflicts_with = "shape")]
    holes: Option<String>,
    /// A text file that draws the board: x for a square, and . or - or a space for a hole
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    shape: Option<PathBuf>,
    /// With --shape: the drawing's characters that are squares. Every other one is a hole
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, requires = "shape", conflicts_with_all = ["board", "holes"])]
    squares: Option<String>,
    /// wazir, knight, camel, zebra, giraffe, antelope, king, gnu, fiveleaper, the two sides of a leap such as 2,3, or several joined by + [default: knight]
    #[arg(long, value_name = "PIECE", allow_hyphen_values = true, value_parser = typed(str::parse::<Piece>))]
    pub piece: Option<Piece>,
    /// A square, such as b1 or 7,1 (row,col from 0,0 at the top left); center; random; or all, for each square in turn [default: the top left]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = typed(str::parse::<StartName>))]
    pub start: Option<StartName>,
}

impl PieceArgs {
    pub fn piece(&self) -> Piece {
        self.piece.unwrap_or(Piece::KNIGHT)
    }

    /// A drawing is read afresh, and standard error says how.
    pub fn graph(&self, board: Option<Size>) -> Result<Graph> {
        let piece = self.piece();
        if let Some(path) = &self.shape {
            let graph = read_shape(path, self.squares.as_deref(), piece);
            return Ok(graph
                .with_context(|| format!("cannot read the shape '{}'", shown(path)))?
                .with_wrap(self.wrap));
        }
        let board = board.unwrap_or(Size::CHESSBOARD);
        let holes = Holes::named(self.holes.iter().flat_map(|list| names_in(list)), board)?;
        Ok(Graph::new(board, piece, holes)?.with_wrap(self.wrap))
    }

    /// These `rules`, from the start that was given, unless they are not valid.
    pub fn started(&self, mut rules: Rules) -> Result<Rules> {
        if let Some(start) = &self.start {
            rules.start = start.on(rules.graph.size())?;
        }
        rules.validate()?;
        Ok(rules)
    }

    pub fn inputs(&self) -> Vec<Input<'_>> {
        self.shape.iter().map(|path| ("--shape", path.as_path())).collect()
    }
}

pub fn names_in(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty())
}

fn read_shape(path: &Path, squares: Option<&str>, piece: Piece) -> Result<Graph> {
    let (graph, separators) = Graph::from_drawing(&read_text(path)?, squares, piece)?;
    let spacing = separators.map(|name| format!(", with {name} between its cells")).unwrap_or_default();
    info!("read '{}' as {graph}, which is {} squares{spacing}", shown(path), graph.square_count());
    Ok(graph)
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct PlaceArgs {
    /// Rows x columns, such as 6x7, or the side of a square board [default: 8x8]
    #[arg(long, value_name = "RxC", allow_negative_numbers = true, value_parser = typed(str::parse::<Size>))]
    board: Option<Size>,
    #[command(flatten)]
    pub piece: PieceArgs,
}

impl PlaceArgs {
    pub fn graph(&self) -> Result<Graph> {
        self.piece.graph(self.board)
    }

    /// Whether any option says which squares there are.
    pub fn has_board(&self) -> bool {
        self.board.is_some() || self.piece.holes.is_some() || self.piece.shape.is_some()
    }

    /// For random moves.
    pub fn rules(&self) -> Result<Rules> {
        self.piece.started(Rules::new(self.graph()?))
    }

    pub fn inputs(&self) -> Vec<Input<'_>> {
        self.piece.inputs()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct RulesArgs {
    #[command(flatten)]
    pub place: PlaceArgs,
    /// How the piece chooses among its legal moves [default: random]
    #[arg(long, value_name = "NAME", value_parser = typed(str::parse::<Strategy>).suggesting(explained_strategies()))]
    pub strategy: Option<Strategy>,
    /// Which of the moves that the strategy keeps is made: random; reading, for the first in reading order; or the first by an order of the eight move types, such as 01234567 [default: random]
    #[arg(long, value_name = "ORDER", value_parser = typed(str::parse::<Ties>))]
    pub ties: Option<Ties>,
}

/// Each strategy, with its line in the help.
pub fn explained_strategies() -> impl Iterator<Item = PossibleValue> {
    Strategy::ALL.iter().map(|strategy| PossibleValue::new(strategy.name()).help(strategy.description()))
}

impl RulesArgs {
    pub fn rules(&self) -> Result<Rules> {
        let rules = Rules::new(self.place.graph()?).with_strategy(self.strategy.unwrap_or_default());
        self.place.piece.started(rules.with_ties(self.ties.unwrap_or_default()))
    }

    pub fn inputs(&self) -> Vec<Input<'_>> {
        self.place.inputs()
    }
}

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
    pub fn for_rules(&self, rules: &Rules) -> u64 {
        let share = if rules.start == Start::All { rules.graph.square_count().into() } else { 1 };
        let least = if rules.are_random() { Settings::new(0).tours } else { 1 };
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
    pub fn settings(&self, rules: Rules, seed: u64) -> Settings {
        let Self { top, until, by_square, .. } = *self;
        let tours = if until.is_some() && rules.are_random() {
            self.tours.tours.unwrap_or(DEFAULT_CAP)
        } else {
            self.tours.for_rules(&rules)
        };
        let mut settings = Settings::with(rules, seed);
        (settings.tours, settings.top, settings.until, settings.by_square) = (tours, top, until, by_square);
        settings
    }
}

/// What the `Command:` line of a batch's report may hold.
#[derive(Args)]
#[command(next_help_heading = "Settings")]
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
    pub fn batch(&self) -> Result<Batch> {
        let rules = self.rules.rules()?;
        let whole = Batch::new(self.counts.settings(rules, self.counts.seed.or_default(rules.are_random())?));
        Ok(self.shard.map_or(whole, |shard| whole.shard(shard)).validate()?)
    }
}

/// What the `Command:` line of a replay may hold.
#[derive(Args)]
#[command(next_help_heading = "Settings", mut_arg("seed", |seed| seed.required_unless_present("ties").help("The batch's seed [default: 0, if nothing is random]")))]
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
    pub fn batch(&self) -> Result<Batch> {
        let rules = self.rules.rules()?;
        ensure!(
            !rules.are_random() || self.seed.is_given() && self.tour.is_some(),
            "replay needs --seed and --tour, unless --ties is a fixed order and --start is not random"
        );
        let settings = Settings::with(rules, self.seed.or_default(rules.are_random())?);
        Ok(Batch::new(settings).replay(self.tour.unwrap_or(1)).validate()?)
    }
}
