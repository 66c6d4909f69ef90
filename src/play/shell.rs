//! What every screen shares: the time, the settings, the open panels, and the ways to tell the player things.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::held::Held;
use super::keys::Bindings;
use super::menu::{Page, Panel};
use super::{Command, Effect, Seed, Setup, Storage, Surface};
use crate::game::{Cue, Game, SeedId};
use crate::stored::Settings;

struct Notice {
    text: String,
    /// Whether it must have its time on show, however many others come.
    lasting: bool,
}

pub(super) struct Shell {
    pub(super) now: Duration,
    /// The time since 1970 when `now` was zero.
    epoch: Duration,
    pub(super) surface: Surface,
    /// On a touch screen, the pixels that a row needs for a finger to hit it. Otherwise 0.
    pub(super) finger: u16,
    pub(super) seed: Seed,
    pub(super) can_quit: bool,
    pub(super) storage: Box<dyn Storage>,
    pub(super) settings: Settings,
    pub(super) bindings: Bindings,
    pub(super) held: Held,
    /// Whether the last key came from a gamepad.
    pub(super) pad_in_use: bool,
    /// The last is on top.
    pub(super) panels: Vec<Panel>,
    pub(super) effects: Vec<Effect>,
    pub(super) redraw: bool,
    /// Whether a debugger wants each turn.
    pub(super) recording: bool,
    notices: VecDeque<Notice>,
    notice_ends: Duration,
    /// Troubles already told, so that a full disk is not announced at every save.
    warned: Vec<String>,
}

impl Shell {
    pub(super) fn new(setup: &Setup, storage: Box<dyn Storage>) -> Self {
        let (settings, mut problems) = match storage.read(Settings::FILE) {
            Ok(file) => file.map(|file| Settings::parse(&file)).unwrap_or_default(),
            Err(error) => (Settings::default(), vec![error.to_string()]),
        };
        let (bindings, key_problems) = Bindings::new(&settings.keys);
        problems.extend(key_problems);
        let mut shell = Self {
            now: Duration::ZERO,
            epoch: setup.date,
            surface: setup.surface,
            finger: 0,
            seed: setup.seed.clone(),
            can_quit: setup.can_quit,
            effects: settings.fullscreen.then_some(Effect::Fullscreen(true)).into_iter().collect(),
            storage,
            settings,
            bindings,
            held: Held::default(),
            pad_in_use: false,
            panels: Vec::new(),
            redraw: true,
            recording: false,
            notices: VecDeque::new(),
            notice_ends: Duration::ZERO,
            warned: Vec::new(),
        };
        for problem in problems {
            shell.warn(format!("{}: {problem}", shell.storage.place(Settings::FILE)));
        }
        shell
    }

    pub(super) fn is_spoken(&self) -> bool {
        self.surface == Surface::Lines
    }

    pub(super) fn has_window(&self) -> bool {
        matches!(self.surface, Surface::Pixels { .. })
    }

    pub(super) fn date(&self) -> Duration {
        self.epoch + self.now
    }

    pub(super) fn clock_seed(&self) -> String {
        self.date().as_micros().to_string()
    }

    /// The seed that the player asked for, if any.
    pub(super) fn chosen_seed(&self) -> Option<String> {
        match &self.seed {
            Seed::Clock => None,
            Seed::Fixed(seed) => Some(seed.clone()),
            Seed::Daily => Some(calendar_day(self.date())),
        }
    }

    /// What to call the key for `command`, on the device in use.
    pub(super) fn key_for(&self, command: Command) -> String {
        let first = |pad| self.bindings.labels(command, pad).next();
        first(self.pad_in_use).or_else(|| first(false)).unwrap_or_default()
    }

    pub(super) fn sound(&mut self, game: &Game, seed: SeedId) {
        if !self.settings.muted && self.settings.volume > 0 {
            let volume = f32::from(self.settings.volume) / 100.0;
            self.effects.push(Effect::Sound { seed: game.sounds.seed(seed).to_owned(), volume });
        }
    }

