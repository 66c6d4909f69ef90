//! Headless Chromium, driven by its DevTools protocol over a pair of pipes. It alone can stand in for a phone.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::MutexGuard;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::browser::{Browser, PATIENCE, Point, Process, program, take_turn};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --mute-audio \
    --disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage \
    --disable-features=IsolateSandboxedIframes --no-proxy-server";
const NO_OTHER_HOSTS: &str = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";

pub struct Chromium {
    process: Process,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Chromium {
    pub fn start() -> Option<Self> {
        let program = program(&["chromium", "chromium-browser", "google-chrome"])?;
        let (_turn, profile) = (take_turn(), tempfile::tempdir().unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#]).arg(program).arg(NO_OTHER_HOSTS);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium will not start its sandbox as root.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut process = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());

        let (sender, messages) = mpsc::channel();
        let output = BufReader::new(process.0.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || output.flat_map(|text| serde_json::from_slice(&text)).try_for_each(|m| sender.send(m)));
        let mut browser = Self { process, messages, session: None, calls: 0, _profile: profile, _turn };
        browser.open_tab();
        Some(browser)
    }

    pub fn phone(width: u32, height: u32) -> Option<Self> {
        let mut phone = Self::start()?;
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 2, "mobile": true});
        phone.call("Emulation.setDeviceMetricsOverride", screen);
        phone.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true, "maxTouchPoints": 5}));
        Some(phone)
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.process.0.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes())
    }

    pub fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let next = || self.messages.recv_timeout(PATIENCE).expect("Chromium has stopped answering");
        std::iter::repeat_with(next).find(is_wanted).unwrap()
    }

    fn try_call(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(method, params).unwrap();
        let id = self.calls;
        let reply = self.receive(|message| message["id"] == id);
        let is_good = reply["error"].is_null() && reply["result"]["exceptionDetails"].is_null();
        if is_good { Ok(reply["result"].clone()) } else { Err(reply.to_string()) }
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.try_call(method, params).expect(method)
    }

    /// `event` has the `key`, `code` and `modifiers` of the protocol.
    pub fn chord(&mut self, mut event: Value) {
        for kind in ["keyDown", "keyUp"] {
            event["type"] = kind.into();
            self.call("Input.dispatchKeyEvent", event.clone());
        }
    }

    pub fn mouse(&mut self, kinds: &[&str], (x, y): Point, button: &str) {
        for kind in kinds {
            let event = json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// `phase` is `Start`, `Move`, `End` or `Cancel`. The last two take no fingers.
    pub fn fingers(&mut self, phase: &str, points: &[Point]) {
        let points: Vec<_> = (0..).zip(points).map(|(id, (x, y))| json!({"id": id, "x": x, "y": y})).collect();
        self.call("Input.dispatchTouchEvent", json!({"type": format!("touch{phase}"), "touchPoints": points}));
    }

    /// Puts a finger down at the first point, and lifts it at the last.
    pub fn touch(&mut self, points: &[Point]) {
        self.fingers("Start", &points[..1]);
        points[1..].chunks(1).for_each(|point| self.fingers("Move", point));
        self.fingers("End", &[]);
    }

    pub fn tap(&mut self, selector: &str) {
        let point = self.middle(selector);
        self.touch(&[point]);
    }
}

impl Browser for Chromium {
    fn open(&mut self, address: &str) {
        self.send("Page.navigate", json!({"url": address})).unwrap();
        self.receive(|message| message["method"] == "Page.loadEventFired");
    }

    fn try_eval(&mut self, expression: &str) -> Result<Value, String> {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        Ok(self.try_call("Runtime.evaluate", params)?["result"]["value"].take())
    }

    fn key(&mut self, key: &str) {
        self.chord(json!({"key": key, "code": key}));
    }

    fn click(&mut self, point: Point) {
        self.mouse(&["mousePressed", "mouseReleased"], point, "left");
    }

    fn open_tab(&mut self) -> Value {
        let left = self.session.take().unwrap_or_default();
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = self.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        self.session = Some(attached["sessionId"].clone());
        self.call("Page.enable", json!({}));
        left
    }

    fn close_tab_and_go_to(&mut self, tab: Value) {
        self.send("Page.close", json!({})).unwrap();
        self.receive(|message| message["method"] == "Target.detachedFromTarget");
        self.session = Some(tab);
        self.call("Page.bringToFront", json!({}));
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        self.session = None;
        // Asked, it also ends its helper processes, and stops writing to the profile.
        if self.send("Browser.close", json!({})).is_ok() {
            while self.messages.recv_timeout(PATIENCE).is_ok() {}
        }
    }
}
