//! The new content of a file, kept apart from it until it is whole.
//!
//! A draft is renamed over the file if it can be given the file's owner and permissions. Otherwise, as for another
//! user's file, a mounted one or one in a closed folder, it is copied into the file.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::paths::folder_of;
use crate::system;

/// Puts a closed draft in its target's place.
pub type Commit = Box<dyn FnOnce() -> io::Result<()>>;

pub struct Draft {
    content: File,
    /// Its name beside the target, if it is fit to be renamed. The name is removed on drop.
    twin: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// Fails where a shell's `> target` would, and changes nothing.
    pub fn new(target: &Path) -> io::Result<Self> {
        if target.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it names a folder"));
        }
        let target = target.to_path_buf();
        if !target.try_exists()? {
            let (content, name) = create_beside(&target, true)?.into_parts();
            return Ok(Self { content, twin: Some(name), target });
        }
        let old = open_for_writing(&target)?;
        let Ok((content, name)) = create_beside(&target, false).map(NamedTempFile::into_parts) else {
            // The folder is closed, though the file is not.
            return Ok(Self { content: tempfile::tempfile()?, twin: None, target });
        };
        let twin = system::imitate(&old, &content).is_ok().then_some(name);
        Ok(Self { content, twin, target })
    }

    /// Removes the drafts of `targets`, which are in one folder, that killed runs have left.
    pub fn remove_stale(targets: &[PathBuf]) {
        let Some(first) = targets.first() else { return };
        let (prefixes, length): (HashSet<String>, _) =
            (targets.iter().map(|target| prefix(target)).collect(), prefix(first).len());
        for entry in fs::read_dir(folder_of(first)).into_iter().flatten().flatten() {
            let is_draft = entry
                .file_name()
                .to_string_lossy()
                .get(..length)
                .is_some_and(|start| prefixes.contains(start))
                && entry.file_type().is_ok_and(|kind| kind.is_file());
            let is_in_use = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
            if is_draft && !File::open(entry.path()).is_ok_and(is_in_use) {
                // A draft that cannot be removed does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Does all that may fail for want of space, and leaves the target as it is.
    pub fn seal(&mut self) -> io::Result<()> {
        system::sync(&self.content)?;
        let is_mounted = system::id_of_path(&self.target)
            .zip(system::id_of_file(&self.content))
            .is_some_and(|(old, new)| old.0 != new.0);
        if self.twin.is_none() || is_mounted {
            system::reserve(&open_for_writing(&self.target)?, self.content.metadata()?.len())?;
        }
        Ok(())
    }

    /// Closes the draft without a sync. A folder has thousands, which can neither all stay open nor each wait for the disk.
    pub fn close(mut self) -> io::Result<Commit> {
        let Some(mut name) = self.twin.take() else {
            self.seal()?;
            return Ok(Box::new(move || self.commit()));
        };
        let target = self.target;
        Ok(Box::new(move || system::rename(&name, &target).map(|()| name.disable_cleanup(true))))
    }

    /// Puts a sealed draft in the target's place.
    pub fn commit(&mut self) -> io::Result<()> {
        if let Some(mut name) = self.twin.take() {
            match system::rename(&name, &self.target) {
                Ok(()) => {
                    name.disable_cleanup(true);
                    self.sync_folder();
                    return Ok(());
                }
                Err(error) if !system::COPIES_IF_RENAME_FAILS => return Err(error),
                Err(_) => {}
            }
        }
        let mut target = open_for_writing(&self.target)?;
        self.content.rewind()?;
        let length = io::copy(&mut self.content, &mut target)?;
        target.set_len(length)?;
        system::sync(&target)
    }

    /// Makes a new name outlast a power cut, where the system allows.
    fn sync_folder(&self) {
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn open_for_writing(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create(true).truncate(false).open(path)
}

/// How the names of a file's drafts begin. A hash fits however long the file's own name is.
fn prefix(target: &Path) -> String {
    let mut hash = DefaultHasher::new();
    target.file_name().hash(&mut hash);
    format!(".knight-batch-{:016x}-", hash.finish())
}

fn create_beside(target: &Path, is_new: bool) -> io::Result<NamedTempFile> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true);
    if !is_new {
        system::make_private(&mut options);
    }
    let draft = tempfile::Builder::new()
        .prefix(&prefix(target))
        .make_in(folder_of(target), |path| options.open(path))?;
    // The lock tells `remove_stale` that its run is alive. A file system may have no locks.
    let _ = draft.as_file().try_lock();
    Ok(draft)
}
