//! The settings as the JSON spells them.

use std::slice;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::chess::{Holes, Piece};
use crate::error::{Error, Result};
use crate::walk::{Settings, Start};

/// The newest format. A batch that the first can describe is still written in that one.
pub(super) const NEWEST_FORMAT: u64 = 2;

pub(crate) fn format_of(settings: &Settings) -> u64 {
    if settings.graph().is_plain() && !settings.by_square { 1 } else { 2 }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSettings {
    tours: u64,
    /// A string, because many JSON readers round integers above 2^53.
    pub(super) seed: String,
    board: String,
    start: String,
    strategy: String,
    top: usize,
    until: Option<String>,
    // Format 2 has all of the rest, and format 1 none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    piece: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    holes: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_square: Option<bool>,
}

impl SavedSettings {
    pub(super) fn new(settings: &Settings) -> Self {
        let is_format_2 = format_of(settings) >= 2;
        Self {
            tours: settings.tours,
            seed: settings.seed.to_string(),
            board: settings.board.to_string(),
            start: settings.start.name(settings.board),
            strategy: settings.strategy.to_string(),
            top: settings.top,
            until: settings.until.map(|goal| goal.name().into()),
            piece: is_format_2.then(|| settings.piece.to_string()),
            holes: is_format_2.then(|| settings.graph().hole_names()),
            by_square: is_format_2.then_some(settings.by_square),
        }
    }

    pub(super) fn parse(&self) -> Result<Settings> {
        let board = self.board.parse()?;
        Ok(Settings {
            tours: self.tours,
            seed: self.seed.parse().map_err(|_| Error::invalid("--seed", &self.seed, "a 64-bit number"))?,
            board,
            holes: Holes::named(self.holes.iter().flatten(), board)?,
            piece: self.piece.as_deref().map_or(Ok(Piece::KNIGHT), str::parse)?,
            start: Start::parse(&self.start, board)?,
            strategy: self.strategy.parse()?,
            top: self.top,
            until: self.until.as_deref().map(str::parse).transpose()?,
            by_square: self.by_square.unwrap_or(false),
        })
    }

    /// What the checksum takes of them, in the file's order.
    pub(super) fn values(&self) -> Vec<String> {
        let Ok(Value::Object(keys)) = serde_json::to_value(self) else {
            unreachable!("settings are an object")
        };
        let items =
            keys.values().flat_map(|value| value.as_array().map_or(slice::from_ref(value), Vec::as_slice));
        items.map(|item| item.as_str().map_or_else(|| item.to_string(), String::from)).collect()
    }
}
