//! What a path really leads to.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::system::{self, FileId, Standard};

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Target {
    Stdout,
    /// A pipe, a device or an open descriptor, to be written through.
    Channel,
    /// A regular file, or a name for one, at the end of any symbolic links.
    File(PathBuf),
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn target(path: &Path) -> Target {
    if is_dash(path) {
        return Target::Stdout;
    }
    let mut hop = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|stdout| hop == Path::new(stdout)) {
            return Target::Stdout;
        }
        if system::names_a_channel(&hop) {
            return Target::Channel;
        }
        match fs::read_link(&hop) {
            Ok(link) => hop = folder_of(&hop).join(link),
            Err(_) if fs::metadata(&hop).is_ok_and(|metadata| !metadata.is_file()) => break,
            Err(_) => return Target::File(hop),
        }
    }
    // Opening it will say what is wrong, if it is a folder or a loop of links.
    Target::Channel
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where the CSV of a text report goes, if it has one.
pub fn csv_beside(report: &Path) -> Option<PathBuf> {
    if report.starts_with("/dev") || !matches!(target(report), Target::File(_)) {
        return None;
    }
    let is_txt = report.extension().is_some_and(|extension| extension == "txt");
    Some(if is_txt { report.with_extension("csv") } else { report.with_added_extension("csv") })
}

/// Which file a path leads to, whether or not it exists yet.
#[derive(Debug, PartialEq, Eq)]
pub enum Identity {
    Stdout,
    Existing(FileId),
    Name(PathBuf),
}

impl Identity {
    pub fn is_same_file(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(ours), Self::Name(theirs)) if ours != theirs => {
                are_spellings_of_one_name(ours, theirs)
            }
            _ => self == other,
        }
    }
}

pub fn identity(path: &Path) -> Identity {
    match target(path) {
        // Redirected to a file, standard output is that file. A terminal is nobody else's.
        Target::Stdout => file_behind(io::stdout()).unwrap_or(Identity::Stdout),
        Target::Channel => {
            system::id_of_path(path).map_or_else(|| Identity::Name(path.into()), Identity::Existing)
        }
        Target::File(file) => system::id_of_path(&file).map(Identity::Existing).unwrap_or_else(|| {
            // Windows drops a name's final dots here, but not under a canonical folder.
            let file = std::path::absolute(&file).unwrap_or(file);
            let folder = folder_of(&file);
            Identity::Name(
                folder.canonicalize().unwrap_or(folder.into()).join(file.file_name().unwrap_or_default()),
            )
        }),
    }
}

/// Like [`identity`], for a path that is read.
pub fn input_identity(path: &Path) -> Option<Identity> {
    if is_dash(path) { file_behind(io::stdin()) } else { Some(identity(path)) }
}

fn file_behind(stream: impl Standard) -> Option<Identity> {
    system::id_of_file(&system::duplicate(&stream).ok()?).map(Identity::Existing)
}

/// A file system may ignore letter case, how an accent is encoded, or a final dot. Only it knows
/// which, so names that are that close are tried in a scratch folder.
fn are_spellings_of_one_name(a: &Path, b: &Path) -> bool {
    let (Some(a_name), Some(b_name)) = (a.file_name(), b.file_name()) else { return false };
    let plain = |name: &OsStr| name.to_string_lossy().trim_end_matches(['.', ' ']).to_lowercase();
    let are_close = plain(a_name) == plain(b_name) || !a_name.is_ascii() && !b_name.is_ascii();
    let try_both = || -> io::Result<bool> {
        let scratch = tempfile::tempdir_in(folder_of(a))?;
        File::create(scratch.path().join(a_name))?;
        Ok(scratch.path().join(b_name).exists())
    };
    a.parent() == b.parent() && are_close && try_both().unwrap_or(false)
}
