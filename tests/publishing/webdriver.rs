//! Firefox and WebKit. Both take WebDriver's commands: WebKit over HTTP, and Firefox in its own Marionette protocol.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::browser::{Browser, PATIENCE, Point, Process, program, take_turn};
use crate::site::read_message;

/// With these it asks nothing of any other host.
const FIREFOX_SETTINGS: [(&str, &str); 13] = [
    ("marionette.port", "0"),
    ("network.dns.disabled", "true"),
    ("network.proxy.type", "0"),
    ("network.trr.mode", "5"),
    ("network.captive-portal-service.enabled", "false"),
    ("network.connectivity-service.enabled", "false"),
    ("app.normandy.enabled", "false"),
    ("app.update.disabledForTesting", "true"),
    ("extensions.update.enabled", "false"),
    ("datareporting.policy.dataSubmissionEnabled", "false"),
    ("toolkit.telemetry.unified", "false"),
    ("dom.ipc.processPrelaunch.enabled", "false"),
    ("browser.newtabpage.enabled", "false"),
];

enum Link {
    Marionette(BufReader<TcpStream>),
    Http { port: u16, session: String },
}

pub struct WebDriver {
    link: Link,
    _processes: Vec<Process>,
    _home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

fn quiet(program: PathBuf, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("HOME", home).env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn connect(port: impl Fn() -> Option<u16>) -> BufReader<TcpStream> {
    let started = Instant::now();
    loop {
        if let Some(stream) = port().and_then(|port| TcpStream::connect(("127.0.0.1", port)).ok()) {
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            return BufReader::new(stream);
        }
        assert!(started.elapsed() < PATIENCE, "the browser has not started");
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn read_packet(stream: &mut BufReader<TcpStream>) -> Option<Value> {
    let length = String::from_utf8(stream.split(b':').next()?.ok()?).ok()?.parse().ok()?;
    serde_json::from_reader(stream.take(length)).ok()
}

impl WebDriver {
    pub fn firefox() -> Option<Self> {
        let firefox = program(&["firefox-esr", "firefox"])?;
        let (_turn, home) = (take_turn(), tempfile::tempdir().unwrap());
        let settings = FIREFOX_SETTINGS.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
        fs::write(home.path().join("user.js"), settings.concat()).unwrap();
        let mut command = quiet(firefox, home.path());
        command.args(["--headless", "--marionette", "--no-remote", "--profile"]).arg(home.path());
        let process = Process(command.spawn().unwrap());
        let mut stream =
            connect(|| fs::read_to_string(home.path().join("MarionetteActivePort")).ok()?.trim().parse().ok());
        read_packet(&mut stream).expect("a greeting");
        let mut browser = Self { link: Link::Marionette(stream), _processes: vec![process], _home: home, _turn };
        browser.call("NewSession", "POST", json!({}));
        Some(browser)
    }

    pub fn webkit() -> Option<Self> {
        let (driver, xvfb) = (program(&["WebKitWebDriver"])?, program(&["Xvfb"])?);
        let (_turn, home) = (take_turn(), tempfile::tempdir().unwrap());
        let options = ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"];
        let mut screen = Process(quiet(xvfb, home.path()).args(options).stdout(Stdio::piped()).spawn().unwrap());
        let display = BufReader::new(screen.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb failed").unwrap();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = quiet(driver, home.path());
        command.args(["--host=127.0.0.1", &format!("--port={port}")]).env("DISPLAY", format!(":{display}"));
        command.envs(["WEBKIT_DISABLE_COMPOSITING_MODE", "NO_AT_BRIDGE"].map(|name| (name, "1")));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        let _processes = vec![Process(command.spawn().unwrap()), screen];
        let mut browser = Self { link: Link::Http { port, session: String::new() }, _processes, _home: home, _turn };
        let session = browser.call("NewSession", "POST", json!({"capabilities": {}}));
        browser.link = Link::Http { port, session: format!("/{}", session["sessionId"].as_str().unwrap()) };
        Some(browser)
    }

    /// `name` is Marionette's for the command, and `route` is its HTTP method and its path within the session.
    fn try_call(&mut self, name: &str, route: &str, params: Value) -> Result<Value, String> {
        match &mut self.link {
            Link::Marionette(stream) => {
                let packet = json!([0, 0, format!("WebDriver:{name}"), params]).to_string();
                stream
                    .get_mut()
                    .write_all(format!("{}:{packet}", packet.len()).as_bytes())
                    .map_err(|e| e.to_string())?;
                let reply = read_packet(stream).ok_or("Firefox has stopped answering")?;
                if reply[2].is_null() {
                    Ok(reply[3].get("value").unwrap_or(&reply[3]).clone())
                } else {
                    Err(reply.to_string())
                }
            }
            Link::Http { port, session } => {
                let ((method, path), mut stream) =
                    (route.split_once(' ').unwrap_or((route, "")), connect(|| Some(*port)));
                let body = if method == "POST" { params.to_string() } else { String::new() };
                let head = format!("{method} /session{session}{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}");
                let request = format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
                stream.get_mut().write_all(request.as_bytes()).map_err(|error| error.to_string())?;
                let (status, body) = read_message(&mut stream).ok_or("WebKit has stopped answering")?;
                let mut reply: Value = serde_json::from_slice(&body).map_err(|error| error.to_string())?;
                if status.contains(" 200 ") { Ok(reply["value"].take()) } else { Err(reply.to_string()) }
            }
        }
    }

    #[track_caller]
    fn call(&mut self, name: &str, route: &str, params: Value) -> Value {
        self.try_call(name, route, params).expect(name)
    }

    fn perform(&mut self, device: &str, actions: Value) {
        let actions = json!({"actions": [{"type": device, "id": device, "actions": actions}]});
        self.call("PerformActions", "POST /actions", actions);
    }

    fn go_to(&mut self, tab: &Value) {
        self.call("SwitchToWindow", "POST /window", json!({"handle": tab}));
    }
}

impl Browser for WebDriver {
    fn open(&mut self, address: &str) {
        self.call("Navigate", "POST /url", json!({"url": address}));
    }

    fn try_eval(&mut self, expression: &str) -> Result<Value, String> {
        let script = format!("return window.eval({})", json!(expression));
        self.try_call("ExecuteScript", "POST /execute/sync", json!({"script": script, "args": []}))
    }

    fn key(&mut self, key: &str) {
        let named = [("Enter", "\u{e006}"), ("ArrowLeft", "\u{e012}"), ("ArrowRight", "\u{e014}")];
        let value = named.into_iter().find(|&(name, _)| name == key).map_or(key, |(_, value)| value);
        self.perform("key", json!([{"type": "keyDown", "value": value}, {"type": "keyUp", "value": value}]));
    }

    fn click(&mut self, (x, y): Point) {
        let (down, up) = (json!({"type": "pointerDown", "button": 0}), json!({"type": "pointerUp", "button": 0}));
        self.perform("pointer", json!([{"type": "pointerMove", "x": x as i32, "y": y as i32}, down, up]));
    }

    fn open_tab(&mut self) -> Value {
        let left = self.call("GetWindowHandle", "GET /window", json!({}));
        // WebKit's small browser never brings a new tab to the front.
        let kind = if matches!(self.link, Link::Http { .. }) { "window" } else { "tab" };
        let tab = self.call("NewWindow", "POST /window/new", json!({"type": kind}));
        self.go_to(&tab["handle"]);
        left
    }

    fn in_frame(&mut self, job: impl FnOnce(&mut Self)) {
        self.call("SwitchToFrame", "POST /frame", json!({"id": 0}));
        job(self);
        self.call("SwitchToParentFrame", "POST /frame/parent", json!({}));
    }

    fn close_tab_and_go_to(&mut self, tab: Value) {
        self.call("CloseWindow", "DELETE /window", json!({}));
        self.go_to(&tab);
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        let _ = self.try_call("DeleteSession", "DELETE", json!({}));
    }
}
