//! What a game's rules can do on one level, worked out without playing.

mod change;
mod classes;
pub(super) mod counters;
pub(super) mod reduce;

pub(super) use change::{Change, Site, held};

use super::halt::Meter;
use crate::engine::Board;
use crate::game::facts::Reach;
use crate::game::*;

/// A concrete rule that may match on this level.
pub(super) struct LiveRule {
    pub(super) id: RuleId,
    pub(super) sites: Vec<Site>,
}

/// The part of a game that can come into play on one level. It errs towards "can".
pub(super) struct Live {
    pub(super) reach: Reach,
    pub(super) rules: Vec<LiveRule>,
    /// Whether a layer holds at most one object and one movement in a cell, and a movement is spent only once.
    /// Nothing is proved from the rules of a game that is not.
    pub(super) orderly: bool,
}

impl Live {
    /// `present` are the objects that are on the board, or on one that a restart can bring back.
    pub(super) fn new(
        game: &Game,
        present: impl Iterator<Item = ObjectId>,
        levels_are_orderly: bool,
        meter: &Meter,
    ) -> Self {
        let reach = Reach::new(game, present, game.prelude.keys(), |_| true);
        let ids = (0..game.rules.concrete.len())
            .map(RuleId::new)
            .filter(|&id| reach.can_match(id))
            .take_while(|_| meter.allows(256));
        let rules: Vec<_> =
            ids.map(|id| LiveRule { id, sites: change::sites(game, &reach, game.rules.rule(id)) }).collect();
        let orderly = levels_are_orderly && rules.iter().all(|rule| rule.is_orderly(game));
        Self { orderly: orderly && !reach.sounds_revive_movements(game), reach, rules }
    }

    /// The objects other than the player that may move or be rewritten, with those that turn into one another together.
    pub(super) fn kinds(&self, game: &Game) -> Vec<Vec<ObjectId>> {
        let is_thing = |object: &ObjectId| !game.player.objects.contains(object);
        let mut kind_of: Vec<Option<usize>> = vec![None; game.objects.len()];
        for object in self.reach.objects().filter(|&object| self.reach.can_move(game.object(object).layer)) {
            kind_of[object.index()] = Some(object.index());
        }
        for change in self.rules.iter().flat_map(LiveRule::changes) {
            for object in &change.adds {
                kind_of[object.index()].get_or_insert(object.index());
            }
            if let ([old], [new], false) = (&change.before[..], &change.adds[..], change.can_be_empty)
                && is_thing(old)
                && is_thing(new)
            {
                let (old, new) = (*kind_of[old.index()].get_or_insert(old.index()), kind_of[new.index()]);
                if Some(old) != new {
                    kind_of.iter_mut().filter(|kind| **kind == Some(old)).for_each(|kind| *kind = new);
                }
            }
        }
        let mut things: Vec<ObjectId> =
            self.reach.objects().filter(|it| is_thing(it) && kind_of[it.index()].is_some()).collect();
        things.sort_by_cached_key(|object| kind_of[object.index()].unwrap_or(0) as u64);
        things.chunk_by(|a, b| kind_of[a.index()] == kind_of[b.index()]).map(<[_]>::to_vec).collect()
    }

    /// Whether some rule can tell the action key from a turn with no input.
    pub(super) fn heeds_action(&self, game: &Game) -> bool {
        let sites = self.rules.iter().flat_map(|rule| &rule.sites);
        let mut wanted = sites.flat_map(|site| &game.rules.cell(site.cell).test.moves_present);
        wanted.any(|(_, moves)| moves.meets(Moves::ACTION))
    }

    /// Whether the action key can keep a turn from doing what one with no input would.
    pub(super) fn shuns_action(&self, game: &Game) -> bool {
        let is_players = |layer: LayerId| game.player.objects.iter().any(|&it| game.object(it).layer == layer);
        let sites = self.rules.iter().flat_map(|rule| &rule.sites);
        let mut unwanted = sites.clone().flat_map(|site| &game.rules.cell(site.cell).test.moves_absent);
        // A direction that is added to the action moves nothing.
        let mut changes = sites.flat_map(|site| &site.changes);
        game.prelude.require_player_movement
            || unwanted.any(|&(layer, moves)| moves.meets(Moves::ACTION) && is_players(layer))
            || changes
                .any(|change| is_players(change.layer) && change.keeps.meets(Moves::ACTION) && !change.gives.is_empty())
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

/// Whether a mouse event can put its object in a cell that has another of its layer.
pub(super) fn pointer_crowds(game: &Game) -> bool {
    let has_rivals = |&object: &ObjectId| game.layer(game.object(object).layer).members().count() > 1;
    game.dialect.mouse_joins_layer && game.prelude.mouse.iter().flatten().any(has_rivals)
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
