//! What a layer that wraps the player, such as a debugger or an editor, can see and do.

use std::collections::VecDeque;

use super::flow::{Playing, Screen};
use super::playback::Playback;
use super::player::{Player, Stage};
use super::session::{Beginning, Session, Turn};
use super::{Opened, identity};
use crate::engine::Engine;
use crate::game::Entry;
use crate::stored::Step;

impl Player {
    /// The level in play, as a place in `Game::levels`, and its engine.
    pub(crate) fn level(&self) -> Option<(usize, &Engine)> {
        self.round().map(|round| (round.level(), &round.session.engine))
    }

    /// Adds the wrapping layer's keys, each with what it does, to the list of keys.
    pub(crate) fn list_keys(&mut self, keys: &[(&'static str, &'static str)]) {
        self.more_keys = keys.to_vec();
    }

    /// Starts a level afresh, whether or not it is unlocked.
    pub(crate) fn start_level(&mut self, level: usize) {
        if let Stage::Game(playing) = &mut self.stage
            && level < playing.game().levels.len()
        {
            self.shell.panels.clear();
            playing.start_level(level, None, &mut self.shell);
        }
    }

    /// Stops or restarts the level's clock, ticks and `again` turns.
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.shell.held.clear();
    }

    /// The turns played since this was last called. They are kept only from its first call on.
    /// One `advance` plays at most one turn of its own accord, so a caller can pause at any turn.
    pub(crate) fn take_turns(&mut self) -> Vec<Turn> {
        self.shell.recording = true;
        let Stage::Game(playing) = &mut self.stage else { return Vec::new() };
        playing.round_mut().map(|round| std::mem::take(&mut round.session.turns)).unwrap_or_default()
    }

    /// Swaps in a new version of the game. It stays on the level, and plays the moves so far under the new rules,
    /// short of any that would win.
    pub(crate) fn reload(&mut self, opened: Opened) {
        self.save();
        self.shell.panels.clear();
        self.shell.redraw = true;
        let mut playing = Box::new(Playing::new(opened, &mut self.shell));
        let game = playing.game().clone();
        if let Some(old) = self.playing() {
            match &old.screen {
                Screen::Level(round) if !game.levels.is_empty() => {
                    let successor = identity::successors(old.progress.keys(), playing.progress.keys())[round.level()];
                    let level = successor.unwrap_or(round.level().min(game.levels.len() - 1));
                    let beginning = Beginning { game, level, ..round.session.beginning.clone() };
                    let session = short_of_winning(&beginning, round.session.log.clone());
                    playing.begin(session, round.tally(), &mut self.shell);
                }
                &Screen::Message(entry) if matches!(game.entries.get(entry), Some(Entry::Message(_))) => {
                    playing.screen = Screen::Message(entry);
                }
                _ => {}
            }
        }
        self.stage = Stage::Game(playing);
    }
}

fn short_of_winning(beginning: &Beginning, mut steps: Vec<Step>) -> Session {
    let session = replayed(beginning, steps.clone());
    if !session.engine.won() {
        return session;
    }
    steps.clone_from(&session.log);
    steps.truncate(steps.iter().rposition(|step| step.is_move()).unwrap_or(0));
    replayed(beginning, steps)
}

/// The session after the steps, with its latest turns for `take_turns`.
fn replayed(beginning: &Beginning, steps: Vec<Step>) -> Session {
    const MOST_TURNS: usize = 500;
    let mut playback = Playback::new(beginning.clone(), steps);
    let mut turns: VecDeque<Turn> = playback.session.turns.drain(..).collect();
    while playback.advance() {
        playback.session.news.clear();
        turns.extend(playback.session.turns.drain(..));
        turns.drain(..turns.len().saturating_sub(MOST_TURNS));
    }
    let mut session = playback.finish();
    session.turns = turns.into();
    session
}
