//! Tells swipes from taps, and both from a finger that stands for the mouse.

use serde::Deserialize;

use super::input::{Contact, Phase};
use crate::game::Game;
use crate::play::{Command, Event, Item, Player};

/// How far a finger goes for its first move, in CSS pixels.
const FIRST_STRIDE: f64 = 22.0;
/// And for each move after it: a flick across a phone must stay one move, and a slow drag must walk.
const NEXT_STRIDE: f64 = 56.0;
/// Milliseconds in which a swipe makes no second move.
const FLICK: f64 = 220.0;

#[derive(Deserialize)]
pub(super) struct Touch {
    contact: Contact,
    /// Pixels of the canvas to a CSS pixel.
    density: f64,
    /// When it happened, in milliseconds.
    time: f64,
}

pub(super) struct Finger {
    game_takes_mouse: bool,
    stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
enum Stroke {
    Mouse,
    /// From where it came down, or from its last move and the time of that.
    Gesture {
        from: Contact,
        moved_at: Option<f64>,
    },
}

impl Finger {
    pub(super) fn new(game: &Game) -> Self {
        Self { game_takes_mouse: game.prelude.mouse.iter().any(Option::is_some), stroke: None }
    }

    pub(super) fn follow(&mut self, touch: &Touch, player: &Player) -> Vec<Event> {
        let contact = touch.contact;
        if contact.phase == Phase::Down {
            let is_mouse = self.game_takes_mouse && reaches_level(contact, player);
            self.stroke =
                Some(if is_mouse { Stroke::Mouse } else { Stroke::Gesture { from: contact, moved_at: None } });
        }
        let events = match self.stroke {
            Some(Stroke::Mouse) => vec![contact.event()],
            Some(Stroke::Gesture { from, moved_at }) if contact.phase != Phase::Cancel => {
                match swipe(from, moved_at, touch) {
                    Some(command) => {
                        self.stroke = Some(Stroke::Gesture { from: contact, moved_at: Some(touch.time) });
                        vec![Event::Command(command)]
                    }
                    None if contact.phase == Phase::Up && moved_at.is_none() => tap(from, player),
                    None => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        match (contact.phase, &mut self.stroke) {
            (Phase::Up | Phase::Cancel, stroke) => *stroke = None,
            // The rest of a flick counts for nothing, however far it goes.
            (_, Some(Stroke::Gesture { from, moved_at: Some(at) })) if touch.time - *at < FLICK => *from = contact,
            _ => {}
        }
        events
    }
}

fn swipe(from: Contact, moved_at: Option<f64>, touch: &Touch) -> Option<Command> {
    let stride = match moved_at {
        Some(at) if touch.time - at < FLICK => return None,
        Some(_) => NEXT_STRIDE,
        None => FIRST_STRIDE,
    };
    let across = f64::from(touch.contact.x) - f64::from(from.x);
    let down = f64::from(touch.contact.y) - f64::from(from.y);
    (across.hypot(down) >= stride * touch.density).then_some(match across.abs() > down.abs() {
        true if across < 0.0 => Command::Left,
        true => Command::Right,
        false if down < 0.0 => Command::Up,
        false => Command::Down,
    })
}

fn tap(at: Contact, player: &Player) -> Vec<Event> {
    if reaches_level(at, player) {
        return vec![Event::Command(Command::Action)];
    }
    [Phase::Down, Phase::Up].map(|phase| Contact { phase, right: false, ..at }.event()).into()
}

/// Whether a level is on show, with no hint, bar or menu over it at this point.
fn reaches_level(at: Contact, player: &Player) -> bool {
    let ui = player.compose();
    let covers =
        |item: &Item| matches!(item, Item::Panel { area, .. } | Item::Fill { area, .. } if area.contains(at.x, at.y));
    ui.board.is_some() && !ui.scene.items.iter().any(covers)
}
