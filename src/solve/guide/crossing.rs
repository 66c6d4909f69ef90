//! How many things stand between the player and where the player must be.

use super::survey::Survey;
use crate::game::{Direction, Selector};
use crate::solve::atoms::View;

/// Larger levels are not measured.
const WORDS: usize = 6;
const MOST_CROSSED: u32 = 12;

type Plane = [u64; WORDS];

pub(super) struct Crossing {
    player: Selector,
    goal: Selector,
    /// What shares a layer with the player.
    solids: Selector,
    /// Where the player may ever be.
    room: Plane,
    /// The cells that have a neighbour to the left, and to the right.
    inner: [Plane; 2],
    width: u32,
}

impl Crossing {
    pub(super) fn new(survey: &Survey, player: &Selector, goal: &Selector) -> Option<Self> {
        let grid = survey.ranges.grid;
        let plane = |words: &[u64]| std::array::from_fn(|word| words.get(word).copied().unwrap_or(0));
        let (room, solids) = (survey.ranges.may_hold(&player.objects), survey.obstacles(player));
        (grid.all.0.len() <= WORDS && grid.width < 64 && !solids.is_empty()).then(|| Self {
            player: player.clone(),
            goal: goal.clone(),
            solids: Selector { objects: solids, all: false },
            room: plane(&room.0),
            inner: [Direction::Left, Direction::Right].map(|direction| plane(&grid.before(&grid.all, direction).0)),
            width: grid.width as u32,
        })
    }

    pub(super) fn count(&self, view: &View) -> u32 {
        let plane = |selector| -> Plane {
            std::array::from_fn(|word| if word < view.words() { view.select(selector, word) } else { 0 })
        };
        let (mut reached, goal, solids) = (plane(&self.player), plane(&self.goal), plane(&self.solids));
        let free: Plane = std::array::from_fn(|word| self.room[word] & !solids[word]);
        let mut crossed = 0;
        while crossed < MOST_CROSSED && (0..WORDS).all(|word| reached[word] & goal[word] == 0) {
            let near = self.near(&reached);
            let within =
                |cells: &Plane| -> Plane { std::array::from_fn(|word| reached[word] | near[word] & cells[word]) };
            let walked = within(&free);
            (reached, crossed) = if walked == reached { (within(&self.room), crossed + 1) } else { (walked, crossed) };
        }
        crossed
    }

    #[inline]
    fn near(&self, cells: &Plane) -> Plane {
        let [left, right]: [Plane; 2] = self.inner.map(|inner| std::array::from_fn(|word| cells[word] & inner[word]));
        let up = |plane: &Plane, word: usize, by: u32| {
            plane[word] << by | if word > 0 { plane[word - 1] >> (64 - by) } else { 0 }
        };
        let down = |plane: &Plane, word: usize, by: u32| {
            plane[word] >> by | plane.get(word + 1).map_or(0, |next| next << (64 - by))
        };
        std::array::from_fn(|word| {
            down(&left, word, 1) | up(&right, word, 1) | up(cells, word, self.width) | down(cells, word, self.width)
        })
    }
}
