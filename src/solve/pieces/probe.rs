//! Finds out, by playing, whether a level is one of like pieces that are pushed onto goals, and on what floor.

use std::sync::Arc;

use super::floor::{Cell, Floor, Grip, OUTSIDE};
use crate::bits;
use crate::engine::{Engine, Input, State};
use crate::game::{Direction, ObjectId};
use crate::solve::cells::Cells;
use crate::solve::halt::Halt;
use crate::solve::model::Model;

/// A grip's place in a queue must fit a `u16`.
const MOST_CELLS: usize = 8000;
/// With more pieces times cells than this, listing the hauls of one position would take too long.
const MOST_HAULS: usize = 400_000;
/// The pushes that are made at random, to see whether the game goes on as the floor says.
const REHEARSED_PUSHES: usize = 48;
/// The inputs that may make one step or push, where false is its direction and true is the action key. A player may
/// have to turn first, or to follow a piece that has gone ahead.
const GESTURES: [&[bool]; 6] =
    [&[false], &[false, false], &[false, false, false], &[true, false], &[false, true], &[false, true, false]];

/// What probing has found. It is a guess: only a replay shows that a solution holds.
pub(super) struct Puzzle {
    pub(super) floor: Floor,
    pub(super) start: Vec<Cell>,
    pub(super) player: Cell,
    pub(super) goals: Vec<Cell>,
    /// By cell: its number on the board.
    places: Vec<usize>,
}

pub(super) struct Probe {
    model: Arc<Model>,
    engine: Engine,
    /// The objects that are a piece. The first is the one to put down.
    kind: Vec<ObjectId>,
    /// The board with no piece and no player.
    bare: State,
    pub(super) turns: u64,
}

impl Probe {
    pub(super) fn new(model: &Arc<Model>) -> Self {
        let engine = model.engine.clone();
        Self { model: Arc::clone(model), bare: engine.state(), engine, kind: Vec::new(), turns: 0 }
    }

    pub(super) fn puzzle(&mut self, halt: Halt<'_>) -> Option<Puzzle> {
        let model = Arc::clone(&self.model);
        let (game, board) = (model.engine.game(), model.engine.board());
        let [player] = cells_of(&model.engine, &game.player.objects).iter().collect::<Vec<_>>()[..] else {
            return None;
        };
        model.inputs.starts_with(&Input::DIRECTIONS).then_some(())?;
        let singles = board.present().map(|object| vec![object]);
        let marks: Vec<Cells> =
            model.kinds.iter().cloned().chain(singles).map(|it| cells_of(&model.engine, &it)).collect();
        for kind in model.kinds.iter().take_while(|_| !halt()) {
            let pieces = cells_of(&model.engine, kind);
            let mut fitting = marks.iter().filter(|goals| goals.len() == pieces.len() && **goals != pieces).peekable();
            if fitting.peek().is_none() {
                continue;
            }
            self.choose(kind);
            let Some(goals) = fitting.find(|goals| self.is_won_by(&pieces, goals)) else { continue };
            let puzzle = self.map(player, &pieces, goals, halt)?;
            return self.rehearse(&puzzle, halt).then_some(puzzle);
        }
        None
    }

    fn choose(&mut self, kind: &[ObjectId]) {
        let start = &self.model.engine;
        self.kind = kind.to_vec();
        self.kind.sort_by_cached_key(|&object| u64::MAX - start.board().cells_with(object).count() as u64);
        self.engine.load(&start.state());
        kind.iter().chain(&start.game().player.objects).for_each(|&object| self.engine.put_plane(object, &[]));
        self.bare = self.engine.state();
    }

    fn set_up(&mut self, player: usize, pieces: impl Iterator<Item = usize>) {
        let start = &self.model.engine;
        let plane = |cells: &mut dyn Iterator<Item = usize>| {
            let mut words = vec![0; start.board().plane(self.kind[0]).len()];
            cells.for_each(|cell| bits::set_bit(&mut words, cell));
            words
        };
        self.engine.load(&self.bare);
        self.engine.put_plane(self.kind[0], &plane(&mut { pieces }));
        for object in start.board().present().filter(|object| start.game().player.objects.contains(object)) {
            self.engine.put_plane(object, &plane(&mut std::iter::once(player)));
        }
    }

