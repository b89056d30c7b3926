//! Orders, which cross into Python as their ranks.

use pyo3::prelude::*;

use super::arguments::{Pair, named, order};
use crate::{Move, Order, Symmetry};

#[pyfunction]
pub fn order_from_digits(digits: &str, name: &str) -> PyResult<usize> {
    named(name, digits.parse().map(Order::rank))
}

#[pyfunction]
pub fn order_from_deltas(deltas: Vec<Pair>, name: &str) -> PyResult<usize> {
    named(name, Order::from_deltas(&deltas).map(Order::rank))
}

#[pyfunction]
pub fn order_digits(rank: usize) -> PyResult<String> {
    Ok(order(rank)?.to_string())
}

#[pyfunction]
pub fn order_moves(rank: usize) -> PyResult<[Pair; 8]> {
    Ok(order(rank)?.moves().map(Move::delta))
}

#[pyfunction]
pub fn order_images(rank: usize) -> PyResult<[usize; 8]> {
    let order = order(rank)?;
    Ok(Symmetry::ALL.map(|symmetry| symmetry.order(order).rank()))
}
