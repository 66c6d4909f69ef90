use std::path::PathBuf;

use pyo3::prelude::*;
use pzl::Input;

use crate::deadline::Deadline;
use crate::play::{Play, State};
use crate::{Board, Diagnostic, diagnostics, raised};

#[pyclass(frozen, module = "pzl._pzl")]
pub(crate) struct Game(pub(crate) pzl::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, script: &str) -> PyResult<Self> {
        py.detach(|| pzl::Game::compile(script)).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| pzl::Game::load(path)).map(Self).map_err(raised)
    }

    fn script(&self) -> &str {
        self.0.script()
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn objects(&self) -> Vec<&str> {
        self.0.objects().collect()
    }

    fn legend(&self) -> Vec<(char, Vec<&str>)> {
        self.0.legend().collect()
    }

    fn levels(&self) -> usize {
        self.0.levels()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        diagnostics(self.0.problems())
    }

    fn start(&self, py: Python<'_>, level: Board, seed: &str) -> PyResult<Play> {
        py.detach(|| self.0.start_on(&level.into(), seed)).map(Play::new).map_err(raised)
    }

    fn state_to_text(&self, state: &State) -> PyResult<String> {
        self.0.state_to_text(&state.0).map_err(raised)
    }

    fn state_from_text(&self, text: &str) -> PyResult<State> {
        self.0.state_from_text(text).map(State).map_err(raised)
    }

    /// The rows, the solution and the par of each.
    fn generate(
        &self,
        py: Python<'_>,
        level: usize,
        count: usize,
        seed: &str,
        min_moves: Option<usize>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<(Vec<String>, String, usize)>> {
        let deadline = Deadline::new(timeout)?;
        let levels = py.detach(|| self.0.generate(level, count, seed, min_moves, &|| deadline.has_passed()));
        deadline.finish()?;
        Ok(levels
            .map_err(raised)?
            .into_iter()
            .map(|level| (level.rows, Input::spell(&level.moves), level.moves.len()))
            .collect())
    }
}
