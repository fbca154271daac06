//! The file that a run saves its progress in, and continues from.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::console::{note, shown};
use super::input::read_text;
use super::output::draft;
use super::paths::{Target, target};
use crate::batch::Results;
use crate::error::Error;
use crate::saved::{Document, Role, write_json};

const INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Checkpoint {
    path: PathBuf,
    pub(super) name: String,
    last_saved: Instant,
    is_failing: bool,
}

impl Checkpoint {
    pub(super) fn new(path: &Path) -> Result<Self> {
        let Target::File(file) = target(path) else {
            return Err(Error::invalid("--checkpoint", path.display(), "the path of a regular file").into());
        };
        Ok(Self { path: file, name: shown(path), last_saved: Instant::now(), is_failing: false })
    }

    /// Puts the saved tours, if there are any, into `results`. `take_seed` adopts their seed too.
    pub(super) fn resume(&self, results: &mut Results, take_seed: bool) -> Result<()> {
        let mut resume = || {
            if !self.path.try_exists()? {
                return Ok(());
            }
            let document = Document::parse(&read_text(&self.path)?)?;
            ensure!(document.role == Role::Checkpoint, "it is a {}, not a checkpoint", document.role.name());
            let saved = document.results()?;
            if take_seed {
                results.settings.seed = saved.settings.seed;
            }
            Ok(results.resume(saved)?)
        };
        resume().with_context(|| {
            format!("cannot continue from the checkpoint '{}', which is left as it is", self.name)
        })
    }

    pub(super) fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= INTERVAL
    }

    pub(super) fn save(&mut self, results: &Results) -> Result<()> {
        self.last_saved = Instant::now();
        // A second run of the same command, such as a task submitted twice, may be further on.
        let on_disk = read_text(&self.path).ok().and_then(|json| Document::parse(&json).ok());
        if on_disk.is_some_and(|saved| saved.tours_covered() > results.tours()) {
            return Ok(());
        }
        let document = Document::new(results, Role::Checkpoint);
        let saved = draft(&self.path, |out| write_json(&document, out)).and_then(|draft| draft.commit());
        saved.with_context(|| format!("cannot write the checkpoint '{}'", self.name))
    }

    /// A disk that is full for a while should not end a long run, so this only warns, once a spell.
    pub(super) fn save_or_warn(&mut self, results: &Results) {
        let saved = self.save(results);
        if let (Err(error), false) = (&saved, self.is_failing) {
            note!("warning: {error:#}; the run goes on, and will try again");
        }
        self.is_failing = saved.is_err();
    }
}
