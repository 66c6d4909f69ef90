//! One level, as all the episodes on it share it.

use std::sync::Arc;

use super::distance::Distance;
use super::observation::Shape;
use crate::engine::{Engine, Fault, History, Input, Options, Outcome, State};
use crate::game::facts::Reach;
use crate::game::{Effect, Game, Level, Mouse, Setting};

pub(crate) struct Task {
    /// It has not started.
    pub(super) engine: Engine,
    /// As the level starts, if that is the same for every seed and leaves nothing to undo.
    pub(super) start: Option<State>,
    pub(super) draws: bool,
    /// Whether the engine has no undo stack, and so can tell what has changed since a mark.
    pub(super) has_marks: bool,
    pub(super) has_camera: bool,
    pub(super) distance: Distance,
    pub(crate) shape: Shape,
}

impl Task {
    pub(crate) fn new(game: &Arc<Game>, level: &Level) -> Result<Self, Fault> {
        let reach = Reach::of_level(game, level);
        let has_marks = !reach.can(game, Effect::Undo);
        let history = if has_marks { History::Off } else { History::Kept };
        let mut engine = Engine::new(game, level, "1", Options { quiet: true, history, ..Options::default() });

        engine.warm_up();
        let mut started = engine.clone();
        started.start()?;
        let draws = reach.draws(game);
        let is_fixed = !(draws && (game.prelude.run_rules_on_level_start || level.inputs.is_some()));
        let cameras = [Setting::Flickscreen, Setting::Zoomscreen, Setting::Smoothscreen];
        let camera_changes = cameras.into_iter().any(|setting| reach.changes(game, setting));
        let view = game.prelude.settings.camera().size().filter(|_| !camera_changes);
        let (width, height) = view.unwrap_or((level.width, level.height));
        Ok(Self {
            start: (is_fixed && !started.has_undo_stack() && started.outcome() == Outcome::On).then(|| started.state()),
            draws,
            has_marks,
            has_camera: camera_changes || view.is_some(),
            distance: Distance::new(&started),
            shape: Shape {
                objects: game.objects.len(),
                height: height.min(level.height),
                width: width.min(level.width),
            },
            engine,
        })
    }

    /// About what an episode on it takes: the board, the journal's two shadows, and the rest of an engine.
    pub(crate) fn bytes(&self) -> usize {
        3 * self.engine.board().bytes() + 16_000
    }
}

/// A game's inputs, by action. The mouse points at the cells of an observation.
pub(crate) fn actions(game: &Game, shape: Shape) -> Vec<Input> {
    let mut inputs = vec![Input::Up, Input::Left, Input::Down, Input::Right, Input::Action];
    inputs.extend(game.keys.iter().map(|key| Input::Key(key.name)));
    let ticks = game.prelude.settings.realtime_interval.is_some()
        || Reach::of_anything(game).changes(game, Setting::RealtimeInterval);
    inputs.extend(ticks.then_some(Input::Tick));
    for event in Mouse::ALL.into_iter().filter(|&event| game.prelude.takes(event)) {
        let cells = (0..shape.height as u16).flat_map(|y| (0..shape.width as u16).map(move |x| (x, y)));
        inputs.extend(cells.map(|(x, y)| Input::Mouse(event, x, y)));
    }
    inputs
}
