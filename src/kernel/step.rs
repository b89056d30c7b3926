//! One step of a walk: visit a square, and rank its neighbours.
//!
//! Each move gets a 16-bit key, and the least key wins:
//!
//! | bits | 15    | 14 to 11 | 10 to 8   | 7 to 5             | 4 to 2 |
//! |------|-------|----------|-----------|--------------------|--------|
//! |      | taken | degree   | tie-break | place in the order | move   |
//!
//! The high byte alone is the move's **score**.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u8x16};

use super::{
    hints::{opaque, opaque_number, prefetch},
    layout::{Hop, Knight, Layout, RUN, STANCES, Stance, TAKEN, Tables},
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
        Self(std::array::from_fn(|step| u16::from(places[step]) << 5 | (step as u16) << 2))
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
        (self.0 < u16::from(TAKEN) << 8).then_some(self.best_move())
    }

    #[inline(always)]
    pub fn best_move(self) -> Move {
        Move::from_index(usize::from(self.0) >> 2)
    }

    /// The moves whose score is as good as the chosen one's.
    #[inline(always)]
    pub fn tied<S: Simd>(self, scores: PerMove<S>) -> MoveSet {
        vector::at_most(scores, self.0)
    }
}

/// A single walk's last choice.
///
/// On a large board about two moves in three repeat the one before. Betting on that with a branch
/// lets the processor begin the next step before this one's choice is known.
#[derive(Default)]
pub struct Streak(usize);

