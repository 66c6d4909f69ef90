//! Every place to which one piece can be taken while the others stay.

use super::floor::{ByCell, Cell, Floor, Grip, OUTSIDE, Regions};

pub(super) const FAR: u16 = u16::MAX;

/// Any number of shifts of one piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Haul {
    pub(super) from: Cell,
    pub(super) to: Grip,
}

impl Haul {
    pub(super) fn apply(self, pieces: &mut [Cell]) {
        pieces.iter_mut().filter(|piece| **piece == self.from).for_each(|piece| *piece = self.to.cell);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) haul: Haul,
    pub(super) shifts: u16,
    /// How many regions it leaves.
    pub(super) regions: u16,
}

/// Knows which sides of any cell stay joined when a piece stands there, from the floor's biconnected components.
#[derive(Default)]
pub(super) struct Hauler {
    /// By cell: when the depth-first search came to it, from 1.
    order: ByCell<u16>,
    /// By cell: the component of the edge by which it came.
    component: ByCell<Cell>,
    low: ByCell<u16>,
    /// Each cell with its parent, in order.
    visited: Vec<(Cell, Cell)>,
    stack: Vec<(Cell, u8)>,
    /// By cell, a bit to a side.
    seen: ByCell<u8>,
    /// Each grip, with its shifts so far and the place here of the one that it was shifted from.
    queue: Vec<(Grip, u16, u16)>,
    /// In cells visited.
    pub(super) work: u64,
}

impl Hauler {
    fn begin(&mut self, floor: &Floor) {
        self.order.0.clear();
        self.seen.0.clear();
        self.order.0.resize(floor.len(), 0);
        self.seen.0.resize(floor.len(), 0);
        self.component.0.resize(floor.len(), OUTSIDE);
        self.low.0.resize(floor.len(), 0);
        self.visited.clear();
        self.queue.clear();
    }

    fn map_from(&mut self, floor: &Floor, blocked: &ByCell<bool>, root: Cell) {
        let first = self.visited.len();
        self.visited.push((root, root));
        (self.order[root], self.low[root]) = (first as u16 + 1, first as u16 + 1);
        let (mut cell, mut side) = (root, 0);
        loop {
            if side < 4 {
                let other = floor.around(cell)[usize::from(side)];
                side += 1;
                if self.order[other] != 0 {
                    self.low[cell] = self.low[cell].min(self.order[other]);
                } else if !blocked[other] {
                    self.visited.push((other, cell));
                    (self.order[other], self.low[other]) = (self.visited.len() as u16, self.visited.len() as u16);
                    self.stack.push((cell, side));
                    (cell, side) = (other, 0);
                }
            } else {
                let Some(parent) = self.stack.pop() else { break };
                self.low[parent.0] = self.low[parent.0].min(self.low[cell]);
                (cell, side) = parent;
            }
        }
        for &(cell, parent) in &self.visited[first..] {
            self.component[cell] = if self.low[cell] >= self.order[parent] { cell } else { self.component[parent] };
        }
        self.work += 2 * (self.visited.len() - first) as u64;
    }

    /// By side: a name that joined sides share, or `OUTSIDE`.
    #[inline]
    fn sides(&self, floor: &Floor, cell: Cell) -> [Cell; 4] {
        floor.around(cell).map(|other| match self.order[other] {
            0 => OUTSIDE,
            order => self.component[if order > self.order[cell] { other } else { cell }],
        })
    }

    /// Queues the grip and those that the player can walk round to. Returns in how many parts it leaves its region.
    #[inline]
    fn arrive(&mut self, floor: &Floor, grip: Grip, shifts: u16, from: u16) -> u16 {
        let sides = self.sides(floor, grip.cell);
        for other in Grip::all_of(grip.cell).filter(|it| sides[usize::from(it.side)] == sides[usize::from(grip.side)]) {
            self.seen[grip.cell] |= 1 << other.side;
            self.queue.push((other, shifts, from));
        }
        count_different(sides)
    }

