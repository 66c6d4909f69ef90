//! How a game spells each kind of cell, and the border that it needs round a board.

use super::grid::{Grid, Kind, sokoban::*};
use super::nonogram::Clues;
use crate::game::{Game, ObjectId, Objects, Query, Test};

/// A cell that is in the script but not in the level file: a frame, a margin for clues, or the outside of a Sokoban.
pub(super) const BORDER: u8 = u8::MAX;

/// The glyphs of a kind's cells by their numbers, and of its border. Sokoban goes by objects instead.
fn convention(kind: Kind) -> (&'static str, Option<char>) {
    match kind {
        Kind::Sokoban => ("", None),
        Kind::Match3 => ("0123456", Some('#')),
        Kind::Sliding => ("0123456789abcdefghijklmnopqrstu&wxyz", None),
        Kind::Logic => (".#x", Some('-')),
    }
}

/// The thickness of the border on the left, top, right and bottom.
pub(super) fn border(kind: Kind, grid: &Grid) -> [usize; 4] {
    let longest = |clues: &[Vec<usize>]| clues.iter().map(Vec::len).max().unwrap_or(0);
    match kind {
        Kind::Sokoban | Kind::Sliding => [0; 4],
        Kind::Match3 => [1; 4],
        Kind::Logic => {
            let clues = Clues::of(grid);
            [longest(&clues.rows), longest(&clues.columns), 0, 0]
        }
    }
}

fn placed_by(game: &Game, glyph: char) -> Option<&Objects> {
    game.glyphs.iter().find(|(own, _)| *own == glyph).map(|(_, objects)| objects)
}

fn named(game: &Game, names: &[&str]) -> Option<ObjectId> {
    names
        .iter()
        .find_map(|name| game.objects.iter().position(|object| object.name.eq_ignore_ascii_case(name)))
        .map(ObjectId::new)
}

/// The objects that are not of the background's layer.
pub(super) fn foreground(game: &Game, objects: &[ObjectId]) -> Objects {
    objects.iter().copied().filter(|&object| !game.is_background(object)).collect()
}

/// Whether a win condition such as `all A on B` has the object on either side.
fn is_paired_to_win(game: &Game, object: ObjectId) -> bool {
    game.win_conditions.iter().any(|win| match &win.test {
        Test::Board(condition) => {
            let Query { subject, on, .. } = &condition.query;
            on.as_ref().is_some_and(|on| on.objects.contains(&object) || subject.objects.contains(&object))
        }
        _ => false,
    })
}

/// The objects that play the parts of Sokoban in a game.
pub(super) struct Roles {
    pub wall: ObjectId,
    pub crate_: ObjectId,
    pub goal: ObjectId,
    player: Objects,
}

impl Roles {
    pub fn of(game: &Game) -> Result<Self, String> {
        let drawn = |glyph| match foreground(game, placed_by(game, glyph)?)[..] {
            [only] => Some(only),
            _ => None,
        };
        // `*` and `o` mean other things in other games, so they count only for what the win depends on.
        let winning = |glyph| drawn(glyph).filter(|&object| is_paired_to_win(game, object));
        let part = |part: &str, names: &[&str], by_glyph: Option<ObjectId>| {
            let found = named(game, names).or(by_glyph);
            found.ok_or_else(|| format!("it has no {part}: no object called {}", names.join(" or ")))
        };
        let is_player = |objects: &Objects| {
            game.player.holds(|object| objects.contains(&object))
                && objects.iter().all(|object| game.player.objects.contains(object))
        };
        let mut placed = game.glyphs.iter().map(|(_, objects)| foreground(game, objects));
        let first =
            if game.player.all { &game.player.objects[..] } else { game.player.objects.get(..1).unwrap_or_default() };
        let player = placed.find(is_player).unwrap_or_else(|| first.into());
        if player.is_empty() {
            return Err("it has no Player".into());
        }
        Ok(Self {
            wall: part("wall", &["wall"], drawn('#'))?,
            crate_: part("box", &["crate", "box", "block", "boulder"], winning('$').or(winning('*')))?,
            goal: part("goal", &["target", "goal"], winning('o'))?,
            player,
        })
    }

    fn objects(&self, cell: u8) -> Objects {
        let mut objects = Objects::new();
        objects.extend((cell == WALL).then_some(self.wall));
        objects.extend([BOX, BOX_ON_GOAL].contains(&cell).then_some(self.crate_));
        objects.extend([GOAL, BOX_ON_GOAL, PLAYER_ON_GOAL].contains(&cell).then_some(self.goal));
        objects.extend(self.player.iter().copied().filter(|_| cell >= PLAYER));
        objects.sort();
        objects
    }
}

