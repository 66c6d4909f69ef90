//! Sets the terminal up for play, and puts it back however the process ends.

use std::io::{self, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture};
use crossterm::execute;
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};

use crate::frontend::Mailbox;

const SAVE_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";

/// Asks a terminal that knows kitty's keyboard protocol to tell Ctrl+Shift+Z and Cmd+Z from Ctrl+Z and Z. Others ignore it.
const TELL_CHORDS_APART: &str = if cfg!(unix) { "\x1b[>1u" } else { "" };
const RESTORE_KEYS: &str = if cfg!(unix) { "\x1b[<u" } else { "" };

/// Whether the game has the terminal. It changes only under the lock of standard output, so that nothing is drawn
/// after another thread has given the terminal back.
static ENTERED: AtomicBool = AtomicBool::new(false);

pub(super) fn enter() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    ENTERED.store(true, Ordering::SeqCst);
    execute!(out, EnterAlternateScreen, Hide, DisableLineWrap, Print(SAVE_TITLE), EnableMouseCapture, EnableFocusChange)
        .and_then(|()| execute!(out, Print(TELL_CHORDS_APART)))
        .inspect_err(|_| leave())
}

/// Does nothing if the terminal is already as it was. Errors are ignored, since it may be gone.
pub(super) fn leave() {
    let mut out = io::stdout().lock();
    if ENTERED.swap(false, Ordering::SeqCst) {
        let _ = execute!(out, Print(RESTORE_KEYS), DisableFocusChange, DisableMouseCapture, Print(RESTORE_TITLE));
        let _ = execute!(out, ResetColor, EnableLineWrap, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

pub(super) fn draw(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if ENTERED.load(Ordering::SeqCst) {
        out.write_all(bytes)?;
    }
    out.flush()
}

/// Gives the terminal back while `job` runs. The game's screen is blank afterwards.
pub(super) fn on_ordinary_screen<T>(job: impl FnOnce() -> T) -> T {
    leave();
    let result = job();
    // If this fails the terminal has gone, and SIGHUP is on its way.
    let _ = enter();
    result
}

/// A guard would not do: a release build aborts on a panic, and runs no destructor.
pub(super) fn restore_on_signals_and_panics(mailbox: &Mailbox) {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        leave();
        print_panic(panic);
    }));
    mailbox.quit_on_signals(leave);
    #[cfg(unix)]
    restore_on_stop_and_quit(mailbox.clone());
}

/// These signals keep their usual effect, but on a terminal that has been put back.
#[cfg(unix)]
fn restore_on_stop_and_quit(mailbox: Mailbox) {
    use signal_hook::consts::{SIGQUIT, SIGTSTP};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGQUIT, SIGTSTP]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _ = on_ordinary_screen(|| signal_hook::low_level::emulate_default_handler(signal));
            mailbox.send(crate::play::Event::Resize(super::input::surface()));
        }
    });
}
