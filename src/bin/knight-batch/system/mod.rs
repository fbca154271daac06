//! What differs between operating systems. `unix.rs` and `windows.rs` define the same names.

mod memory;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

pub use memory::available_memory;
pub use native::*;

/// Equal for two names of one file: its device, and its number there.
pub type FileId = (u64, u64);
