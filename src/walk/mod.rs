//! What a tour is: the settings, the random stream, and the reference walker that defines it.

mod number;
mod reference;
mod settings;
mod strategy;
mod stream;

pub(crate) use number::{parse_in_range, parse_seed, parse_tours};
pub(crate) use reference::{kept_moves, walk};
pub(crate) use settings::Rules;
pub use settings::{Goal, Settings, Start};
pub use strategy::Strategy;
pub(crate) use stream::{Stream, tour_keys};
