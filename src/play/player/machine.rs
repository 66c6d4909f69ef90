//! Takes each event to the screens, and carries out what they ask for.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::notices::Notices;
use crate::play::event::{Clock, Effect, Event, Machine, Setup};
use crate::play::input::Input;
use crate::play::progress::{Storage, preferences};
use crate::play::screens::{Action, Context, Device, Request, Requests, Screens};
use crate::play::speech::Narrator;
use crate::play::view::{self, Ui};
use crate::render::Scene;
use crate::source::chars;

pub(crate) struct Player {
    pub(in crate::play) context: Context,
    pub(in crate::play) screens: Screens,
    pub(super) input: Input,
    narrator: Narrator,
    notices: Notices,
    /// Troubles already told, so that a full disk is not announced at every save.
    warned: Vec<String>,
    effects: Vec<Effect>,
    /// What the front end was last told to play, and how loud.
    music: (Option<Arc<[u8]>>, f32),
    redraw: bool,
    /// The place in `Context::tools` of one that has been chosen from the menu.
    pub(super) tool: Option<usize>,
}

impl Player {
    /// The clock starts at zero now. There may be effects to take at once, but nothing is narrated before the first
    /// `advance`, so that a wrapping layer can begin the level again without its being told twice.
    pub(crate) fn new(setup: Setup, storage: Box<dyn Storage>) -> Self {
        let (settings, bindings, warnings) = preferences::load(&*storage);
        let mut out = Requests(warnings.into_iter().map(Request::Warning).collect());
        let effects = settings.fullscreen.then_some(Effect::Fullscreen(true)).into_iter().collect();
        let context = Context {
            now: Duration::ZERO,
            epoch: setup.date,
            surface: setup.surface,
            density: 1.0,
            device: Device::Keys,
            seed: setup.seed,
            can_quit: setup.can_quit,
            // Lines of text have no frame to keep, and the next is read only when the last has its answer.
            has_threads: setup.has_threads && !matches!(setup.surface, crate::play::event::Surface::Lines),
            storage: Rc::from(storage),
            settings,
            bindings,
            tools: Vec::new(),
            is_designing: false,
            is_recording: false,
        };
        let screens = Screens::new(setup.start, &context, &mut out);
        let (input, narrator, notices, warned, music) = Default::default();
        let mut player =
            Self { context, screens, input, narrator, notices, warned, effects, music, redraw: true, tool: None };
        player.carry_out(out);
        player.follow_music();
        player
    }

    /// The whole layout, to which a wrapping layer can add.
    pub(crate) fn compose(&self) -> Ui {
        let mut ui = view::compose(&self.screens, &self.context, self.input.overlay());
        self.notices.shown().into_iter().for_each(|words| ui.toast(words));
        ui
    }

    /// Has the screens do something, and does what they ask in return.
    pub(super) fn ask(&mut self, job: impl FnOnce(&mut Screens, &Context, &mut Requests)) {
        let mut out = Requests::default();
        job(&mut self.screens, &self.context, &mut out);
        self.carry_out(out);
    }

    fn act(&mut self, actions: impl IntoIterator<Item = Action>) {
        actions.into_iter().for_each(|action| self.ask(|screens, context, out| screens.act(action, context, out)));
    }

    pub(in crate::play) fn carry_out(&mut self, requests: Requests) {
        for request in requests.0 {
            let settings = &self.context.settings;
            match request {
                Request::Effect(Effect::Say(line)) => self.effects.push(Effect::Say(plain(&line))),
                Request::Effect(Effect::Title(name)) => self.effects.push(Effect::Title(plain(&name))),
                Request::Effect(effect) => self.effects.push(effect),
                Request::Sound(_) if settings.muted || settings.volume == 0 => {}
                Request::Sound(seed) => {
                    self.effects.push(Effect::Sound { seed, volume: f32::from(settings.volume) / 100.0 })
                }
                Request::Notice(words) => self.post(words, false),
                Request::Announcement(words) => self.post(words, true),
                Request::Warning(words) => self.warn(words),
                Request::Settings(new) => {
                    let stored = preferences::store(&*self.context.storage, &new, settings);
                    self.effects
                        .extend((new.fullscreen != settings.fullscreen).then_some(Effect::Fullscreen(new.fullscreen)));
                    (self.context.settings, self.redraw) = (new, true);
                    stored.unwrap_or_else(|warning| self.warn(warning));
                }
                Request::Keys(keys) => self.context.bindings.take_on(&keys),
                Request::Open(page) => self.act([Action::Open(page)]),
                Request::ReleaseKeys => self.input.release_keys(),
                Request::DelayKeys => self.input.delay_keys(self.context.now),
                Request::Redraw => self.redraw = true,
                Request::Tool(tool) => self.tool = Some(tool),
            }
        }
    }

