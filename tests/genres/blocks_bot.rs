//! A model of the block game on 64-bit boards, and a greedy player. The dealer's benchmark uses them too.

use pzl::{Game, Input, Mouse, Play};

use crate::script::{counter, with_levels};

pub(crate) const SCRIPT: &str = include_str!("../../games/blocks.pzl");
const TOP_ROW: u64 = 0xff;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The text of a level whose board has stones on the given bits, in reading order.
pub(crate) fn level(stones: u64, settings: &[(&str, i32)]) -> String {
    let mut text: String = settings.iter().map(|(name, value)| format!("set {name} {value}\n")).collect();
    let tray = ["111", "1a1", "111", "222", "2b2", "222", "333", "3c3"];
    text += "##############\n";
    for (y, slot) in tray.into_iter().enumerate() {
        let row: String = (0..8).map(|x| if stones >> (8 * y + x) & 1 == 1 { 'x' } else { '.' }).collect();
        text += &format!("#{row}#{slot}#\n");
    }
    text + "#--------#333#\n##############\n\n"
}

pub(crate) fn game(levels: impl IntoIterator<Item = String>) -> Game {
    with_levels(SCRIPT, &levels.into_iter().collect::<String>())
}

/// A board with this many stones, scattered by the seed.
pub(crate) fn scattered(stones: u32, seed: u64) -> u64 {
    let (mut board, mut state) = (0u64, seed);
    while board.count_ones() < stones {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        board |= 1 << (state >> 58);
    }
    board
}

fn cells_where(play: &Play, is_wanted: impl Fn(&str) -> bool) -> u64 {
    (0..64).filter(|cell| play.objects_at(1 + cell % 8, 1 + cell / 8).any(&is_wanted)).map(|cell| 1 << cell).sum()
}

pub(crate) fn board(play: &Play) -> u64 {
    cells_where(play, |name| name == "stone" || name.ends_with("block"))
}

/// The shape in each slot, or 0.
pub(crate) fn hand(play: &Play) -> [usize; 3] {
    ["first", "second", "third"].map(|slot| counter(play, slot) as usize)
}

pub(crate) fn lines() -> impl Iterator<Item = u64> {
    (0..8).flat_map(|n| [TOP_ROW << (8 * n), LEFT_COLUMN << n])
}

pub(crate) fn cleared(board: u64) -> u64 {
    lines().filter(|line| board & line == *line).fold(board, |board, line| board & !line)
}

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) cells: u64,
    /// The cell of the level to drop the shape on.
    at: (u16, u16),
}

/// Every placement of every shape on an empty board, by the shape's number.
pub(crate) struct Shapes(Vec<Vec<Placement>>);

impl Shapes {
    /// Learns the shapes as a player would, by holding each over an empty board.
    pub(crate) fn learn() -> Self {
        let count = counter(&game([level(0, &[])]).start(1, "1").unwrap(), "shapes");
        let game = game((1..=count).map(|shape| level(0, &[("first", shape)])));
        let learnt = (1..=game.levels()).map(|level| {
            let mut play = game.start(level, "1").unwrap();
            play.step(Input::Mouse(Mouse::Left, 4, 4)).unwrap();
            placements(cells_where(&play, |name| name.ends_with("held")), (3, 3))
        });
        Self([Vec::new()].into_iter().chain(learnt).collect())
    }

    pub(crate) fn all(&self) -> std::ops::Range<usize> {
        1..self.0.len()
    }

    pub(crate) fn fits(&self, shape: usize, board: u64) -> impl Iterator<Item = Placement> {
        self.0[shape].iter().copied().filter(move |placement| placement.cells & board == 0)
    }

    /// Whether nothing in the hand fits, though some shape would.
    pub(crate) fn is_dead(&self, hand: [usize; 3], board: u64) -> bool {
        let fits = |shape| self.fits(shape, board).next().is_some();
        !hand.into_iter().any(fits) && self.all().any(fits)
    }

    /// Looks one shape ahead: the most cells cleared, then the fewest edges between full and empty cells.
    pub(crate) fn choose(&self, play: &Play) -> (usize, Placement) {
        let (board, hand) = (board(play), hand(play));
        let pearls = cells_where(play, |name| name == "pearl");
        let merit = |placement: Placement| {
            let (full, after) = (board | placement.cells, cleared(board | placement.cells));
            let near_pearls =
                lines().filter(|line| line & pearls != 0).map(|line| (line & placement.cells).count_ones());
            let gain =
                (full ^ after).count_ones() + 8 * (pearls & !after).count_ones() + near_pearls.max().unwrap_or(0);
            i64::from(gain) - i64::from(edges(after))
        };
        let choices = (0..3).flat_map(|slot| self.fits(hand[slot], board).map(move |placement| (slot, placement)));
        choices.max_by_key(|&(_, placement)| merit(placement)).expect("the game goes on only while a shape fits")
    }
}

/// The inputs that drag a slot's shape to the board.
pub(crate) fn drag(slot: usize, Placement { at: (x, y), .. }: Placement) -> [Input; 2] {
    [Input::Mouse(Mouse::Left, 11, 2 + 3 * slot as u16), Input::Mouse(Mouse::Up, x, y)]
}

fn placements(shape: u64, middle: (i32, i32)) -> Vec<Placement> {
    let offsets: Vec<_> =
        (0..64).filter(|n| shape >> n & 1 == 1).map(|n| (n % 8 - middle.0, n / 8 - middle.1)).collect();
    let place = |cell: i32| {
        let (x, y) = (cell % 8, cell / 8);
        let bit = |x: i32, y: i32| ((0..8).contains(&x) && (0..8).contains(&y)).then(|| 1u64 << (8 * y + x));
        let cells = offsets.iter().map(|(dx, dy)| bit(x + dx, y + dy)).sum::<Option<u64>>()?;
        Some(Placement { cells, at: (1 + x as u16, 1 + y as u16) })
    };
    (0..64).filter_map(place).collect()
}

/// The rim counts as full.
fn edges(board: u64) -> u32 {
    let free = !board;
    let beside = [free << 8, free >> 8, free << 1 & !LEFT_COLUMN, (free & !LEFT_COLUMN) >> 1];
    beside.into_iter().map(|beside| (free & !beside).count_ones()).sum()
}