impl Streak {
    /// A choice of the same move as `choice`, but one that does not wait for it if the bet is won.
    #[inline(always)]
    pub fn hasten(&mut self, choice: Choice) -> Choice {
        let key = usize::from(choice.0) & 28;
        self.0 = if opaque_number(self.0) == key { opaque_number(self.0) & 28 } else { key };
        Choice(self.0 as u16)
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
/// Every knight passed in stands on a square of a board that lies wholly within the cells. Drivers
/// get knights from `Layout::put_down`, which checks, and move them only to a neighbour that is not
/// taken or along a checked `Path`. Off-board cells are always taken, so knights stay on the board.
/// Debug builds, and so the Rust tests, check every access.
pub struct Grid<'a, S> {
    pub simd: S,
    /// The cells, which are borrowed for `'a`.
    base: *mut u8,
    len: usize,
    /// One strip further on.
    lower_base: *mut u8,
    strip: usize,
    tables: &'static Tables,
    hops: &'a [[Hop; 8]; STANCES],
}

/// The two runs of bytes that hold a knight's neighbours, in the [`Grid`] that gave it out.
#[derive(Clone, Copy)]
pub struct Window {
    /// The runs begin at `bases[i] + offset`. The loads do that sum for free.
    bases: [*mut u8; 2],
    offset: usize,
    stance: *const Stance,
}

impl Window {
    #[inline(always)]
    fn run(self, strip: usize) -> *mut u8 {
        self.bases[strip].wrapping_add(self.offset)
    }
}

/// All of the next window that can be worked out before the move is chosen. A single walk then has
/// it two cycles after the choice rather than eight; lanes have other work to do meanwhile.
pub struct Ways {
    within: [*mut u8; 2],
    across: [*mut u8; 2],
    first_stance: *const Stance,
    crosses: u32,
    shifts: u32,
}

impl Ways {
    #[inline(always)]
    pub fn take(&self, choice: Choice) -> Window {
        let nibble = u32::from(choice.0); // shifts use the low five bits: four times the move
        let crosses = self.crosses.wrapping_shr(nibble) & 1 == 1;
        let base = |strip: usize| select_unpredictable(crosses, self.across[strip], self.within[strip]);
        Window {
            bases: [base(0), base(1)],
            offset: self.shifts.wrapping_shr(nibble) as usize & 12,
            stance: self.first_stance.wrapping_byte_add((nibble as usize & 28) * (size_of::<Stance>() / 4)),
        }
    }
}

impl<'a, S: Simd> Grid<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, layout: &'a Layout, cells: &'a mut [u8]) -> Self {
        assert!(cells.len() >= layout.bytes());
        let (len, base) = (cells.len(), cells.as_mut_ptr());
        Self {
            simd,
            base,
            len,
            lower_base: opaque(base.wrapping_add(layout.strip())),
            strip: layout.strip(),
            tables: layout.tables(),
            hops: &layout.hops,
        }
    }

    /// Takes the knight's square out of its neighbours' degrees, and returns these as scores.
    #[inline(always)]
    pub fn visit(&mut self, window: Window) -> PerMove<S> {
        let (stance, [upper, lower]) = self.open(window);
        let simd = self.simd;
        let lowered = |run: &[u8; RUN], by| u8x16::simd_from(simd, *run) - u8x16::simd_from(simd, by);
        let runs = [lowered(upper, stance.subtract[0]), lowered(lower, stance.subtract[1])];
        (*upper, *lower) = (runs[0].into(), runs[1].into());
        neighbours(stance, runs)
    }

    /// The scores round a square that the knight has not moved to. Its own square is not yet taken.
    #[inline(always)]
    pub fn peek(&mut self, knight: Knight) -> PerMove<S> {
        let (stance, [upper, lower]) = self.open(self.window(knight));
        neighbours(stance, [u8x16::simd_from(self.simd, *upper), u8x16::simd_from(self.simd, *lower)])
    }

    #[inline(always)]
    pub fn after(&self, knight: Knight, step: Move) -> Knight {
        knight.plus(entry(self.hops, knight)[step.index()])
    }

    #[inline(always)]
    pub fn window(&self, knight: Knight) -> Window {
        let stance = entry(&self.tables.stances, knight);
        Window { bases: [self.base, self.lower_base], offset: knight.window(), stance }
    }

    #[inline(always)]
    pub fn knight(&self, window: Window) -> Knight {
        let stance_offset = window.stance.addr() - self.tables.stances.as_ptr().addr();
        Knight::from_offsets(window.run(0).addr() - self.base.addr(), stance_offset)
    }

    #[inline(always)]
    pub fn ways_on(&self, window: Window) -> Ways {
        let upper = opaque(window.bases[0]).wrapping_add(window.offset);
        let exits = entry(&self.tables.exits, self.knight(window));
        let bases = |way: usize| {
            let base = upper.wrapping_offset(exits.planes[way] * (self.strip / 2) as isize - 4);
            [opaque(base), opaque(base.wrapping_add(self.strip))]
        };
        let first_stance = self.tables.stances.as_ptr().wrapping_byte_add(exits.first_stance);
        Ways {
            within: bases(0),
            across: bases(1),
            first_stance: opaque(first_stance.cast_mut()),
            crosses: opaque_number(exits.crosses as usize) as u32,
            shifts: opaque_number(exits.shifts as usize) as u32,
        }
    }

    /// Starts fetching the strips just beyond a window, where a walk up or down the board goes next.
    #[inline(always)]
    pub fn prefetch_around(&self, window: Window) {
        prefetch(window.run(0).wrapping_sub(2 * self.strip));
        prefetch(window.run(1).wrapping_add(2 * self.strip));
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn open(&mut self, window: Window) -> (&'static Stance, [&'a mut [u8; RUN]; 2]) {
        debug_assert!(
            window.run(0) >= self.base && window.run(1).addr() + RUN <= self.base.addr() + self.len
        );
        // SAFETY: by the invariant the knight is on a board within the cells, and so is its window.
        // The runs are a strip apart, which is at least `RUN` bytes, so they do not overlap.
        // Gain: with `entry`, 20% of the time of the lanes on 40x40, against checking every access.
        unsafe { (&*window.stance, [&mut *window.run(0).cast(), &mut *window.run(1).cast()]) }
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn entry<T>(table: &[T; STANCES], knight: Knight) -> &T {
    const { assert!(size_of::<T>() == size_of::<Stance>()) };
    debug_assert!(knight.stance_offset() < size_of_val(table));
    // SAFETY: only `Layout` makes knights and hops, and each leads to the offset of a whole entry.
    // Gain: measured with `Grid::open`.
    unsafe { &*table.as_ptr().byte_add(knight.stance_offset()) }
}

#[inline(always)]
fn neighbours<S: Simd>(stance: &Stance, [upper, lower]: [u8x16<S>; 2]) -> PerMove<S> {
    (vector::pick(upper, stance.pick[0]) | vector::pick(lower, stance.pick[1])).bitcast()
}
