//! What differs between operating systems. `unix.rs` and `windows.rs` define the same names.

mod memory;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::fs::File;

pub use memory::available_memory;
pub use native::*;

/// Equal for two names of one file: its device, and its number there.
pub type FileId = (u64, u64);

/// A file that no other run will replace for as long as `lock` is kept.
pub struct Claim {
    /// `None` if there is no such file yet. Windows cannot replace it until this is closed.
    pub file: Option<File>,
    pub lock: Option<File>,
}
