//! The options that several commands share, each declared once and parsed by clap into its type.

mod boards;
mod execution;
mod extent;
mod files;
mod number;
mod place;
pub mod quoted;
mod settings;
mod sweep;
mod typed;

pub use boards::{BoardList, in_ranges};
pub use execution::{Execution, Quiet, Threads};
pub use extent::Extent;
pub use files::{Files, OUTPUT, Pictures, ReportFiles};
pub use number::{count, memory, number_in, seed};
pub use place::{ONE_LEAP, PieceArgs, PlaceArgs, RulesArgs, names_in};
pub use settings::{BatchSettings, ReplaySettings, Seed, TourCount};
pub use sweep::{SweepPlan, SweepSettings};
pub use typed::typed;
