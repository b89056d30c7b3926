//! One step of a walk: visit a square, and rank its neighbours.
//!
//! Each move gets a 16-bit key, and the least key wins:
//!
//! | bits | 15    | 14 to 11 | 10 to 8   | 5 to 3             | 2 to 0 |
//! |------|-------|----------|-----------|--------------------|--------|
//! |      | taken | degree   | tie-break | place in the order | move   |
//!
//! The high byte alone is the move's **score**.

use fearless_simd::{prelude::*, u8x16};

use super::{
    layout::{Hop, Knight, Layout, RUN, STANCES, Stance, TAKEN},
    vector::{self, PerMove},
};
use crate::{Move, MoveSet, Precedence};

/// The low bytes of the eight keys.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Ranking([u16; 8]);

impl From<Precedence> for Ranking {
    fn from(orders: Precedence) -> Self {
        let places = orders.places();
        Self(std::array::from_fn(|step| u16::from(places[step]) << 3 | step as u16))
    }
}

/// The least key.
#[derive(Clone, Copy)]
pub struct Choice(u16);

impl Choice {
    #[inline(always)]
    pub fn new<S: Simd>(scores: PerMove<S>, ranking: &Ranking) -> Self {
        Self(vector::least(scores | PerMove::simd_from(scores.simd, ranking.0)))
    }

    /// `None` if every neighbour is taken.
    #[inline(always)]
    pub fn step(self) -> Option<Move> {
        (self.0 < u16::from(TAKEN) << 8).then_some(Move::from_index(self.0.into()))
    }

    /// The moves whose score is as good as the chosen one's.
    #[inline(always)]
    pub fn tied<S: Simd>(self, scores: PerMove<S>) -> MoveSet {
        vector::equal_to(scores, self.0 & 0xff00)
    }
}

/// The moves of least score; none if every neighbour is taken.
#[inline(always)]
pub fn best_moves<S: Simd>(scores: PerMove<S>) -> MoveSet {
    let choice = Choice(vector::least(scores));
    if choice.step().is_some() { choice.tied(scores) } else { MoveSet(0) }
}

/// The cells of one or more boards, with the tables to step on them.
///
/// # Invariant
///
/// Every knight passed in stands on a square of a board that lies wholly within `cells`. Drivers
/// get knights from `Layout::put_down`, which checks, and move them only to a neighbour that is not
/// taken or along a checked `Path`. Off-board cells are always taken, so knights stay on the board.
/// Debug builds, and so the Rust tests, check every access.
pub struct Grid<'a, S> {
    simd: S,
    cells: &'a mut [u8],
    strip: usize,
    stances: &'static [Stance; STANCES],
    hops: &'a [[Hop; 8]; STANCES],
}

impl<'a, S: Simd> Grid<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, layout: &'a Layout, cells: &'a mut [u8]) -> Self {
        assert!(cells.len() >= layout.bytes());
        Self { simd, cells, strip: layout.strip(), stances: layout.stances(), hops: &layout.hops }
    }

    /// Takes the knight's square out of its neighbours' degrees, and returns these as scores.
    #[inline(always)]
    pub fn visit(&mut self, knight: Knight) -> PerMove<S> {
        let stance = entry(self.stances, knight);
        let upper = self.load(knight, 0) - u8x16::simd_from(self.simd, stance.subtract[0]);
        let lower = self.load(knight, 1) - u8x16::simd_from(self.simd, stance.subtract[1]);
        *self.run(knight, 0) = upper.into();
        *self.run(knight, 1) = lower.into();
        neighbours(stance, upper, lower)
    }

    /// The scores round a square that the knight has not moved to. Its own square is not yet taken.
    #[inline(always)]
    pub fn peek(&mut self, knight: Knight) -> PerMove<S> {
        neighbours(entry(self.stances, knight), self.load(knight, 0), self.load(knight, 1))
    }

    #[inline(always)]
    pub fn after(&self, knight: Knight, step: Move) -> Knight {
        knight.plus(entry(self.hops, knight)[step.index()])
    }

    #[inline(always)]
    fn load(&mut self, knight: Knight, strip: usize) -> u8x16<S> {
        u8x16::simd_from(self.simd, *self.run(knight, strip))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn run(&mut self, knight: Knight, strip: usize) -> &mut [u8; RUN] {
        let at = knight.window() + strip * self.strip;
        debug_assert!(at + RUN <= self.cells.len());
        // SAFETY: by the invariant the knight is on a board within `cells`, and so is its window.
        // Gain: RUNGAIN
        unsafe { &mut *self.cells.as_mut_ptr().add(at).cast() }
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn entry<T>(table: &[T; STANCES], knight: Knight) -> &T {
    const { assert!(size_of::<T>() == size_of::<Stance>()) };
    debug_assert!(knight.stance_offset() < size_of_val(table));
    // SAFETY: only `Layout` makes knights and hops, and each leads to the offset of a whole entry.
    // Gain: ENTRYGAIN
    unsafe { &*table.as_ptr().byte_add(knight.stance_offset()) }
}

#[inline(always)]
fn neighbours<S: Simd>(stance: &Stance, upper: u8x16<S>, lower: u8x16<S>) -> PerMove<S> {
    (vector::pick(upper, stance.pick[0]) | vector::pick(lower, stance.pick[1])).bitcast()
}
