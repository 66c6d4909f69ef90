//! Gives each event to the device that it is from, and keeps the timers of all of them.

use std::time::Duration;

use super::held::{Held, Repetition};
use super::pointer::PointerState;
use crate::play::event::Event;
use crate::play::keys::{self, Command, Key, Modifiers};
use crate::play::screens::{Action, Context, Device, Page, Screens, Stage};
use crate::play::session::seconds;
use crate::play::view::{self, Gallery, Overlay};

#[derive(Default)]
pub(crate) struct Input {
    held: Held,
    pointer: PointerState,
    redraw: bool,
}

impl Input {
    /// Of the context, it sets only what tells of the device in use.
    pub(crate) fn handle(&mut self, event: &Event, screens: &Screens, context: &mut Context) -> Vec<Action> {
        let overlay = self.overlay();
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
            Event::Pointer(pointer, x, y) => {
                let ui = view::compose(screens, context, overlay);
                self.pointer.follow(pointer, (x, y), &ui, screens, context.now)
            }
            Event::Wheel(notches) => wheel(notches, screens),
            _ => Vec::new(),
        };
        self.redraw |= self.overlay() != overlay;
        through_gallery(actions, screens, context)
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
        let has_fallback =
            modifiers == Modifiers::default() && (key == Key::Escape || screens.round_in_play().is_none());
        let command = context.bindings.command(key, modifiers).or(keys::fallback(key).filter(|_| has_fallback))?;
        let is_held = command.input().is_some() || matches!(command, Command::Undo | Command::Redo | Command::Restart);
        if is_held {
            self.held.add(key, command, context.now);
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
        self.redraw |= self.pointer.fades_at.take_if(|end| *end <= context.now).is_some();
        let action = self.held.repeat(repetition(screens), context.now).and_then(|command| self.repeat(command));
        through_gallery(action.into_iter().collect(), screens, context)
    }

    pub(crate) fn wake_at(&self, screens: &Screens) -> Option<Duration> {
        self.pointer.fades_at.into_iter().chain(self.held.due(repetition(screens))).min()
    }

    pub(crate) fn overlay(&self) -> Overlay {
        Overlay { has_menu_button: self.pointer.fades_at.is_some() }
    }

    pub(crate) fn take_redraw(&mut self) -> bool {
        std::mem::take(&mut self.redraw)
    }

    pub(crate) fn release_keys(&mut self) {
        self.held.clear();
    }

    pub(crate) fn delay_keys(&mut self, now: Duration) {
        self.held.zero(now);
    }
}

fn repetition(screens: &Screens) -> Repetition {
    screens.round_in_play().map_or(Repetition::List, |round| {
        let prelude = &round.session.game().prelude;
        Repetition::Game { interval: seconds(prelude.key_repeat_interval), throttled: prelude.throttle_movement }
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
    let ui = view::blank(context);
    let (gallery, mut selected) = match (screens.panels.last(), &screens.stage) {
        _ if actions.is_empty() => return actions,
        (Some(panel), Stage::Game(playing)) if panel.page == Page::Levels => {
            (Gallery::of_levels(playing.game(), &ui), panel.selected)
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
