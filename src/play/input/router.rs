//! Gives each event to the device that it is from, and keeps the timers of all of them.

use std::time::Duration;

use super::fingers::{Fingers, GRACE, Gesture};
use super::held::{Held, Repetition};
use super::pointer::{PointerState, Sight};
use super::touch::TouchState;
use crate::play::event::{Button, Display, Event, Phase, Pointer, Touch};
use crate::play::keys::{self, Command, Key, Modifiers};
use crate::play::screens::{Action, Context, Device, Page, Screens, Stage};
use crate::play::session::{seconds, tick_interval};
use crate::play::view::{self, Gallery, Overlay};

/// How long the menu's button stays after the pointer has stopped.
const BUTTON_STAYS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Input {
    held: Held,
    pointer: PointerState,
    fingers: Fingers,
    touch: TouchState,
    /// While the menu's button is on show, when it goes.
    fades_at: Option<Duration>,
    is_touch_screen: bool,
    redraw: bool,
}

impl Input {
    /// Of the context, it sets only what tells of the device in use.
    pub(crate) fn handle(&mut self, event: &Event, screens: &Screens, context: &mut Context) -> Vec<Action> {
        let before = (self.overlay(), context.device, context.density);
        let actions = match *event {
            Event::Press(key, held) => self.key_down(key, held, false, screens, context).into_iter().collect(),
            Event::Repeat(key, _) if self.held.contains(key) => Vec::new(),
            Event::Repeat(key, held) => self.key_down(key, held, true, screens, context).into_iter().collect(),
            Event::Tap(key, held) => {
                let action = self.key_down(key, held, false, screens, context);
                self.held.release(key);
                action.into_iter().collect()
            }
            Event::Release(key) => {
                self.held.release(key);
                Vec::new()
            }
            Event::Focus(_) => {
                self.release_keys();
                Vec::new()
            }
            Event::Command(command) => vec![Action::Do(command)],
            Event::Hold(command, true) => {
                self.held.add(None, command, context.now);
                self.held.action_armed |= command == Command::Action;
                vec![Action::Do(command)]
            }
            Event::Hold(command, false) => {
                self.held.release_button(command);
                Vec::new()
            }
            Event::Pointer(pointer, x, y) => self.mouse(pointer, (x, y), screens, context),
            Event::Touch(touch) => self.finger(touch, screens, context),
            Event::Display(Display { density, is_touch }) => {
                if is_touch && !std::mem::replace(&mut self.is_touch_screen, true) {
                    context.device = Device::Touch;
                }
                context.density = density.clamp(0.25, 16.0);
                Vec::new()
            }
            Event::Wheel(notches) => wheel(notches, screens),
            _ => Vec::new(),
        };
        self.redraw |= before != (self.overlay(), context.device, context.density);
        through_gallery(actions, screens, context)
    }

    fn mouse(&mut self, pointer: Pointer, at: (i32, i32), screens: &Screens, context: &mut Context) -> Vec<Action> {
        let sight = Sight { ui: &view::compose(screens, context, self.overlay()), screens, context };
        self.fades_at = Some(context.now + BUTTON_STAYS);
        match pointer {
            Pointer::Down(Button::Middle) => {
                screens.round_in_play().map(|_| Action::Do(Command::Undo)).into_iter().collect()
            }
            Pointer::Up(Button::Middle) => Vec::new(),
            Pointer::Down(button) => self.pointer.press(at, button, sight),
            Pointer::Moved => self.pointer.drag(at, sight),
            Pointer::Up(button) => {
                let actions = self.pointer.release(at, Some(button), sight);
                context.device = Device::Keys;
                actions
            }
        }
    }

    fn finger(&mut self, touch: Touch, screens: &Screens, context: &mut Context) -> Vec<Action> {
        let (ui, round) = (view::compose(screens, context, self.overlay()), screens.round());
        let is_realtime = round.is_some_and(|round| tick_interval(&round.session.engine).is_some());
        self.fingers.grace = if is_realtime { Duration::ZERO } else { GRACE };
        let is_on_board = ui.board.is_some_and(|board| board.clip.contains(touch.at.0, touch.at.1));
        let gestures = self.fingers.follow(touch, is_on_board, context.finger().into(), context.now);
        let actions = self.gestures(gestures, Sight { ui: &ui, screens, context });
        // The layout changes once the finger is up, so that nothing moves under it.
        if touch.phase == Phase::Up {
            (context.device, self.pointer.carried) = (Device::Touch, None);
            self.fades_at = context.can_quit.then_some(context.now + BUTTON_STAYS);
        }
        actions
    }

    fn gestures(&mut self, gestures: Vec<Gesture>, sight: Sight<'_>) -> Vec<Action> {
        gestures.into_iter().flat_map(|gesture| self.touch.follow(gesture, &mut self.pointer, sight)).collect()
    }

