//! Levels that cannot be won, cannot be played, or need no play.

use super::context::Lint;
use crate::engine::{Engine, History, Input, Options, Pace};
use crate::game::facts::Obstacle;
use crate::game::{Effect, Level, Objects, Quantifier, Query, Selector, Test};
use crate::source::prose::listed;
use crate::source::{Code, Diagnostic, code};
use crate::syntax::Keyword;

/// `again` turns to wait for at a level's start. A longer chain is an animation, and the level is left unjudged.
const AGAIN_TURNS: usize = 20;
/// Levels that are named in one finding.
const LEVELS_NAMED: usize = 8;

impl Lint<'_> {
    pub(super) fn impossible_conditions(&mut self) {
        // Where a rule can win or leave the level, the conditions are often not meant to hold.
        let exits = [Effect::Win, Effect::Goto, Effect::Link, Effect::Quit];
        let has_exit = |&level: &usize| exits.into_iter().any(|exit| self.levels[level].reach.can(self.game, exit));
        let judged: Vec<usize> = (0..self.levels.len()).filter(|level| !has_exit(level)).collect();
        for condition in &self.game.win_conditions {
            let levels: Vec<usize> =
                judged.iter().copied().filter(|&level| !self.levels[level].could_hold(&condition.test)).collect();
            let Some(&first) = levels.first() else { continue };
            let place =
                if levels.len() == self.levels.len() { String::new() } else { format!(" in {}", numbered(&levels)) };
            let mut finding = code::NEVER_HOLDS.at(condition.span, format!("this condition can never hold{place}"));
            let reason = match &condition.test {
                Test::Board(condition) => {
                    self.levels[first].obstacle(condition).map(|obstacle| in_words(obstacle, &condition.query))
                }
                _ => None,
            };
            let reason = reason.unwrap_or("nothing that can happen makes it true".into());
            finding =
                finding.caption(if levels.len() > 1 { format!("in level {}, {reason}", first + 1) } else { reason });
            if let Some(&row) = self.game.levels[first].rows.first() {
                finding = finding.label(row, format!("level {}", first + 1));
            }
            self.found.push(finding);
        }
    }

    pub(super) fn levels_without_player(&mut self) {
        let (player, facts) = (&self.game.player, self.game.facts());
        if player.objects.is_empty()
            || !facts.takes_keys
            || facts.takes_mouse
            || self.script.setting(Keyword::Nokeyboard).is_some()
        {
            return;
        }
        for level in (0..self.levels.len()).filter(|&level| self.levels[level].most(player) == 0) {
            let finding = self.about_level(code::LEVEL_WITHOUT_PLAYER, level, "has no player");
            self.found.push(finding.caption("none is drawn, and no rule that can fire makes one"));
        }
    }

    pub(super) fn levels_won_at_start(&mut self) {
        let conditions = &self.game.win_conditions;
        for (index, (level, bounds)) in self.game.levels.iter().zip(&self.levels).enumerate() {
            // Making an engine costs more than all the other lints, so most levels are cleared without one.
            let could_hold = |test| bounds.could_hold(test) && !fails_as_drawn(test, level);
            let is_suspect = !conditions.is_empty() && conditions.iter().all(|condition| could_hold(&condition.test));
            // Several seeds, so that a lucky deal is not taken for the level's nature.
            if is_suspect && ["1", "2", "3"].into_iter().all(|seed| self.is_won_at_start(level, seed) == Some(true)) {
                let finding = self.about_level(code::WON_AT_START, index, "is won at the start");
                self.found.push(finding.caption("its win conditions hold before any move"));
            }
        }
    }

    /// The conditions must also last through an idle turn, since many games mark what is unsolved only once play begins.
    fn is_won_at_start(&self, level: &Level, seed: &str) -> Option<bool> {
        let options = Options { pace: Pace::Stepwise, history: History::Off, ..Options::default() };
        let mut engine = Engine::new(self.game, level, seed, options);
        engine.start().ok()?;
        for _ in 0..AGAIN_TURNS {
            engine.close_message();
            if engine.again_pending() {
                engine.again().ok()?;
            }
        }
        if !engine.won() && !engine.again_pending() && engine.conditions_hold() {
            engine.play(Input::Tick).ok()?;
            engine.close_message();
        }
        Some(engine.won() && engine.conditions_hold())
    }

    fn about_level(&self, code: Code, level: usize, fault: &str) -> Diagnostic {
        let mut finding = code.nowhere(format!("level {} {fault}", level + 1));
        finding.span = self.game.levels[level].rows.first().copied();
        finding
    }
}

fn in_words(obstacle: Obstacle, query: &Query) -> String {
    let (name, under) = (&query.names.0, query.names.1.as_deref().unwrap_or_default());
    match obstacle {
        Obstacle::NoSubject => format!("there is never any {name}"),
        Obstacle::NoTarget => format!("there is never any {under}"),
        Obstacle::OneLayer => format!("{name} and {under} are on one collision layer"),
        Obstacle::SubjectStays => format!("nothing removes every {name}"),
        Obstacle::FixedOnTarget => format!("{name} starts on {under}, and nothing moves or removes either"),
        Obstacle::TooFewTargets { targets: 0, .. } => format!("there is always some {name}, and never any {under}"),
        Obstacle::TooFewTargets { subjects, targets } => {
            format!("there are always at least {subjects} of {name}, and never more than {targets} of {under}")
        }
    }
}

fn fails_as_drawn(test: &Test, level: &Level) -> bool {
    let Test::Board(condition) = test else { return false };
    let has = |selector: &Selector, tile: &Objects| selector.holds(|object| tile.contains(&object));
    let mut subjects = level.tiles.iter().filter(|tile| has(&condition.query.subject, tile));
    let is_on = |tile: &Objects| condition.query.on.as_ref().is_none_or(|on| has(on, tile));
    match condition.quantifier {
        Quantifier::All => !subjects.all(is_on),
        Quantifier::Some => !subjects.any(is_on),
        Quantifier::No => subjects.any(is_on),
    }
}

/// As in "levels 2, 3 and 7".
fn numbered(levels: &[usize]) -> String {
    let numbers = levels.iter().take(LEVELS_NAMED).map(|level| (level + 1).to_string());
    let more = (levels.len() > LEVELS_NAMED).then(|| format!("{} more", levels.len() - LEVELS_NAMED));
    format!("{} {}", if levels.len() == 1 { "level" } else { "levels" }, listed(numbers.chain(more)))
}
