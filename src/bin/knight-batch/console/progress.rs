//! Progress on standard error: a bar on a terminal, and a plain line now and then off one.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use knight_batch::render::{counted, grouped, significant};
use knight_batch::{AnySettings, Runner};

use super::{info, is_quiet, note};

/// Lines come this long apart at first, and later a quarter of the time so far, up to the limit.
const LOG_INTERVALS: (Duration, Duration) = (Duration::from_secs(5), Duration::from_secs(600));

pub struct Progress {
    /// `None` if quiet. Hidden if standard error is no terminal.
    bar: Option<ProgressBar>,
    /// Begins each line, to tell apart the runs that share a log.
    subject: String,
    /// What is counted, in the singular.
    unit: &'static str,
    done_before: u64,
    done: u64,
    total: u64,
    started: Instant,
    next_log: Duration,
}

impl Progress {
    pub fn new(unit: &'static str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is valid");
        let bar = (!is_quiet()).then(|| ProgressBar::new(total).with_style(style));
        Self {
            bar,
            subject: String::new(),
            unit,
            done_before: 0,
            done: 0,
            total,
            started: Instant::now(),
            next_log: LOG_INTERVALS.0,
        }
    }

    pub fn of_batch(runner: &Runner<AnySettings>) -> Self {
        let (done, shard) = (runner.results().tours(), runner.results().batch().part());
        let subject = shard.map(|shard| format!("shard {shard}: ")).unwrap_or_default();
        Self { subject, done_before: done, done, ..Self::new("tour", runner.tours_to_cover()) }
    }

    pub fn add_one(&mut self) {
        self.update(self.done + 1);
    }

    pub fn update(&mut self, done: u64) {
        self.done = done;
        let Some(bar) = &self.bar else { return };
        if done <= self.done_before || done >= self.total {
            return;
        }
        let elapsed = self.elapsed();
        let left =
            Duration::try_from_secs_f64((self.total - done) as f64 / self.rate()).unwrap_or(Duration::MAX);
        let percent = 100.0 * done as f64 / self.total as f64;
        let outlook = format!(
            "{percent:.1}%, {}, {} left",
            self.speed(),
            HumanDuration(left.min(Duration::from_secs(1 << 60)))
        );
        if !bar.is_hidden() {
            bar.set_position(done);
            bar.set_message(self.subject.clone() + &outlook);
        } else if elapsed >= self.next_log {
            note!(
                "progress: {}{} of {} {}s, {outlook}",
                self.subject,
                grouped(done),
                grouped(self.total),
                self.unit
            );
            self.next_log = elapsed + (elapsed / 4).clamp(LOG_INTERVALS.0, LOG_INTERVALS.1);
        }
    }

    /// Some of the total has turned out not to be needed.
    pub fn leave_out(&mut self, spared: u64) {
        self.total -= spared;
        if let Some(bar) = &self.bar {
            bar.set_length(self.total);
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn clear(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }

    /// Clears the bar, and says how fast the work went and `how`.
    pub fn finish(&self, how: &str) {
        self.clear();
        if self.done > self.done_before {
            let seconds = self.elapsed().as_secs_f64();
            info!(
                "{}{} in {seconds:.3} s ({}, {how})",
                self.subject,
                counted(self.done - self.done_before, self.unit),
                self.speed()
            );
        }
    }

    pub fn finish_batch(&self, runner: &Runner<AnySettings>) {
        self.finish(&format!("{} kernel, {}", runner.kernel(), counted(runner.threads() as u64, "thread")));
    }

    fn rate(&self) -> f64 {
        (self.done - self.done_before) as f64 / self.elapsed().as_secs_f64()
    }

    fn speed(&self) -> String {
        match self.rate() {
            rate @ 1e6.. => format!("{:.1} M {}s/s", rate / 1e6, self.unit),
            rate @ 1e2.. => format!("{} {}s/s", grouped(rate as u64), self.unit),
            rate => format!("{} {}s/s", significant(rate, 3), self.unit),
        }
    }
}

/// Progress that a computation tells as a share of the whole, from any of its threads.
pub struct Share(Mutex<Progress>);

impl Share {
    /// For work that has no unit of its own.
    pub fn new() -> Self {
        Self::of("step", 10_000)
    }

    pub fn of(unit: &'static str, total: u64) -> Self {
        Self(Mutex::new(Progress::new(unit, total)))
    }

    /// Work that starts again does not turn the bar back. It may be called very often.
    pub fn update(&self, share: f64) {
        // A thread that finds another showing the progress need not wait to show its own.
        let Ok(mut progress) = self.0.try_lock() else { return };
        let done = ((share * progress.total as f64).round() as u64).max(progress.done);
        let is_logged = progress.bar.as_ref().is_some_and(ProgressBar::is_hidden);
        if done > progress.done || is_logged && progress.elapsed() >= progress.next_log {
            progress.update(done);
        }
    }

    pub fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Like [`Progress::finish`], when all the work is done.
    pub fn finish(self, how: &str) {
        let mut progress = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        progress.update(progress.total);
        progress.finish(how);
    }
}
