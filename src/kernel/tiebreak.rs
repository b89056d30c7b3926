//! The tie-breaks. Each turns the neighbours' degrees into scores; the order settles what is left.

use fearless_simd::{i16x8, prelude::*};

use super::{
    layout::Knight,
    step::{Grid, best_moves},
    vector::PerMove,
};
use crate::{Board, Move, MoveSet, Order, Precedence, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tiebreak {
    Order,
    Pohl,
    Roth,
    Random { seed: u64 },
}

/// Evaluates `$body` with `$rule` bound to the [`Rule`] of a [`Tiebreak`].
macro_rules! with_rule {
    ($tiebreak:expr, $board:expr, $rule:ident => $body:expr) => {
        with_rule!(@arms $tiebreak, $rule, $body;
            Tiebreak::Order => super::tiebreak::Plain,
            Tiebreak::Pohl => super::tiebreak::Pohl,
            Tiebreak::Roth => super::tiebreak::Roth($board),
            Tiebreak::Random { seed } => super::tiebreak::Random { board: $board, seed })
    };
    (@arms $tiebreak:expr, $rule:ident, $body:expr; $($pattern:pat => $value:expr),*) => {
        match $tiebreak { $($pattern => { let $rule = &$value; $body })* }
    };
}
pub(super) use with_rule;

pub trait Rule {
    /// What one walk carries from move to move.
    type Memory: Copy + Default;

    fn begin(&self, _start: Square) -> Self::Memory {
        Self::Memory::default()
    }

    /// Must keep every taken neighbour taken, and the low bytes zero.
    fn scores<S: Simd>(
        &self,
        degrees: PerMove<S>,
        memory: &mut Self::Memory,
        grid: &mut Grid<S>,
        knight: Knight,
    ) -> PerMove<S>;

    #[inline(always)]
    fn moved(&self, _memory: &mut Self::Memory, _step: Move) {}
}

/// For each move, the worst score in every lane but its own.
static ALL_BUT: [[u16; 8]; 8] = {
    let (mut table, mut step) = ([[0xff00; 8]; 8], 0);
    while step < 8 {
        table[step][step] = 0;
        step += 1;
    }
    table
};

#[inline(always)]
fn only<S: Simd>(step: Move, scores: PerMove<S>) -> PerMove<S> {
    scores | PerMove::simd_from(scores.simd, ALL_BUT[step.index()])
}

pub struct Plain;

impl Rule for Plain {
    type Memory = ();

    #[inline(always)]
    fn scores<S: Simd>(&self, degrees: PerMove<S>, (): &mut (), _: &mut Grid<S>, _: Knight) -> PerMove<S> {
        degrees
    }
}

/// Prefers the least sum of degrees over the neighbour's own unvisited neighbours.
pub struct Pohl;

impl Pohl {
    /// The knight's own square is counted too, but alike for every `step`.
    #[inline(always)]
    fn score<S: Simd>(grid: &mut Grid<S>, knight: Knight, step: Move) -> PerMove<S> {
        let onward: i16x8<S> = grid.peek(grid.after(knight, step)).bitcast();
        let untaken: PerMove<S> = onward.max(i16x8::splat(onward.simd, 0)).bitcast();
        only(step, PerMove::splat(onward.simd, (untaken >> 3).reduce_sum()))
    }
}

impl Rule for Pohl {
    type Memory = ();

    #[inline(always)]
    fn scores<S: Simd>(
        &self,
        degrees: PerMove<S>,
        (): &mut (),
        grid: &mut Grid<S>,
        knight: Knight,
    ) -> PerMove<S> {
        let tied = best_moves(degrees);
        let Some(first) = { tied }.next() else { return degrees };
        // Scoring two moves every time, even the same one twice, is cheaper than a branch that
        // cannot be predicted. Ties of three or more are rare.
        let last = Move::from_index(tied.0.ilog2() as usize);
        let mut scores = Self::score(grid, knight, first).min(Self::score(grid, knight, last));
        for step in tied.without(first).without(last) {
            scores = scores.min(Self::score(grid, knight, step));
        }
        scores
    }
}

/// Prefers the greatest distance from the board's centre.
///
/// All moves are equally long, so from `p`, measured from the centre, the farthest is the move `m`
/// with the greatest dot product `p . m`. Two moves swap places only where `p` crosses a line of
/// slope 0, 1/3, 1/2, 1, 2, 3 or infinity, so one ranking serves a whole sector between those.
pub struct Roth(pub Board);

impl Roth {
    const fn sector(y: i64, x: i64) -> usize {
        const fn side(a: i64, b: i64) -> usize {
            (a > b) as usize + (a >= b) as usize
        }
        let (a, b) = (y.abs(), x.abs());
        let slope = side(3 * a, b) + side(2 * a, b) + side(a, b) + side(a, 2 * b) + side(a, 3 * b);
        (slope * 3 + side(y, 0)) * 3 + side(x, 0)
    }
}

/// For each sector and move, how many moves lead farther out.
static FARTHER: [[u16; 8]; 99] = {
    let mut table = [[0; 8]; 99];
    // Every sector has a point within 5 of the centre.
    let mut entry = 0;
    while entry < 11 * 11 * 8 {
        let (y, x, step) = (entry as i64 / 88 - 5, entry as i64 / 8 % 11 - 5, entry % 8);
        let (mut farther, mut rival) = (0, 0);
        while rival < 8 {
            let (theirs, ours) = (Move::ALL[rival].delta(), Move::ALL[step].delta());
            farther += (y * theirs.0 + x * theirs.1 > y * ours.0 + x * ours.1) as u16;
            rival += 1;
        }
        table[Roth::sector(y, x)][step] = farther << 8;
        entry += 1;
    }
    table
};

impl Rule for Roth {
    /// Twice the knight's offset from the centre, which is a whole number.
    type Memory = (i64, i64);

    fn begin(&self, start: Square) -> (i64, i64) {
        (2 * start.row + 1 - self.0.rows(), 2 * start.col + 1 - self.0.cols())
    }

    #[inline(always)]
    fn scores<S: Simd>(
        &self,
        degrees: PerMove<S>,
        at: &mut (i64, i64),
        _: &mut Grid<S>,
        _: Knight,
    ) -> PerMove<S> {
        degrees | PerMove::simd_from(degrees.simd, FARTHER[Self::sector(at.0, at.1)])
    }

    #[inline(always)]
    fn moved(&self, at: &mut (i64, i64), step: Move) {
        let (drow, dcol) = step.delta();
        *at = (at.0 + 2 * drow, at.1 + 2 * dcol);
    }
}

/// Picks uniformly among the ties, with one SplitMix64 draw a move. Stored runs and quoted seeds
/// depend on every detail, which docs/api.md spells out.
pub struct Random {
    pub board: Board,
    pub seed: u64,
}

#[inline(always)]
pub fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// The members of each [`MoveSet`], one a nibble: a loop over them would mispredict.
static MEMBERS: [u32; 256] = {
    let (mut table, mut set) = ([0; 256], 1usize);
    while set < 256 {
        table[set] = table[set & (set - 1)] << 4 | set.trailing_zeros();
        set += 1;
    }
    table
};

impl Rule for Random {
    type Memory = u64;

    fn begin(&self, start: Square) -> u64 {
        split_mix(&mut split_mix(&mut { self.seed }).wrapping_add(self.board.index(start) as u64))
    }

    #[inline(always)]
    fn scores<S: Simd>(
        &self,
        degrees: PerMove<S>,
        state: &mut u64,
        _: &mut Grid<S>,
        _: Knight,
    ) -> PerMove<S> {
        let MoveSet(tied) = best_moves(degrees);
        let nth = (u128::from(split_mix(state)) * u128::from(tied.count_ones())) >> 64;
        only(Move::from_index((MEMBERS[usize::from(tied)] >> (4 * nth as u32)) as usize), degrees)
    }
}

/// Uses each order until the knight stands on the square listed with it, and then the next.
pub struct Switching(Vec<([u16; 8], Option<Square>)>);

impl Switching {
    pub fn new(stages: &[(Order, Square)], last: Order) -> Self {
        let scores = |order| Precedence::from(order).places().map(|place| u16::from(place) << 8);
        let stages = stages.iter().map(|&(order, until)| (scores(order), Some(until)));
        Self(stages.chain([(scores(last), None)]).collect())
    }
}

impl Rule for Switching {
    /// The knight's square, and the stage.
    type Memory = (Square, usize);

    fn begin(&self, start: Square) -> Self::Memory {
        (start, 0)
    }

    #[inline(always)]
    fn scores<S: Simd>(
        &self,
        degrees: PerMove<S>,
        at: &mut Self::Memory,
        _: &mut Grid<S>,
        _: Knight,
    ) -> PerMove<S> {
        if self.0[at.1].1 == Some(at.0) {
            at.1 += 1;
        }
        degrees | PerMove::simd_from(degrees.simd, self.0[at.1].0)
    }

    #[inline(always)]
    fn moved(&self, at: &mut Self::Memory, step: Move) {
        at.0 = at.0.after(step);
    }
}
