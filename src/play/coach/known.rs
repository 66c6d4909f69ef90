//! Wins that are known already, from the script, the game's tests or the player's best run, for hints to follow.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::gesture::settled;
use crate::engine::{Change, Engine, Input, Options, State};
use crate::game::digest;
use crate::journey::{Visit, World};
use crate::play::session::{Beginning, Session};
use crate::solve::Waypoint;

/// How many positions with the present board are tried.
const MOST_TRIED: usize = 8;

/// Every position on the way of each.
#[derive(Default)]
pub(super) struct KnownWins {
    pub(super) waypoints: Arc<[Waypoint]>,
    /// Places in `waypoints`, those with the least left to do first.
    by_board: FxHashMap<Vec<Change>, Vec<usize>>,
}

impl KnownWins {
    /// Those that hold for this attempt, with its seed and its lasting counters.
    pub(super) fn new(session: &Session, best_run: Option<Vec<Input>>) -> Self {
        let options = Options { quiet: true, ..Options::default() };
        // A remembered level may yet be brought back to how it was drawn.
        let world = World { rooms: BTreeMap::new(), ..session.beginning.worlds.entered().clone() };
        let drawn = (world != *session.beginning.worlds.entered())
            .then(|| Beginning { worlds: Visit::new(&world), ..session.beginning.clone() });
        let mut starts: Vec<Engine> = drawn.iter().chain([&session.beginning]).map(|it| it.engine(options)).collect();
        starts.retain_mut(|engine| engine.start().is_ok());
        let own = session.game().solutions.iter().filter(|it| it.level == session.beginning.level);
        // A test may pass through a door for any reason, but what the author calls a solution is one.
        let own = own.filter_map(|it| Some((Input::parse_all(&it.moves).ok()?, it.comment.is_some())));
        let lines = own.chain(best_run.map(|moves| (moves, false)));
        let mut waypoints = Vec::new();
        for (moves, may_leave) in lines {
            starts.iter().for_each(|start| waypoints.extend(line(start.clone(), &moves, may_leave)));
        }
        waypoints.sort_by_key(|waypoint| waypoint.rest().len());
        let mut by_board = FxHashMap::<_, Vec<usize>>::default();
        waypoints.iter().enumerate().for_each(|(place, it)| by_board.entry(it.board.clone()).or_default().push(place));
        Self { waypoints: waypoints.into(), by_board }
    }

    /// The moves that finish the level, if the engine is on the way of one.
    pub(super) fn rest_from(&self, engine: &Engine) -> Option<&[Input]> {
        let state = engine.state();
        let mut alike: Vec<&Waypoint> =
            self.with_board_of(&state).iter().map(|&place| &self.waypoints[place]).collect();
        let position = digest(state.without_effort());
        alike.sort_by_key(|waypoint| waypoint.position != position);
        alike.into_iter().map(Waypoint::rest).take(MOST_TRIED).find(|rest| settled(engine).finish_with(rest))
    }

    pub(super) fn with_board_of(&self, state: &State) -> &[usize] {
        self.by_board.get(state.board()).map_or(&[], Vec::as_slice)
    }
}

/// The positions on the way of `moves`, if they win, without any detour that comes back to where it left.
fn line(mut engine: Engine, moves: &[Input], may_leave: bool) -> Vec<Waypoint> {
    let (mut steps, mut places) = (Vec::<(State, Input)>::new(), FxHashMap::default());
    for &input in moves {
        let position = engine.state().without_effort();
        let place = *places.entry(position.clone()).or_insert(steps.len());
        steps.drain(place..).skip(1).for_each(|(old, _)| _ = places.remove(&old));
        steps.push((position, input));
        if engine.play(input).is_err() || engine.is_finished() {
            break;
        }
    }
    let moves: Arc<[Input]> = steps.iter().map(|&(_, input)| input).collect();
    let waypoint = |(next, (state, _)): (usize, (State, _))| Waypoint {
        board: state.board().to_vec(),
        position: digest(&state),
        moves: moves.clone(),
        next,
    };
    let holds = engine.won() || may_leave && engine.is_finished();
    steps.into_iter().enumerate().filter(|_| holds).map(waypoint).collect()
}
