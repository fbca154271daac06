//! The texts in one student's entries, and in the zips among them.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};

use super::download::{Archive, Entry, Place};
use super::kinds::{is_document, is_in_tool_folder, is_other_archive, is_zip};
use crate::files::input::{MOST_BYTES, read_from};

/// For one student: zips within zips, files, and bytes once unpacked.
const MOST_DEPTH: usize = 3;
const MOST_FILES: usize = 5000;
const MOST_UNPACKED: u64 = 256 << 20;

pub enum Content {
    Text(String),
    Binary,
    /// It is not opened, though it may show output.
    Document,
    /// It may hold output, but is not read, for this reason.
    Refused(anyhow::Error),
}

/// Is given a file's path, and what is in it.
pub type Visit<'a> = dyn FnMut(&str, Content) -> Result<()> + 'a;

/// Holds one student to the limits.
#[derive(Default)]
pub struct Reader {
    files: usize,
    unpacked: u64,
}

impl Reader {
    /// Fails only if the visitor does.
    pub fn visit(&mut self, archive: &mut Archive, entry: &Entry, visit: &mut Visit) -> Result<()> {
        self.visit_within(archive, entry, 0, visit)
    }

    fn visit_within(
        &mut self,
        archive: &mut Archive,
        entry: &Entry,
        depth: usize,
        visit: &mut Visit,
    ) -> Result<()> {
        let Entry { path, place, .. } = entry;
        let within = path.split_once('/').map_or("", |(_, within)| within);
        if entry.is_folder() || is_in_tool_folder(within) || self.files > MOST_FILES {
            return Ok(());
        }
        // The zip that the files came in is not one of them.
        self.files += usize::from(depth > 0 || !is_zip(path));
        if is_document(path) && self.files <= MOST_FILES {
            return visit(path, Content::Document);
        }
        match self.read(archive, path, place, depth) {
            // Whatever this file's name says, those after it may be output.
            Err(error) if self.files > MOST_FILES => {
                visit(&format!("{path}, and later files"), Content::Refused(error))
            }
            Err(error) => visit(path, Content::Refused(error)),
            Ok(bytes) if is_zip(path) => match Archive::list(Box::new(Cursor::new(bytes))) {
                Ok((mut inner, entries)) => entries.into_iter().try_for_each(|entry| {
                    let entry = Entry { path: format!("{path}/{}", entry.path), ..entry };
                    self.visit_within(&mut inner, &entry, depth + 1, visit)
                }),
                Err(error) => visit(path, Content::Refused(anyhow!("it is a broken zip ({error})"))),
            },
            Ok(bytes) => visit(path, read_from(&bytes[..]).map_or(Content::Binary, Content::Text)),
        }
    }

    fn read(&mut self, archive: &mut Archive, path: &str, place: &Place, depth: usize) -> Result<Vec<u8>> {
        ensure!(self.files <= MOST_FILES, "it comes after {MOST_FILES} other files, which is the limit");
        ensure!(!is_zip(path) || depth < MOST_DEPTH, "zips are opened only {MOST_DEPTH} deep");
        ensure!(!is_other_archive(path), "only zip archives are opened");
        let (mut bytes, room) = (Vec::new(), MOST_UNPACKED.saturating_sub(self.unpacked));
        let outcome =
            archive.read(place, 1 + if is_zip(path) { room } else { room.min(MOST_BYTES) }, &mut bytes);
        self.unpacked += bytes.len() as u64;
        ensure!(
            self.unpacked <= MOST_UNPACKED,
            "one student's files may come to 256 MiB unpacked, and these are larger"
        );
        outcome?;
        ensure!(is_zip(path) || bytes.len() as u64 <= MOST_BYTES, "it is larger than the limit of 64 MiB");
        Ok(bytes)
    }
}