    fn is_won_by(&mut self, pieces: &Cells, goals: &Cells) -> bool {
        let Some(vacated) = pieces.clone().without(goals).iter().next() else { return false };
        self.set_up(vacated, goals.iter());
        self.turns += 1;
        self.engine.play(Input::Tick).is_ok() && self.engine.won()
    }

    /// Walks wherever the player can, and then tries each push of a lone piece.
    fn map(&mut self, player: usize, pieces: &Cells, goals: &Cells, halt: Halt<'_>) -> Option<Puzzle> {
        let model = Arc::clone(&self.model);
        let (game, board) = (model.engine.game(), model.engine.board());
        let layer =
            board.objects_at(player).find(|it| game.player.objects.contains(it)).map(|it| game.object(it).layer)?;
        self.engine.load(&self.bare);
        let walls = cells_of(&self.engine, &game.layer(layer).members().collect::<Vec<_>>());
        let (mut places, mut numbers) = (vec![usize::MAX, player], vec![OUTSIDE; board.width() * board.height()]);
        numbers[player] = 1;
        let (mut next, count) = (vec![[OUTSIDE; 4]], pieces.len().max(1));
        while let Some(&place) = places.get(next.len()) {
            (places.len() <= MOST_CELLS.min(MOST_HAULS / count) && !halt()).then_some(())?;
            next.push(Direction::ALL.map(|direction| {
                let (dx, dy) = direction.delta();
                let (x, y) =
                    ((place % board.width()).wrapping_add_signed(dx), (place / board.width()).wrapping_add_signed(dy));
                if x >= board.width() || y >= board.height() || walls.has(y * board.width() + x) {
                    return OUTSIDE;
                }
                let to = y * board.width() + x;
                self.set_up(place, std::iter::empty());
                if self.make(direction as u8, to, &[], true).is_none() {
                    return OUTSIDE;
                }
                if numbers[to] == OUTSIDE {
                    numbers[to] = places.len() as Cell;
                    places.push(to);
                }
                numbers[to]
            }));
        }
        let mut floor = Floor { shifts: vec![Grip::default(); 4 * next.len()], next };
        for grip in floor.cells().flat_map(Grip::all_of) {
            let (stand, ahead) = (floor.stand(grip), floor.stand(Grip { side: grip.side ^ 1, ..grip }));
            let is_two_way = stand == OUTSIDE || floor.stand(Grip { cell: stand, side: grip.side ^ 1 }) == grip.cell;
            (is_two_way && !halt()).then_some(())?;
            if stand != OUTSIDE && ahead != OUTSIDE {
                let [stand, cell, to] = [stand, grip.cell, ahead].map(|cell| places[usize::from(cell)]);
                self.set_up(stand, std::iter::once(cell));
                if self.make(grip.side ^ 1, cell, &[(to, true), (cell, false)], true).is_some() {
                    floor.shifts[grip.index()] = Grip { cell: ahead, ..grip };
                }
            }
        }
        // What lies out of reach must be in place already.
        let on_floor =
            |cells: &Cells| cells.iter().map(|it| numbers[it]).filter(|&it| it != OUTSIDE).collect::<Vec<_>>();
        let apart = |cells: &Cells| cells.iter().filter(|&it| numbers[it] == OUTSIDE).collect::<Vec<_>>();
        (apart(pieces) == apart(goals)).then(|| Puzzle {
            floor,
            start: on_floor(pieces),
            player: 1,
            goals: on_floor(goals),
            places,
        })
    }

