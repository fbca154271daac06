//! What a tour is: the settings, the random stream, and the reference walker that defines it.

mod any_settings;
mod command_line;
mod reference;
mod rules;
mod settings;
mod start;
mod strategy;
mod stream;
mod symmetry;
mod ties;
mod unbounded;

pub use any_settings::{AnySettings, Runnable};
pub use command_line::CommandLine;
pub(crate) use reference::moves;
pub use rules::Rules;
pub use settings::{Goal, Settings};
pub use start::{Start, StartName};
pub use strategy::Strategy;
pub(crate) use stream::{Stream, tour_keys};
pub use ties::Ties;
pub use unbounded::UnboundedSettings;
