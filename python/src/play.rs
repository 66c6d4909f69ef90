use std::time::{Duration, Instant};

use numpy::{PyArray1, PyArray3, PyArrayMethods};

use pyo3::prelude::*;
use pzl::{Answer, Input, Solver};

use crate::deadline::Deadline;
use crate::raised;

/// A search is asked for more turns at a time until they take this long.
const SLICE: Duration = Duration::from_millis(2);

#[pyclass(frozen, eq, hash, module = "pzl._pzl")]
#[derive(PartialEq, Hash)]
pub(crate) struct State(pub(crate) pzl::State);

#[pyclass(module = "pzl._pzl")]
pub(crate) struct Play {
    play: pzl::Play,
    /// The level and the planes before the last input.
    before: (usize, Vec<u64>),
    /// Of the last call of `step`.
    messages: Vec<String>,
    played: usize,
    has_left: bool,
}

impl Play {
    pub(crate) fn new(play: pzl::Play) -> Self {
        let messages = play.messages().map(String::from).collect();
        Self { before: (play.level(), words(&play)), play, messages, played: 0, has_left: false }
    }
}

fn words(play: &pzl::Play) -> Vec<u64> {
    play.planes().flatten().copied().collect()
}

#[pymethods]
impl Play {
    fn step(&mut self, py: Python<'_>, moves: &str) -> PyResult<()> {
        (self.messages, self.played) = (Vec::new(), 0);
        let inputs = self.play.parse(moves).map_err(raised)?;
        for (index, &input) in inputs.iter().enumerate() {
            py.check_signals()?;
            if index + 1 == inputs.len() {
                self.before = (self.play.level(), words(&self.play));
            }
            self.played += 1;
            let played = self.play.step(input);
            self.has_left |= self.play.has_moved();
            played.map_err(raised)?;
            self.messages.extend(self.play.messages().map(String::from));
        }
        Ok(())
    }

    /// The part of `moves` that the last `step` got through.
    fn played(&self, moves: &str) -> String {
        Input::spell(self.play.parse(moves).unwrap_or_default().get(..self.played).unwrap_or_default())
    }

    fn won(&self) -> bool {
        self.play.won()
    }

    fn lost(&self) -> bool {
        self.play.lost()
    }

    fn ended(&self) -> bool {
        self.play.ended()
    }

    fn level(&self) -> usize {
        self.play.level()
    }

    /// Whether play has ever gone to another level.
    fn has_left(&self) -> bool {
        self.has_left
    }

    fn seed(&self) -> &str {
        self.play.seed()
    }

    fn viewport(&self) -> (usize, usize, usize, usize) {
        self.play.viewport()
    }

    fn counter(&self, name: &str) -> Option<i32> {
        self.play.counter(name)
    }

    fn messages(&self) -> Vec<String> {
        self.messages.clone()
    }

    fn text(&self) -> String {
        self.play.to_string()
    }

    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (width, height) = (self.play.width(), self.play.height());
        let bytes = self
            .play
            .planes()
            .flat_map(|plane| (0..width * height).map(|cell| (plane[cell / 64] >> (cell % 64) & 1) as u8));
        PyArray1::from_iter(py, bytes).reshape([self.play.planes().len(), height, width])
    }

    /// The x, y and object of each, and whether it has come. There are none if play has gone to another level.
    fn changes(&self) -> Vec<(usize, usize, usize, bool)> {
        let ((level, before), width, now) = (&self.before, self.play.width(), words(&self.play));
        let per_plane = (width * self.play.height()).div_ceil(64);
        let mut changes = Vec::new();
        for (at, (old, new)) in
            before.iter().zip(now).enumerate().filter(|(_, (old, new))| *old != new && *level == self.play.level())
        {
            let cells = (0..64)
                .filter(|bit| (old ^ new) >> bit & 1 != 0)
                .map(|bit| (at % per_plane * 64 + bit, new >> bit & 1 != 0));
            changes.extend(cells.map(|(cell, has_come)| (cell % width, cell / width, at / per_plane, has_come)));
        }
        changes
    }

    fn render<'py>(&self, py: Python<'py>, scale: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let picture = self.play.render(scale).map_err(raised)?;
        PyArray1::from_vec(py, picture.rgb).reshape([picture.height, picture.width, 3])
    }

    fn state(&self) -> State {
        State(self.play.state())
    }

    fn load(&mut self, state: &State) -> PyResult<()> {
        self.play.load(&state.0).map_err(raised)?;
        (self.before, self.messages) = ((self.play.level(), words(&self.play)), Vec::new());
        Ok(())
    }

    fn copy(&self) -> Self {
        Self { play: self.play.clone(), before: self.before.clone(), messages: self.messages.clone(), ..*self }
    }

    /// The status, the moves, whether they are proved to be the fewest, and their number.
    fn solve(
        &self,
        py: Python<'_>,
        timeout: Option<f64>,
        optimal: bool,
        memory: usize,
    ) -> PyResult<(&'static str, Option<String>, bool, usize)> {
        let deadline = Deadline::new(timeout)?;
        let answer = py.detach(|| {
            let mut solver = if optimal { Solver::shortest } else { Solver::any }(&self.play, memory);
            let mut turns = 16;
            loop {
                let began = Instant::now();
                match solver.advance_until(turns, &|| deadline.has_passed()) {
                    Some(answer) => return answer,
                    None if deadline.has_passed() => return solver.stop(),
                    None => turns = if began.elapsed() < SLICE { turns * 2 } else { turns.div_ceil(2) },
                }
            }
        });
        deadline.finish()?;
        Ok(match answer {
            Answer::Solved { moves, optimal, .. } => ("solved", Some(Input::spell(&moves)), optimal, moves.len()),
            Answer::Unsolvable => ("unsolvable", None, false, 0),
            _ => ("unknown", None, false, 0),
        })
    }
}
