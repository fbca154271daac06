//! The one-person game: its rules, what it says, and what its screen shows. No I/O is here.

mod advice;
mod entry;
mod rules;
mod screen;
mod session;

#[cfg(test)]
mod tests;

pub use screen::{Ink, Screen, plain_board};
pub use session::{Reply, Session, TRANSCRIPT_TITLE};
