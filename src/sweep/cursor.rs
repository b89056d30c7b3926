//! The queue from which a task's threads draw their units.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use super::Task;

/// Moves in one draw: enough to make drawing cheap, few enough for threads to finish together.
pub const MOVES_PER_DRAW: u64 = 1 << 14;

pub struct Cursor<'a> {
    units: Range<u64>,
    next: &'a AtomicU64,
    horizon: AtomicU64,
    deadline: Option<Instant>,
}

impl<'a> Cursor<'a> {
    pub fn new(task: &Task<'a>, job_units: u64) -> Self {
        let units = task.units.start.min(job_units)..task.units.end.min(job_units);
        task.position.store(units.start, Relaxed);
        let deadline = task.time.and_then(|time| Instant::now().checked_add(time));
        Self { units, next: task.position, horizon: job_units.into(), deadline }
    }

    pub fn len(&self) -> u64 {
        self.units.end.saturating_sub(self.units.start)
    }

    /// The next units, as many as `count` gives for the first of them. The caller must finish them.
    pub fn draw(&self, count: impl Fn(u64) -> u64) -> Option<Range<u64>> {
        let end = self.units.end.min(self.horizon());
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let after = |first: u64| end.min(first + count(first).max(1));
        // Even a task that is late at once does something, so that every task makes progress.
        let advance = |first| (first < end && (!is_late || first == self.units.start)).then(|| after(first));
        self.next.fetch_update(Relaxed, Relaxed, advance).ok().map(|first| first..after(first))
    }

    pub fn horizon(&self) -> u64 {
        self.horizon.load(Relaxed)
    }

    pub fn lower_horizon(&self, unit: u64) {
        self.horizon.fetch_min(unit, Relaxed);
    }

    /// Where the task got to, once its threads have ended.
    pub fn reached(&self) -> u64 {
        let next = self.next.load(Relaxed);
        if next >= self.horizon() { self.units.end } else { next }
    }
}