    /// Shifts whatever is queued as far as it will go, over cells that `allows`.
    #[inline]
    fn spread(
        &mut self,
        floor: &Floor,
        blocked: &ByCell<bool>,
        allows: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(Grip, u16, u16),
    ) {
        let mut next = 0;
        while let Some(&(grip, shifts, _)) = self.queue.get(next) {
            if let Some(to) = floor.shift(grip, blocked)
                && self.seen[to.cell] >> to.side & 1 == 0
                && allows(to.cell)
            {
                let parts = self.arrive(floor, to, shifts + 1, next as u16);
                visit(to, shifts + 1, parts);
            }
            next += 1;
        }
        self.work += next as u64;
    }

    /// Adds the hauls of the piece at `from` over `live` cells. `blocked` is left as it was.
    pub(super) fn hauls(
        &mut self,
        (floor, live): (&Floor, &ByCell<bool>),
        blocked: &mut ByCell<bool>,
        regions: &Regions,
        from: Cell,
        outcomes: &mut Vec<Outcome>,
    ) {
        let grips = || Grip::all_of(from).filter(|&grip| regions.of[floor.stand(grip)] == Regions::PLAYERS);
        if !grips().any(|grip| floor.shift(grip, blocked).is_some_and(|to| live[to.cell])) {
            return;
        }
        blocked[from] = false;
        self.begin(floor);
        self.map_from(floor, blocked, from);
        if let Some(grip) = grips().next() {
            self.arrive(floor, grip, 0, 0);
        }
        let untouched = regions.count() - count_different(floor.around(from).map(|cell| regions.of[cell]));
        let note = |to, shifts, parts| {
            outcomes.push(Outcome { haul: Haul { from, to }, shifts, regions: untouched + parts });
        };
        self.spread(floor, blocked, |cell| live[cell], note);
        blocked[from] = true;
    }

    /// The grips from which the piece is shifted, in order, to make the haul.
    pub(super) fn shifts_of(&mut self, floor: &Floor, pieces: &[Cell], player: Cell, haul: Haul) -> Option<Vec<Grip>> {
        let (mut blocked, mut regions) = (floor.blocked_by(pieces), Regions::default());
        regions.find_players(floor, pieces, player);
        regions.find_others(floor);
        self.queue.clear();
        self.hauls((floor, &floor.table(true)), &mut blocked, &regions, haul.from, &mut Vec::new());
        let last = self.queue.iter().find(|(grip, ..)| *grip == haul.to)?;
        let chain = std::iter::successors(Some(last), |it| (it.1 > 0).then(|| &self.queue[usize::from(it.2)]));
        let mut grips: Vec<Grip> = chain.skip(1).map(|it| it.0).collect();
        grips.reverse();
        Some(grips)
    }

    /// Prepares for `distances` among these obstacles.
    pub(super) fn map(&mut self, floor: &Floor, blocked: &ByCell<bool>) {
        self.begin(floor);
        for cell in floor.cells().filter(|&cell| !blocked[cell]) {
            if self.order[cell] == 0 {
                self.map_from(floor, blocked, cell);
            }
        }
    }

    /// By cell: the fewest shifts that take a lone piece there from one of `sources`, or `FAR`.
    pub(super) fn distances(&mut self, floor: &Floor, blocked: &ByCell<bool>, sources: &[Cell]) -> ByCell<u16> {
        let mut distances = floor.table(FAR);
        self.seen.0.fill(0);
        self.queue.clear();
        for &source in sources.iter().filter(|&&source| !blocked[source]) {
            (distances[source], self.seen[source]) = (0, 0b1111);
            let grips = Grip::all_of(source).filter(|&grip| !blocked[floor.stand(grip)]);
            self.queue.extend(grips.map(|grip| (grip, 0, 0)));
        }
        self.spread(floor, blocked, |_| true, |to, shifts, _| distances[to.cell] = distances[to.cell].min(shifts));
        distances
    }
}

/// Zeros do not count.
#[inline]
fn count_different([a, b, c, d]: [u16; 4]) -> u16 {
    u16::from(a != 0)
        + u16::from((b != 0) & (b != a))
        + u16::from((c != 0) & (c != a) & (c != b))
        + u16::from((d != 0) & (d != a) & (d != b) & (d != c))
}
