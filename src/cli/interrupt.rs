//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only sets `interrupted`, so that the command can say what it knows. A second ends the process.
pub(super) fn catch_interrupts() {
    const KILLED_BY_INTERRUPT: i32 = 130;
    // Without the handler Ctrl-C still ends the process, which is all that is lost.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(KILLED_BY_INTERRUPT);
        }
    });
}

pub(super) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
