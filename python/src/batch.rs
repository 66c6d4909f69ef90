use std::sync::{Mutex, MutexGuard};

use numpy::ndarray::ArrayView1;
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pzl::{BatchOptions, Level};

use crate::game::Game;
use crate::play::Play;
use crate::{Board, raised};

#[pyclass(frozen, module = "pzl._pzl")]
pub(crate) struct Batch(Mutex<pzl::Batch>);

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The rewards, what is terminated, truncated and won, and each fault with its environment.
type Step<'py> = (Array<'py, f32>, Array<'py, bool>, Array<'py, bool>, Array<'py, bool>, Vec<(usize, String)>);

#[derive(FromPyObject)]
enum Actions<'py> {
    Narrow(PyReadonlyArray1<'py, i32>),
    Wide(PyReadonlyArray1<'py, i64>),
}

impl Batch {
    fn batch(&self) -> PyResult<MutexGuard<'_, pzl::Batch>> {
        self.0.try_lock().map_err(|_| PyRuntimeError::new_err("another thread is using these environments"))
    }

    /// Runs `work` without the interpreter's lock.
    fn detached<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut pzl::Batch) -> T + Send) -> PyResult<T> {
        let batch = &mut *self.batch()?;
        Ok(py.detach(|| work(batch)))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        games: Vec<(PyRef<'_, Game>, Vec<Board>)>,
        environments: usize,
        max_steps: u32,
        distance: bool,
        threads: usize,
    ) -> PyResult<Self> {
        let games: Vec<_> = games
            .into_iter()
            .map(|(game, levels)| (game.0.clone(), levels.into_iter().map(Level::from).collect()))
            .collect();
        let mut options = BatchOptions::default();
        (options.max_steps, options.distance, options.threads) = (max_steps, distance, threads);
        Ok(Self(Mutex::new(py.detach(|| pzl::Batch::new(&games, environments, &options)).map_err(raised)?)))
    }

    fn shape(&self) -> PyResult<[usize; 4]> {
        Ok(self.batch()?.shape())
    }

    fn action_count(&self) -> PyResult<usize> {
        Ok(self.batch()?.action_count())
    }

    fn inputs(&self, environment: usize) -> PyResult<Vec<String>> {
        Ok(self.batch()?.inputs(environment).iter().map(ToString::to_string).collect())
    }

    /// The batch's own bytes. A step changes only those that differ, so nothing else may write them.
    #[allow(unsafe_code)]
    fn observations<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py, u8>> {
        let batch = this.get().batch()?;
        // SAFETY: the array keeps `this` alive, and a batch never moves or frees its observations.
        let array =
            unsafe { PyArray1::borrow_from_array(&ArrayView1::from(batch.observations()), this.clone().into_any()) };
        array.readwrite().make_nonwriteable();
        Ok(array)
    }

    fn reset(&self, py: Python<'_>, seed: Option<u64>) -> PyResult<()> {
        self.detached(py, |batch| batch.reset(seed))
    }

    fn step<'py>(&self, py: Python<'py>, actions: Actions<'py>) -> PyResult<Step<'py>> {
        // A copy, since another thread may write the array while the lock is given up.
        let actions: Vec<i64> = match actions {
            Actions::Narrow(actions) => actions.as_slice()?.iter().map(|&action| action.into()).collect(),
            Actions::Wide(actions) => actions.to_vec()?,
        };
        self.detached(py, |batch| batch.step(&actions))?.map_err(raised)?;
        let batch = self.batch()?;
        let [terminated, truncated, won] =
            [batch.terminated(), batch.truncated(), batch.won()].map(|it| PyArray1::from_slice(py, it));
        let faults = batch.faults().map(|(environment, fault)| (environment, fault.to_string())).collect();
        Ok((PyArray1::from_slice(py, batch.rewards()), terminated, truncated, won, faults))
    }

    /// With the level that it is on.
    fn play(&self, environment: usize) -> PyResult<Option<(Play, Board)>> {
        Ok(self.batch()?.play(environment).map(|(play, level)| {
            let board =
                if let Level::Rows(rows) = level { Board::Rows(rows.clone()) } else { Board::Number(play.level()) };
            (Play::new(play), board)
        }))
    }

    fn save(&self, py: Python<'_>) -> PyResult<String> {
        self.detached(py, |batch| batch.save())
    }

    fn restore(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.detached(py, |batch| batch.restore(text))?.map_err(raised)
    }
}
