//! Scrambles a solved board with a second script that plays the game backwards. Objects correspond by name.

use std::sync::Arc;

use fastrand::Rng;

use super::Halt;
use super::draft::{Draft, Palette};
use super::prover;
use crate::engine::Input;
use crate::game::{Effect, Game, Level, ObjectId, Objects};
use crate::solve::{Goal, Verdict};

/// Enough to solve any level that makes a good template.
const MOST_STATES_TO_SOLVE: u64 = 5_000_000;

pub(super) struct Reverser {
    /// With no way to win, so that a solved board can be played on.
    game: Arc<Game>,
    /// By the forward game's objects, and by this one's.
    to_reverse: Vec<Option<ObjectId>>,
    to_forward: Vec<Option<ObjectId>>,
}

fn by_name(from: &Game, to: &Game) -> Vec<Option<ObjectId>> {
    from.objects
        .iter()
        .map(|object| to.objects.iter().position(|other| other.name == object.name).map(ObjectId::new))
        .collect()
}

/// Objects that the other game lacks are left out.
fn translated(level: &Level, table: &[Option<ObjectId>]) -> Level {
    let tile = |tile: &Objects| {
        let mut objects: Objects = tile.iter().filter_map(|object| table[object.index()]).collect();
        objects.sort_unstable();
        objects
    };
    let tiles = level.tiles.iter().map(tile).collect();
    Level { width: level.width, height: level.height, tiles, cells: level.cells.clone(), ..Level::default() }
}

impl Reverser {
    pub(super) fn new(palette: &Palette, reverse: &Game) -> Result<Self, String> {
        let mut game = reverse.clone();
        game.win_conditions.clear();
        game.rules.lines.iter_mut().for_each(|line| line.commands.retain(|command| command.effect() != Effect::Win));
        let (to_reverse, to_forward) = (by_name(&palette.game, &game), by_name(&game, &palette.game));
        if !palette.game.player.objects.iter().any(|player| to_reverse[player.index()].is_some()) {
            return Err("the reverse script must give the player, and the other objects, the same names".into());
        }
        Ok(Self { game: Arc::new(game), to_reverse, to_forward })
    }

    /// The template if it is drawn solved, else the reverse script's level of that number if that is, else the
    /// template as its solution leaves it.
    pub(super) fn solved_board(
        &self,
        palette: &Palette,
        template: &Draft,
        level: usize,
        halt: Halt<'_>,
    ) -> Result<Draft, String> {
        let forward = palette.level(template);
        if let Some(lacked) = forward.tiles.iter().flatten().find(|object| self.to_reverse[object.index()].is_none()) {
            return Err(format!("the reverse script has no object called {}", palette.game.object(*lacked).name));
        }
        let drawn_backwards = self.game.levels.get(level).map(|level| translated(level, &self.to_forward));
        let same_shape = drawn_backwards.filter(|level| (level.width, level.height) == (forward.width, forward.height));
        let is_solved =
            |level: &&Level| prover::started(&palette.game, level).is_some_and(|mut start| start.conditions_hold());
        if let Some(draft) =
            [&forward].into_iter().chain(&same_shape).filter(is_solved).find_map(|level| palette.draft(level))
        {
            return Ok(draft);
        }
        let mut engine = prover::started(&palette.game, &forward).ok_or("the level cannot be played")?;
        match prover::search(&engine, Goal::First, MOST_STATES_TO_SOLVE, halt).0 {
            Verdict::Solved { moves, .. } if engine.win_with(&moves) => palette
                .draft(&engine.board().to_level())
                .ok_or_else(|| "the legend has no glyph for a cell of the solved board".into()),
            _ => Err("there is no solved board to start from: draw the level solved, or make it easier".into()),
        }
    }

    /// Plays random moves backwards, and gives the last board that the legend can spell and the locks allow.
    pub(super) fn scramble(&self, palette: &Palette, free: &[usize], from: &Draft, random: &mut Rng) -> Option<Draft> {
        let mut engine = prover::started(&self.game, &translated(&palette.level(from), &self.to_reverse))?;
        let keys = if self.game.prelude.noaction { 4 } else { 5 };
        let (mut input, mut last) = (Input::Up, None);
        for _ in 0..random.usize(1..=16) {
            for _ in 0..random.usize(1..=32) {
                // Going on in a straight line takes things further than turning at every step.
                if !engine.changed() || random.bool() {
                    input = Input::DIRECTIONS.get(random.usize(..keys)).copied().unwrap_or(Input::Action);
                }
                engine.play(input).ok()?;
            }
            let draft = palette.draft(&translated(&engine.board().to_level(), &self.to_forward));
            let is_free = |cell: &usize| free.binary_search(cell).is_ok();
            let keeps_locks = |draft: &Draft| {
                (0..from.cells.len()).all(|cell| draft.cells[cell] == from.cells[cell] || is_free(&cell))
            };
            last = draft.filter(keeps_locks).or(last);
        }
        last
    }
}
