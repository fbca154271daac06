//! Seeded random knight's tours, by the billion, with the same bytes on every machine.
//!
//! A knight walks at random, never revisiting a square, until it is stuck. A [`Batch`] runs many
//! such tours in parallel and gives [`Results`], which depend on the [`Settings`] alone.
//!
//! ```
//! use knight_batch::{Batch, Settings};
//!
//! let mut settings = Settings::new(42);
//! settings.tours = 1000;
//! let results = Batch::new(settings).run()?;
//!
//! let best = results.best_tours().next().expect("a batch has a best tour");
//! assert_eq!((best.number(), best.length()), (357, 56));
//! assert_eq!(knight_batch::replay(&settings, 357)?, best);
//!
//! results.write_text(std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What only the program uses is linted in the build that has the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod analysis;
mod batch;
#[cfg(feature = "cli")]
#[path = "bin/knight-batch/check/mod.rs"]
mod check;
mod chess;
#[cfg(feature = "cli")]
#[path = "bin/knight-batch/main.rs"]
mod cli;
mod count;
mod error;
#[cfg(feature = "cli")]
#[path = "bin/knight-batch/game/mod.rs"]
mod game;
mod kernel;
mod report;
mod saved;
mod solve;
#[cfg(test)]
mod testing;
mod text;
mod walk;

pub use batch::{Batch, Merger, Results, Runner, Shard, SquareCounts, replay};
pub use chess::{Holes, Kind, Piece, Size, Square, Tour};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
pub use error::Error;
pub use kernel::Kernel;
pub use solve::{Answer, Puzzle, solve};
pub use walk::{Goal, Settings, Start, Strategy};
