//! The player of the best run, who makes a move each time that you do.

use super::attempt::Session;
use super::line::winning_line;
use super::playback::Playback;
use crate::game::{CounterId, Pose};
use crate::render::{Stamp, player_cells};

const OPACITY: f32 = 120.0 / 255.0;

#[derive(Default)]
pub(crate) struct Ghost {
    /// After each number of moves.
    poses: Vec<Vec<Stamp>>,
}

impl Ghost {
    pub(crate) fn new(playback: &Playback) -> Self {
        let mut playback = winning_line(playback);
        let mut poses: Vec<Vec<Stamp>> = Vec::new();
        playback.settle();
        loop {
            // Ticks and `nosave` inputs leave the count as it is.
            let moves = (playback.session.count(CounterId::MOVES) as usize).min(poses.len());
            poses.resize(poses.len().max(moves + 1), Vec::new());
            poses[moves] = pose(&playback.session);
            if !playback.advance_move() {
                poses.truncate(moves + 1);
                return Self { poses };
            }
        }
    }

    pub(crate) fn after(&self, moves: u32) -> &[Stamp] {
        self.poses.get(moves as usize).or(self.poses.last()).map_or(&[], Vec::as_slice)
    }
}

fn pose(session: &Session) -> Vec<Stamp> {
    let (game, board) = (session.game(), session.engine.board());
    let parts = |cell: usize| {
        let at = (cell % board.width(), cell / board.width());
        let objects = game.player.objects.iter().filter(move |&&object| board.has(object, cell));
        objects.map(move |&object| Stamp { object, cell: at, pose: Pose { opacity: OPACITY, ..Pose::REST } })
    };
    player_cells(game, board).into_iter().flat_map(parts).collect()
}
