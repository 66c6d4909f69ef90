//! Objects that nothing which matters can tell apart.

use crate::game::facts::Reach;
use crate::game::*;

/// Splits the objects of each layer into classes. One class is shared with the empty cell: its objects are decoration.
pub(super) struct Classes {
    /// By object: the first of its class, or `None` for decoration.
    leaders: Vec<Option<ObjectId>>,
    layers: Vec<LayerId>,
    /// By layer: its objects that can exist.
    members: Vec<Vec<ObjectId>>,
    /// Whether a class has been split since this was last cleared.
    pub(super) refined: bool,
}

impl Classes {
    /// Everything is decoration until it is told apart.
    pub(super) fn new(game: &Game, reach: &Reach) -> Self {
        Self {
            leaders: vec![None; game.objects.len()],
            layers: game.objects.iter().map(|object| object.layer).collect(),
            members: (0..game.layers.len()).map(|layer| reach.members(game, LayerId::new(layer)).collect()).collect(),
            refined: false,
        }
    }

    /// The object that stands for `object`, or `None` if it is decoration.
    pub(super) fn leader(&self, object: ObjectId) -> Option<ObjectId> {
        self.leaders[object.index()]
    }

    pub(super) fn layer_matters(&self, layer: LayerId) -> bool {
        self.members[layer.index()].iter().any(|&object| self.leader(object).is_some())
    }

    pub(super) fn is_decoration(&self, object: ObjectId) -> bool {
        self.leader(object).is_none() && self.members[self.layers[object.index()].index()].contains(&object)
    }

    /// Parts the objects of `set`, which is ascending, from all others and from the empty cell.
    pub(super) fn tell_apart(&mut self, set: &[ObjectId]) {
        for run in set.chunk_by(|a, b| self.layers[a.index()] == self.layers[b.index()]) {
            let mut leaders: Vec<(Option<ObjectId>, bool, ObjectId)> = Vec::new();
            for &object in &self.members[self.layers[run[0].index()].index()] {
                let (old, inside) = (self.leaders[object.index()], run.binary_search(&object).is_ok());
                if old.is_none() && !inside {
                    continue;
                }
                let known = leaders.iter().find(|entry| (entry.0, entry.1) == (old, inside)).map(|entry| entry.2);
                if known.is_none() {
                    leaders.push((old, inside, object));
                }
                let leader = Some(known.unwrap_or(object));
                self.refined |= leader != old;
                self.leaders[object.index()] = leader;
            }
        }
    }

    /// Parts every object of `layer` from the empty cell.
    pub(super) fn tell_from_empty(&mut self, layer: LayerId) {
        self.tell_apart(&self.members[layer.index()].clone());
    }

    /// Whether every object that can exist stands for itself.
    pub(super) fn are_single(&self) -> bool {
        self.members.iter().flatten().all(|&object| self.leader(object) == Some(object))
    }
}
