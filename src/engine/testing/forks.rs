//! The forks' part of a generated script.

use fastrand::Rng;

use super::Writer;

#[derive(Clone, Copy)]
pub(super) struct Choices {
    /// Its kind. The other is extended.
    pub(super) is_fork: bool,
    pub(super) clicks: bool,
    /// Rules may end a turn early. Where they can, little else gets a chance.
    leaves: bool,
}

impl Choices {
    pub(super) fn new(random: &mut Rng, is_fork: bool) -> Self {
        Self { is_fork, clicks: random.bool(), leaves: random.bool() }
    }
}

const EXITS: [&str; 7] = ["undo", "undo", "link", "link", "quit", "goto there", "goto here"];
const SETTINGS: [&str; 10] = [
    "noundo set",
    "noundo wipe",
    "norestart set",
    "norestart default",
    "realtime_interval 0.5",
    "zoomscreen 3x3",
    "zoomscreen wipe",
    "smoothscreen 3x2 2x1",
    "smoothscreen default",
    "color_palette c64",
];

impl Writer {
    pub(super) fn fork_prelude(&mut self) {
        let Some(forks) = self.forks else { return };
        self.line(if forks.is_fork { "(pzl: fork)" } else { "(pzl: extended)" });
        self.line("runtime_metadata_twiddling");
        if forks.clicks {
            self.line("mouse_clicks");
        }
        if self.chance(35) {
            let radius = self.one_of(&[0, 1, 1, 2, 3, 9]);
            self.line(format!("local_radius {radius}"));
        }
        if self.chance(25) {
            let camera = self.one_of(&["3x3", "4x2 2x3", "5x5 3x1 0.5", "flick 3x2", "flick 4x3 2x2"]);
            self.line(format!("smoothscreen {camera}"));
        }
        if self.chance(25) {
            self.line("allow_undo_level");
        }
        for key in ["mouse_right", "mouse_drag", "mouse_rdrag", "mouse_up", "mouse_rup"] {
            if self.chance(15) {
                let object = self.object();
                self.line(format!("{key} {object}"));
            }
        }
    }

    /// Rules that an input is sure to set off, since few of the others ever match a click or get to leave.
    pub(super) fn first_rules(&mut self) {
        let Some(forks) = self.forks else { return };
        if forks.clicks {
            let (click, object) = (self.one_of(&["lclick", "rclick"]), self.object());
            self.line(format!("[ {click} background ] -> [ background {object} ]"));
        }
        for _ in 0..if forks.leaves { 2 } else { 0 } {
            let (key, exit) = (self.one_of(&["action", "up", "left"]), self.one_of(&EXITS));
            self.line(format!("[ {key} p ] -> {exit}"));
        }
    }

    /// Adds prefixes and commands to one rule line.
    pub(super) fn with_fork_words(&mut self, mut rule: String, callable: &[&str]) -> String {
        let Some(forks) = self.forks.filter(|_| !rule.contains('\n')) else { return rule };
        for (prefix, percent) in [("once ", 15), ("global ", 25)] {
            if let Some(at) = rule.find('[').filter(|_| self.chance(percent)) {
                rule.insert_str(at, prefix);
            }
        }
        let has_argument = ["message", "lose", "status", "gosub", "repeat"].iter().any(|word| rule.contains(word));
        let command = match self.random.u8(..40) {
            _ if has_argument => String::new(),
            0..4 if forks.leaves => self.one_of(&EXITS).into(),
            6..10 => self.one_of(&SETTINGS).into(),
            10..13 => format!("status said {}", self.out.len()),
            13 => self.one_of(&["nosave", "log seen", "afx:fade"]).into(),
            14..22 if !callable.is_empty() => format!("gosub {}", self.one_of(callable)),
            _ => String::new(),
        };
        // Markers with no rule between them are a case of their own.
        let empty_loop = if self.chance(2) && !rule.starts_with('+') { "startloop\nendloop\n" } else { "" };
        format!("{empty_loop}{rule} {command}")
    }

    pub(super) fn first_section(&mut self) {
        if self.forks.is_none() {
            return;
        }
        self.line("section here");
        for _ in 0..self.one_of(&[1, 2, 4]) {
            let object = if self.chance(30) { "background".into() } else { self.object() };
            let target = self.one_of(&["here", "there", "far"]);
            self.line(format!("link {object} {target}"));
        }
        if self.chance(10) {
            self.line("input right,down,action,undo,wait,left");
        }
    }

    pub(super) fn later_levels(&mut self) {
        if self.forks.is_some() {
            let onward = self.one_of(&["", "message Onward\n", "goto here\n"]);
            self.line(format!(
                "\nsection there\nmessage There\nap.b\n.c.a\n\n{onward}section last\nlevel far\nb.\npa\n.d"
            ));
        }
    }
}
