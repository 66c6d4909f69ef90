//! What a game's rules can do on one level, worked out without playing.

mod change;
mod classes;
pub(super) mod counters;
pub(super) mod reduce;

pub(super) use change::{Change, Site, held};

use crate::engine::Board;
use crate::game::*;

/// A concrete rule that may match on this level.
pub(super) struct LiveRule {
    pub(super) id: RuleId,
    pub(super) sites: Vec<Site>,
}

/// The part of a game that can come into play on one level. It errs towards "can".
pub(super) struct Live {
    /// By object: whether it can ever be on the board.
    pub(super) exists: Vec<bool>,
    /// By layer: the movements that it can be given.
    pub(super) moves: Vec<Moves>,
    /// The movements that the keys give the player.
    pub(super) keys: Moves,
    pub(super) rules: Vec<LiveRule>,
    /// Whether a layer holds at most one object and one movement in a cell, and a movement is spent only once.
    /// Nothing is proved from the rules of a game that is not.
    pub(super) orderly: bool,
}

impl Live {
    /// `present` are the objects that are on the board, or on one that a restart can bring back.
    pub(super) fn new(game: &Game, present: Vec<bool>, levels_are_orderly: bool) -> Self {
        let keys = match (game.prelude.nokeyboard, game.prelude.noaction) {
            (true, _) => Moves::NONE,
            (_, true) => Moves::DIRECTIONS,
            _ => Moves::ALL,
        };
        let moves = vec![Moves::NONE; game.layers.len()];
        let mut live = Self { exists: present, moves, keys, rules: Vec::new(), orderly: levels_are_orderly };
        for object in game.prelude.mouse.iter().flatten() {
            live.exists[object.index()] = true;
        }
        let can_match = live.spread(game);
        let ids = (0..can_match.len()).filter(|&index| can_match[index]).map(RuleId::new);
        live.rules = ids.map(|id| LiveRule { id, sites: change::sites(game, &live, game.rules.rule(id)) }).collect();
        live.orderly &= live.rules.iter().all(|rule| rule.is_orderly(game)) && !live.sounds_revive_movements(game);
        live
    }

    /// Adds what the rules can make of what there is, until nothing is new. Returns which rules can match.
    fn spread(&mut self, game: &Game) -> Vec<bool> {
        let mut can_match = vec![false; game.rules.concrete.len()];
        loop {
            for &player in game.player.objects.iter().filter(|player| self.exists[player.index()]) {
                let moves = &mut self.moves[game.object(player).layer.index()];
                *moves = *moves | self.keys;
            }
            let mut grew = false;
            for (rule, known) in game.rules.concrete.iter().zip(&mut can_match) {
                if !*known && game.rules.cells_of(rule).all(|cell| self.can_pass(&cell.test)) {
                    game.rules.cells_of(rule).for_each(|cell| self.admit(&cell.effect));
                    (*known, grew) = (true, true);
                }
            }
            if !grew {
                return can_match;
            }
        }
    }

    fn can_pass(&self, test: &CellTest) -> bool {
        test.present.iter().all(|&object| self.has(object))
            && test.any_of.iter().all(|set| set.iter().any(|&object| self.has(object)))
            && test.moves_present.iter().all(|&(layer, moves)| moves.0 & !self.moves[layer.index()].0 == 0)
    }

    fn admit(&mut self, effect: &CellEffect) {
        for object in effect.set.iter().chain(&effect.random_objects) {
            self.exists[object.index()] = true;
        }
        let drawn = effect.random_moves.iter().map(|&layer| (layer, Moves::DIRECTIONS));
        for (layer, moves) in effect.set_moves.iter().copied().chain(drawn) {
            self.moves[layer.index()] = self.moves[layer.index()] | moves;
        }
    }

    /// Three movement sounds in one cell, on more than one layer, put a spent movement back.
    fn sounds_revive_movements(&self, game: &Game) -> bool {
        let mut sounds = vec![0; game.objects.len()];
        game.sounds.moved.iter().for_each(|sound| sounds[sound.object.index()] += 1);
        let moving = (0..game.layers.len()).map(LayerId::new).filter(|layer| !self.moves[layer.index()].is_empty());
        let loudest: Vec<usize> = moving
            .map(|layer| self.members(game, layer).map(|object| sounds[object.index()]).max().unwrap_or(0))
            .collect();
        loudest.iter().sum::<usize>() >= 3 && loudest[1..].iter().any(|&sounds| sounds > 0)
    }

