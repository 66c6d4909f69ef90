//! A rule cell as sets of planes, and what can be proved from them.

use super::layout::{Layout, Meaning};
use super::{Shortcut, Shortcuts};
use crate::bits::SparseSet;
use crate::game::{Cell, CellId, Game, LayerId, Level, Moves, ObjectId};

#[derive(Clone, Debug, Default)]
pub(super) struct Effect {
    /// Never meets `set`.
    pub(super) clear: SparseSet,
    pub(super) set: SparseSet,
}

impl Effect {
    pub(super) fn is_empty(&self) -> bool {
        self.clear.is_empty() && self.set.is_empty()
    }

    /// Whether one of the two takes away what the other puts there.
    pub(super) fn fights(&self, other: &Self) -> bool {
        self.set.meets(&other.clear) || self.clear.meets(&other.set)
    }
}

#[derive(Clone, Debug)]
pub(super) struct PlaneCell {
    pub(super) id: CellId,
    pub(super) has: SparseSet,
    pub(super) any: Vec<SparseSet>,
    /// Less those that the other tests already rule out.
    pub(super) lacks: SparseSet,
    /// Every plane that a matching cell is sure to lack.
    absent: SparseSet,
    /// With all that a draw might do, if the cell has one.
    pub(super) whole: Effect,
    /// Less what the tests prove to be so already.
    pub(super) lean: Effect,
    pub(super) draws: bool,
}

impl PlaneCell {
    /// Whether one board cell could pass both tests.
    pub(super) fn can_overlap(&self, other: &Self) -> bool {
        let excludes = |a: &Self, b: &Self| a.absent.meets(&b.has) || b.any.iter().any(|set| set.is_within(&a.absent));
        !excludes(self, other) && !excludes(other, self)
    }

    /// Whether `effect` can make a board cell fail this test.
    pub(super) fn is_broken_by(&self, effect: &Effect) -> bool {
        effect.set.meets(&self.absent)
            || effect.clear.meets(&self.has)
            || self.any.iter().any(|set| effect.clear.meets(set) && !effect.set.meets(set))
    }
}

/// The cells of the rules that can fire on a level.
pub(super) struct PlaneCells {
    /// By `CellId`, a place in `cells`.
    places: Vec<u32>,
    cells: Vec<PlaneCell>,
    /// The planes that are the same after every turn.
    pub(super) constant: SparseSet,
}

impl PlaneCells {
    pub(super) fn new(game: &Game, level: &Level, layout: &Layout, live: &[CellId], shortcuts: Shortcuts) -> Self {
        let exclusive = Exclusive::find(game, level, live, shortcuts);
        let cells: Vec<_> = live.iter().map(|&id| lower_cell(game, layout, &exclusive, id, shortcuts)).collect();
        let mut places = vec![u32::MAX; game.rules.cells.len()];
        for (place, id) in live.iter().enumerate() {
            places[id.index()] = place as u32;
        }
        let constant = match shortcuts.allow(Shortcut::FoldConstants) {
            true => constant_planes(game, layout, &exclusive, &cells),
            false => SparseSet::default(),
        };
        Self { places, cells, constant }
    }

    pub(super) fn get(&self, id: CellId) -> &PlaneCell {
        &self.cells[self.places[id.index()] as usize]
    }
}

/// By layer: whether no cell ever has two of its objects, or two of its movements.
struct Exclusive {
    objects: Vec<bool>,
    moves: Vec<bool>,
}

impl Exclusive {
    fn find(game: &Game, level: &Level, live: &[CellId], shortcuts: Shortcuts) -> Self {
        let assumed = vec![shortcuts.allow(Shortcut::ExclusiveLayers); game.layers.len()];
        let (mut objects, mut moves) = (assumed.clone(), assumed);
        let layer = |object: &ObjectId| game.object(*object).layer;
        let effects = || live.iter().map(|&id| &game.rules.cell(id).effect);
        for placed in level.tiles.iter().chain(effects().map(|effect| &effect.set)) {
            for pair in placed.windows(2).filter(|pair| layer(&pair[0]) == layer(&pair[1])) {
                objects[layer(&pair[0]).index()] = false;
            }
        }
        for object in game.prelude.mouse.iter().flatten().filter(|_| game.dialect.mouse_joins_layer) {
            objects[layer(object).index()] = false;
        }
        for effect in effects() {
            for placed in effect.set.iter().map(layer) {
                let also_drawn = effect.random_objects.iter().any(|drawn| layer(drawn) == placed);
                objects[placed.index()] &= effect.clear_layers.contains(&placed) && !also_drawn;
            }
            for (moved, set) in &effect.set_moves {
                moves[moved.index()] &= set.0.is_power_of_two() && effect.layer_moves.contains(moved);
            }
            // A random direction may come from a late rule, and then meet the next input.
            effect.random_moves.iter().for_each(|moved| moves[moved.index()] = false);
        }
        Self { objects, moves }
    }

