//! `pzl._pzl`: the Rust interface as Python classes. The package in `python/pzl` adds what is Python's own.

mod batch;
mod deadline;
mod game;
mod play;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pzl::{Error, Level, Problem};

pyo3::import_exception!(pzl._types, ScriptError);

/// Whether it is an error, its code, its line and its message.
type Diagnostic = (bool, &'static str, Option<u32>, String);

fn diagnostics(problems: &[Problem]) -> Vec<Diagnostic> {
    problems.iter().map(|it| (it.is_error, it.code, it.line, it.message.clone())).collect()
}

fn raised(error: Error) -> PyErr {
    let words = error.to_string();
    match error {
        Error::Unplayable(problems) => ScriptError::new_err((words, diagnostics(&problems))),
        Error::Fault(_) => ScriptError::new_err((words.clone(), vec![(true, "fault", None::<u32>, words)])),
        Error::Unreadable(_) => PyOSError::new_err(words),
        _ => PyValueError::new_err(words),
    }
}

/// A `Level`, as Python writes it.
#[derive(FromPyObject, IntoPyObject)]
enum Board {
    Number(usize),
    Rows(Vec<String>),
}

impl From<Board> for Level {
    fn from(board: Board) -> Self {
        match board {
            Board::Number(number) => Self::Number(number),
            Board::Rows(rows) => Self::Rows(rows),
        }
    }
}

#[pymodule]
fn _pzl(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<game::Game>()?;
    module.add_class::<play::Play>()?;
    module.add_class::<play::State>()?;
    module.add_class::<batch::Batch>()
}
