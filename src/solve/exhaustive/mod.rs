//! The methods that try everything, by deciding one edge at a time.
//!
//! `decisions` follows each decision through, and `listing` needs no more than that. `search` wants only one
//! cycle, and sees dead ends much sooner: it keeps a `matching` that agrees with the decisions, and applies the
//! rules of `residual` and `blocks`.

mod blocks;
mod decisions;
mod doubling;
mod listing;
mod matching;
mod residual;
mod search;

use super::network::Links;

pub(super) use listing::Listing;
pub(super) use search::Search;

pub(super) enum Progress<Found = Links> {
    Found(Found),
    Exhausted,
    /// The work that was allowed has been done.
    Paused,
}
