//! The options that say where a piece walks, and by which rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValue;
use clap::{ArgAction, Args};
use knight_batch::{
    AnySettings, Error, Graph, Holes, Piece, Rules, Settings, Size, StartName, Strategy, Ties,
    UnboundedSettings, Wrap,
};

use super::extent::Extent;
use super::typed;
use crate::console::{info, shown};
use crate::files::input::read_text;
use crate::files::outputs::Input;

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
    // Only a sweep lets it be repeated.
    #[arg(long, value_name = "PIECE", action = ArgAction::Set, allow_hyphen_values = true, value_parser = typed(str::parse::<Piece>))]
    pub piece: Vec<Piece>,
    /// A square, such as b1 or 7,1 (row,col from 0,0 at the top left); center; random; or all, for each square in turn [default: the top left]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = typed(str::parse::<StartName>))]
    pub start: Option<StartName>,
}

impl PieceArgs {
    pub fn piece(&self) -> Piece {
        self.pieces()[0]
    }

    pub fn pieces(&self) -> &[Piece] {
        if self.piece.is_empty() { &[Piece::KNIGHT] } else { &self.piece }
    }

    /// A drawing is read afresh, and standard error says how.
    pub fn graph(&self, board: Option<Extent>) -> Result<Graph> {
        let piece = self.piece();
        if let Some(path) = &self.shape {
            let graph = read_shape(path, self.squares.as_deref(), piece);
            return Ok(graph
                .with_context(|| format!("cannot read the shape '{}'", shown(path)))?
                .with_wrap(self.wrap));
        }
        let board = board.map_or(Ok(Size::CHESSBOARD), Extent::size)?;
        let holes = Holes::named(self.holes.iter().flat_map(|list| names_in(list)), board)?;
        Ok(Graph::new(board, piece, holes)?.with_wrap(self.wrap))
    }

    /// These `rules`, from the start that was given, unless they are not valid.
    pub fn started(&self, mut rules: Rules) -> Result<Rules> {
        if let Some(start) = &self.start {
            rules.start = start.on(rules.graph.size())?;
        }
        if let Some(hole) = rules.start.square().filter(|&square| rules.graph.holes().contains(square))
            && self.start == Some(StartName::Center)
        {
            bail!("--start center is {}, which is a hole", rules.graph.size().name(hole));
        }
        rules.validate()?;
        Ok(rules)
    }

    /// The default settings on this board, with the seed 0.
    pub(super) fn settings_on(&self, board: Option<Extent>) -> Result<AnySettings> {
        if board != Some(Extent::Unbounded) {
            return Ok(Settings::with(Rules::new(self.graph(board)?), 0).into());
        }
        refuse_if_unbounded("--holes", self.holes.is_some())?;
        refuse_if_unbounded("--wrap", self.wrap.is_some())?;
        if let Some(start) = self.start.as_ref().filter(|&start| *start != StartName::Center) {
            bail!(Error::invalid("--start", start, "center with --board inf, where every square is alike"));
        }
        Ok(UnboundedSettings::new(0).into())
    }

    /// The settings on the same `board` as these, with this piece and these rules, from the start that was given.
    pub(super) fn settings_by(
        &self,
        board: &AnySettings,
        piece: Piece,
        strategy: Strategy,
        ties: Ties,
    ) -> Result<AnySettings> {
        match *board {
            AnySettings::Finite(finite) => {
                let rules =
                    Rules::new(finite.graph().with_piece(piece)).with_strategy(strategy).with_ties(ties);
                Ok(Settings::with(self.started(rules)?, 0).into())
            }
            AnySettings::Unbounded(mut unbounded) => {
                refuse_if_unbounded("--ties", ties.are_fixed())?;
                (unbounded.piece, unbounded.strategy) = (piece, strategy);
                Ok(unbounded.into())
            }
        }
    }

    pub fn inputs(&self) -> Vec<Input<'_>> {
        self.shape.iter().map(|path| ("--shape", path.as_path())).collect()
    }
}

pub(super) fn refuse_if_unbounded(option: &str, is_given: bool) -> Result<()> {
    ensure!(!is_given, "{option} needs a board with edges, and cannot be used with --board inf");
    Ok(())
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
    #[arg(long, value_name = "RxC", allow_negative_numbers = true, value_parser = typed(str::parse::<Extent>))]
    board: Option<Extent>,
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

    /// The default settings by these rules, on either kind of board, with the seed 0.
    pub(super) fn settings(&self) -> Result<AnySettings> {
        let (piece, board) = (&self.place.piece, self.place.piece.settings_on(self.place.board)?);
        piece.settings_by(
            &board,
            piece.piece(),
            self.strategy.unwrap_or_default(),
            self.ties.unwrap_or_default(),
        )
    }

    pub fn inputs(&self) -> Vec<Input<'_>> {
        self.place.inputs()
    }
}
