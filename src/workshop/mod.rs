//! A designer's tools round the player: live reload, the stepper and the level editor.
//!
//! `Workshop` is a `Machine` like the `Player` inside it, and as pure. It reaches the script's file through a `ScriptFile`.

pub(crate) mod arrange;
pub(crate) mod check;
mod editing;
mod editor;
mod embedded;
mod file;
mod form;
pub(crate) mod lines;
mod problem;
mod reload;
mod stepper;
mod stepping;
#[cfg(test)]
mod tests;
mod turns;
mod view;

use std::rc::Rc;
use std::time::Duration;

pub(crate) use editor::{Control, Editor, Tool as EditorTool, emptied_after};
pub(crate) use embedded::own_wins;
pub(crate) use file::ScriptFile;
use file::Watcher;
pub(crate) use form::Tone;
use form::{EDIT_KEY, STEP_KEY};
use problem::Problem;
pub(crate) use stepper::{Action as StepAction, Entry, Stepper};
pub(crate) use turns::Firing;
use turns::Turns;

use crate::debug::Subject;
use crate::game::{Game, LineId};
use crate::play::{
    Clock, Effect, Event, Key, Machine, Phase, Player, Pointer, Scene, Setup, Storage, Surface, Tool, Touch,
};

const TOOLS: [Tool; 2] = [Tool { key: "F2", label: "Edit level" }, Tool { key: "F3", label: "Step through turn" }];

/// What the workshop is to do from the start.
pub(crate) struct Options {
    pub(crate) subject: Subject,
    /// The game's `Opened::location`.
    pub(crate) location: String,
    pub(crate) watch: bool,
    pub(crate) edit: bool,
    pub(crate) breaks: Vec<LineId>,
    /// Whether a page has the panels, and the script's text. The workshop then draws only boards, and saves each stroke.
    pub(crate) is_embedded: bool,
}

enum Screen {
    Play,
    Step(Box<Stepper>),
    Edit,
}

pub(crate) struct Workshop {
    player: Player,
    file: Box<dyn ScriptFile>,
    location: String,
    is_embedded: bool,
    surface: Surface,
    now: Duration,
    screen: Screen,
    /// The last good version of the file.
    saved: Rc<Subject>,
    /// What the player has: `saved`, or that with a level that is not saved.
    playing: Rc<Subject>,
    /// Whether the front end knows `playing`, and so can quote the lines of a fault.
    is_original: bool,
    /// What is wrong with the file, if it is newer than `saved`.
    problem: Option<Problem>,
    /// A warning of the compiler's, or a fault of play, until it is closed.
    warning: Option<Problem>,
    watcher: Option<Watcher>,
    turns: Turns,
    /// It stays open behind the game while its level is tried out.
    editor: Option<Editor>,
    /// Words over the stepper or the editor, and when they go.
    notice: Option<(String, Duration)>,
    effects: Vec<Effect>,
    redraw: bool,
}

impl Workshop {
    pub(crate) fn new(setup: Setup, storage: Box<dyn Storage>, file: Box<dyn ScriptFile>, options: Options) -> Self {
        let (surface, saved) = (setup.surface, Rc::new(options.subject));
        let mut workshop = Self {
            player: Player::new(setup, storage),
            file,
            location: options.location,
            is_embedded: options.is_embedded,
            surface,
            now: Duration::ZERO,
            screen: Screen::Play,
            playing: saved.clone(),
            saved,
            is_original: true,
            problem: None,
            warning: None,
            watcher: options.watch.then(Watcher::new),
            turns: Turns::new(options.breaks),
            editor: None,
            notice: None,
            effects: Vec::new(),
            redraw: true,
        };
        workshop
            .player
            .offer_tools(if surface == Surface::Lines { &[] } else { &TOOLS }, options.watch || options.is_embedded);
        if options.watch {
            workshop.warning = problem::new_warning(workshop.file.name(), &workshop.saved, None);
        }
        workshop.print_assembly();
        // The player keeps turns only once it has been asked for them, so a level that has begun begins again.
        workshop.player.take_turns();
        if let Some((level, _)) = workshop.player.level() {
            workshop
                .effects
                .extend(workshop.player.take_effects().into_iter().filter(|effect| !comes_with_level(effect)));
            workshop.player.start_level(level);
        }
        if options.edit {
            workshop.open_editor();
        }
        workshop.conclude();
        workshop
    }

    fn game(&self) -> &Game {
        &self.playing.game
    }

    fn show(&mut self, mut screen: Screen) {
        if let Screen::Step(stepper) = &mut screen {
            stepper.is_embedded = self.is_embedded;
        }
        self.player.set_paused(!matches!(screen, Screen::Play));
        (self.screen, self.notice, self.redraw) = (screen, None, true);
    }

