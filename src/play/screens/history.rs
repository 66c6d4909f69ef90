//! The ways back in a level: undo, redo, restart, the timeline, and the one that a hint offers.

use super::action::{Request, Requests};
use super::context::Context;
use super::round::Round;
use crate::engine::{Exit, Input, Undo};
use crate::game::Settings;
use crate::play::coach::Offer;
use crate::play::keys::Command;

pub(super) fn command(round: &mut Round, command: Command, context: &Context, out: &mut Requests) {
    let has_undo = !round.session.engine.settings().noundo;
    match command {
        Command::Undo if round.session.tree.depth() > 0 && check_going_back(round, 1, out) => {
            round.session.play(Input::Undo);
            arrive(round, 1, context, out);
        }
        Command::Undo
            if has_undo && round.session.tree.depth() == 0 && round.session.game().prelude.allow_undo_level =>
        {
            round.session.exit = Some(Exit::Undo(Undo::Input));
        }
        Command::Redo if has_undo => {
            if let Some(node) = round.session.tree.redo_target() {
                round.session.go_to(node);
                arrive(round, 0, context, out);
            }
        }
        Command::Restart => restart(round, context, out),
        Command::Timeline if has_undo => {
            round.coach.dismiss();
            round.timeline = Some(round.session.tree.current);
            out.push(Request::ReleaseKeys);
        }
        Command::Timeline => out.notify("This game allows no way back."),
        Command::Hint => match round.ask_hint(context) {
            Some(Offer::GoBack(node, moves)) if check_going_back(round, moves, out) => {
                round.session.go_to(node);
                arrive(round, moves, context, out);
            }
            Some(Offer::Restart) => restart(round, context, out),
            _ => {}
        },
        _ => {}
    }
}

/// Whether the command needs more of the history than a snapshot has brought back.
pub(super) fn is_needed_whole(Round { session, .. }: &Round, command: Command) -> bool {
    let is_missing = session.is_partial && !session.engine.settings().noundo;
    is_missing
        && (matches!(command, Command::Redo | Command::Timeline | Command::Hint)
            || command == Command::Undo && !session.can_undo())
}

/// Like `Round::may_go_back`, but tells the player of a limit.
fn check_going_back(round: &Round, moves: u32, out: &mut Requests) -> bool {
    let allowed = round.may_go_back(moves);
    if !allowed && !round.session.engine.settings().noundo {
        out.notify("Not enough undos are left in this level.");
    }
    allowed
}

/// Settles at a position of the history, for the price of so many undos. Its clock comes back with it.
fn arrive(round: &mut Round, undos: u32, context: &Context, out: &mut Requests) {
    let tree = &round.session.tree;
    round.clock.return_to(tree.nodes[tree.current].played_at);
    round.undos = round.undos.saturating_add(undos);
    round.after_leap(context, out);
}

fn restart(round: &mut Round, context: &Context, out: &mut Requests) {
    let Settings { norestart, noundo, .. } = *round.session.engine.settings();
    if norestart {
        return;
    }
    if round.session.again_pending() && !noundo {
        round.session.play(Input::Undo);
    }
    round.session.play(Input::Restart);
    round.after_leap(context, out);
}

/// Goes to the start of the level, from where redo leads back here.
pub(super) fn rewind(round: &mut Round, context: &Context, out: &mut Requests) {
    round.session.go_to(0);
    round.session.tree.nodes[0].played_at = round.session.logged_moves();
    round.clock.reset(round.session.logged_moves(), false);
    round.after_leap(context, out);
}

pub(super) fn timeline_command(round: &mut Round, command: Command, context: &Context, out: &mut Requests) {
    let (tree, Some(opened_at)) = (&round.session.tree, round.timeline) else { return };
    let (branch, depth) = (tree.nodes[tree.tip()].branch, tree.depth());
    match command {
        Command::Left | Command::Undo => scrub(round, branch, depth.saturating_sub(1), context, out),
        Command::Right | Command::Redo => scrub(round, branch, depth + 1, context, out),
        Command::Restart => scrub(round, branch, 0, context, out),
        Command::Up => scrub(round, branch.saturating_sub(1), depth, context, out),
        Command::Down => scrub(round, branch + 1, depth, context, out),
        // Looking round costs nothing. Staying somewhere costs the undos that it would have taken to get there.
        Command::Action | Command::Timeline | Command::Menu => {
            if command == Command::Menu && tree.current != opened_at {
                round.session.go_to(opened_at);
            }
            let undos = round.session.tree.steps_back(opened_at, round.session.tree.current);
            round.timeline = None;
            out.push(Request::ReleaseKeys);
            arrive(round, undos as u32, context, out);
        }
        _ => {}
    }
}

/// Goes to the position `depth` moves along a branch, or to its end.
pub(super) fn scrub(round: &mut Round, branch: usize, depth: usize, context: &Context, out: &mut Requests) {
    let tree = &round.session.tree;
    let (Some(opened_at), Some(&branch)) = (round.timeline, tree.branches.get(branch)) else { return };
    let node = tree.path(branch.last).get(depth).copied().unwrap_or(branch.last);
    if check_going_back(round, tree.steps_back(opened_at, node) as u32, out) {
        if node != tree.current {
            round.session.go_to(node);
            round.after_leap(context, out);
        }
        round.session.tree.head_for(branch.last);
    }
}
