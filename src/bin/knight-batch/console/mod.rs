//! What the program tells its caller besides results: notes on standard error, and a status.

pub mod progress;
pub mod signals;

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use knight_batch::render::printable;

use self::signals::Interrupted;

static IS_QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Relaxed)
}

/// A line that even `--quiet` shows. Unlike `eprintln!`, a terminal that has hung up is no reason to panic.
macro_rules! note {
    ($($message:tt)*) => {{
        use std::io::Write as _;
        let _ = std::io::stderr().write_all((format!($($message)*) + "\n").as_bytes());
    }};
}
pub(crate) use note;

/// A line that `--quiet` hides.
macro_rules! info {
    ($($message:tt)*) => {
        if !$crate::console::is_quiet() {
            $crate::console::note!($($message)*)
        }
    };
}
pub(crate) use info;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    /// The answer is no.
    No,
    Failed,
    /// `solve` ran out of time, or a board did not fit for `count`.
    Undecided,
    Signalled(u8),
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::No => 1,
            Status::Failed => 2,
            Status::Undecided => 3,
            Status::Signalled(signal) => 128 + signal,
        })
    }
}

/// Reports an error, and gives the status that it ends the program with.
pub fn fail(error: &anyhow::Error) -> Status {
    if let Some(&Interrupted(signal)) = error.downcast_ref() {
        note!("{error}");
        return Status::Signalled(signal);
    }
    note!("error: {error:#}");
    Status::Failed
}

/// A path as it may be put in a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
