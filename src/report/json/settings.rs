//! The settings as the JSON spells them.

use std::slice;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::chess::{Holes, Piece, Wrap};
use crate::error::{Error, Result};
use crate::walk::{AnySettings, Settings, Start, Ties, UnboundedSettings};

pub(super) const NEWEST_FORMAT: u64 = 3;

/// The oldest format that can describe the batch, which is the one that it is written in.
pub(crate) fn format_of(settings: &AnySettings) -> u64 {
    let AnySettings::Finite(settings) = settings else { return 3 };
    let graph = settings.graph();
    if graph.flat_leap().is_none() || settings.ties.are_fixed() {
        3
    } else if !graph.is_plain() || settings.by_square {
        2
    } else {
        1
    }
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
    // These three are there from format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    piece: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    holes: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_square: Option<bool>,
    // These two are there from format 3, where a flat board's `wrap` is null.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "even_if_null")]
    wrap: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ties: Option<String>,
}

/// A key that is there differs from one that is not, whatever its value.
fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

impl SavedSettings {
    pub(super) fn new(settings: &AnySettings) -> Self {
        let (format, finite) = (format_of(settings), settings.finite());
        Self {
            tours: settings.tours(),
            seed: settings.seed().to_string(),
            board: settings.board_name(),
            start: settings.start_name(),
            strategy: settings.strategy().to_string(),
            top: settings.top(),
            until: finite.and_then(|finite| finite.until).map(|goal| goal.name().into()),
            piece: (format >= 2).then(|| settings.piece().to_string()),
            holes: (format >= 2).then(|| finite.map_or(Vec::new(), |finite| finite.graph().hole_names())),
            by_square: (format >= 2).then(|| finite.is_some_and(|finite| finite.by_square)),
            wrap: (format >= 3).then(|| finite.and_then(|finite| finite.wrap).map(Wrap::name).into()),
            ties: (format >= 3).then(|| settings.ties().to_string()),
        }
    }

    /// Any keys that the board has no use for are left to be compared with what they should be.
    pub(super) fn parse(&self) -> Result<AnySettings> {
        let (tours, top, strategy) = (self.tours, self.top, self.strategy.parse()?);
        let seed = self.seed.parse().map_err(|_| Error::invalid("--seed", &self.seed, "a 64-bit number"))?;
        let piece = self.piece.as_deref().map_or(Ok(Piece::KNIGHT), str::parse)?;
        if self.board == "inf" {
            return Ok(UnboundedSettings { tours, seed, piece, strategy, top }.into());
        }
        let board = self.board.parse()?;
        Ok(AnySettings::Finite(Settings {
            tours,
            seed,
            board,
            wrap: self.wrap.as_ref().and_then(Value::as_str).map(str::parse).transpose()?,
            holes: Holes::named(self.holes.iter().flatten(), board)?,
            piece,
            start: Start::parse(&self.start, board)?,
            strategy,
            ties: self.ties.as_deref().map_or(Ok(Ties::Random), str::parse)?,
            top,
            until: self.until.as_deref().map(str::parse).transpose()?,
            by_square: self.by_square.unwrap_or(false),
        }))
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
