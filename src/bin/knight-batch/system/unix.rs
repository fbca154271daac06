//! Linux, macOS and their kin.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use xattr::FileExt;

use super::FileId;

pub use std::os::fd::AsFd as Standard;

/// A pipe that has any room takes this much without blocking.
pub const PIPE_ROOM: usize = libc::PIPE_BUF;
/// A mount point cannot be renamed over, and a copy into it is the only way.
pub const COPIES_IF_RENAME_FAILS: bool = true;
/// macOS keeps these for itself, and lets no program set them.
const SYSTEM_ATTRIBUTES: [&str; 2] = ["com.apple.macl", "com.apple.provenance"];

/// `nohup` and a script's `&` start a program with signals ignored, and mean them to stay so.
pub fn stopping_signals() -> Vec<i32> {
    [SIGINT, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)).chain([SIGTERM]).collect()
}

#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With no new action, the call only fills in `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write past `ulimit -f` an error like any other, instead of a death.
pub fn survive_file_size_limit() {
    signal_hook::flag::register(SIGXFSZ, Default::default()).expect("any process may catch this signal");
}

pub fn duplicate(stream: &impl Standard) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// These look like links to files, but replacing the file would cut off the descriptor.
pub fn names_a_channel(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// Asking whether a file exists has already told whether its name is allowed.
pub fn try_name(_: &Path, _: &OsStr) -> io::Result<()> {
    Ok(())
}

pub fn open_channel(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

/// False once the other end of a pipe has been closed.
pub fn has_reader(channel: &File) -> bool {
    let mut asked = [PollFd::new(channel, PollFlags::OUT)];
    poll(&mut asked, Some(&Timespec::default())).is_err()
        || !asked[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// False if a write would still block after `patience`. Any other trouble is left to the write.
pub fn wait_for_room(channel: &File, patience: Duration) -> bool {
    let patience = Timespec::try_from(patience).unwrap_or_default();
    !matches!(poll(&mut [PollFd::new(channel, PollFlags::OUT)], Some(&patience)), Ok(0) | Err(Errno::INTR))
}

pub fn id_of_file(file: &File) -> Option<FileId> {
    id(file.metadata().ok()?)
}

pub fn id_of_path(path: &Path) -> Option<FileId> {
    id(path.metadata().ok()?)
}

fn id(metadata: Metadata) -> Option<FileId> {
    (metadata.is_file() || metadata.file_type().is_fifo()).then(|| (metadata.dev(), metadata.ino()))
}

/// A file that only one run has at a time, and that goes when it is dropped.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn try_new(path: &Path) -> Result<Self, TryLockError> {
        let file = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(TryLockError::Error)?;
        // On a file system without locks the file excludes nobody, but it is still ours to remove.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // The run that had the lock may have removed this file since it was opened.
        if is_taken || id_of_file(&file) != id_of_path(path) {
            return Err(TryLockError::WouldBlock);
        }
        Ok(Self { path: path.into(), _file: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays does no harm: the next run takes it over.
        let _ = fs::remove_file(&self.path);
    }
}

/// Keeps a file that is about to be created from other users, until it has its own permissions.
pub fn make_private(options: &mut OpenOptions) {
    options.mode(0o600);
}

/// Gives `new` the owner, group, extended attributes (on Linux an ACL is one) and permissions of `old`.
pub fn imitate(old: &File, new: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    let owners = |metadata: &Metadata| (metadata.uid(), metadata.gid());
    if owners(&metadata) != owners(&new.metadata()?) {
        fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    }
    let names = [old, new].into_iter().flat_map(|file| file.list_xattr()).flatten();
    for name in names.filter(|name| !SYSTEM_ATTRIBUTES.iter().any(|system| name == system)) {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    new.set_permissions(metadata.permissions())
}

/// Fails if there is no room for `file` to grow to this length. Only Linux can tell.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn reserve(file: &File, length: u64) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if let Err(full @ (Errno::NOSPC | Errno::DQUOT)) =
        rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, length)
    {
        return Err(full.into());
    }
    Ok(())
}

/// Sends a file to its disk, if its file system can.
pub fn sync(file: &File) -> io::Result<()> {
    let is_unsupported =
        |error| [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY, Errno::NOSYS].contains(&error);
    match file.sync_data() {
        Err(error) if Errno::from_io_error(&error).is_some_and(is_unsupported) => {}
        synced => return synced,
    }
    // On macOS that asked for a full flush. A network share refuses one, but may take a plain sync.
    match rustix::fs::fsync(file) {
        Err(error) if !is_unsupported(error) => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_no_error() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = duplicate(&writer).unwrap();
        assert!(pipe.sync_data().is_err());
        sync(&pipe).unwrap();
    }
}
