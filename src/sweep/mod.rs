//! Jobs of many walks: one order or many, to the first failure or in full.
//!
//! A job is a row of **units**, each one start under one order. Any range of units can be run on
//! its own, in any process, and the [`Tally`]s add up. Threads, resuming and clusters all rest on
//! that, and stores record these ranges, so the numbering is part of their format (docs/store.md).

mod all_orders;
mod cursor;
mod one_order;
mod open_orders;
mod starts;

use std::{num::NonZeroUsize, ops::Range, sync::atomic::AtomicU64, time::Duration};

pub use all_orders::{AllOrders, Method, classes};
pub use one_order::OneOrder;
pub use starts::Starts;

use crate::{Error, Result, Watch};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Stop an order at its first failure: `verify` and `search`.
    FirstFailure,
    /// Walk everything: `survey` and `census`.
    Everything,
}

/// A piece of a job to run.
pub struct Task<'a> {
    pub units: Range<u64>,
    /// After this long no more units are begun.
    pub time: Option<Duration>,
    /// `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    /// [`Tally::by_order`] of the work done elsewhere, or empty. A search skips what has failed.
    pub known_failures: &'a [i32],
    /// Kept at the first unit not yet begun, for a progress bar to read.
    pub position: &'a AtomicU64,
}

/// What a [`Task`] found.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The task's units before this one are done.
    pub reached: u64,
    /// No unit of the job from this one on can change its answer.
    pub horizon: u64,
    /// Row-major indices of starts with a dead end. Each has, for one order, that walk's length,
    /// and in a census a number of failing orders, to be added up where a start recurs.
    pub by_start: Vec<[i32; 2]>,
    /// Failures by the rank of the order; empty for one order. A search only tells 0 from more.
    pub by_order: Vec<i32>,
}

pub trait Sweep: Send + Sync {
    fn units(&self) -> u64;

    fn attempt(&self, task: &Task, watch: &mut Watch) -> Result<Tally>;

    fn run(&self, task: &Task, watch: &mut Watch) -> Result<Tally> {
        let alone = Some(NonZeroUsize::MIN);
        match self.attempt(task, watch) {
            // A cap on address space shows only when a thread fails to get its boards.
            Err(Error::Memory(_)) if task.threads != alone => {
                self.attempt(&Task { threads: alone, units: task.units.clone(), ..*task }, watch)
            }
            outcome => outcome,
        }
    }
}
