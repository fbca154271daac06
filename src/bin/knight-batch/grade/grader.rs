//! Reads each of a student's files, and gives it its role.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;

use super::download::{self, Archive};
use super::kinds::{self, Promise};
use super::roster::Submission;
use super::sites;
use super::texts::{Content, Reader};
use super::work::{File, Role};
use crate::args::quoted::origin;
use crate::check::{Checker, Judgement, Origin};
use crate::files::own::{Csv, Own};

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// An editor may change the space at the ends of lines, so that is left out. A file that is not text has no hash.
fn hash_of(content: &Content) -> Option<u64> {
    let Content::Text(text) = content else { return None };
    Some(hash(text.trim().lines().map(str::trim_end).collect::<Vec<_>>()))
}

pub fn texts_handed_out(path: &Path) -> Result<HashSet<u64>> {
    let (mut archive, entries) = download::of_one(path)?;
    let (mut reader, mut hashes) = (Reader::default(), HashSet::new());
    for entry in &entries {
        reader.visit(&mut archive, entry, &mut |_, content| {
            hashes.extend(hash_of(&content));
            Ok(())
        })?;
    }
    Ok(hashes)
}

pub struct Grader {
    pub checker: Checker,
    pub archive: Archive,
    /// The hashes of the texts that were handed out.
    pub starter: HashSet<u64>,
}

impl Grader {
    pub fn files(&mut self, submission: &Submission) -> Result<Vec<File>> {
        let (mut reader, mut files) = (Reader::default(), Vec::new());
        for (entry, upload) in &submission.entries {
            reader.visit(&mut self.archive, entry, &mut |path, content| {
                // A site puts its own words before the name of a file that stands alone.
                let name = if path == entry.top() && !upload.file.is_empty() { &upload.file } else { path };
                let text_hash = hash_of(&content);
                let (judgement, role) = if text_hash.is_some_and(|hash| self.starter.contains(&hash)) {
                    (Judgement::of_nothing(path), Role::HandedOut)
                } else {
                    judge(&mut self.checker, path, kinds::promise_of(name), upload.is_typed, content)?
                };
                let identity = text_hash.map(|text| hash((name.rsplit('/').next(), text)));
                files.push(File {
                    judgement,
                    role,
                    identity,
                    slot: upload.slot.clone(),
                    attempt: upload.attempt.clone(),
                });
                Ok(())
            })?;
        }
        Ok(files)
    }
}

/// What a file holds decides whether it is work. Only where it holds none does its name matter.
fn judge(
    checker: &mut Checker,
    path: &str,
    promise: Promise,
    is_typed: bool,
    content: Content,
) -> Result<(Judgement, Role)> {
    let without_output = if promise == Promise::Output && !is_typed { Role::Unread } else { Role::NotOutput };
    let text = match content {
        Content::Text(page) if is_typed || kinds::is_page(path) => sites::typed_text(&page),
        Content::Text(text) => text,
        Content::Binary => return Ok((Judgement::of_nothing(path), without_output)),
        Content::Document => {
            return Ok((
                Judgement::of_nothing(path),
                match promise {
                    Promise::Source => Role::NotOutput,
                    _ => Role::Unread,
                },
            ));
        }
        Content::Refused(error) => {
            let role = if promise == Promise::Source { Role::NotOutput } else { Role::Work };
            return Ok((Judgement::unreadable(path, &format!("{error:#}")), role));
        }
    };
    let own = Own::of(&text);
    let origin = origin(own.clone());
    let is_own = own == Own::Csv(Csv::Lengths)
        || matches!(origin, Origin::Report(_) | Origin::Json(_) | Origin::Solution(_));
    let judgement = checker.check(path, &text, origin)?;
    Ok(if is_own {
        (judgement, Role::OwnReport)
    } else if judgement.has_output && promise == Promise::Source {
        (
            Judgement::unreadable(path, "a file that is named like source code has what looks like output"),
            Role::Work,
        )
    } else if judgement.has_output || promise != Promise::Source && !judgement.others.is_empty() {
        (judgement, Role::Work)
    } else {
        (judgement, without_output)
    })
}
