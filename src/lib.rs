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
//!
//! | to | see |
//! | --- | --- |
//! | run, step, resume, split or replay a batch | [`Batch`], [`Runner`], [`Merger`], [`replay`] |
//! | walk the unbounded board | [`UnboundedSettings`] |
//! | find a tour, or prove that there is none | [`solve()`] |
//! | find the longest path | [`longest_path`] |
//! | get the number of tours | [`count()`] |
//! | get the chance of a complete tour | [`exact()`], [`estimate()`] |
//! | make moves yourself | [`Graph`], [`Board`] |
//! | write tables and pages like the program's | [`render`] |

mod batch;
mod chess;
mod controls;
mod count;
mod error;
mod estimate;
mod exact;
mod histogram;
mod kernel;
pub mod render;
mod report;
mod solve;
mod text;
mod walk;

// The program's tests share `testing`, so it calls the library by its name.
#[cfg(test)]
extern crate self as knight_batch;
#[cfg(test)]
mod testing;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use batch::{
    Batch, Merger, Results, Runner, Shard, SquareCounts, StartCounts, Summary, UnboundedTour, replay,
};
pub use chess::{Board, Graph, Holes, Kind, Offset, Path, Piece, Size, Square, SquareName, Tour, Wrap};
pub use controls::Controls;
pub use count::{Census, Count, count};
pub use error::Error;
pub use estimate::{Estimate, Estimates, Estimator, estimate};
pub use exact::{Exact, ExactRow, exact};
pub use histogram::Histogram;
pub use kernel::Kernel;
pub use report::{Document, TourRows};

pub use solve::{Answer, Longest, Puzzle, longest_path, solve};
pub use walk::{
    AnySettings, CommandLine, Goal, Rules, Runnable, Settings, Start, StartName, Strategy, Ties,
    UnboundedSettings,
};
