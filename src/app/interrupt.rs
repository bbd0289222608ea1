//! Leaving nothing behind on Ctrl-C.

use std::process::Child;
use std::sync::{Mutex, MutexGuard, PoisonError};

static CHILD: Mutex<Option<Child>> = Mutex::new(None);

/// The one other program that may be writing a draft.
pub fn child() -> MutexGuard<'static, Option<Child>> {
    CHILD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops that program, if it runs.
pub fn stop_child() {
    if let Some(mut child) = child().take() {
        let _ = child.kill();
        let _ = child.wait();
    }
}

/// A hang-up is left as it is, so that `nohup` works. Without a handler a signal leaves at worst a hidden draft.
pub fn clean_up_on_signal() {
    #[cfg(unix)]
    if let Ok(mut signals) =
        signal_hook::iterator::Signals::new([signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM])
    {
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                stop_child();
                voxel13h::load::files::abandon_drafts_and_exit(128 + signal);
            }
        });
    }
}
