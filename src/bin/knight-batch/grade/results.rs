//! Where the grades may go: never over a submission, though earlier grades may lie among them.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::download::Entry;
use super::grades::is_grades;
use super::roster::{Distinct, Submission};
use crate::console::shown;
use crate::files::own::Own;
use crate::files::paths::identity;
use crate::system;

/// Enough for the first lines of any earlier results.
const TELLING_BYTES: u64 = 4096;
const LONGEST_FILE_NAME: usize = 50;

fn beginning(path: &Path) -> String {
    let mut bytes = Vec::new();
    // What cannot be read is no earlier result.
    let _ = File::open(path).and_then(|file| file.take(TELLING_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Leaves out what an earlier run wrote to this run's `outputs` and into its folder of `feedback`, and the file
/// that standard output goes to. No other file is left out, whatever it begins with.
pub fn leave_out_earlier(entries: &mut Vec<Entry>, outputs: &[&Path], feedback: Option<&Path>) {
    let outputs: Vec<_> = outputs.iter().map(|path| identity(path)).collect();
    let (stdout, feedback) =
        (identity(Path::new("-")), feedback.and_then(|folder| folder.canonicalize().ok()));
    entries.retain(|entry| {
        let Some(path) = entry.on_disk() else { return true };
        let is_in_feedback = feedback
            .as_ref()
            .is_some_and(|folder| path.canonicalize().is_ok_and(|path| path.starts_with(folder)));
        if entry.is_folder() {
            // The feedback folder is a student's only if it holds other files.
            return !is_in_feedback || path.canonicalize().ok() != feedback || !is_all_feedback(path);
        }
        let file = identity(path);
        file != stdout && !((is_in_feedback || outputs.contains(&file)) && is_grades(&beginning(path)))
    });
}

fn is_all_feedback(folder: &Path) -> bool {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .all(|file| Own::of(&beginning(&file.path())) == Own::Feedback)
}

/// Fails if one of `outputs` is a file in `handed_in`, other than earlier results.
pub fn protect<'a>(
    outputs: impl Iterator<Item = (&'static str, &'a Path)>,
    handed_in: &[&Path],
    submissions: &[Submission],
) -> Result<()> {
    let roots: Vec<PathBuf> = handed_in.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let files: HashSet<_> = on_disk(submissions).filter_map(system::id_of_path).collect();
    for (option, path) in outputs.filter(|(_, path)| path.is_file()) {
        let is_handed_in =
            path.canonicalize().is_ok_and(|path| roots.iter().any(|root| path.starts_with(root)))
                || system::id_of_path(path).is_some_and(|id| files.contains(&id));
        ensure!(
            !is_handed_in || is_grades(&beginning(path)),
            "{option} would replace '{}', which is to be graded",
            shown(path)
        );
    }
    Ok(())
}

/// Fails if the folder is, or lies in, a student's.
pub fn protect_from_feedback(folder: &Path, submissions: &[Submission]) -> Result<()> {
    // It need not exist yet.
    let nearest = std::path::absolute(folder)?
        .ancestors()
        .find_map(|folder| folder.canonicalize().ok())
        .unwrap_or_default();
    let theirs = on_disk(submissions)
        .find(|path| path.is_dir() && path.canonicalize().is_ok_and(|path| nearest.starts_with(path)));
    theirs
        .map_or(Ok(()), |path| bail!("--feedback would write into '{}', which is to be graded", shown(path)))
}

fn on_disk(submissions: &[Submission]) -> impl Iterator<Item = &Path> {
    submissions.iter().flat_map(|submission| &submission.entries).filter_map(|(entry, _)| entry.on_disk())
}

/// A file for each student, with a name that any system takes.
pub fn feedback_paths(folder: &Path, submissions: &[Submission]) -> Vec<PathBuf> {
    let mut names = Distinct::default();
    let safe = |(index, c): (usize, char)| {
        if c.is_alphanumeric() || index > 0 && " .,-'".contains(c) { c } else { '_' }
    };
    let path = |Submission { student, .. }: &Submission| {
        let mut label: Vec<char> = student.label.chars().collect();
        // The student's name may be at either end of a long label.
        if label.len() > LONGEST_FILE_NAME {
            label.splice(LONGEST_FILE_NAME / 2..label.len() - LONGEST_FILE_NAME / 2, ['_']);
        }
        let mut stem: String = label.into_iter().enumerate().map(safe).collect();
        if is_device_on_windows(&stem) {
            stem.insert(0, '_');
        }
        folder.join(names.spell(&stem, str::to_lowercase) + ".txt")
    };
    submissions.iter().map(path).collect()
}

/// Windows takes these for devices, whatever follows their first dot.
fn is_device_on_windows(name: &str) -> bool {
    let name = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    matches!(name.as_str(), "aux" | "con" | "nul" | "prn")
        || port.is_some_and(|number| number.parse::<char>().is_ok_and(char::is_numeric))
}