    /// The other planes that a cell must lack if it has one of `set`.
    fn ruled_out_by(&self, game: &Game, layout: &Layout, set: &SparseSet) -> SparseSet {
        let rivals = match set.iter().next().map(|plane| layout.meanings[plane]) {
            Some(Meaning::Object(object)) => {
                let layer = game.object(object).layer;
                self.objects[layer.index()].then(|| &layout.layer(layer).objects)
            }
            Some(Meaning::Movement(layer, _)) => self.moves[layer.index()].then(|| &layout.layer(layer).moves),
            _ => None,
        };
        rivals.filter(|rivals| set.is_within(rivals)).map(|rivals| rivals.without(set)).unwrap_or_default()
    }
}

fn lower_cell(game: &Game, layout: &Layout, exclusive: &Exclusive, id: CellId, shortcuts: Shortcuts) -> PlaneCell {
    let Cell { test, effect } = game.rules.cell(id);
    let mut has = layout.planes_of(&test.present);
    has.add(&layout.planes_of_moves(&test.moves_present));
    let mut lacks = layout.planes_of(&test.absent);
    lacks.add(&layout.planes_of_moves(&test.moves_absent));
    let (single, any): (Vec<_>, Vec<_>) =
        test.any_of.iter().map(|set| layout.planes_of(set)).partition(|set| set.len() == 1);
    single.iter().for_each(|set| has.add(set));

    let mut absent = SparseSet::default();
    has.iter().for_each(|plane| absent.add(&exclusive.ruled_out_by(game, layout, &SparseSet::from_iter([plane]))));
    any.iter().for_each(|set| absent.add(&exclusive.ruled_out_by(game, layout, set)));
    if !absent.is_empty() {
        Shortcut::ExclusiveLayers.taken();
    }
    let lacks = lacks.without(&absent);
    absent.add(&lacks);

    let mut whole = certain_effect(game, layout, id);
    let draws = effect.draws();
    whole.set.add(&layout.planes_of(&effect.random_objects));
    for &object in &effect.random_objects {
        let layer = layout.layer(game.object(object).layer);
        whole.clear.add(&layer.objects);
        whole.clear.add(&layer.moves);
    }
    for &layer in &effect.random_moves {
        whole.set.add(&layout.planes_of_moves(&[(layer, Moves::DIRECTIONS)]));
    }
    let lean = match shortcuts.allow(Shortcut::LeanEffects) && !draws {
        true => Effect { clear: whole.clear.without(&absent), set: whole.set.without(&has) },
        false => whole.clone(),
    };
    if lean.is_empty() && !whole.is_empty() {
        Shortcut::LeanEffects.taken();
    }
    PlaneCell { id, has, any, lacks, absent, whole, lean, draws }
}

/// A cell's effect, less its draws.
pub(super) fn certain_effect(game: &Game, layout: &Layout, id: CellId) -> Effect {
    let effect = &game.rules.cell(id).effect;
    let mut set = layout.planes_of(&effect.set);
    set.add(&layout.planes_of_moves(&effect.set_moves));
    let mut clear = layout.planes_of(&effect.clear);
    clear.add(&layout.planes_of_moves(&effect.clear_moves));
    effect.clear_layers.iter().for_each(|&layer| clear.add(&layout.layer(layer).objects));
    effect.layer_moves.iter().for_each(|&layer| clear.add(&layout.layer(layer).moves));
    Effect { clear: clear.without(&set), set }
}

/// The objects that nothing places, removes or carries off.
///
/// A wall that shares its layer with crates is still constant, as long as each rule that moves that layer proves
/// that there is no wall in the cell.
fn constant_planes(game: &Game, layout: &Layout, exclusive: &Exclusive, cells: &[PlaneCell]) -> SparseSet {
    let objects_on = |layer: LayerId| &layout.layer(layer).objects;
    let mut changing = layout.player.clone();
    for layer in game.player.objects.iter().map(|&object| game.object(object).layer) {
        if !exclusive.objects[layer.index()] {
            changing.add(objects_on(layer));
        }
    }
    for &object in game.prelude.mouse.iter().flatten() {
        changing.add(objects_on(game.object(object).layer));
    }
    for cell in cells {
        changing.add(&cell.lean.clear);
        changing.add(&cell.lean.set);
        for plane in cell.whole.set.iter() {
            if let Meaning::Movement(layer, _) = layout.meanings[plane] {
                changing.add(&objects_on(layer).without(&cell.absent));
            }
        }
    }
    layout.object_planes.clone().collect::<SparseSet>().without(&changing)
}
