//! Proved variations of a level, a few at a time.

use std::time::Duration;

use serde::Serialize;

use super::picture::{self, thumbnail};
use super::project::Project;
use crate::analyze::to_tenths;
use crate::engine::Input;
use crate::generate::{Generator, Proved, Recipe, Refusal};
use crate::render::Renderer;

/// A round that finds nothing is followed by one twice as long.
const FIRST_ROUND: Duration = Duration::from_millis(1200);
const LONGEST_ROUND: Duration = Duration::from_secs(20);
const TO_A_ROUND: usize = 3;
/// For rating the original.
const TO_SET_UP: Duration = Duration::from_secs(10);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Idea {
    pub(super) rows: Vec<String>,
    /// Its rows, under its solution and its settings.
    pub(super) lines: Vec<String>,
    pub(super) moves: String,
    par: usize,
    difficulty: f64,
    picture: String,
}

#[derive(Default)]
pub(super) struct Ideas {
    generator: Option<Generator>,
    round: Duration,
    seen: Vec<Vec<String>>,
}

impl Ideas {
    /// With no `min_moves` they are not much easier than the level.
    pub(super) fn start_ideas(
        &mut self,
        project: &Project,
        level: usize,
        seed: String,
        min_moves: Option<usize>,
    ) -> Result<(), String> {
        let (game, clock) = (project.subject(&[level])?.game, project.clock);
        let (recipe, end) = (
            Recipe { level, count: TO_A_ROUND, seed, min_moves, threads: 1, ..Recipe::default() },
            clock() + TO_SET_UP,
        );
        let generator = Generator::new(&game, project.document.source.text(), recipe, &|| clock() >= end);
        let generator = generator.map_err(|(Refusal::Recipe(why) | Refusal::Game(why))| why)?;
        *self = Self { generator: Some(generator), round: FIRST_ROUND, seen: Vec::new() };
        Ok(())
    }

    pub(super) fn more_ideas(&mut self, project: &Project) -> Result<Vec<Idea>, String> {
        let (generator, clock) = (self.generator.as_mut().ok_or("no level is being varied")?, project.clock);
        let end = clock() + self.round;
        let halt = || clock() >= end;
        while !halt() && !generator.advance(&halt) {}
        let (mut found, mut renderer) = (generator.finish(false, false, &halt), Renderer::default());
        found.retain(|level| !self.seen.contains(&generator.rows(level)));
        self.seen.extend(found.iter().map(|level| generator.rows(level)));
        if found.is_empty() {
            self.round = LONGEST_ROUND.min(2 * self.round);
        }
        let idea = |level: &Proved| Idea {
            rows: generator.rows(level),
            lines: generator.lines(project.document.script(), level),
            moves: Input::spell(&level.solution),
            par: level.solution.len(),
            difficulty: to_tenths(level.difficulty),
            picture: thumbnail(&mut renderer, generator.picture(level), picture::LEVEL),
        };
        Ok(found.iter().map(idea).collect())
    }
}
