//! A designer's tools round the player: live reload, the stepper and the level editor.
//!
//! `Workshop` is a `Machine` like the `Player` inside it, and as pure. It reaches the script's file through a `Desk`.

mod editing;
mod editor;
mod kit;
mod rehearsal;
mod reload;
mod rewrite;
mod stepper;
#[cfg(test)]
mod tests;
mod turns;
mod view;

use std::rc::Rc;
use std::time::Duration;

use editor::Editor;
use rehearsal::Curtain;
use reload::{Problem, Vigil};
use stepper::Stepper;
use turns::Turns;

use crate::debug::Subject;
use crate::game::{Game, LineId};
use crate::play::{Clock, Effect, Event, Key, Machine, Player, Scene, Setup, Storage, Surface};
use crate::source::Source;

const EDIT_KEY: Key = Key::F(2);
const STEP_KEY: Key = Key::F(3);

/// The file that the game came from. Errors are sentences for the designer.
pub(crate) trait Desk {
    /// What to call the file.
    fn name(&self) -> &str;
    fn bytes(&self) -> Result<Vec<u8>, String>;
    /// The script in the file, which may be a page or a file of levels.
    fn script(&self) -> Result<Source, String>;
    /// Writes all of `new` or none of it, and only if the file still holds `old`.
    fn replace(&mut self, old: &[u8], new: &[u8]) -> Result<(), String>;
    /// If the file has been touched since this was last asked, how long to let it settle.
    fn take_touch(&mut self) -> Option<Duration>;
}

/// What the workshop is to do from the start.
pub(crate) struct Plan {
    pub(crate) subject: Subject,
    /// The game's `Opened::location`.
    pub(crate) location: String,
    pub(crate) watch: bool,
    pub(crate) edit: bool,
    pub(crate) breaks: Vec<LineId>,
}

enum Screen {
    Play,
    Step(Box<Stepper>),
    Edit,
}

pub(crate) struct Workshop {
    player: Player,
    desk: Box<dyn Desk>,
    location: String,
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
    vigil: Option<Vigil>,
    turns: Turns,
    /// It stays open behind the game while its level is tried out.
    editor: Option<Editor>,
    curtain: Curtain,
    /// Words over the stepper or the editor, and when they go.
    notice: Option<(String, Duration)>,
    effects: Vec<Effect>,
    redraw: bool,
}

impl Workshop {
    pub(crate) fn new(setup: Setup, storage: Box<dyn Storage>, desk: Box<dyn Desk>, plan: Plan) -> Self {
        let (surface, curtain, saved) = (setup.surface, Curtain::default(), Rc::new(plan.subject));
        let mut workshop = Self {
            player: Player::new(setup, curtain.before(storage)),
            desk,
            location: plan.location,
            surface,
            now: Duration::ZERO,
            screen: Screen::Play,
            playing: saved.clone(),
            saved,
            is_original: true,
            problem: None,
            vigil: plan.watch.then(Vigil::new),
            turns: Turns::new(plan.breaks),
            editor: None,
            curtain,
            notice: None,
            effects: Vec::new(),
            redraw: true,
        };
        if surface != Surface::Lines {
            workshop.player.list_keys(&[("F2", "Edit level"), ("F3", "Step through turn")]);
        }
        workshop.print_assembly();
        // The player keeps turns only once it has been asked for them, so a level that has begun begins again.
        workshop.player.take_turns();
        if let Some((level, _)) = workshop.player.level() {
            workshop.effects.extend(workshop.player.take_effects().into_iter().filter(|effect| !is_heard(effect)));
            workshop.player.start_level(level);
        }
        if plan.edit {
            workshop.open_editor();
        }
        workshop.conclude();
        workshop
    }

    fn game(&self) -> &Game {
        &self.playing.game
    }

    fn show(&mut self, screen: Screen) {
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
        for effect in self.player.take_effects() {
            match effect {
                Effect::Quit if !self.may_quit() => {}
                Effect::Fault { fault, .. } if !self.is_original => {
                    self.effects.push(Effect::Warn(format!("{}: {fault}", self.desk.name())));
                }
                effect => self.effects.push(effect),
            }
        }
        self.follow_turns();
        self.follow_rehearsal();
    }

    fn handle_in_play(&mut self, event: Event) {
        let is_seen = self.surface != Surface::Lines;
        match event {
            Event::Press(EDIT_KEY, _) | Event::Tap(EDIT_KEY, _) if is_seen => self.open_editor(),
            Event::Press(STEP_KEY, _) | Event::Tap(STEP_KEY, _) if is_seen => self.open_stepper(),
            event => self.player.handle(event, self.now),
        }
    }
}

/// Whether an effect belongs to the start of a level, and will come again with the next.
fn is_heard(effect: &Effect) -> bool {
    matches!(effect, Effect::Sound { .. } | Effect::Fault { .. })
}

/// Whether the player is to have an event even from behind the stepper or the editor.
fn is_the_players(event: &Event) -> bool {
    match *event {
        Event::Press(key, held) | Event::Tap(key, held) => {
            matches!(key, Key::F(11 | 12)) || key == Key::Char('q') && held.control
        }
        Event::Release(_) | Event::Focus(_) | Event::Resize(_) | Event::Quit | Event::Suspend => true,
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
        self.keep_vigil();
        self.redraw |= self.notice.take_if(|(_, end)| *end <= self.now).is_some();
        self.player.advance(clock);
        if let (Screen::Edit, Some(editor)) = (&self.screen, &mut self.editor) {
            self.redraw |= editor.think(clock);
        }
        self.conclude();
    }

    fn wake_at(&self) -> Option<Duration> {
        let editor = self.editor.as_ref().filter(|_| matches!(self.screen, Screen::Edit)).and_then(Editor::wake_at);
        let (vigil, notice) =
            (self.vigil.as_ref().and_then(|vigil| vigil.due), self.notice.as_ref().map(|&(_, end)| end));
        [self.player.wake_at(), editor, vigil, notice].into_iter().flatten().min()
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn take_redraw(&mut self) -> bool {
        self.player.take_redraw() | std::mem::take(&mut self.redraw)
    }

    fn scene(&self) -> Scene {
        self.compose().scene
    }
}