    pub(super) fn has(&self, object: ObjectId) -> bool {
        self.exists[object.index()]
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = ObjectId> {
        (0..self.exists.len()).map(ObjectId::new).filter(|&object| self.has(object))
    }

    pub(super) fn members(&self, game: &Game, layer: LayerId) -> impl Iterator<Item = ObjectId> {
        game.layer(layer).members().filter(|&object| self.has(object))
    }

    pub(super) fn can_move(&self, layer: LayerId) -> bool {
        self.moves[layer.index()].meets(Moves::DIRECTIONS)
    }

    pub(super) fn commands(&self, game: &Game, command: Command) -> bool {
        self.rules.iter().any(|rule| rule.line(game).commands.contains(&command))
    }

    /// Whether a turn can make a draw.
    pub(super) fn draws(&self, game: &Game) -> bool {
        let phases = game.rules.routines.iter().flat_map(|routine| [&routine.early, &routine.late]);
        game.prelude.extended
            || phases.flat_map(|phase| &phase.groups).any(|group| group.random)
            || self.rules.iter().any(|rule| rule.has_random_effect(game))
    }

    /// Whether some rule can tell the action key from a turn with no input.
    pub(super) fn heeds_action(&self, game: &Game) -> bool {
        let sites = self.rules.iter().flat_map(|rule| &rule.sites);
        let mut wanted = sites.flat_map(|site| &game.rules.cell(site.cell).test.moves_present);
        wanted.any(|(_, moves)| moves.meets(Moves::ACTION))
    }

    /// Whether every rule waits for something to move, so that a turn without a direction does nothing.
    pub(super) fn needs_direction(&self, game: &Game) -> bool {
        let waits = |site: &Site| {
            game.rules.cell(site.cell).test.moves_present.iter().any(|(_, moves)| moves.meets(Moves::DIRECTIONS))
        };
        self.orderly && self.rules.iter().all(|rule| rule.sites.iter().any(waits))
    }
}

impl LiveRule {
    pub(super) fn line<'g>(&self, game: &'g Game) -> &'g Line {
        game.rules.line(game.rules.rule(self.id).line)
    }

    pub(super) fn changes(&self) -> impl Iterator<Item = &Change> {
        self.sites.iter().flat_map(|site| &site.changes)
    }

    fn has_random_effect(&self, game: &Game) -> bool {
        self.sites.iter().any(|site| game.rules.cell(site.cell).effect.draws())
    }

    fn is_orderly(&self, game: &Game) -> bool {
        let layer = |object: &ObjectId| game.object(*object).layer;
        self.sites.iter().map(|site| &game.rules.cell(site.cell).effect).all(|effect| {
            let is_set = |wanted| effect.set.iter().any(|object| layer(object) == wanted);
            effect.set.windows(2).all(|pair| layer(&pair[0]) != layer(&pair[1]))
                && !effect.random_objects.iter().any(|object| is_set(layer(object)))
                && effect
                    .set_moves
                    .iter()
                    .all(|(on, moves)| moves.0.count_ones() == 1 && !effect.random_moves.contains(on))
                && (effect.random_moves.is_empty() || !self.line(game).late)
        })
    }
}

/// Whether no cell of `level` holds two objects of one layer.
pub(super) fn is_orderly(game: &Game, level: &Level) -> bool {
    level.tiles.iter().all(|tile| tile.windows(2).all(|pair| game.object(pair[0]).layer != game.object(pair[1]).layer))
}

/// Whether no cell of `board` holds two objects of one layer.
pub(super) fn board_is_orderly(game: &Game, board: &Board) -> bool {
    let present: Vec<ObjectId> = board.present().collect();
    present.chunk_by(|&a, &b| game.object(a).layer == game.object(b).layer).all(|layer| {
        (0..board.plane(layer[0]).len()).all(|word| {
            let words = layer.iter().map(|&object| board.plane(object)[word]);
            words.clone().map(u64::count_ones).sum::<u32>() == words.fold(0, |any, word| any | word).count_ones()
        })
    })
}
