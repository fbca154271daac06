//! Turns SIGINT, SIGTERM and SIGHUP into a request to stop, for the whole process. Whatever
//! is running then sees it through [`check`], and ends with the error [`Interrupted`].

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::system;

/// How long a wait lasts before signals are looked at again.
pub const PATIENCE: Duration = Duration::from_millis(50);
/// Signals closer together than this are one request: `timeout` sends each twice.
const ECHO: Duration = Duration::from_millis(250);
pub const CTRL_C: u8 = SIGINT as u8;

/// The flag that stops the workers. Once raised, it stays raised.
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that has not been answered yet, or 0.
static LAST: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_PAST_RETURN: Mutex<bool> = Mutex::new(false);

/// The error of work that gave way to this signal.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted(pub u8);

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("interrupted; no file was replaced")
    }
}

impl std::error::Error for Interrupted {}

/// Until this is called, the signals have their usual effect.
pub fn catch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let signals = system::stopping_signals();
        for &signal in &signals {
            flag::register_usize(signal, Arc::clone(&LAST), signal as usize)
                .and_then(|_| flag::register(signal, Arc::clone(&STOP)))
                .expect("any process may catch these signals");
        }
        if signals.contains(&SIGINT) {
            quit_on_second_ctrl_c();
        }
    });
}

/// The flag that any of the signals raises.
pub fn stop() -> &'static Arc<AtomicBool> {
    &STOP
}

pub fn check() -> Result<(), Interrupted> {
    match LAST.load(SeqCst) {
        0 => Ok(()),
        signal => Err(Interrupted(signal as u8)),
    }
}

/// The signals so far have been answered, so that only a new one interrupts what follows.
pub fn forget() {
    LAST.store(0, SeqCst);
}

/// The last chance to give way to a signal. After it, not even a second Ctrl-C ends the process.
pub fn pass_point_of_no_return() -> Result<(), Interrupted> {
    let mut is_past = IS_PAST_RETURN.lock().unwrap_or_else(PoisonError::into_inner);
    check().map(|()| *is_past = true)
}

/// A second SIGINT quits at once. A second SIGTERM does not, because schedulers repeat it.
fn quit_on_second_ctrl_c() {
    let is_pressed = Arc::new(AtomicBool::new(false));
    flag::register(SIGINT, Arc::clone(&is_pressed)).expect("any process may catch this signal");
    let watch = move || {
        let mut first_press = None;
        loop {
            std::thread::sleep(PATIENCE);
            let is_past_return = IS_PAST_RETURN.lock().unwrap_or_else(PoisonError::into_inner);
            let is_repeated = is_pressed.swap(false, SeqCst)
                && first_press.get_or_insert_with(Instant::now).elapsed() > ECHO;
            if is_repeated && !*is_past_return {
                signal_hook::low_level::exit(128 + SIGINT);
            }
        }
    };
    // With no thread to spare, the first Ctrl-C still stops the run.
    let _ = std::thread::Builder::new().spawn(watch);
}
