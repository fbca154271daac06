//! The library's way to run a batch.

use super::{Plan, Results, Runner, Scope, Shard};
use crate::chess::Tour;
use crate::error::Result;
use crate::kernel::{Assignment, Kernel, Replayer};
use crate::walk::{Runnable, Settings};

/// A batch to run: its settings, and the choices that change only its speed. The settings are those of a finite
/// board, unless they are another [`Runnable`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Batch<S = Settings> {
    settings: S,
    scope: Scope,
    kernel: Kernel,
    threads: Option<usize>,
}

impl<S: Runnable> Batch<S> {
    /// The whole batch, on the fastest kernel and every available core.
    pub fn new(settings: S) -> Self {
        Self { settings, scope: Scope::Whole, kernel: Kernel::Auto, threads: None }
    }

    /// Runs only this part. A [`Merger`](crate::Merger) puts the parts together.
    pub fn shard(self, shard: Shard) -> Self {
        Self { scope: Scope::Shard(shard), ..self }
    }

    /// Runs only the tour with this number, whose report is then that of a replay.
    pub fn replay(self, tour: u64) -> Self {
        Self { scope: Scope::Replay(tour), ..self }
    }

    /// Runs on this kernel, or fails if the CPU or the settings cannot use it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Runs on this many threads, from 1 to 4096.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &S {
        &self.settings
    }

    /// The same part of a batch, run the same way, with other settings.
    pub fn with_settings<Other: Runnable>(self, settings: Other) -> Batch<Other> {
        Batch { settings, scope: self.scope, kernel: self.kernel, threads: self.threads }
    }

    /// The part that it runs, if it is a shard.
    pub fn part(&self) -> Option<Shard> {
        self.scope.shard()
    }

    /// Whether it is the replay of one tour.
    pub fn is_replay(&self) -> bool {
        matches!(self.scope, Scope::Replay(_))
    }

    /// The batch, unless a setting is outside its limits or the kernel cannot run it.
    pub fn validate(self) -> Result<Self> {
        Assignment::new(self.kernel, self.plan()?.settings)?;
        Ok(self)
    }

    /// Fails unless `saved` are tours of this batch or shard. A whole batch may have more or fewer.
    pub fn check_same(&self, saved: &Results<S>) -> Result<()> {
        self.plan()?.check_same_batch(&saved.plan)
    }

    /// Walks the tours. Fails, before walking any, if a setting is outside its limits. On the unbounded board it can
    /// also fail later, as [`Runner::check`] says.
    pub fn run(self) -> Result<Results<S>> {
        self.start()?.try_finish()
    }

    /// A run to take a step at a time, so as to show its progress, save it or give it up.
    ///
    /// ```
    /// use knight_batch::{Batch, Settings};
    ///
    /// let mut settings = Settings::new(42);
    /// settings.tours = 1_000_000_000_000;
    /// let mut runner = Batch::new(settings).start()?;
    /// while runner.step() {
    ///     println!("{} of {}", runner.results().tours(), runner.tours_to_cover());
    ///     if runner.results().complete_tours() > 0 {
    ///         break;
    ///     }
    /// }
    /// assert!(!runner.results().is_finished());
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn start(self) -> Result<Runner<S>> {
        Runner::new(Results::new(self.plan()?), self.kernel, self.threads)
    }

    /// Like [`Self::start`], from where `saved` stopped. It must be the same batch or shard, though
    /// a whole batch may now have more tours.
    ///
    /// ```
    /// use knight_batch::{Batch, Results, Settings};
    ///
    /// let mut json = Vec::new();
    /// Batch::new(Settings::new(42)).run()?.write_json(&mut json)?;
    ///
    /// let saved = Results::from_json(str::from_utf8(&json)?)?;
    /// let mut settings = *saved.settings();
    /// settings.tours = 5000;
    /// assert_eq!(Batch::new(settings).resume(saved)?.finish(), Batch::new(settings).run()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(self, saved: Results<S>) -> Result<Runner<S>> {
        Runner::new(saved.continued_as(self)?, self.kernel, self.threads)
    }

    pub(crate) fn plan(self) -> Result<Plan> {
        Plan::new(self.settings, self.scope)
    }
}

impl Batch {
    /// Every tour in order, with its squares. Each is walked when it is asked for, on this thread.
    ///
    /// ```
    /// use knight_batch::{Batch, Settings};
    ///
    /// let lengths: Vec<u32> = Batch::new(Settings::new(42)).tours()?.take(3).map(|tour| tour.length()).collect();
    /// assert_eq!(lengths, [29, 40, 41]);
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn tours(self) -> Result<impl Iterator<Item = Tour>> {
        let Settings { seed, until, .. } = self.settings;
        let numbers = self.plan()?.tours();
        let mut tours = Replayer::new(self.settings.rules(), seed).tours(numbers);
        let mut is_over = false;
        Ok(std::iter::from_fn(move || {
            let tour = if is_over { None } else { tours.next() }?;
            is_over = until.is_some_and(|goal| tour.kind() >= goal.least_kind());
            Some(tour)
        }))
    }
}

impl<S: Runnable> Results<S> {
    /// The batch or shard that these results are from, for [`Batch::resume`] to continue.
    ///
    /// ```
    /// use knight_batch::{Batch, Settings, Shard};
    ///
    /// let part = Batch::new(Settings::new(42)).shard(Shard::new(2, 4)?);
    /// let checkpoint = part.start()?.results().clone();
    /// assert_eq!(checkpoint.batch().resume(checkpoint)?.finish(), part.run()?);
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn batch(&self) -> Batch<S> {
        Batch { scope: self.plan.scope, ..Batch::new(*self.settings()) }
    }
}
