//! Windows.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Component, Path, Prefix};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

use super::FileId;

pub use std::os::windows::io::AsHandle as Standard;

/// Signals are looked at between writes of this size.
pub const PIPE_ROOM: usize = 4096;
/// A rename fails while another program has the file open, and then a copy could damage it.
pub const COPIES_IF_RENAME_FAILS: bool = false;
/// How long a virus scanner or an indexer is given to let go of a file.
const RENAME_PATIENCE: Duration = Duration::from_secs(2);

const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const ERROR_INVALID_FUNCTION: i32 = 1;
const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_NOT_SUPPORTED: i32 = 50;
const ERROR_PIPE_NOT_CONNECTED: i32 = 233;

/// Ctrl-C and Ctrl-Break arrive as the first two.
pub fn stopping_signals() -> Vec<i32> {
    vec![SIGINT, SIGBREAK, SIGTERM]
}

/// Windows has no such limit.
pub fn survive_file_size_limit() {}

pub fn duplicate(stream: &impl Standard) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

/// Whether this is a named pipe, or a device such as `NUL`, whose full path is `\\.\NUL`.
pub fn names_a_channel(path: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(device) if !device.as_encoded_bytes().ends_with(b":"))
}

/// Asking for a file does not tell whether its name is allowed, so the name is tried in a scratch folder.
pub fn try_name(folder: &Path, name: &OsStr) -> io::Result<()> {
    let Ok(scratch) = tempfile::tempdir_in(folder) else { return Ok(()) };
    File::create(scratch.path().join(name)).map(drop)
}

pub fn open_channel(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).open(path)
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe || error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED)
}

/// Windows shows that a reader has left only when a write fails.
pub fn has_reader(_: &File) -> bool {
    true
}

/// Windows cannot be asked whether a write would block. A second Ctrl-C ends one that blocks.
pub fn wait_for_room(_: &File, _: Duration) -> bool {
    true
}

pub fn id_of_file(file: &File) -> Option<FileId> {
    let information = winapi_util::file::information(file).ok()?;
    // Some network drives number every file 0.
    let is_numbered = winapi_util::file::typ(file).ok()?.is_disk() && information.file_index() != 0;
    is_numbered.then(|| (information.volume_serial_number(), information.file_index()))
}

pub fn id_of_path(path: &Path) -> Option<FileId> {
    // To open a named pipe would be to connect to it.
    if names_a_channel(path) {
        return None;
    }
    id_of_file(&OpenOptions::new().access_mode(0).open(path).ok()?)
}

/// A file that only one run has at a time, and that goes when it is dropped.
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn try_new(path: &Path) -> Result<Self, TryLockError> {
        let mut options = OpenOptions::new();
        options
            .write(true)
            .create(true)
            .truncate(false)
            .share_mode(0)
            .custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        match options.open(path) {
            Ok(file) => Ok(Self { _file: file }),
            Err(error) if is_in_use(&error) => Err(TryLockError::WouldBlock),
            Err(error) => Err(TryLockError::Error(error)),
        }
    }
}

/// Access is denied to a file that is being deleted, and to one that is to be replaced while open.
fn is_in_use(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

/// A new file has the permissions of its folder.
pub fn make_private(_: &mut OpenOptions) {}

/// A draft keeps the permissions of its folder too.
pub fn imitate(_: &File, _: &File) -> io::Result<()> {
    Ok(())
}

/// Only a write can tell whether there is room.
pub fn reserve(_: &File, _: u64) -> io::Result<()> {
    Ok(())
}

/// Sends a file to its disk, if its file system can.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        Err(error) if matches!(error.raw_os_error(), Some(ERROR_INVALID_FUNCTION | ERROR_NOT_SUPPORTED)) => {
            Ok(())
        }
        synced => synced,
    }
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) && started.elapsed() < RENAME_PATIENCE => {
                std::thread::sleep(Duration::from_millis(10));
            }
            renamed => return renamed,
        }
    }
}
