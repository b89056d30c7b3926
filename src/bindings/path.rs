//! Single walks: the calls that make one, and what can be asked of it.

use std::sync::atomic::AtomicU64;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::{prelude::*, types::PyBytes};

use super::{
    arguments::{self, Object, Pair, coordinates, sides, square_on, squares_on},
    detached,
};
use crate::{
    Board, Path, Square, audit, error::invalid, existence::open_obstacle, kernel, memory, solve as solver,
    text, ties,
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(name = "Path", module = "warnsdorff_rs._core", frozen, eq)]
#[derive(PartialEq)]
pub struct PyPath(pub Path);

/// A flat array with one item a square.
fn per_square<'a, T: numpy::Element>(board: Board, array: &'a PyReadonlyArray1<T>) -> PyResult<&'a [T]> {
    Ok(Some(array.as_slice()?)
        .filter(|items| items.len() == board.area())
        .ok_or_else(|| invalid!("wrong size"))?)
}

/// `bytes` without the panic of `PyBytes::new` when memory runs out.
fn to_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |buffer| {
        buffer.copy_from_slice(bytes);
        Ok(())
    })
}

#[pymethods]
impl PyPath {
    #[new]
    fn new(shape: &Object, start: &Object, moves: &[u8]) -> PyResult<Self> {
        let board = arguments::board(shape)?;
        let (start, moves) = (square_on(board, start, "start")?, bytemuck::cast_slice(moves));
        detached(shape.py(), |watch| Path::from_moves(board, start, moves, watch)).map(Self)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Pair, Pair, Bound<'py, PyBytes>)> {
        Ok((self.shape(), self.start(), to_bytes(py, bytemuck::cast_slice(self.0.moves()))?))
    }

    #[staticmethod]
    fn from_grid(shape: &Object, numbers: PyReadonlyArray1<i32>) -> PyResult<Self> {
        let board = arguments::board(shape)?;
        let numbers = per_square(board, &numbers)?;
        detached(shape.py(), |watch| Path::from_grid(board, numbers, watch)).map(Self)
    }

    #[staticmethod]
    fn from_squares(board: &Object, squares: &Object) -> PyResult<Self> {
        let (py, board) = (board.py(), arguments::board(board)?);
        let squares = squares_on(board, squares, "squares")?;
        detached(py, |watch| Path::from_squares(board, squares, watch)).map(Self)
    }

    #[getter]
    fn shape(&self) -> Pair {
        sides(self.0.board())
    }

    #[getter]
    fn start(&self) -> Pair {
        coordinates(self.0.start())
    }

    #[getter]
    fn end(&self) -> Pair {
        coordinates(self.0.end())
    }

    #[getter]
    fn length(&self) -> usize {
        self.0.length()
    }

    #[getter]
    fn complete(&self) -> bool {
        self.0.is_complete()
    }

    #[getter]
    fn closed(&self) -> bool {
        self.0.is_closed()
    }

    #[getter]
    fn finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Why no tour begins at the start, or `None` if one does.
    #[getter]
    fn obstacle(&self) -> Option<String> {
        open_obstacle(self.0.board(), self.0.start()).map(|obstacle| obstacle.to_string())
    }

    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i32>> {
        Ok(detached(py, |watch| self.0.grid(watch))?.into_pyarray(py))
    }

    fn coordinates<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i32>> {
        let mut pairs: Vec<i32> = memory::zeroed(2 * self.0.length())?;
        let mut store = |place: usize, at: Square| {
            pairs[2 * place..][..2].copy_from_slice(&[at.row as i32, at.col as i32])
        };
        detached(py, |watch| self.0.for_each_square(watch, &mut store))?;
        Ok(pairs.into_pyarray(py))
    }

    fn ties<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        Ok(detached(py, |watch| audit::ties(&self.0, watch))?.into_pyarray(py))
    }

    fn audit<'py>(&self, py: Python<'py>) -> PyResult<(Option<usize>, Array<'py, u16>)> {
        let audit = detached(py, |watch| audit::audit(&self.0, watch))?;
        Ok((audit.first_deviation, audit.explaining_orders.into_pyarray(py)))
    }
}

#[pyfunction]
pub fn walk(
    board: &Object,
    start: &Object,
    rank: usize,
    tiebreak: &str,
    seed: Option<u64>,
) -> PyResult<PyPath> {
    let (py, board) = (board.py(), arguments::board(board)?);
    let (start, order) = (square_on(board, start, "start")?, arguments::order(rank)?);
    let tiebreak = arguments::tiebreak(tiebreak, seed)?;
    detached(py, |watch| kernel::walk(board, start, order, tiebreak, watch)).map(PyPath)
}

/// The plain rule, where every square with a positive number is taken.
#[pyfunction]
pub fn walk_around(
    shape: &Object,
    start: &Object,
    rank: usize,
    numbers: PyReadonlyArray1<i64>,
) -> PyResult<PyPath> {
    let board = arguments::board(shape)?;
    let (start, order) = (square_on(board, start, "start")?, arguments::order(rank)?);
    let numbers = per_square(board, &numbers)?;
    let is_visited = |square| numbers[board.index(square)] > 0;
    detached(shape.py(), |watch| kernel::walk_around(board, start, order, is_visited, watch)).map(PyPath)
}

#[pyfunction]
pub fn squirrel_cull(shape: &Object) -> PyResult<PyPath> {
    let board = arguments::board(shape)?;
    detached(shape.py(), |watch| crate::squirrel_cull(board, watch)).map(PyPath)
}

#[pyfunction]
pub fn solve(board: &Object, start: &Object, closed: bool) -> PyResult<PyPath> {
    let (py, board) = (board.py(), arguments::board(board)?);
    let start = square_on(board, start, "start")?;
    detached(py, |watch| solver::solve(board, start, closed, watch)).map(PyPath)
}

#[pyfunction]
pub fn trap(board: &Object, start: &Object) -> PyResult<Option<PyPath>> {
    let (py, board) = (board.py(), arguments::board(board)?);
    let start = square_on(board, start, "start")?;
    let resources = ties::Resources {
        memory_limit: ties::DEFAULT_MEMORY_LIMIT,
        threads: None,
        depth: &AtomicU64::new(0),
    };
    Ok(detached(py, |watch| ties::trap(board, start, &resources, watch))?.map(PyPath))
}

#[pyfunction]
pub fn parse(
    py: Python<'_>,
    text: PyReadonlyArray1<u8>,
    board: Option<&Object>,
) -> PyResult<(PyPath, Vec<String>)> {
    let board = board.map(arguments::board).transpose()?;
    let text = str::from_utf8(text.as_slice()?).map_err(|error| invalid!("text: {error}"))?;
    let reading = detached(py, |watch| text::parse(text, board, watch))?;
    Ok((PyPath(reading.path), reading.notes))
}

#[pyfunction]
pub fn write_cells<'py>(
    cells: PyReadonlyArray1<'py, i32>,
    first: usize,
    cols: std::num::NonZeroUsize,
    width: u8,
    separator: char,
) -> PyResult<Bound<'py, PyBytes>> {
    to_bytes(
        cells.py(),
        &text::write_cells(cells.as_slice()?, first, cols.get(), width.into(), separator as u8)?,
    )
}

#[pyfunction]
pub fn write_pairs<'py>(coordinates: PyReadonlyArray1<'py, i32>) -> PyResult<Bound<'py, PyBytes>> {
    to_bytes(coordinates.py(), &text::write_pairs(coordinates.as_slice()?)?)
}
