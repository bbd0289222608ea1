//! Leaving nothing behind on Ctrl-C.

use std::process::Child;
use std::sync::{Mutex, MutexGuard, PoisonError};
use voxel13h::load::files;

static HELPER: Mutex<Option<Child>> = Mutex::new(None);

/// The one other program that may be writing a draft.
pub fn helper() -> MutexGuard<'static, Option<Child>> {
    HELPER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops that program, if it runs.
pub fn stop_helper() {
    if let Some(mut child) = helper().take() {
        let _ = child.kill();
        let _ = child.wait();
    }
}

pub fn clean_up_on_signal() {
    // Without a handler the signal still ends the process, and at worst a hidden draft is left.
    let _ = ctrlc::set_handler(|| {
        stop_helper();
        files::abandon_drafts_and_exit(130);
    });
}
