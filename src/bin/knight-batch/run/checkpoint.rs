//! The file that a run saves its progress in, and continues from. Several runs may share one.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::batch::{Plan, Results};
use crate::cli::console::{note, shown};
use crate::cli::files::draft::Draft;
use crate::cli::files::extensions::refuse_misleading;
use crate::cli::files::input::read_from;
use crate::cli::files::paths::{Target, target};
use crate::cli::files::writing::buffered;
use crate::cli::system::{self, Claim};
use crate::error::Error;
use crate::saved::{Document, Role, write_json};

const INTERVAL: Duration = Duration::from_secs(2);
/// A run holds the lock for about a millisecond, unless it has been suspended.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Checkpoint {
    path: PathBuf,
    pub name: String,
    last_saved: Instant,
    is_failing: bool,
    /// What this run last put in the file, which needs no second look.
    ours: Option<Document>,
}

impl Checkpoint {
    pub fn new(path: &Path) -> Result<Self> {
        let Target::File(file) = target(path) else {
            return Err(Error::invalid("--checkpoint", path.display(), "the path of a regular file").into());
        };
        // A checkpoint that has been saved continues under any name.
        if !file.exists() {
            refuse_misleading("--checkpoint", path, &["--csv", "--html", "--svg"])?;
        }
        Draft::remove_stale(std::slice::from_ref(&file));
        Ok(Self { path: file, name: shown(path), last_saved: Instant::now(), is_failing: false, ours: None })
    }

    /// The tours of `plan` that are saved already. `take_seed` adopts their seed too.
    pub fn resume(&self, mut plan: Plan, take_seed: bool) -> Result<Results> {
        let Claim { file: Some(file), lock: _lock } = self.claim().with_context(|| self.cannot_write())?
        else {
            return Ok(Results::new(plan));
        };
        let mut resume = || -> Result<Results> {
            let saved = read(&file)?.results()?;
            if take_seed {
                plan.settings.seed = saved.settings().seed;
            }
            Ok(saved.continued_as(plan)?)
        };
        resume().with_context(|| {
            format!("cannot continue from the checkpoint '{}', which is left as it is", self.name)
        })
    }

    /// Returns how many tours the file now has: these, or more if another run has gone further.
    pub fn save(&mut self, results: &Results) -> Result<u64> {
        self.last_saved = Instant::now();
        self.try_save(results).with_context(|| self.cannot_write())
    }

    /// A disk that is full for a while should not end a long run, so this only warns, once a spell.
    pub fn save_if_due(&mut self, results: &Results) {
        if self.last_saved.elapsed() < INTERVAL {
            return;
        }
        let saved = self.save(results);
        if let Err(error) = &saved
            && !self.is_failing
        {
            note!("warning: {error:#}; the run goes on, and will try again");
        }
        self.is_failing = saved.is_err();
    }

    fn cannot_write(&self) -> String {
        format!("cannot write the checkpoint '{}'", self.name)
    }

    fn try_save(&mut self, results: &Results) -> Result<u64> {
        let document = Document::new(results, Role::Checkpoint);
        let mut draft = Draft::new(&self.path)?;
        buffered(&mut draft, |out| write_json(&document, out))?;
        draft.seal()?;
        let mut claim = self.claim()?;
        while claim.file.is_none() {
            match draft.commit_new() {
                // Another run has just made the file.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error.into()),
                Ok(()) => break,
            }
            drop(claim);
            claim = self.claim()?;
        }
        if let Some(file) = claim.file.take() {
            let theirs =
                self.tours_of_another_run(file, results).context("it has changed, and is left as it is")?;
            if theirs > results.tours() {
                return Ok(theirs);
            }
            draft.commit()?;
        }
        // On Windows the next run cannot read the file until its draft is closed.
        drop(draft);
        drop(claim.lock);
        self.ours = Some(document);
        Ok(results.tours())
    }

    /// Fails unless the file holds a beginning of the same batch as `results`.
    fn tours_of_another_run(&self, file: File, results: &Results) -> Result<u64> {
        let document = read(&file)?;
        if self.ours.as_ref() == Some(&document) {
            return Ok(0);
        }
        let saved = document.results()?;
        results.plan.check_same_batch(&saved.plan)?;
        Ok(saved.tours())
    }

    fn claim(&self) -> Result<Claim> {
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT {
            if let Some(claim) = system::try_claim(&self.path)? {
                return Ok(claim);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        bail!("another process has kept it locked for {} seconds", LONGEST_WAIT.as_secs())
    }
}

fn read(file: &File) -> Result<Document> {
    let document = Document::parse(&read_from(file)?)?;
    ensure!(document.role == Role::Checkpoint, "it is a {}, not a checkpoint", document.role.name());
    Ok(document)
}