    /// Plays a gesture that takes the player to a place, and leaves each of `pieces` with or without one.
    /// With `is_trial`, the board is not meant to be won or lost, and play goes on if it is.
    fn make(&mut self, direction: u8, player: usize, pieces: &[(usize, bool)], is_trial: bool) -> Option<Vec<Input>> {
        let model = Arc::clone(&self.model);
        let has_action = model.inputs.contains(&Input::Action) && !model.action_only_waits;
        self.engine.mark();
        for gesture in GESTURES.into_iter().filter(|gesture| has_action || !gesture.contains(&true)) {
            let mut inputs = Vec::new();
            for &is_action in gesture {
                let input = if is_action { Input::Action } else { Input::DIRECTIONS[usize::from(direction)] };
                inputs.push(input);
                self.turns += 1;
                self.engine.play(input).ok()?;
                if is_trial {
                    self.engine.set_registers(model.engine.registers());
                } else if self.engine.won() {
                    return Some(inputs);
                }
            }
            let has = |objects: &[ObjectId], cell| objects.iter().any(|&object| self.engine.board().has(object, cell));
            if has(&model.engine.game().player.objects, player)
                && pieces.iter().all(|&(cell, is)| has(&self.kind, cell) == is)
            {
                return Some(inputs);
            }
            self.engine.rewind();
        }
        None
    }

    fn rehearse(&mut self, puzzle: &Puzzle, halt: Halt<'_>) -> bool {
        let (floor, mut random) = (&puzzle.floor, fastrand::Rng::with_seed(0));
        let (mut blocked, mut pieces, mut player) =
            (floor.blocked_by(&puzzle.start), puzzle.start.clone(), puzzle.player);
        let mut shifts = Vec::new();
        for _ in (0..8 * REHEARSED_PUSHES).take_while(|_| !halt()) {
            let Some(piece) = random.choice(&mut pieces) else { return false };
            let grip = Grip { cell: *piece, side: random.u8(..4) };
            if let Some(to) = floor.shift(grip, &blocked)
                && shifts.len() < REHEARSED_PUSHES
                && !blocked[floor.stand(grip)]
                && floor.walk(player, floor.stand(grip), &blocked).is_some()
            {
                (blocked[grip.cell], blocked[to.cell]) = (false, true);
                (*piece, player) = (to.cell, floor.stand(to));
                shifts.push(grip);
            }
        }
        self.perform(puzzle, &shifts).is_some()
    }

    /// The inputs that make these shifts, up to a win. `None` if the game does not go along.
    pub(super) fn perform(&mut self, puzzle: &Puzzle, shifts: &[Grip]) -> Option<Vec<Input>> {
        let (floor, place) = (&puzzle.floor, |cell: Cell| puzzle.places[usize::from(cell)]);
        let (mut blocked, mut player, mut moves) = (floor.blocked_by(&puzzle.start), puzzle.player, Vec::new());
        self.engine.load(&self.model.engine.state());
        let mut pieces = cells_of(&self.engine, &self.kind);
        for &grip in shifts {
            for side in floor.walk(player, floor.stand(grip), &blocked)? {
                player = floor.stand(Grip { cell: player, side });
                moves.extend(self.make(side, place(player), &[], false)?);
                if self.engine.won() {
                    return Some(moves);
                }
            }
            let to = floor.shift(grip, &blocked)?;
            (blocked[grip.cell], blocked[to.cell], player) = (false, true, floor.stand(to));
            moves.extend(self.make(
                grip.side ^ 1,
                place(player),
                &[(place(to.cell), true), (place(grip.cell), false)],
                false,
            )?);
            if self.engine.won() {
                return Some(moves);
            }
            pieces.0[place(grip.cell) / 64] ^= 1 << (place(grip.cell) % 64);
            pieces.insert(place(to.cell));
            (pieces == cells_of(&self.engine, &self.kind)).then_some(())?;
        }
        Some(moves)
    }
}

fn cells_of(engine: &Engine, objects: &[ObjectId]) -> Cells {
    let board = engine.board();
    let mut cells = Cells::from_words(&vec![0; (board.width() * board.height()).div_ceil(64)]);
    for &object in objects {
        cells.add(&Cells::from_words(board.plane(object)));
    }
    cells
}
