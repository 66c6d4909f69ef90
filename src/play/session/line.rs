//! Finds the moves of a log that led to its end, without those that were undone, restarted or did nothing.

use rustc_hash::FxHashMap;

use super::attempt::News;
use super::playback::Playback;
use crate::engine::Input;
use crate::stored::Step;

/// The same playback, passing over its detours unseen. They are still played, since they may have made random draws.
pub(crate) fn winning_line(playback: &Playback) -> Playback {
    let mut scout = playback.rewound();
    // A line is known by its last move, and each move that is on one by the move before it.
    let mut earlier: FxHashMap<usize, Option<usize>> = FxHashMap::default();
    let mut line_at_node: FxHashMap<usize, Option<usize>> = FxHashMap::default();
    let (mut line, mut line_at_checkpoint) = (None, None);
    scout.settle();
    while let Some((place, step)) = scout.next_step() {
        let (node, before) = (scout.session.tree.current, scout.session.engine.state());
        line_at_node.insert(node, line);
        scout.session.news.clear();
        scout.advance_move();
        let session = &scout.session;
        let has = |wanted: News| session.news.contains(&wanted);
        line = match step {
            Step::Goto(0) => None,
            Step::Goto(_) | Step::Input(Input::Undo) | Step::Stay | Step::Back(..) => {
                line_at_node.get(&session.tree.current).copied().flatten()
            }
            _ if has(News::Restarted) && !session.engine.won() => line_at_checkpoint,
            Step::Input(_) | Step::Return(_)
                if step == Step::Input(Input::Tick) || session.engine.state() != before =>
            {
                earlier.insert(place, line);
                Some(place)
            }
            _ => line,
        };
        if has(News::Checkpoint) {
            line_at_checkpoint = line;
        }
    }
    playback.showing_only(std::iter::successors(line, |place| earlier[place]).collect())
}
