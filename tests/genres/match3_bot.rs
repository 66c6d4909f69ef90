//! A model of the match-3 board, and a greedy player.

use std::collections::{BTreeMap, BTreeSet};

use pzl::{Input, Mouse, Play};

const GEMS: [&str; 7] = ["ruby", "emerald", "sapphire", "topaz", "amethyst", "amber", "prism"];
const PRISM: usize = 6;

type Cell = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Board {
    pub(crate) gems: BTreeMap<Cell, usize>,
    pub(crate) gaps: usize,
    powers: BTreeSet<Cell>,
    frost: BTreeSet<Cell>,
}

impl Board {
    pub(crate) fn of(play: &Play) -> Self {
        let mut board = Self::default();
        for cell in (0..play.width()).flat_map(|x| (0..play.height()).map(move |y| (x, y))) {
            let names: Vec<_> = play.objects_at(cell.0, cell.1).collect();
            let gem = GEMS.iter().position(|gem| names.contains(gem));
            board.gaps += usize::from(gem.is_none() && !names.contains(&"frame"));
            board.gems.extend(gem.map(|gem| (cell, gem)));
            board.powers.extend(names.iter().any(|name| name.ends_with("power")).then_some(cell));
            board.frost.extend(names.contains(&"frost").then_some(cell));
        }
        board
    }

    /// The cells that are in lines.
    pub(crate) fn lined(&self) -> BTreeSet<Cell> {
        self.lined_through(self.gems.keys().copied(), |cell| self.gems.get(&cell))
    }

    fn lined_through<'a>(
        &self,
        cells: impl Iterator<Item = Cell>,
        gem: impl Fn(Cell) -> Option<&'a usize>,
    ) -> BTreeSet<Cell> {
        let threes = |(x, y): Cell| {
            let across = (x.saturating_sub(2)..=x).map(move |x| [(x, y), (x + 1, y), (x + 2, y)]);
            across.chain((y.saturating_sub(2)..=y).map(move |y| [(x, y), (x, y + 1), (x, y + 2)]))
        };
        let is_line = |&[a, b, c]: &[Cell; 3]| gem(a) != Some(&PRISM) && gem(a) == gem(b) && gem(b) == gem(c);
        cells.flat_map(threes).filter(is_line).flatten().collect()
    }

    pub(crate) fn swaps(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let pairs = self.gems.keys().flat_map(|&(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]);
        pairs.filter(|(_, to)| self.gems.contains_key(to))
    }

    /// How good a swap looks, or `None` if it is not allowed.
    pub(crate) fn merit(&self, (a, b): (Cell, Cell)) -> Option<usize> {
        if self.gems[&a] == PRISM || self.gems[&b] == PRISM || self.powers.contains(&a) && self.powers.contains(&b) {
            return Some(100);
        }
        let swapped = |cell| {
            self.gems.get(&if cell == a {
                b
            } else if cell == b {
                a
            } else {
                cell
            })
        };
        let lined = self.lined_through([a, b].into_iter(), swapped);
        let extras = lined.intersection(&self.frost).count() + lined.intersection(&self.powers).count();
        (!lined.is_empty()).then(|| 10 * lined.len() + 20 * extras + b.1)
    }

    pub(crate) fn best_swap(&self) -> Option<(Cell, Cell)> {
        self.swaps().filter_map(|swap| Some((self.merit(swap)?, swap))).max().map(|(_, swap)| swap)
    }
}

pub(crate) fn drag((from, to): (Cell, Cell)) -> [Input; 2] {
    [(Mouse::Left, from), (Mouse::Drag, to)].map(|(event, (x, y))| Input::Mouse(event, x as u16, y as u16))
}
