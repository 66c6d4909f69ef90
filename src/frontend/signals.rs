//! Ctrl-C, SIGTERM and SIGHUP. A process can have only one handler for them, so all who care go through this one.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, process};

const INTERRUPTED: i32 = 130;

static ACTION: Mutex<Option<Box<dyn FnMut() + Send>>> = Mutex::new(None);
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on each signal runs `action`, which may call `exit`.
pub(crate) fn on_interrupt(action: impl FnMut() + Send + 'static) {
    *lock(&ACTION) = Some(Box::new(action));
    install();
}

/// Ends the process as a signal would, but leaves no temporary file.
pub(crate) fn exit() -> ! {
    let files = lock(&TEMPORARY_FILES);
    files.iter().for_each(|path| drop(fs::remove_file(path)));
    process::exit(INTERRUPTED)
}

/// The files that `exit` removes. It waits for as long as this is held.
pub(super) fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    install();
    lock(&TEMPORARY_FILES)
}

fn install() {
    static INSTALLED: Once = Once::new();
    let handle = || lock(&ACTION).as_mut().map_or_else(|| exit(), |action| action());
    // Without a handler the signals still end the process.
    INSTALLED.call_once(|| drop(ctrlc::set_handler(handle)));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
