//! Finds the boards, move lists and histogram among a file's titles and prose.
//!
//! Each reader passes over the text once and claims the lines it understood, so that a later one
//! cannot take the same numbers for something else.

mod cells;
mod grids;
mod histogram;
mod moves;
mod numbers;
mod squares;
mod text;

pub(super) use grids::{Cell, Grid};
pub(super) use histogram::Counts;
pub(super) use moves::{MoveList, Notation};

use self::text::Text;
use crate::batch::Results;
use crate::chess::Size;
use crate::game::TRANSCRIPT_TITLE;
use crate::report::plan_of_text;
use crate::walk::Settings;

/// A place as the file gives it, which may be off any board.
pub(super) type Point = (i64, i64);

fn is_knight_step(from: Point, to: Point) -> bool {
    matches!((from.0.abs_diff(to.0), from.1.abs_diff(to.1)), (1, 2) | (2, 1))
}

/// Whether the values only rise or only fall, as a histogram's lengths do and a knight does not.
fn is_ordered<Value: Ord>(values: impl Iterator<Item = Value> + Clone) -> bool {
    values.clone().is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

#[derive(Default)]
pub(super) struct Contents {
    /// If the file is this program's own report.
    pub(super) settings: Option<Settings>,
    /// The board sizes that its words mention.
    pub(super) stated_sizes: Vec<Size>,
    pub(super) grids: Vec<Grid>,
    pub(super) lists: Vec<MoveList>,
    pub(super) counts: Option<Counts>,
}

/// `board` is the size that the user gave. An error says why the file cannot be read.
pub(super) fn read(text: &str, board: Option<Size>) -> Result<Contents, String> {
    if let Ok(results) = Results::from_json(text) {
        let mut report = Vec::new();
        results.write_text(&mut report).map_err(|error| error.to_string())?;
        return read(&String::from_utf8_lossy(&report), board);
    }
    let settings = plan_of_text(text).ok().flatten().map(|plan| plan.settings);
    let cleaned = text::without_escapes(text);
    let mut contents =
        Contents { settings, stated_sizes: text::stated_sizes(&cleaned), ..Contents::default() };
    let mut wanted = &*cleaned;
    if let Some(settings) = settings {
        contents.stated_sizes = vec![settings.board];
        // The table by start is neither moves nor lengths.
        wanted = wanted.split("\nStart ").next().unwrap_or(wanted);
    } else if let Some(size) =
        wanted.lines().next().and_then(|title| title.strip_prefix(TRANSCRIPT_TITLE)?.parse().ok())
    {
        // A game's last line has its moves. The rest has the player's mistakes too.
        contents.stated_sizes = vec![size];
        wanted = wanted.trim_end().lines().next_back().unwrap_or(wanted);
    }

    let mut text = Text::new(wanted);
    let mut doubtful_lists;
    (contents.lists, doubtful_lists) = moves::read(&mut text);
    let expected_size = board.or(contents.stated_sizes.first().copied());
    // A board under three squares wide looks like a table, and the report lists its moves anyway.
    if settings.is_none_or(|settings| settings.board.rows().min(settings.board.cols()) >= 3) {
        contents.grids = grids::read(&mut text, expected_size)?;
    }
    doubtful_lists.retain(|list| !text.is_claimed(list.line));
    let tables = numbers::tables(&text);
    let (listed, tables): (Vec<_>, Vec<_>) = tables
        .into_iter()
        .map(|table| (moves::from_table(&table), table))
        .partition(|(list, _)| list.is_some());
    contents.lists.extend(listed.into_iter().filter_map(|(list, _)| list));
    contents.counts = histogram::read(tables.into_iter().map(|(_, table)| table), &doubtful_lists)?;

    if contents.grids.is_empty()
        && contents.lists.is_empty()
        && (contents.counts.is_none() || settings.is_some())
    {
        contents.lists = doubtful_lists.into_iter().filter(|list| list.stands_alone).collect();
    }
    if contents.grids.is_empty() && contents.lists.is_empty() && contents.counts.is_none() {
        return Err(if wanted.trim().is_empty() {
            "it is empty"
        } else {
            "found no numbered board, move list or histogram in it"
        }
        .into());
    }
    Ok(contents)
}
