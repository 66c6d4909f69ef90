//! Takes an attempt up: from its snapshot, or by playing its moves again, a little at a time if they are many.

use std::time::Duration;

use super::action::{Action, Request, Requests};
use super::context::Context;
use crate::journey::{Visit, checkpoint};
use crate::play::event::Clock;
use crate::play::session::{Beginning, Playback, Session, snapshot};
use crate::stored::Attempt;

const SPELL: Duration = Duration::from_millis(12);

pub(super) struct Resuming {
    pub(super) attempt: Attempt,
    pub(super) playback: Playback,
    pub(super) is_done: bool,
    /// If the attempt is on show already, what the player has asked for that needs its whole history.
    pub(super) then: Option<Action>,
}

impl Resuming {
    /// `beginning` gives the game, the level, and a seed in case the attempt has lost its own.
    pub(super) fn new(attempt: Attempt, beginning: Beginning, then: Option<Action>, context: &Context) -> Self {
        let Beginning { game, level, seed, .. } = beginning;
        let from = attempt.from.clone().filter(|from| checkpoint::board(from, &game, &game.levels[level]).is_some());
        let seed = if attempt.seed.is_empty() { seed } else { attempt.seed.clone() };
        let beginning =
            Beginning { game, level, seed, from, is_revisit: attempt.revisit, worlds: attempt.worlds.clone() };
        let restored = snapshot::restore(&attempt, &beginning).filter(|_| then.is_none());
        let mut playback =
            Playback::new(beginning, if restored.is_some() { Vec::new() } else { attempt.moves.0.clone() });
        let is_done = match restored {
            Some(session) => {
                playback.session = session;
                true
            }
            // Typed lines do not wait.
            None => playback.skip(if context.is_spoken() { usize::MAX } else { 2 * snapshot::SHORT_ATTEMPT }),
        };
        Self { attempt, playback, is_done, then }
    }

    pub(super) fn work(&mut self, clock: Clock<'_>, out: &mut Requests) {
        // A clock that is too coarse to see a spell pass must not make it endless.
        let end = clock() + SPELL;
        self.is_done = (0..1000).take_while(|_| clock() < end).any(|_| self.playback.skip(8));
        let percent = 100 * self.playback.moves / self.attempt.moves.0.len().max(1);
        out.notify(if self.is_done { "Ready".to_owned() } else { format!("Playing your moves again: {percent}%") });
    }

    /// Whether the moves have led where they did before.
    pub(super) fn fits(&self) -> bool {
        self.playback.session.board_fingerprint() == self.attempt.board && !self.playback.session.engine.won()
    }

    /// The session, and the attempt that it carries on, if it does. Moves that do not fit lead to the last checkpoint.
    pub(super) fn finish(mut self, out: &mut Requests) -> (Session, Option<Attempt>) {
        if self.fits() {
            // A `quit` or an `undo` was seen to at the time.
            let session = &mut self.playback.session;
            session.exit = session.exit.filter(|_| session.has_left());
            return (self.playback.session, Some(self.attempt));
        }
        let beginning = self.playback.session.beginning;
        let (game, level) = (&beginning.game, &beginning.game.levels[beginning.level]);
        let from = self.attempt.checkpoint.filter(|saved| checkpoint::board(saved, game, level).is_some());
        let place = if from.is_some() { "your last checkpoint" } else { "the start of the level" };
        out.push(Request::Announcement(format!("The game has changed since you left, so you are back at {place}.")));
        // What linked levels have brought is not lost with the moves.
        let latest = beginning.worlds.0.last().filter(|_| from.is_none()).map(Visit::new);
        (Session::new(Beginning { from, worlds: latest.unwrap_or(beginning.worlds), ..beginning }), None)
    }
}