    fn notify(&mut self, words: impl Into<String>) {
        let words = words.into();
        if let Screen::Play = self.screen {
            return self.player.handle(Event::Notice(words), self.now);
        }
        let reading_time = Duration::from_millis(1500 + 50 * words.len().min(200) as u64);
        (self.notice, self.redraw) = (Some((words, self.now + reading_time)), true);
    }

    /// Follows up whatever the player has done.
    fn conclude(&mut self) {
        match self.player.take_tool() {
            Some(0) => self.open_editor(),
            Some(_) => self.open_stepper(),
            None => {}
        }
        for effect in self.player.take_effects() {
            if let (Effect::Fault { fault, .. }, true) = (&effect, self.watcher.is_some() || self.is_embedded) {
                self.warning = Some(Problem::of_fault(self.file.name(), &self.playing, fault));
            }
            match effect {
                Effect::Quit if !self.may_quit() => {}
                Effect::Fault { fault, .. } if !self.is_original => {
                    self.effects.push(Effect::Warn(format!("{}: {fault}", self.file.name())));
                }
                effect => self.effects.push(effect),
            }
        }
        self.follow_turns();
        self.follow_trial();
    }

    fn handle_in_play(&mut self, event: Event) {
        let is_seen = self.surface != Surface::Lines;
        match event {
            Event::Press(EDIT_KEY, _) | Event::Tap(EDIT_KEY, _) if is_seen => self.open_editor(),
            Event::Press(STEP_KEY, _) | Event::Tap(STEP_KEY, _) if is_seen => self.open_stepper(),
            Event::Press(Key::Escape, _) | Event::Tap(Key::Escape, _) if self.warning.is_some() => {
                (self.warning, self.redraw) = (None, true);
            }
            event => self.player.handle(event, self.now),
        }
    }
}

/// Whether an effect belongs to the start of a level, and will come again with the next.
fn comes_with_level(effect: &Effect) -> bool {
    matches!(effect, Effect::Sound { .. } | Effect::Fault { .. })
}

/// Whether the player is to have an event even from behind the stepper or the editor.
fn is_the_players(event: &Event) -> bool {
    match *event {
        Event::Press(key, held) | Event::Tap(key, held) => {
            matches!(key, Key::F(11 | 12)) || key == Key::Char('q') && (held.control || held.system)
        }
        Event::Release(_) | Event::Focus(_) | Event::Resize(_) | Event::Display(_) | Event::Quit | Event::Suspend => {
            true
        }
        _ => false,
    }
}

impl Machine for Workshop {
    fn handle(&mut self, event: Event, now: Duration) {
        self.now = now;
        if let Event::Resize(surface) = event {
            self.surface = surface;
        }
        match (&self.screen, event) {
            // The tools take a finger for the mouse.
            (Screen::Step(_) | Screen::Edit, Event::Touch(Touch { phase, at: (x, y), button, .. })) => {
                let pointer = match phase {
                    Phase::Down => Pointer::Down(button),
                    Phase::Moved => Pointer::Moved,
                    Phase::Up | Phase::Cancelled => Pointer::Up(button),
                };
                self.handle(Event::Pointer(pointer, x, y), now);
            }
            (_, Event::Notice(words)) => self.notify(words),
            (_, event) if is_the_players(&event) => self.player.handle(event, now),
            (Screen::Play, event) => self.handle_in_play(event),
            (Screen::Step(_), event) => self.handle_in_stepper(&event),
            (Screen::Edit, event) => self.handle_in_editor(&event),
        }
        self.conclude();
    }

    fn advance(&mut self, clock: Clock<'_>) {
        self.now = clock();
        self.watch_file();
        self.redraw |= self.notice.take_if(|(_, end)| *end <= self.now).is_some();
        self.player.advance(clock);
        if let (Screen::Edit, Some(editor), false) = (&self.screen, &mut self.editor, self.is_embedded) {
            self.redraw |= editor.think(clock);
        }
        self.conclude();
    }

    fn wake_at(&self) -> Option<Duration> {
        let editor = self.editor.as_ref().filter(|_| matches!(self.screen, Screen::Edit) && !self.is_embedded);
        let editor = editor.and_then(Editor::wake_at);
        let (watcher, notice) =
            (self.watcher.as_ref().and_then(|watcher| watcher.due), self.notice.as_ref().map(|&(_, end)| end));
        [self.player.wake_at(), editor, watcher, notice].into_iter().flatten().min()
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn take_redraw(&mut self) -> bool {
        self.player.take_redraw() | std::mem::take(&mut self.redraw)
    }

    #[cfg(feature = "page")]
    fn is_muted(&self) -> bool {
        self.player.is_muted()
    }

    fn scene(&self) -> Scene {
        self.compose().scene
    }
}
