//! A folder, a zip or one file, as a list of entries. A zip is read in memory, and never unpacked to disk.

use std::fs::{self, File};
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;
use zip::read::{Config, OwnedZipFileEntry, ZipReadOptions};
use zip::unstable::read::ZipIterable;

use super::kinds::is_in_tool_folder;
use crate::files::input::{MOST_BYTES, read_from};

pub struct Entry {
    /// With `/` between its parts, and at the end of a folder's.
    pub path: String,
    /// Whether a zip spells it in an old code page. Another student's name may then read alike.
    pub is_recoded: bool,
    pub place: Place,
}

pub enum Place {
    Disk(PathBuf),
    /// A link inside a student's folder could lead to anyone's file, and a pipe would never end.
    NotAFile,
    Zip(Box<OwnedZipFileEntry>),
}

impl Entry {
    /// The part of its path that lies directly in the download.
    pub fn top(&self) -> &str {
        self.path.split('/').next().unwrap_or_default()
    }

    pub fn is_folder(&self) -> bool {
        self.path.ends_with('/')
    }

    pub fn on_disk(&self) -> Option<&Path> {
        if let Place::Disk(path) = &self.place { Some(path) } else { None }
    }
}

pub trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

/// What the entries of a zip are read from.
pub struct Archive(Option<Box<dyn Seekable>>);

impl Archive {
    /// It keeps entries that have one name, of which the library's usual reader would lose all but one.
    pub fn list(mut zip: Box<dyn Seekable>) -> Result<(Self, Vec<Entry>)> {
        let mut entries = Vec::new();
        for file in ZipIterable::try_new(&mut zip, Config::default())?.files()? {
            let file = file?;
            let is_recoded = str::from_utf8(file.name_raw()).is_err();
            // In Shift-JIS and its kin, the byte of a backslash may be half of a letter.
            let has_backslashes = !is_recoded || !file.name_raw().contains(&b'/');
            let path = if has_backslashes { file.name()?.replace('\\', "/") } else { file.name()?.into() };
            let path = path.trim_start_matches("./").trim_start_matches('/').to_owned();
            let is_recoded = is_recoded && !path.split('/').next().unwrap_or_default().is_ascii();
            entries.push(Entry { path, is_recoded, place: Place::Zip(Box::new(file.into())) });
        }
        entries.retain(|entry| !entry.path.is_empty());
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok((Self(Some(zip)), entries))
    }

    /// Adds up to `most` bytes of an entry to `bytes`.
    pub fn read(&mut self, place: &Place, most: u64, bytes: &mut Vec<u8>) -> Result<usize> {
        Ok(match place {
            Place::Disk(path) => File::open(path)?.take(most).read_to_end(bytes)?,
            Place::NotAFile => bail!("a link or a pipe is not read"),
            Place::Zip(file) => {
                let zip = self.0.as_mut().expect("a zip's entries come with the zip");
                OwnedZipFileEntry::as_ref(file)
                    .with_reader(zip, ZipReadOptions::new())?
                    .take(most)
                    .read_to_end(bytes)?
            }
        })
    }

    /// For a site's own files, without which the grades only lack names.
    pub fn text(&mut self, entry: &Entry) -> Option<String> {
        let mut bytes = Vec::new();
        self.read(&entry.place, MOST_BYTES, &mut bytes).ok()?;
        read_from(&bytes[..]).ok()
    }
}

/// A class's folder or zip.
pub fn of_class(path: &Path) -> Result<(Archive, Vec<Entry>)> {
    if !fs::metadata(path)?.is_dir() {
        return Archive::list(Box::new(BufReader::new(File::open(path)?)))
            .context("it is neither a folder nor a zip (for one file, add --one)");
    }
    let mut tops = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    tops.sort();
    Ok((Archive(None), tops.iter().flat_map(|top| entries_of(top, path)).collect()))
}

/// One student's file, folder or zip.
pub fn of_one(path: &Path) -> Result<(Archive, Vec<Entry>)> {
    if fs::metadata(path)?.is_dir() {
        let (archive, mut entries) = of_class(path)?;
        entries.retain(|entry| !is_in_tool_folder(&entry.path));
        return Ok((archive, entries));
    }
    let entry = Entry {
        path: spelled(Path::new(path.file_name().unwrap_or_default())),
        is_recoded: false,
        place: Place::Disk(path.into()),
    };
    Ok((Archive(None), vec![entry]))
}

fn entries_of(top: &Path, download: &Path) -> Vec<Entry> {
    let walk = WalkDir::new(top).sort_by_file_name().into_iter();
    let entry = |found: Result<walkdir::DirEntry, walkdir::Error>| {
        // What cannot be listed is kept, so that the attempt to read it tells why.
        let (file, is_link) = match &found {
            Ok(found) => (found.path(), found.depth() > 0 && found.path_is_symlink()),
            Err(error) => (error.path().unwrap_or(top), false),
        };
        let is_folder = found.is_ok() && !is_link && file.is_dir();
        let path = spelled(file.strip_prefix(download).unwrap_or(file)) + if is_folder { "/" } else { "" };
        let is_plain = !is_link && (is_folder || found.is_err() || file.is_file());
        Entry {
            path,
            is_recoded: false,
            place: if is_plain { Place::Disk(file.into()) } else { Place::NotAFile },
        }
    };
    let is_tool_folder =
        |found: &walkdir::DirEntry| is_in_tool_folder(&format!("{}/", found.file_name().display()));
    walk.filter_entry(|found| found.depth() == 0 || !is_tool_folder(found)).map(entry).collect()
}

/// Bytes that are not UTF-8 are spelled out, so that two names never become one.
fn spelled(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    let spell = |chunk: std::str::Utf8Chunk| {
        chunk.valid().replace(std::path::MAIN_SEPARATOR, "/") + &chunk.invalid().escape_ascii().to_string()
    };
    chunks.map(spell).collect()
}
