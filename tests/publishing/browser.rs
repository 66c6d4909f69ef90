//! What the tests ask of any browser.

use std::io::Write;
use std::path::PathBuf;
use std::process::Child;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// In CSS pixels.
pub type Point = (f64, f64);

pub trait Browser {
    /// Returns when the page has loaded.
    fn open(&mut self, address: &str);
    /// Waits for a promise. It fails if the expression throws, or if the page goes away meanwhile.
    fn try_eval(&mut self, expression: &str) -> Result<Value, String>;
    /// Presses and releases a key, named as in a `KeyboardEvent`.
    fn key(&mut self, key: &str);
    fn click(&mut self, point: Point);
    /// Opens a tab and goes to it. Returns the name of the one that was left.
    fn open_tab(&mut self) -> Value;
    fn close_tab_and_go_to(&mut self, tab: Value);
    /// Gives keys and clicks to the page's first frame.
    fn in_frame(&mut self, job: impl FnOnce(&mut Self)) {
        job(self);
    }

    #[track_caller]
    fn eval(&mut self, expression: &str) -> Value {
        self.try_eval(expression).expect(expression)
    }

    /// Waits until the expression has this value, and meanwhile does `nudge` now and then.
    #[track_caller]
    fn until(&mut self, expression: &str, wanted: impl Into<Value>, mut nudge: impl FnMut(&mut Self)) {
        let (wanted, started) = (Ok(wanted.into()), Instant::now());
        loop {
            let found = self.try_eval(expression);
            if found == wanted {
                return;
            }
            let errors = self.try_eval("asked.errors.join()").ok().filter(|errors| errors != "");
            let may_come = errors.is_none() && started.elapsed() < PATIENCE;
            if !may_come {
                let state = self.try_eval("frames[0] ? inFrame() : describe()");
                panic!("{expression} is {found:?}, not {wanted:?}, in {state:?}");
            }
            nudge(self);
            thread::sleep(Duration::from_millis(60));
        }
    }

    #[track_caller]
    fn expect(&mut self, expression: &str, wanted: impl Into<Value>) {
        self.until(expression, wanted, |_| {});
    }

    #[track_caller]
    fn visit(&mut self, address: &str) {
        self.open(address);
        self.expect("document.body.dataset.state", "playing");
    }

    fn middle(&mut self, selector: &str) -> Point {
        serde_json::from_value(self.eval(&format!("middle('{selector}')"))).unwrap()
    }
}

/// The first of these programs that is on the path. `None`, with a word on standard error, if none is.
pub fn program(names: &[&str]) -> Option<PathBuf> {
    let folders = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
    let mut paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.find(|path| path.is_file()).or_else(|| {
        assert!(env::var("PZL_REQUIRE_TOOLS").as_deref() != Ok("1"), "{} is not on PATH", names[0]);
        let _ = writeln!(std::io::stderr(), "skipped: {} is not on PATH", names[0]);
        None
    })
}

/// Browsers run one at a time: each is a dozen processes, and gestures are told apart by their timing.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), rustix::process::Signal::TERM);
        let _ = self.0.wait();
    }
}
