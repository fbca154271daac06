//! What one student's files come to. Each file has one role, and those that are work must be one piece of it.

use std::collections::HashMap;

use crate::check::{Assignment, Finding, Judgement};

/// More would make one row as long as its student's list of files.
const MOST_FILES_NAMED: usize = 5;

pub struct File {
    pub judgement: Judgement,
    pub role: Role,
    /// The same for two students' files with one name and text.
    pub identity: Option<u64>,
    /// A file may be replaced by one with the same slot and a higher attempt.
    pub slot: String,
    pub attempt: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It has output, or it may have and was not understood.
    Work,
    /// This program wrote it.
    OwnReport,
    /// Most of the class has it.
    Sample,
    /// Nothing in it was read, but it could be a part that is absent, as a picture or a document could.
    Unread,
    /// A later attempt has all of its parts.
    Replaced,
    /// It has the text of a file of `--starter`.
    HandedOut,
    NotOutput,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Work => "work",
            Self::OwnReport => "knight-batch's own report",
            Self::Sample => "shared by most of the class",
            Self::Unread => "not read",
            Self::Replaced => "replaced by a later attempt",
            Self::HandedOut => "handed out",
            Self::NotOutput => "not output",
        }
    }
}

/// Returns the judgement, which names no file but in `file`, and a sentence that accounts for the other files.
pub fn judge(mut files: Vec<File>, assignment: &Assignment) -> (Judgement, Option<String>) {
    replace_earlier_attempts(&mut files);
    let has = |role: Role| files.iter().any(|file| file.role == role);
    let work: Vec<&Judgement> =
        files.iter().filter(|file| file.role == Role::Work).map(|file| &file.judgement).collect();
    let refusal =
        |why: &str| Judgement { others: vec![Finding::NotOneWork(why.into())], ..Judgement::default() };
    let mut judgement = if has(Role::OwnReport) {
        refusal("A file is knight-batch's own report, and not another program's output.")
    } else if work.is_empty() && has(Role::Sample) {
        refusal(
            "The only output is a file that most of the class has, so it may be a sample that was handed out.",
        )
    } else if work.is_empty() {
        let none = Finding::NoOutput("No output was handed in. Source code is not read.".into());
        Judgement { others: vec![none], ..Judgement::default() }
    } else if let Some(mut judgement) = as_one_piece(&work) {
        judgement.others.extend(assignment.findings(&judgement));
        judgement
    } else {
        refusal("The files are several different pieces of work, so a person must choose which to grade.")
    };
    let lacks_a_part =
        judgement.others.iter().any(|finding| matches!(finding, Finding::Absent(_) | Finding::NoOutput(_)));
    if lacks_a_part && has(Role::Unread) {
        judgement.others.retain(|finding| !matches!(finding, Finding::NoOutput(_)));
        judgement.others.push(Finding::Doubt(
            "no output could be read in a file that may have it; hand in plain text".into(),
        ));
    }
    files.retain(|file| file.judgement.file != judgement.file);
    (judgement, list(files))
}

/// A later attempt replaces only the parts that it has itself, or all of them if it was not understood.
fn replace_earlier_attempts(files: &mut [File]) {
    // By slot, the last attempt that has a tour, a histogram, and anything at all.
    let mut latest = HashMap::<String, [Vec<u64>; 3]>::new();
    for File { judgement, role, slot, attempt, .. } in files.iter() {
        if matches!(role, Role::Work | Role::Unread) {
            let is_in_doubt = !judgement.has_output
                || judgement.others.iter().any(|finding| matches!(finding, Finding::Doubt(_)));
            let has_parts =
                [is_in_doubt || judgement.tour.is_some(), is_in_doubt || judgement.histogram.is_some(), true];
            for (last, has_part) in latest.entry(slot.clone()).or_default().iter_mut().zip(has_parts) {
                if has_part && *last < *attempt {
                    last.clone_from(attempt);
                }
            }
        }
    }
    for File { judgement, role, slot, attempt, .. } in files.iter_mut().filter(|file| file.role == Role::Work)
    {
        let [lost_tour, lost_histogram, is_earlier] = latest[slot].each_ref().map(|last| *attempt < *last);
        let was_in_doubt = !judgement.others.is_empty();
        if lost_tour {
            (judgement.tour, judgement.others) = (None, Vec::new());
        }
        if lost_histogram {
            judgement.histogram = None;
        }
        if is_earlier && judgement.tour.is_none() && judgement.histogram.is_none() {
            *role = if was_in_doubt { Role::Unread } else { Role::Replaced };
        }
    }
}

/// One file, copies with the same numbers, or a tour in one file and a histogram in another beside it.
fn as_one_piece(files: &[&Judgement]) -> Option<Judgement> {
    let with_tour = files.iter().find(|file| file.tour.is_some());
    let with_histogram = files.iter().find(|file| file.histogram.is_some());
    let (tour, histogram) = (
        with_tour.and_then(|file| file.tour.clone()),
        with_histogram.and_then(|file| file.histogram.clone()),
    );
    let is_a_copy = |file: &&Judgement| {
        file.tour.iter().zip(&tour).all(|(ours, first)| ours.walk == first.walk)
            && file.histogram.iter().zip(&histogram).all(|(ours, first)| ours.rows == first.rows)
    };
    let are_together =
        with_tour.zip(with_histogram).is_none_or(|(a, b)| folder_within(&a.file) == folder_within(&b.file));
    if !are_together || !files.iter().all(is_a_copy) {
        return None;
    }
    let mut others: Vec<Finding> = files.iter().flat_map(|file| file.others.clone()).collect();
    others.dedup();
    let file = with_tour.or(with_histogram).unwrap_or(&files[0]).file.clone();
    Some(Judgement { file, tour, histogram, others, has_output: true })
}

/// The folders between a student's upload and a file. Two different ones may be two students' of a section.
fn folder_within(path: &str) -> Option<&str> {
    Some(path.split_once('/')?.1.rsplit_once('/')?.0)
}

fn list(mut files: Vec<File>) -> Option<String> {
    files.sort_by_key(|file| file.role);
    let name = |file: &File| format!("{} ({})", file.judgement.file, file.role.name());
    let mut names: Vec<String> = files.iter().take(MOST_FILES_NAMED).map(name).collect();
    if files.len() > MOST_FILES_NAMED {
        names.push(format!("and {} more", files.len() - MOST_FILES_NAMED));
    }
    (!files.is_empty()).then(|| format!("Other files: {}.", names.join(", ")))
}
