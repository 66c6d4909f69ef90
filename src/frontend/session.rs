//! What every front end does alike: keeps the clock, drives the machine and carries out its effects.

use std::time::Instant;

use super::audio::{Quality, Speaker};
use super::{Host, Launch, Mailbox, screenshot};
use crate::play::{Effect, Event, Machine, Scene, Surface};
use crate::render::Renderer;

/// What a screenshot shows of a game that has no window.
const STAND_IN_WINDOW: Surface = Surface::Pixels { width: 960, height: 720 };

/// The effects that depend on the device.
pub(super) trait Device {
    fn set_title(&mut self, _title: &str) {}
    fn set_fullscreen(&mut self, _on: bool) {}
    /// Runs something that may write to standard error.
    fn aside<T>(&mut self, job: impl FnOnce() -> T) -> T {
        job()
    }
}

pub(super) struct Session<'a> {
    machine: Box<dyn Machine>,
    host: &'a mut dyn Host,
    started: Instant,
    surface: Surface,
    /// Opened at the first sound, so a silent or muted game never touches the device.
    speaker: Option<Speaker>,
    mailbox: Mailbox,
    over: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(launch: Launch, surface: Surface, mailbox: Mailbox, host: &'a mut dyn Host) -> Self {
        let machine = launch(surface, mailbox.clone());
        Self { machine, host, started: Instant::now(), surface, speaker: None, mailbox, over: false }
    }

    pub(super) fn handle(&mut self, event: Event, device: &mut impl Device) {
        if let Event::Resize(surface) = event {
            self.surface = surface;
        }
        if !self.over {
            self.machine.handle(event, self.started.elapsed());
            self.settle(device);
        }
    }

    pub(super) fn advance(&mut self, device: &mut impl Device) {
        if !self.over {
            self.machine.advance(&|| self.started.elapsed());
            self.settle(device);
        }
    }

    /// When `advance` is next due, if ever.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.started.checked_add(self.machine.wake_at()?)
    }

    pub(super) fn is_over(&self) -> bool {
        self.over
    }

    pub(super) fn take_redraw(&mut self) -> bool {
        self.machine.take_redraw()
    }

    pub(super) fn scene(&self) -> Scene {
        self.machine.scene()
    }

    fn settle(&mut self, device: &mut impl Device) {
        if let Some(reason) = self.speaker.as_ref().and_then(Speaker::take_failure) {
            device.aside(|| self.host.warn(&format!("{reason}; playing in silence")));
        }
        for effect in self.machine.take_effects() {
            if let Some(answer) = self.carry_out(effect, device) {
                self.handle(answer, device);
            }
        }
    }

    fn carry_out(&mut self, effect: Effect, device: &mut impl Device) -> Option<Event> {
        match effect {
            Effect::Sound { seed, volume } => self.speaker(Quality::Sounds).play(&seed, volume),
            Effect::Music(file) => self.speaker(Quality::Music).play_music(file),
            Effect::MusicVolume(volume) => self.speaker(Quality::Music).set_music_volume(volume),
            Effect::Title(title) => device.set_title(&title),
            Effect::Fullscreen(on) => device.set_fullscreen(on),
            Effect::Screenshot => {
                return Some(Event::Notice(screenshot::save(Renderer::default().draw(&self.scene_in_pixels()))));
            }
            Effect::Open(location) => return Some(Event::Opened(device.aside(|| self.host.open(&location)))),
            Effect::Say(line) => return (!self.host.say(&line)).then_some(Event::Quit),
            Effect::Warn(line) => device.aside(|| self.host.warn(&line)),
            Effect::Fault { location, fault } => device.aside(|| self.host.fault(&location, &fault)),
            Effect::Quit => self.over = true,
            // Only a page, which has no folder of saves, asks for these.
            Effect::SaveFile { .. } | Effect::PickFile => {}
        }
        None
    }

    fn scene_in_pixels(&mut self) -> Scene {
        if let Surface::Pixels { .. } = self.surface {
            return self.scene();
        }
        let now = self.started.elapsed();
        self.machine.handle(Event::Resize(STAND_IN_WINDOW), now);
        let scene = self.scene();
        self.machine.handle(Event::Resize(self.surface), now);
        scene
    }

    fn speaker(&mut self, quality: Quality) -> &mut Speaker {
        let mailbox = self.mailbox.clone();
        self.speaker.take_if(|speaker| speaker.quality < quality);
        self.speaker.get_or_insert_with(|| Speaker::start(quality, move || mailbox.wake()))
    }
}