/// The glyph of each cell of one kind of puzzle in one game.
pub(super) struct Spelling {
    cells: Vec<Option<char>>,
    border: Option<char>,
    /// Legend lines for the glyphs that the game lacks.
    pub additions: Vec<String>,
}

impl Spelling {
    pub fn of(game: &Game, kind: Kind) -> Result<Self, String> {
        if kind == Kind::Sokoban {
            return Self::of_sokoban(game);
        }
        let (cells, border) = convention(kind);
        let defined = |glyph| placed_by(game, glyph).map(|_| glyph);
        Ok(Self {
            cells: cells.chars().map(defined).collect(),
            border: border.and_then(defined),
            additions: Vec::new(),
        })
    }

    fn of_sokoban(game: &Game) -> Result<Self, String> {
        let roles = Roles::of(game)?;
        let floor = game.background.ok_or("it has no Background")?;
        let mut spelling = Self { cells: Vec::new(), border: None, additions: Vec::new() };
        // Letters that no game is likely to have given a meaning, even as a property, come last.
        let mut spare = "+@$&%!?~äöüßçñåø".chars().filter(|&glyph| placed_by(game, glyph).is_none());
        let mut all_name_the_floor = true;
        for cell in FLOOR..=PLAYER_ON_GOAL {
            let wanted = roles.objects(cell);
            let fits = |objects: &Objects| objects.iter().filter(|&&object| object != floor).eq(&wanted);
            // A row of `=` alone would be a ruler, and one that starts with `//` may be a comment.
            let glyph = match game.glyphs.iter().find(|(glyph, objects)| !matches!(glyph, '=' | '/') && fits(objects)) {
                Some((glyph, objects)) => {
                    all_name_the_floor &= objects.contains(&floor);
                    *glyph
                }
                None => {
                    let glyph = spare.next().ok_or("it leaves no character free for a new glyph")?;
                    let names: Vec<&str> =
                        [floor].iter().chain(&wanted).map(|&object| &*game.object(object).name).collect();
                    spelling.additions.push(format!("{glyph} = {}", names.join(" and ")));
                    glyph
                }
            };
            spelling.cells.push(Some(glyph));
        }
        // Otherwise a level that starts with the outside would get it under everything.
        if let Some(outside) = named(game, &["outside", "void"]).filter(|_| all_name_the_floor) {
            spelling.border = game.glyphs.iter().find(|(_, objects)| objects[..] == [outside]).map(|(glyph, _)| *glyph);
        }
        spelling.border = spelling.border.or(spelling.cells[usize::from(FLOOR)]);
        Ok(spelling)
    }

    /// A level's rows, border included.
    pub fn rows(&self, kind: Kind, grid: &Grid) -> Result<Vec<String>, String> {
        let mut grid = grid.padded(BORDER, border(kind, grid));
        if kind == Kind::Sokoban {
            let walkable = grid.walkable();
            let unreachable =
                grid.cells.iter_mut().zip(walkable).filter(|(cell, walkable)| **cell == FLOOR && !walkable);
            unreachable.for_each(|(cell, _)| *cell = BORDER);
        }
        let glyph = |&cell: &u8| {
            let (cells, border) = convention(kind);
            let (glyph, usual) = match cell {
                BORDER => (self.border, border),
                _ => (self.cells[usize::from(cell)], cells.chars().nth(cell.into())),
            };
            glyph.ok_or_else(|| {
                format!("its legend has no glyph `{}`, which a {kind} level needs", usual.unwrap_or_default())
            })
        };
        grid.rows().map(|row| row.iter().map(glyph).collect()).collect()
    }
}

/// The kind of puzzle whose glyphs the game has, if it is not Sokoban.
pub(super) fn conventional_kind(game: &Game) -> Option<Kind> {
    let has = |glyphs: &str| glyphs.chars().all(|glyph| placed_by(game, glyph).is_some());
    let gap_is_player = placed_by(game, '0').is_some_and(|gap| game.player.holds(|object| gap.contains(&object)));
    let kinds =
        [(Kind::Sliding, gap_is_player && has("123")), (Kind::Match3, has("0123456#")), (Kind::Logic, has("-.#x"))];
    kinds.into_iter().find_map(|(kind, fits)| fits.then_some(kind))
}

/// The number of the cell that holds `objects`, in a game that has that kind's glyphs.
pub(super) fn conventional_cell(game: &Game, kind: Kind, objects: &[ObjectId]) -> Option<u8> {
    let (cells, border) = convention(kind);
    let is = |glyph| placed_by(game, glyph).is_some_and(|placed| foreground(game, placed) == foreground(game, objects));
    let cell = cells.chars().position(is).map(|cell| cell as u8).or(border.is_some_and(is).then_some(BORDER));
    // A picture may be in many colours.
    cell.or((kind == Kind::Logic).then_some(super::grid::logic::FILLED))
}
