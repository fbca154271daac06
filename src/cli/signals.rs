//! Turns SIGINT, SIGTERM and SIGHUP into a request to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// How long a wait lasts before signals are looked at again.
pub(super) const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Signals {
    /// Raised by any of the signals.
    pub(super) stop: Arc<AtomicBool>,
    last: Arc<AtomicUsize>,
    end_at_once: Arc<AtomicBool>,
}

impl Signals {
    pub(super) const CTRL_C: u8 = SIGINT as u8;

    pub(super) fn catch() -> Result<Self> {
        let signals = Self::default();
        // Only a second Ctrl-C is impatience: schedulers send SIGTERM twice as a matter of course.
        let ctrl_c_seen = Arc::new(AtomicBool::new(false));
        flag::register_conditional_shutdown(SIGINT, 128 + SIGINT, Arc::clone(&ctrl_c_seen))?;
        flag::register(SIGINT, ctrl_c_seen)?;
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&signals.end_at_once))?;
            flag::register_usize(signal, Arc::clone(&signals.last), signal as usize)?;
            flag::register(signal, Arc::clone(&signals.stop))?;
        }
        Ok(signals)
    }

    pub(super) fn received(&self) -> Option<u8> {
        Some(self.last.load(SeqCst) as u8).filter(|&signal| signal != 0)
    }

    /// Lets the next signal end the process, for when a write may block and nothing is left to save.
    pub(super) fn release(&self) {
        self.end_at_once.store(true, SeqCst);
    }
}

/// SIGHUP, unless `nohup` asked for it to be ignored, which Linux shows without `unsafe`.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    (ignored.unwrap_or(0) >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
