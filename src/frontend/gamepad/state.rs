//! From what a gamepad holds to presses and releases.

use std::mem;

use crate::frontend::Mailbox;
use crate::play::{Event, Key, Modifiers, Pad};

/// How far a stick must lean to press a direction, and how far it must come back to release it.
/// The gap keeps a stick that rests near the edge from chattering.
const PRESS_AT: f32 = 0.6;
const RELEASE_AT: f32 = 0.35;

/// One gamepad's state. Dropping it releases all that it holds, so that unplugging stops the player.
pub(super) struct Gamepad {
    mailbox: Mailbox,
    held: Vec<Pad>,
    /// The left stick, the direction pad where that is reported as axes, and the right stick.
    sticks: [Stick; 3],
}

#[derive(Default)]
struct Stick {
    /// Rightwards and downwards, from −1 to 1.
    lean: [f32; 2],
    direction: Option<Pad>,
}

impl Gamepad {
    pub(super) fn new(mailbox: &Mailbox) -> Self {
        Self { mailbox: mailbox.clone(), held: Vec::new(), sticks: Default::default() }
    }

    pub(super) fn set(&mut self, button: Pad, down: bool) {
        match (down, self.held.contains(&button)) {
            (true, false) => {
                self.held.push(button);
                self.mailbox.send(Event::Press(Key::Pad(button), Modifiers::default()));
            }
            (false, true) => {
                self.held.retain(|held| *held != button);
                self.mailbox.send(Event::Release(Key::Pad(button)));
            }
            _ => {}
        }
    }

    /// For a trigger that is reported as an axis, from −1 at rest to 1.
    #[cfg(target_os = "linux")]
    pub(super) fn pull(&mut self, trigger: Pad, amount: f32) {
        self.set(trigger, amount > if self.held.contains(&trigger) { RELEASE_AT } else { PRESS_AT });
    }

    /// A stick presses one direction at a time: a slip towards a diagonal would be a wrong move.
    pub(super) fn lean(&mut self, stick: usize, axis: usize, amount: f32) {
        let [left, right, up, down] = match stick {
            2 => [Pad::AimLeft, Pad::AimRight, Pad::AimUp, Pad::AimDown],
            _ => [Pad::Left, Pad::Right, Pad::Up, Pad::Down],
        };
        let stick = &mut self.sticks[stick];
        stick.lean[axis] = amount;
        let [x, y] = stick.lean;
        let leans = [(left, -x), (right, x), (up, -y), (down, y)];
        let kept = leans.into_iter().find(|&(to, lean)| Some(to) == stick.direction && lean > RELEASE_AT);
        let strongest = leans.into_iter().filter(|&(_, lean)| lean > PRESS_AT).max_by(|a, b| a.1.total_cmp(&b.1));
        let now = kept.or(strongest).map(|(to, _)| to);
        let before = mem::replace(&mut stick.direction, now);
        if before != now {
            before.into_iter().for_each(|button| self.set(button, false));
            now.into_iter().for_each(|button| self.set(button, true));
        }
    }
}

impl Drop for Gamepad {
    fn drop(&mut self) {
        self.held.clone().into_iter().for_each(|button| self.set(button, false));
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::time::Instant;

    use super::*;

    /// What a gamepad sends while `used`, and as it is unplugged afterwards.
    pub(in crate::frontend::gamepad) fn presses(used: impl FnOnce(&mut Gamepad)) -> String {
        let (mailbox, inbox) = Mailbox::with_inbox();
        used(&mut Gamepad::new(&mailbox));
        let spell = |event| match event {
            Event::Press(Key::Pad(button), _) => format!("+{button:?}"),
            Event::Release(Key::Pad(button)) => format!("-{button:?}"),
            _ => unreachable!(),
        };
        inbox.wait(Some(Instant::now())).into_iter().map(spell).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_trembling_stick_presses_once_and_one_way() {
        let leans = [(0, 0.3), (0, 0.65), (0, 0.55), (0, 0.7), (1, 0.7), (0, 0.1), (1, 0.0)];
        let sent = presses(|pad| leans.into_iter().for_each(|(axis, amount)| pad.lean(0, axis, amount)));
        assert_eq!(sent, "+Right -Right +Down -Down");
    }

    #[test]
    fn unplugging_releases_what_was_held() {
        assert_eq!(presses(|pad| pad.set(Pad::South, true)), "+South -South");
    }
}
