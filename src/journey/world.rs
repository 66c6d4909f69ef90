//! What outlives a level: lasting counters, remembered boards, and music that a rule has chosen.
//!
//! All of it goes by names, so that a save can hold it as it is. It is only ever passed on whole, since a count of coins
//! is true only together with the rooms that they were taken from.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checkpoint::{self, Checkpoint};
use crate::engine::Engine;
use crate::game::facts::Reach;
use crate::game::level_key::fingerprint;
use crate::game::{Counter, CounterId, CounterKind, Game, PieceId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct World {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) lasting: BTreeMap<String, i32>,
    /// By the key of their level.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) rooms: BTreeMap<String, Room>,
    /// The `Music::stretch` in which a rule said to play a piece, and its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) music: Option<(usize, String)>,
}

/// A remembered board. Many worlds share it, so only its id is written, and a file holds each board once.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Room {
    pub(crate) id: String,
    #[serde(skip)]
    pub(crate) board: Option<Arc<Checkpoint>>,
}

impl PartialEq for Room {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Room {
    fn of(engine: &Engine) -> Self {
        let (game, mut board) = (engine.game(), Checkpoint { music: None, returns: 0, ..checkpoint::capture(engine) });
        let is_own = |id: CounterId| id == CounterId::MOVES || game.counters[id.index()].kind == CounterKind::Ordinary;
        board.counters.retain(|name, _| game.find_counter(name).is_some_and(is_own));
        let id = fingerprint([serde_json::to_vec(&board).expect("it is plain data")]);
        Self { id: format!("{id:016x}"), board: Some(board.into()) }
    }
}

impl World {
    pub(crate) const EMPTY: &Self = &Self { lasting: BTreeMap::new(), rooms: BTreeMap::new(), music: None };

    /// That of a new game.
    pub(crate) fn new(game: &Game) -> Self {
        let lasting = game.counters_where(Counter::lasts).map(|(_, counter)| (counter.name.clone(), counter.start));
        Self { lasting: lasting.collect(), ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self == Self::EMPTY
    }

    /// With the values that `--set` has given.
    pub(crate) fn with_given(mut self, game: &Game) -> Self {
        let given = game.counters_where(|counter| counter.kind == CounterKind::Given);
        self.lasting.extend(given.map(|(_, counter)| (counter.name.clone(), counter.start)));
        self
    }

    /// Of each of today's lasting counters.
    pub(crate) fn values<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (CounterId, i32)> + 'a {
        game.counters_where(Counter::lasts)
            .map(|(id, it)| (id, self.lasting.get(&it.name).copied().unwrap_or(it.start)))
    }

    /// `level` is a place in `Game::levels`, here and below.
    pub(crate) fn room(&self, game: &Game, level: usize) -> Option<&Room> {
        game.levels[level].is_remembered.then(|| self.rooms.get(&game.level_keys()[level]))?
    }

    /// Sets up an engine that has not started. Unless the board is from this very game, the engine must be general.
    pub(crate) fn enter(&self, engine: &mut Engine, level: usize) {
        let game = Arc::clone(engine.game());
        self.values(&game).for_each(|(counter, value)| engine.start_with(counter, value));
        let board = self.room(&game, level).and_then(|room| room.board.as_deref());
        if board.is_some_and(|board| checkpoint::resume(board, engine)) {
            engine.revisit();
        }
    }

    /// Sums up all of it that can make a difference to a level, if anything can.
    pub(crate) fn bearing_on(&self, game: &Game, level: usize) -> Option<u64> {
        game.facts().is_world.then_some(())?;
        let reach = Reach::of_level(game, &game.levels[level]);
        let read =
            self.values(game).filter(|&(counter, _)| reach.reads(game, counter)).map(|(_, value)| value.to_string());
        let parts: Vec<String> = read.chain(self.room(game, level).map(|room| room.id.clone())).collect();
        (!parts.is_empty()).then(|| fingerprint(parts))
    }

    /// What plays at a place in `Game::entries`, until a rule says otherwise.
    pub(crate) fn piece(&self, game: &Game, entry: usize) -> PieceId {
        let stretch = game.music.stretch(entry);
        let chosen = self.music.as_ref().filter(|(since, _)| *since == stretch);
        chosen.and_then(|(_, name)| game.music.find(name)).unwrap_or(game.music.usual(stretch))
    }
}

/// The world as a level was entered, and as each return to it from a link has found it. Empty where nothing lasts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visit(pub(crate) Vec<World>);

impl Visit {
    pub(crate) fn new(world: &World) -> Self {
        Self(if world.is_empty() { Vec::new() } else { vec![world.clone()] })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn entered(&self) -> &World {
        self.0.first().unwrap_or(World::EMPTY)
    }

    /// Notes what the return of this number, from 1, brings. Any later ones are forgotten.
    pub(crate) fn add_return(&mut self, number: u32, world: &World) {
        if !(self.is_empty() && world.is_empty()) {
            self.0.resize(number as usize, self.entered().clone());
            self.0.push(world.clone());
        }
    }

    /// Gives the engine what that return brings.
    pub(crate) fn come_back(&self, number: u32, engine: &mut Engine) {
        if let Some(world) = self.0.get(number as usize) {
            let game = Arc::clone(engine.game());
            engine.bring_back(world.values(&game), number);
        }
    }

    /// The world after the turn that has won the engine's level, or left it by `goto` or `link`.
    pub(crate) fn left(&self, engine: &Engine, level: Option<usize>) -> World {
        let (game, in_force) = (engine.game(), engine.registers().in_force);
        let mut world = self.0.get(in_force.returns as usize).unwrap_or(self.entered()).clone();
        world.lasting.extend(game.counters_where(Counter::lasts).map(|(id, it)| (it.name.clone(), engine.counter(id))));
        let Some(level) = level else { return world };
        if let Some((piece, entry)) = in_force.music.and_then(|piece| Some((piece, game.entry_of(level)?))) {
            world.music = Some((game.music.stretch(entry), game.music.pieces[piece.index()].name.clone()));
        }
        if game.levels[level].is_remembered {
            let key = &game.level_keys()[level];
            if engine.won() {
                world.rooms.remove(key)
            } else {
                world.rooms.insert(key.clone(), Room::of(engine))
            };
        }
        world
    }
}
