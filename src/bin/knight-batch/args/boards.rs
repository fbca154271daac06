//! A list of boards, as `sweep` and `count` take it.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use knight_batch::{Error, Graph, Size};

use super::extent::Extent;
use super::place::PieceArgs;
use super::typed;

const MOST_BOARDS: usize = 1000;

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct BoardList {
    /// Boards and ranges of them, such as 5..12, 10..200:10, 3x4..3x100 or 6x7,8,10 [default: 8x8]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, value_parser = typed(boards))]
    board: Option<Boards>,
}

#[derive(Clone)]
struct Boards(Vec<Extent>);

impl BoardList {
    /// There is one that is `None` if the option was not given.
    pub(super) fn extents(&self) -> Vec<Option<Extent>> {
        self.board.as_ref().map_or(vec![None], |Boards(extents)| extents.iter().copied().map(Some).collect())
    }

    pub fn graphs(&self, piece: &PieceArgs) -> Result<Vec<Graph>> {
        self.extents().into_iter().map(|extent| piece.graph(extent)).collect()
    }
}

fn boards(list: &str) -> Result<Boards, Error> {
    let accepted = "boards or rising ranges between commas, such as 5..12, 10..200:10, 3x4..3x100 or 6x7,8,10, with sides from 1 to 1000";
    let mut boards = Vec::new();
    for item in list.split(',') {
        boards.extend(range(item).ok_or_else(|| Error::invalid("--board", item, accepted))?);
        if boards.len() > MOST_BOARDS {
            return Err(Error::invalid("--board", item, format!("up to {MOST_BOARDS} boards in all")));
        }
    }
    Ok(Boards(boards))
}

/// Square boards, or boards with one side fixed, perhaps with a step after a colon. One board is a range too.
fn range(item: &str) -> Option<Vec<Extent>> {
    if let Ok(one) = item.parse() {
        return Some(vec![one]);
    }
    let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
    let (step, (first, last)) = (step.trim().parse::<NonZeroUsize>().ok()?, ends.split_once("..")?);
    let (first, last): (Size, Size) = (first.parse().ok()?, last.parse().ok()?);
    let (rows, cols) = (first.rows()..=last.rows(), first.cols()..=last.cols());
    let sides: Vec<(u16, u16)> = match (rows.len(), cols.len()) {
        (1, 1..) => cols.map(|cols| (first.rows(), cols)).collect(),
        (1.., 1) => rows.map(|rows| (rows, first.cols())).collect(),
        (1.., _) if rows == cols => rows.zip(cols).collect(),
        _ => return None,
    };
    sides
        .into_iter()
        .step_by(step.get())
        .map(|(rows, cols)| Size::new(rows, cols).ok().map(Extent::Finite))
        .collect()
}

/// Only square boards are gathered into ranges, since a sweep's `Command:` line keeps its bytes.
pub fn in_ranges(boards: &[Extent]) -> String {
    let side = |board: &Extent| board.size().ok().filter(|size| size.rows() == size.cols()).map(Size::rows);
    let runs = boards.chunk_by(|a, b| side(a).is_some_and(|side_of_a| side(b) == Some(side_of_a + 1)));
    let spell = |run: &[Extent]| match run {
        [Extent::Finite(first), .., Extent::Finite(last)] => format!("{}..{}", first.rows(), last.rows()),
        _ => run[0].to_string(),
    };
    runs.map(spell).collect::<Vec<_>>().join(",")
}
