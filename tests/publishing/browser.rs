//! Headless Chromium, driven by its DevTools protocol over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --mute-audio \
    --disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage \
    --disable-features=IsolateSandboxedIframes";

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    /// What pages have thrown or logged as errors.
    pub errors: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// `None`, with a word on standard error, if there is no Chromium.
    pub fn start() -> Option<Self> {
        let names = ["chromium", "chromium-browser", "google-chrome"];
        let folders = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
        let found = folders.iter().flat_map(|folder| names.map(|name| folder.join(name))).find(|path| path.is_file());
        let Some(program) = found else {
            assert!(env::var("PZL_REQUIRE_TOOLS").as_deref() != Ok("1"), "Chromium is not on PATH");
            let _ = writeln!(std::io::stderr(), "skipped: Chromium is not on PATH");
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#]).arg(program);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium will not start its sandbox as root.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();

        let (sender, messages) = mpsc::channel();
        let output = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || output.flat_map(|text| serde_json::from_slice(&text)).try_for_each(|m| sender.send(m)));
        let mut browser = Self { process, messages, session: None, calls: 0, errors: Vec::new(), _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.enable", json!({}));
        Some(browser)
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes())
    }

    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("Chromium has stopped answering");
            if is_wanted(&message) {
                return message;
            }
            if message["method"] == "Runtime.exceptionThrown" || message["params"]["type"] == "error" {
                self.errors.push(message);
            }
        }
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).unwrap();
        let id = self.calls;
        let reply = self.receive(|message| message["id"] == id);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].clone()
    }

    pub fn open(&mut self, file: &Path) {
        self.send("Page.navigate", json!({"url": format!("file://{}", file.display())})).unwrap();
        self.receive(|message| message["method"] == "Page.loadEventFired");
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    /// Waits until the expression has this value, and meanwhile does `nudge` now and then.
    #[track_caller]
    pub fn until(&mut self, expression: &str, wanted: impl Into<Value>, mut nudge: impl FnMut(&mut Self)) {
        let (wanted, started) = (wanted.into(), Instant::now());
        loop {
            let found = self.eval(expression);
            if found == wanted {
                return;
            }
            let errors = &self.errors;
            assert!(
                errors.is_empty() && started.elapsed() < PATIENCE,
                "{expression} is {found}, not {wanted}: {errors:?}"
            );
            nudge(self);
            thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    pub fn expect(&mut self, expression: &str, wanted: impl Into<Value>) {
        self.until(expression, wanted, |_| {});
    }

    pub fn key(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "code": key}));
        }
    }

    pub fn click(&mut self, (x, y): (f64, f64), button: &str) {
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1}),
            );
        }
    }

    /// Puts a finger down at the first point, and lifts it at the last.
    pub fn touch(&mut self, points: &[(f64, f64)]) {
        for (place, (x, y)) in points.iter().enumerate() {
            let kind = if place == 0 { "touchStart" } else { "touchMove" };
            self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": [{"x": x, "y": y}]}));
        }
        self.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    }

    pub fn become_a_phone(&mut self) {
        let screen = json!({"width": 390, "height": 760, "deviceScaleFactor": 2, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = None;
        // Asked, it also ends its helper processes, and stops writing to the profile.
        if self.send("Browser.close", json!({})).is_ok() {
            while self.messages.recv_timeout(PATIENCE).is_ok() {}
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
