//! An output that is a folder of files, which may be thousands.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use super::draft::{Commit, Draft};
use super::extensions::refuse_misleading;
use super::own::Own;
use super::paths::{Target, target};
use super::writing::{Name, buffered};
use crate::console::shown;

/// Writes the file that has this place among the others.
pub type RenderOne<T> = fn(&T, usize, &mut dyn io::Write) -> io::Result<()>;

pub struct Folder<T: ?Sized> {
    pub(super) name: Name,
    pub(super) paths: Vec<PathBuf>,
    pub(super) render: RenderOne<T>,
    /// The program chooses the files' names, so it replaces only earlier files of this kind.
    pub(super) kind: Own<'static>,
    /// Whether this run made it.
    pub(super) is_new: bool,
}

impl<T: ?Sized> Folder<T> {
    pub(super) fn make(&mut self) -> Result<()> {
        self.is_new = !self.name.path.exists();
        if self.is_new {
            refuse_misleading(self.name.option, &self.name.path, &[])?;
        }
        fs::create_dir_all(&self.name.path).with_context(|| format!("cannot make the folder {}", self.name))
    }

    pub(super) fn try_paths(&self) -> Result<()> {
        if let Some(path) = self.paths.iter().find(|path| !self.kind.may_replace(path)) {
            bail!(
                "{} would replace '{}', which is not an earlier output of this kind; move that file, or name another folder",
                self.name.option,
                shown(path)
            );
        }
        Draft::remove_stale(&self.paths);
        self.paths.iter().try_for_each(|path| self.name_of(path).explain(draft_of(path).map(drop)))
    }

    /// Writes every file's draft, and returns what puts each in its place.
    pub(super) fn draft(&self, value: &T) -> Result<Vec<Commit>> {
        let write = |index: usize, path: &Path| {
            let mut draft = draft_of(path)?;
            buffered(&mut draft, |out| (self.render)(value, index, out))?;
            draft.close()
        };
        self.paths
            .iter()
            .enumerate()
            .map(|(index, path)| self.name_of(path).explain(write(index, path)))
            .collect()
    }

    fn name_of(&self, path: &Path) -> Name {
        Name { option: self.name.option, path: path.into() }
    }
}

/// A run that fails leaves no folder behind. One with files in it cannot be removed.
impl<T: ?Sized> Drop for Folder<T> {
    fn drop(&mut self) {
        if self.is_new {
            let _ = fs::remove_dir(&self.name.path);
        }
    }
}

fn draft_of(path: &Path) -> io::Result<Draft> {
    match target(path) {
        Target::File(file) => Draft::new(&file),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}
