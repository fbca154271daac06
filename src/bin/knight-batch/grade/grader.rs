//! Checks each of a student's files that could be their output.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;

use super::download::{self, Archive};
use super::grades::is_grades;
use super::roster::Submission;
use super::texts::{Content, Reader};
use super::work::{File, Work};
use super::{kinds, sites};
use crate::args::quoted::origin;
use crate::check::{Checker, Finding, Origin};

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// An editor may change the space at the ends of lines, so that is left out. What is not read has none.
fn hash_of(content: &Content) -> Option<u64> {
    let Content::Text(text) = content else { return None };
    Some(hash(text.trim().lines().map(str::trim_end).collect::<Vec<_>>()))
}

pub fn texts_handed_out(path: &Path) -> Result<HashSet<u64>> {
    let (mut archive, entries) = download::of_one(path)?;
    let (mut reader, mut hashes) = (Reader::default(), HashSet::new());
    for entry in entries {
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
    /// Whether the files directly in the download are one student's project, and not uploads.
    pub is_one_project: bool,
    /// The hashes of the texts that were handed out.
    pub starter: HashSet<u64>,
}

impl Grader {
    pub fn work(
        &mut self,
        Submission { student, entries, earlier_attempts, .. }: Submission,
    ) -> Result<Work> {
        let (mut reader, mut files) = (Reader::default(), Vec::new());
        for (entry, upload) in entries {
            let top = entry.top().len();
            reader.visit(&mut self.archive, entry, &mut |path, content| {
                let text_hash = hash_of(&content);
                let is_earlier_result = matches!(&content, Content::Text(text) if is_grades(text));
                let finding = match content {
                    _ if text_hash.is_some_and(|hash| self.starter.contains(&hash)) => return Ok(()),
                    Content::Text(page) if upload.is_typed => {
                        self.checker.check(path, &sites::typed_text(&page), Origin::Other)?
                    }
                    Content::Text(text) => self.checker.check(path, &text, origin(&text))?,
                    Content::Binary(error) => Finding::blank(path, &format!("{error:#}")),
                    Content::Refused(error) => Finding::unreadable(path, &format!("{error:#}")),
                };
                let is_upload = path.len() == top && !self.is_one_project;
                let within = if self.is_one_project { path } else { &path[top..] };
                let is_meant_as_output = !upload.is_typed
                    && !is_earlier_result
                    && (is_upload || kinds::is_named_like_output(within));
                if is_meant_as_output || !finding.is_blank {
                    let own_path =
                        if path.len() == top && upload.site.is_empty() { path } else { &path[top..] };
                    files.push(File {
                        finding,
                        identity: text_hash.map(|text| hash((own_path, &upload.file, text))),
                    });
                }
                Ok(())
            })?;
        }
        Ok(Work { student, files, earlier_attempts })
    }
}