    fn post(&mut self, words: String, is_lasting: bool) {
        if self.context.is_spoken() {
            return self.effects.push(Effect::Say(plain(&words)));
        }
        self.notices.post(words, is_lasting, self.context.now);
        self.redraw = true;
    }

    fn warn(&mut self, words: String) {
        if !self.warned.contains(&words) {
            self.warned.push(words.clone());
            self.effects.push(Effect::Warn(words.clone()));
            if !self.context.is_spoken() {
                self.post(words, true);
            }
        }
    }

    fn set_time(&mut self, now: Duration) {
        let passed = now.saturating_sub(self.context.now);
        self.context.now += passed;
        self.ask(|screens, context, out| screens.pass(passed, context, out));
    }

    /// Follows up whatever an event or a timer has led to.
    fn conclude(&mut self) {
        self.ask(|screens, context, out| {
            screens.playing_mut().into_iter().for_each(|it| it.follow_round(context, out))
        });
        while self.context.is_spoken() {
            let mut out = Requests::default();
            self.narrator.narrate(&mut self.screens, &self.context, &mut out);
            self.carry_out(out);
            if self.screens.panels.is_empty() {
                break;
            }
        }
        self.follow_music();
    }

    fn follow_music(&mut self) {
        let settings = &self.context.settings;
        let volume = f32::from(settings.volume) * f32::from(settings.music_volume) / 10_000.0;
        // Music would drown a screen reader.
        let wanted =
            self.screens.music().filter(|_| !settings.muted && volume > 0.0 && !self.context.is_spoken()).cloned();
        if wanted.is_some() && std::mem::replace(&mut self.music.1, volume) != volume {
            self.effects.push(Effect::MusicVolume(volume));
        }
        // A game that is reloaded has another copy of the same file.
        let is_same =
            wanted.as_ref().map(Arc::as_ptr) == self.music.0.as_ref().map(Arc::as_ptr) || wanted == self.music.0;
        self.effects.extend((!is_same).then(|| Effect::Music(wanted.clone())));
        self.music.0 = wanted;
    }
}

/// A game's words, with nothing in them that a terminal would obey.
fn plain(words: &str) -> String {
    words.replace(chars::is_unprintable, " ")
}

impl Machine for Player {
    fn handle(&mut self, event: Event, now: Duration) {
        self.set_time(now);
        match event {
            Event::Focus(true) => self.ask(Screens::catch_up),
            Event::Resize(surface) => (self.context.surface, self.redraw) = (surface, true),
            Event::Line(line) => {
                let mut out = Requests::default();
                self.narrator.hear(&line, &mut self.screens, &self.context, &mut out);
                self.carry_out(out);
            }
            Event::Notice(words) | Event::Opened(Err(words)) => self.post(words, false),
            Event::Opened(Ok(opened)) => self.ask(|screens, context, out| screens.open(opened, context, out)),
            Event::FilePicked(file) => self.ask(|screens, context, out| screens.restore(&file, context, out)),
            Event::Quit => return self.ask(Screens::quit),
            Event::Suspend => self.ask(Screens::save),
            event => {
                let actions = self.input.handle(&event, &self.screens, &mut self.context);
                self.act(actions);
            }
        }
        self.conclude();
    }

    fn advance(&mut self, clock: Clock<'_>) {
        self.set_time(clock());
        self.redraw |= self.notices.expire(self.context.now);
        let actions = self.input.advance(&self.screens, &self.context);
        self.act(actions);
        self.ask(|screens, context, out| screens.advance(clock, context, out));
        self.conclude();
    }

    fn wake_at(&self) -> Option<Duration> {
        [self.screens.wake_at(&self.context), self.notices.due(), self.input.wake_at(&self.screens)]
            .into_iter()
            .flatten()
            .min()
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn take_redraw(&mut self) -> bool {
        std::mem::take(&mut self.redraw) | self.input.take_redraw()
    }

    #[cfg(feature = "page")]
    fn is_muted(&self) -> bool {
        self.context.settings.muted || self.context.settings.volume == 0
    }

    fn scene(&self) -> Scene {
        self.compose().scene
    }
}
