//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::frontend::signals;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only sets `interrupted`, so that the command can say what it knows. A second ends the process.
pub(super) fn catch_interrupts() {
    signals::on_interrupt(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            signals::exit();
        }
    });
}

pub(super) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