    fn key_down(
        &mut self,
        key: Key,
        modifiers: Modifiers,
        is_repeat: bool,
        screens: &Screens,
        context: &mut Context,
    ) -> Option<Action> {
        context.device = if matches!(key, Key::Pad(_)) { Device::Pad } else { Device::Keys };
        if self.pointer.room().is_none() {
            self.pointer.let_go();
        }
        let has_fallback =
            modifiers == Modifiers::default() && (key == Key::Escape || screens.round_in_play().is_none());
        let command = context.bindings.command(key, modifiers).or(keys::fallback(key).filter(|_| has_fallback))?;
        let is_held = command.plays_a_turn() || matches!(command, Command::Undo | Command::Redo | Command::Restart);
        if is_held {
            self.held.add(Some(key), command, context.now);
        }
        if !is_repeat {
            self.held.action_armed |= command == Command::Action;
            return Some(Action::Do(command));
        }
        self.repeat(command).filter(|_| is_held || matches!(command, Command::Louder | Command::Quieter))
    }

    /// An action key that was down before the screen changed does not repeat.
    fn repeat(&self, command: Command) -> Option<Action> {
        (command != Command::Action || self.held.action_armed).then_some(Action::Repeat(command))
    }

    /// The actions whose time has come.
    pub(crate) fn advance(&mut self, screens: &Screens, context: &Context) -> Vec<Action> {
        let before = self.overlay();
        self.fades_at.take_if(|end| *end <= context.now);
        let (gestures, mut actions) = (self.fingers.advance(context.now), Vec::new());
        if !gestures.is_empty() {
            actions = self.gestures(gestures, Sight { ui: &view::compose(screens, context, before), screens, context });
        }
        actions.extend(self.held.repeat(repetition(screens), context.now).and_then(|command| self.repeat(command)));
        self.redraw |= self.overlay() != before;
        through_gallery(actions, screens, context)
    }

    pub(crate) fn wake_at(&self, screens: &Screens) -> Option<Duration> {
        [self.fades_at, self.fingers.due(), self.held.due(repetition(screens))].into_iter().flatten().min()
    }

    pub(crate) fn overlay(&self) -> Overlay {
        let (room, carried) = (self.pointer.room(), self.pointer.carried);
        Overlay {
            has_menu_button: self.fades_at.is_some(),
            zoom: self.touch.zoom,
            room,
            under_finger: carried.filter(|_| self.touch.is_pointing()),
            under_mouse: carried.filter(|_| room.is_none()),
        }
    }

    pub(crate) fn take_redraw(&mut self) -> bool {
        std::mem::take(&mut self.redraw)
    }

    /// For a change of screen. It lets go of fingers too.
    pub(crate) fn release_keys(&mut self) {
        self.held.clear();
        self.fingers.spend();
        self.pointer.let_go();
    }

    pub(crate) fn delay_keys(&mut self, now: Duration) {
        self.held.zero(now);
    }
}

fn repetition(screens: &Screens) -> Repetition {
    screens.round_in_play().map_or(Repetition::List, |round| {
        let prelude = &round.session.game().prelude;
        Repetition::Game {
            interval: seconds(round.session.engine.settings().key_repeat_interval),
            throttled: prelude.throttle_movement,
        }
    })
}

fn wheel(notches: i32, screens: &Screens) -> Vec<Action> {
    const MOST_NOTCHES: u32 = 10;
    let (back, on) = match &screens.stage {
        _ if !screens.panels.is_empty() => (Command::Up, Command::Down),
        Stage::Chooser(_) => (Command::Up, Command::Down),
        Stage::Game(_) if screens.round().is_none_or(|round| round.timeline.is_none()) => return Vec::new(),
        _ => (Command::Left, Command::Right),
    };
    vec![Action::Do(if notches < 0 { back } else { on }); notches.unsigned_abs().min(MOST_NOTCHES) as usize]
}

/// In a gallery, turns each direction into the card that it leads to, which only the layout knows.
fn through_gallery(actions: Vec<Action>, screens: &Screens, context: &Context) -> Vec<Action> {
    let mut ui = view::blank(context);
    let (gallery, mut selected) = match (screens.panels.last(), &screens.stage) {
        _ if actions.is_empty() => return actions,
        (Some(panel), Stage::Game(playing)) if panel.page == Page::Levels => {
            (Gallery::of_levels(playing, &mut ui), panel.selected)
        }
        (None, Stage::Chooser(chooser)) => (Gallery::of_games(chooser, &ui), chooser.selected),
        _ => return actions,
    };
    let through = |action| match action {
        Action::Do(command) | Action::Repeat(command) if command.is_direction() => {
            selected = gallery.step(selected, command);
            Action::Select(selected)
        }
        action => action,
    };
    actions.into_iter().map(through).collect()
}
