//! Takes up a long attempt at its present position, at a cost that does not follow its length.

use std::rc::Rc;

use super::attempt::{Beginning, Session};
use super::tree::Tree;
use crate::stored::{Attempt, Snapshot};

/// An attempt of fewer turns is played again at once, which rebuilds its whole history.
pub(crate) const SHORT_ATTEMPT: usize = 2000;
/// How many undos a snapshot allows before the rest of the history has to be rebuilt.
const UNDOS_KEPT: usize = 24;

pub(crate) fn capture(session: &Session) -> Option<Snapshot> {
    // A rule's `undo` can need any of the history, at any moment.
    let needs_history = session.game().facts().can_leave || session.game().prelude.allow_undo_level;
    let mut engine =
        (session.is_partial || session.length > SHORT_ATTEMPT && !needs_history).then(|| session.engine.clone())?;
    engine.close_message();
    let undos = session.tree.undo_stack().take(UNDOS_KEPT).map(|(state, at)| (engine.state_to_text(state), at));
    let undos = undos.collect();
    (!engine.won()).then(|| Snapshot { state: engine.state_to_text(&engine.state()), undos })
}

/// `None` if the attempt has no snapshot that fits the game as it is now.
pub(crate) fn restore(attempt: &Attempt, beginning: &Beginning) -> Option<Session> {
    let snapshot = attempt.snapshot.as_ref()?;
    let (mut session, mut tree) = (Session::new(beginning.clone()), Tree::new());
    for (text, played_at) in snapshot.undos.iter().rev() {
        tree.push(session.engine.state_from_text(text)?, None, 0, played_at.saturating_add(1));
    }
    let state = session.engine.state_from_text(&snapshot.state)?;
    session.engine.load(&state);
    tree.keep(Rc::new(state));
    session.take_up(tree, attempt.moves.0.clone(), attempt.checkpoint.clone());
    Some(session)
}
