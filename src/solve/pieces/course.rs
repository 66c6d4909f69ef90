//! A puzzle of pieces in one direction of time, and what can be known of it before any search.

use super::floor::{ByCell, Cell, Floor, OUTSIDE, Regions};
use super::hauls::{FAR, Hauler};

/// On a larger floor, it would take too long to find out which cells obstruct which.
const MOST_CELLS_TO_COMPARE: usize = 512;

pub(super) struct Course {
    pub(super) floor: Floor,
    pub(super) reverse: Floor,
    pub(super) start: Vec<Cell>,
    /// A cell of each region in which the player may start.
    pub(super) players: Vec<Cell>,
    pub(super) goals: Vec<Cell>,
    /// Where the player must be able to walk at the end, if that matters.
    pub(super) home: Option<Cell>,
    pub(super) is_goal: ByCell<bool>,
    /// Whether a lone piece can get from the cell to a goal, and in how many shifts.
    pub(super) live: ByCell<bool>,
    pub(super) distances: ByCell<u16>,
    /// Whether a piece in the cell closes a passage.
    pub(super) is_door: ByCell<bool>,
    /// By two cells: how many of two pieces there keep the other from every goal. Empty on a large floor.
    pub(super) clashes: ByCell<Vec<u8>>,
}

impl Course {
    pub(super) fn forwards(floor: Floor, start: Vec<Cell>, player: Cell, goals: Vec<Cell>) -> Self {
        Self::new(floor, start, vec![player], goals, None)
    }

    /// From the solved board to the start.
    pub(super) fn backwards(&self) -> Self {
        let (floor, mut regions) = (&self.floor, Regions::default());
        let free = floor.cells().find(|&cell| !self.is_goal[cell]).unwrap_or(OUTSIDE);
        regions.find_players(floor, &self.goals, free);
        regions.find_others(floor);
        let players = (1..=regions.count()).map(|region| regions.cells(region)[0]).collect();
        Self::new(self.reverse.clone(), self.goals.clone(), players, self.start.clone(), Some(self.players[0]))
    }

    fn new(floor: Floor, start: Vec<Cell>, players: Vec<Cell>, goals: Vec<Cell>, home: Option<Cell>) -> Self {
        let (reverse, mut hauler, mut blocked) = (floor.reversed(), Hauler::default(), floor.blocked_by(&[]));
        hauler.map(&floor, &blocked);
        let distances = hauler.distances(&reverse, &blocked, &goals);
        let live = ByCell(distances.0.iter().map(|&distance| distance != FAR).collect());
        let mut is_goal = floor.table(false);
        goals.iter().for_each(|&goal| is_goal[goal] = true);
        let is_small = floor.len() <= MOST_CELLS_TO_COMPARE;
        let mut clashes = floor.table(vec![0; if is_small { floor.len() } else { 0 }]);
        for cell in floor.cells().filter(|&cell| is_small && live[cell]) {
            blocked.block_only(&[cell]);
            hauler.map(&floor, &blocked);
            let round_it = hauler.distances(&reverse, &blocked, &goals);
            for other in floor.cells().filter(|&other| other != cell && live[other] && round_it[other] == FAR) {
                clashes[cell][usize::from(other)] += 1;
                clashes[other][usize::from(cell)] += 1;
            }
        }
        let is_door = ByCell((0..floor.len() as Cell).map(|cell| is_door(&floor, cell) && !is_goal[cell]).collect());
        Self { floor, reverse, start, players, goals, home, is_goal, live, distances, is_door, clashes }
    }
}

/// Whether the cell's neighbours are not all joined by the ring of cells round it.
pub(super) fn is_door(floor: &Floor, cell: Cell) -> bool {
    let around = floor.around(cell);
    let is_joined = |&(a, b): &(usize, usize)| {
        let corner = floor.around(around[a])[b];
        corner != OUTSIDE && corner == floor.around(around[b])[a]
    };
    let joins = [(0, 2), (0, 3), (1, 2), (1, 3)].into_iter().filter(is_joined).count();
    around.iter().filter(|&&other| other != OUTSIDE).count() > joins + 1
}