    pub(super) fn cue(&mut self, game: &Game, cue: Cue) {
        if let Some(seed) = game.sounds.cue(cue) {
            self.sound(game, seed);
        }
    }

    pub(super) fn say(&mut self, line: impl AsRef<str>) {
        self.effects.push(Effect::Say(line.as_ref().replace(char::is_control, " ")));
    }

    pub(super) fn name_window(&mut self, name: &str) {
        self.effects.push(Effect::Title(name.replace(char::is_control, " ")));
    }

    /// Shows a few words for a moment, in place of any others of the kind.
    pub(super) fn notify(&mut self, text: impl Into<String>) {
        self.post(Notice { text: text.into(), lasting: false });
    }

    pub(super) fn announce(&mut self, text: impl Into<String>) {
        self.post(Notice { text: text.into(), lasting: true });
    }

    pub(super) fn warn(&mut self, text: String) {
        if !self.warned.contains(&text) {
            self.warned.push(text.clone());
            self.effects.push(Effect::Warn(text.clone()));
            if !self.is_spoken() {
                self.announce(text);
            }
        }
    }

    fn post(&mut self, notice: Notice) {
        const MOST_WAITING: usize = 4;
        if self.is_spoken() {
            return self.say(notice.text);
        }
        self.notices.retain(|waiting| waiting.lasting && waiting.text != notice.text);
        self.notices.truncate(MOST_WAITING);
        self.notices.push_back(notice);
        if self.notices.len() == 1 {
            self.time_notice();
        }
    }

    fn time_notice(&mut self) {
        const TO_NOTICE: Duration = Duration::from_millis(1200);
        const TO_READ_A_LETTER: Duration = Duration::from_millis(45);
        const MOST_LETTERS: usize = 200;
        let letters = self.notice().map_or(0, |text| text.len().min(MOST_LETTERS));
        self.notice_ends = self.now + TO_NOTICE + TO_READ_A_LETTER * letters as u32;
        self.redraw = true;
    }

    pub(super) fn notice(&self) -> Option<&str> {
        self.notices.front().map(|notice| notice.text.as_str())
    }

    pub(super) fn notice_ends(&self) -> Option<Duration> {
        self.notice().map(|_| self.notice_ends)
    }

    pub(super) fn expire_notice(&mut self) {
        if self.notice_ends().is_some_and(|end| end <= self.now) {
            self.notices.pop_front();
            self.time_notice();
        }
    }

    pub(super) fn open(&mut self, page: Page, selected: usize) {
        self.panels.push(Panel { page, selected });
        self.held.clear();
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        if self.settings.fullscreen != old.fullscreen {
            self.effects.push(Effect::Fullscreen(self.settings.fullscreen));
        }
        if let Err(error) = self.store_settings(&old) {
            self.warn(format!("Cannot keep the settings in {}: {error}", self.storage.place(Settings::FILE)));
        }
    }

    fn store_settings(&self, old: &Settings) -> io::Result<()> {
        let _lock = self.storage.lock()?;
        let file = self.storage.read(Settings::FILE)?;
        let text = match &file {
            Some(file) => self.settings.patch(old, file),
            None => Some(self.settings.new_file(&Bindings::usual())),
        };
        let text = text.ok_or_else(|| io::Error::other("it has a mistake, so it is left as it is"))?;
        if file.as_deref() == Some(text.as_bytes()) {
            Ok(())
        } else {
            self.storage.write(Settings::FILE, text.as_bytes())
        }
    }
}

/// The date in UTC, as `2026-12-25`.
fn calendar_day(since_1970: Duration) -> String {
    let (mut year, mut day) = (1970u64, since_1970.as_secs() / 86_400);
    let leap = |year: u64| u64::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)));
    while day >= 365 + leap(year) {
        day -= 365 + leap(year);
        year += 1;
    }
    let mut month = 1;
    for days in [31, 28 + leap(year), 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        if day < days {
            break;
        }
        day -= days;
        month += 1;
    }
    format!("{year}-{month:02}-{:02}", day + 1)
}
