//! Hears what a turn moves, and which animations it sets off.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Board, Observer, TurnKind};
use crate::game::{Cause, Direction, Game, LayerId, LineId, MoveSound, Moves, ObjectId, Objects, RuleId, SeedId};

/// A declaration of an animation, for one object.
#[derive(Clone, Copy)]
struct Declared {
    object: ObjectId,
    layer: LayerId,
    moves: Moves,
    cause: Cause,
    seed: SeedId,
}

/// An animation that has been set off.
#[derive(Clone, Copy)]
pub(super) struct Trigger {
    /// Its declaration's place. The last counts.
    rank: usize,
    pub(super) seed: SeedId,
    pub(super) cause: Cause,
    pub(super) direction: Option<Direction>,
}

#[derive(Clone, Default)]
pub(crate) struct Movements {
    /// Where the objects now on a layer of a cell started from.
    pub(super) origins: FxHashMap<(LayerId, usize), usize>,
    /// The last movement that arrived on a layer of a cell. Action has no direction.
    pub(super) steps: FxHashMap<(LayerId, usize), Option<Direction>>,
    pub(super) triggers: FxHashMap<(ObjectId, usize), Trigger>,
    pub(super) is_cancelled: bool,
    declared: Arc<[Declared]>,
    /// For each cell that a rule is rewriting, and each declaration, whether the object was there.
    held: Vec<bool>,
    trials: usize,
}

impl Movements {
    /// One that hears of the game's animations too.
    pub(crate) fn with_animations(game: &Game) -> Self {
        let (sounds, is_animation) = (&game.sounds, |seed| game.sounds.animation(seed).is_some());
        let declare =
            |object, moves, cause, seed| Declared { object, layer: game.object(object).layer, moves, cause, seed };
        let mut declared = Vec::new();
        for (list, cause) in [(&sounds.moved, Cause::Move), (&sounds.blocked, Cause::CantMove)] {
            let list = list.iter().filter(|sound| is_animation(sound.seed));
            declared.extend(list.map(|&MoveSound { object, moves, seed }| declare(object, moves, cause, seed)));
        }
        for (list, cause) in [(&sounds.create, Cause::Create), (&sounds.destroy, Cause::Destroy)] {
            for (objects, seed) in list.iter().filter(|(_, seed): &&(Objects, _)| is_animation(*seed)) {
                declared.extend(objects.iter().map(|&object| declare(object, Moves::NONE, cause, *seed)));
            }
        }
        Self { declared: declared.into(), ..Self::default() }
    }

    pub(super) fn has_animations(&self) -> bool {
        !self.declared.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        *self = Self { declared: self.declared.clone(), ..Self::default() };
    }

    pub(crate) fn has_left(&self, layer: LayerId, cell: usize) -> bool {
        self.origins.iter().any(|(&(moved, _), &from)| (moved, from) == (layer, cell))
    }

    fn set_off(&mut self, rank: usize, cell: usize, cause: Cause, direction: Option<Direction>) {
        let Declared { object, seed, .. } = self.declared[rank];
        if self.triggers.get(&(object, cell)).is_none_or(|old| old.rank <= rank) {
            self.triggers.insert((object, cell), Trigger { rank, seed, cause, direction });
        }
    }

    /// A movement of what is on `layer` of `from`, which leaves it in `to`.
    fn hear(&mut self, cause: Cause, layer: LayerId, (from, to): (usize, usize), moves: Moves, board: &Board) {
        let direction = Direction::ALL.into_iter().find(|&direction| moves.meets(Moves::of(direction)));
        for rank in 0..self.declared.len() {
            let it = self.declared[rank];
            if (it.cause, it.layer) == (cause, layer) && it.moves.meets(moves) && board.has(it.object, from) {
                let is_action = cause == Cause::Move && direction.is_none();
                self.set_off(rank, to, if is_action { Cause::Action } else { cause }, direction);
            }
        }
    }

    fn take_back(&mut self) {
        self.origins.clear();
        self.steps.clear();
    }
}

impl Observer for Movements {
    fn wants_matches(&self) -> bool {
        self.declared.last().is_some_and(|last| matches!(last.cause, Cause::Create | Cause::Destroy))
    }

    fn turn_started(&mut self, kind: TurnKind, _: &Board) {
        self.trials += usize::from(kind == TurnKind::Trial);
    }

    fn turn_ended(&mut self, kind: TurnKind, _: &Board) {
        self.trials = self.trials.saturating_sub(usize::from(kind == TurnKind::Trial));
    }

    fn applying(&mut self, _: RuleId, cells: &[usize], board: &Board) {
        self.held.clear();
        for &cell in cells.iter().filter(|_| self.trials == 0) {
            self.held.extend(self.declared.iter().map(|it| board.has(it.object, cell)));
        }
    }

    fn applied(&mut self, _: RuleId, cells: &[usize], board: &Board, changed: bool) {
        for place in (0..self.held.len()).filter(|_| changed) {
            let (cell, rank) = (cells[place / self.declared.len()], place % self.declared.len());
            let Declared { object, cause, .. } = self.declared[rank];
            if let (Cause::Create, false, true) | (Cause::Destroy, true, false) =
                (cause, self.held[place], board.has(object, cell))
            {
                self.set_off(rank, cell, cause, None);
            }
        }
    }

    fn moving(&mut self, layer: LayerId, from: usize, to: usize, board: &Board) {
        if self.trials == 0 && from != to {
            let origin = self.origins.remove(&(layer, from)).unwrap_or(from);
            self.origins.insert((layer, to), origin);
            let direction = match (from.abs_diff(to) == board.width(), to < from) {
                (true, true) => Direction::Up,
                (true, false) => Direction::Down,
                (false, true) => Direction::Left,
                (false, false) => Direction::Right,
            };
            self.steps.insert((layer, to), Some(direction));
            self.hear(Cause::Move, layer, (from, to), Moves::of(direction), board);
        }
    }

    fn acted(&mut self, layer: LayerId, cell: usize, moves: Moves, board: &Board) {
        if self.trials == 0 {
            self.steps.extend(moves.meets(Moves::ACTION).then_some(((layer, cell), None)));
            self.hear(Cause::Move, layer, (cell, cell), moves, board);
        }
    }

    fn stuck(&mut self, layer: LayerId, cell: usize, moves: Moves, board: &Board) {
        if self.trials == 0 {
            self.hear(Cause::CantMove, layer, (cell, cell), moves, board);
        }
    }

    /// The animations stay, as in Next.
    fn rigid_retry(&mut self, _: Option<LineId>) {
        if self.trials == 0 {
            self.take_back();
        }
    }

    fn cancelled(&mut self) {
        if self.trials == 0 {
            self.take_back();
            self.is_cancelled = true;
        }
    }
}
