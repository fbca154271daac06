//! The file that a run saves its progress in, and continues from. Several runs may share one.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use knight_batch::{AnySettings, Batch, Document, Error, Results};

use crate::console::{note, shown};
use crate::files::draft::Draft;
use crate::files::extensions::refuse_misleading;
use crate::files::input::read_from;
use crate::files::paths::{Target, target};
use crate::files::writing::buffered;
use crate::system::Lock;

const INTERVAL: Duration = Duration::from_secs(2);
/// A run holds the lock for about a millisecond, unless it has been suspended.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Checkpoint {
    path: PathBuf,
    pub name: String,
    last_saved: Instant,
    is_failing: bool,
    /// What this run last put in the file, which need not be validated when it is read back.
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

    /// The tours of `batch` that are saved already, if there is a file. `take_seed` adopts their seed too.
    pub fn resume(&self, batch: Batch<AnySettings>, take_seed: bool) -> Result<Option<Results<AnySettings>>> {
        let _lock = self.lock().with_context(|| self.cannot_write())?;
        let resume = || -> Result<Option<Results<AnySettings>>> {
            let Some(document) = self.read()? else { return Ok(None) };
            let saved: Results<AnySettings> = document.results_of()?;
            let seed = if take_seed { saved.settings().seed() } else { batch.settings().seed() };
            Ok(Some(saved.continued_as(batch.with_settings(batch.settings().with_seed(seed)))?))
        };
        resume().with_context(|| {
            format!("cannot continue from the checkpoint '{}', which is left as it is", self.name)
        })
    }

    /// Returns how many tours the file now has: these, or more if another run has gone further.
    pub fn save(&mut self, results: &Results<AnySettings>) -> Result<u64> {
        self.last_saved = Instant::now();
        self.try_save(results).with_context(|| self.cannot_write())
    }

    /// A disk that is full for a while should not end a long run, so this only warns, and not again until a save has worked.
    pub fn save_if_due(&mut self, results: &Results<AnySettings>) {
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

    fn try_save(&mut self, results: &Results<AnySettings>) -> Result<u64> {
        let document = Document::checkpoint(results);
        let mut draft = Draft::new(&self.path)?;
        buffered(&mut draft, |out| document.write_json(out))?;
        draft.seal()?;
        let _lock = self.lock()?;
        let theirs = self.tours_of_another_run(results).context("it has changed, and is left as it is")?;
        if theirs > results.tours() {
            return Ok(theirs);
        }
        draft.commit()?;
        // On Windows the next run cannot read the file until its draft is closed, so that precedes the unlocking.
        drop(draft);
        self.ours = Some(document);
        Ok(results.tours())
    }

    /// Fails if the file holds anything but a beginning of the same batch as `results`.
    fn tours_of_another_run(&self, results: &Results<AnySettings>) -> Result<u64> {
        let Some(document) = self.read()?.filter(|document| self.ours.as_ref() != Some(document)) else {
            return Ok(0);
        };
        let saved = document.results_of()?;
        results.batch().check_same(&saved)?;
        Ok(saved.tours())
    }

    /// Keeps other runs from the checkpoint, by a file beside it. Where that file cannot be made or
    /// locked, as on some clusters' file systems, the run goes on without it.
    fn lock(&self) -> Result<Option<Lock>> {
        let (path, started) = (self.path.with_added_extension("knight-batch-lock"), Instant::now());
        while started.elapsed() < LONGEST_WAIT {
            match Lock::try_new(&path) {
                Ok(lock) => return Ok(Some(lock)),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        bail!("another process has kept it locked for {} seconds", LONGEST_WAIT.as_secs())
    }

    /// `None` if there is no such file yet.
    fn read(&self) -> Result<Option<Document>> {
        let file = match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let document = Document::parse(&read_from(file)?)?;
        ensure!(document.tours_of_checkpoint().is_some(), "it is a {}, not a checkpoint", document.role());
        Ok(Some(document))
    }
}
