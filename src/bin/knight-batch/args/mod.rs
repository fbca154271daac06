//! The options that several commands share, each declared once and parsed by clap into its type.

mod boards;
mod execution;
mod files;
mod number;
pub mod quoted;
mod settings;
mod sweep;
mod typed;

pub use boards::{BoardList, in_ranges};
pub use execution::{Execution, Quiet, Threads};
pub use files::{Files, OUTPUT, Pictures, ReportFiles};
pub use number::{count, memory, number_in, seed};
pub use settings::{
    BatchSettings, ONE_LEAP, PieceArgs, PlaceArgs, ReplaySettings, RulesArgs, Seed, TourCount, names_in,
};
pub use sweep::{SweepPlan, SweepSettings};
pub use typed::typed;
