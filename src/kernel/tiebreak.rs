//! The tie-breaks. Each turns the neighbours' degrees into scores; the order settles what is left.

use fearless_simd::{i8x16, i16x8, prelude::*};

use super::{
    layout::Knight,
    step::{Grid, best_moves},
    vector::{self, NOTHING, PerMove},
};
use crate::{Board, Move, MoveSet, Order, Precedence, Result, Square, Watch, memory};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tiebreak {
    Order,
    Pohl,
    Roth,
    Random { seed: u64 },
}

/// Evaluates `$body` with `$rule` bound to the [`Rule`] of a [`Tiebreak`].
macro_rules! with_rule {
    ($tiebreak:expr, $board:expr, $watch:expr, $rule:ident => $body:expr) => {
        with_rule!(@arms $tiebreak, $rule, $body;
            Tiebreak::Order => super::tiebreak::Plain,
            Tiebreak::Pohl => super::tiebreak::Pohl,
            Tiebreak::Roth => super::tiebreak::Roth::new($board, $watch)?,
            Tiebreak::Random { seed } => super::tiebreak::Random { board: $board, seed })
    };
    (@arms $tiebreak:expr, $rule:ident, $body:expr; $($pattern:pat => $value:expr),*) => {
        match $tiebreak { $($pattern => { let $rule = &$value; $body })* }
    };
}
pub(super) use with_rule;

/// One step of a walk, as a tie-break sees it.
pub struct Step<S: Simd> {
    pub knight: Knight,
    pub degrees: PerMove<S>,
    /// The moves of least degree, if the rule `NEEDS_TIES`.
    pub tied: MoveSet,
}

pub trait Rule {
    /// What one walk carries from move to move.
    type Memory: Copy + Default;
    const NEEDS_TIES: bool = false;

    fn begin(&self, _start: Square) -> Self::Memory {
        Self::Memory::default()
    }

    /// Apart from `scores`, so that the lanes can do this for several walks before they go on.
    #[inline(always)]
    fn ties<S: Simd>(degrees: PerMove<S>) -> MoveSet {
        if Self::NEEDS_TIES { best_moves(degrees) } else { MoveSet(0) }
    }

    /// Must keep every taken neighbour taken, and the low bytes zero.
    fn scores<S: Simd>(&self, step: &Step<S>, memory: &mut Self::Memory, grid: &mut Grid<S>) -> PerMove<S>;

    #[inline(always)]
    fn moved(&self, _memory: &mut Self::Memory, _step: Move) {}
}

pub struct Plain;

impl Rule for Plain {
    type Memory = ();

    #[inline(always)]
    fn scores<S: Simd>(&self, step: &Step<S>, (): &mut (), _: &mut Grid<S>) -> PerMove<S> {
        step.degrees
    }
}

/// Prefers the least sum of degrees over the neighbour's own unvisited neighbours.
pub struct Pohl;

/// The first and the last move of a tie, which may be the same.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Pair {
    /// Brings their two sums into their lanes.
    pick: [u8; 16],
    /// The worst score in every other lane.
    others: [u16; 8],
    moves: [Move; 2],
    rest: MoveSet,
}

static PAIRS: [Pair; 256] = {
    let none = Pair { pick: [NOTHING; 16], others: [0xff00; 8], moves: [Move::ALL[0]; 2], rest: MoveSet(0) };
    let (mut table, mut entry) = ([none; 256], 2);
    while entry < 512 {
        let (tied, half) = (entry / 2, entry % 2);
        let pair = &mut table[tied];
        let step = if half == 0 { tied.trailing_zeros() } else { tied.ilog2() } as usize;
        (pair.pick[2 * step + 1], pair.others[step]) = (8 * half as u8, 0);
        pair.moves[half] = Move::ALL[step];
        pair.rest = MoveSet((tied & (tied - 1) & !(1 << tied.ilog2())) as u8);
        entry += 1;
    }
    table
};

impl Pohl {
    /// The knight's own square is counted too, but alike for every move.
    #[inline(always)]
    fn score<S: Simd>(pair: &Pair, knight: Knight, grid: &mut Grid<S>) -> PerMove<S> {
        let first: i16x8<S> = grid.peek(grid.after(knight, pair.moves[0])).bitcast();
        let last: i16x8<S> = grid.peek(grid.after(knight, pair.moves[1])).bitcast();
        // As signed numbers, the cells that are taken are negative.
        let degrees = (first >> 11).saturating_narrow(last >> 11).max(i8x16::splat(first.simd, 0));
        let sums: PerMove<S> =
            vector::pick(vector::sum_halves(degrees.bitcast()).bitcast(), pair.pick).bitcast();
        sums | PerMove::simd_from(sums.simd, pair.others)
    }
}

impl Rule for Pohl {
    type Memory = ();
    const NEEDS_TIES: bool = true;

    #[inline(always)]
    fn scores<S: Simd>(&self, step: &Step<S>, (): &mut (), grid: &mut Grid<S>) -> PerMove<S> {
        if step.tied == MoveSet(0) {
            return step.degrees;
        }
        // Scoring two moves every time, even the same one twice, is cheaper than a branch that
        // cannot be predicted. Ties of three or more are rare.
        let mut pair = &PAIRS[usize::from(step.tied.0)];
        let mut scores = Self::score(pair, step.knight, grid);
        while pair.rest != MoveSet(0) {
            pair = &PAIRS[usize::from(pair.rest.0)];
            scores = scores.min(Self::score(pair, step.knight, grid));
        }
        scores
    }
}

/// Prefers the greatest distance from the board's centre.
///
/// All moves are equally long, so from `p`, measured from the centre, the farthest is the move `m`
/// with the greatest dot product `p . m`. Two moves swap places only where `p` crosses a line of
/// slope 0, 1/3, 1/2, 1, 2, 3 or infinity, so one ranking serves a whole sector between those.
pub struct Roth {
    board: Board,
    /// By square, row by row; empty where that would double the memory that a huge walk needs.
    sectors: Vec<u8>,
    /// What each move adds to a square's index.
    offsets: [isize; 8],
}

impl Roth {
    const LARGEST_TABLE: usize = 1 << 26;

    pub fn new(board: Board, watch: &mut Watch) -> Result<Self> {
        let mut sectors = memory::zeroed(if board.area() <= Self::LARGEST_TABLE { board.area() } else { 0 })?;
        for (row, sectors) in sectors.chunks_mut(board.cols() as usize).enumerate() {
            Self::fill(board, Square::new(row as i64, 0), sectors);
            watch.tick(64 + sectors.len() / 8)?;
        }
        let offsets = Move::ALL.map(Move::delta).map(|(drow, dcol)| (drow * board.cols() + dcol) as isize);
        Ok(Self { board, sectors, offsets })
    }

    /// Sectors are convex, so a run of squares with both ends in one lies wholly in it.
    fn fill(board: Board, first: Square, run: &mut [u8]) {
        let (sector, last) =
            (Self::sector_of(board, first), Square::new(first.row, first.col + run.len() as i64 - 1));
        if sector == Self::sector_of(board, last) {
            return run.fill(sector);
        }
        let (left, right) = run.split_at_mut(run.len() / 2);
        Self::fill(board, first, left);
        Self::fill(board, Square::new(first.row, first.col + left.len() as i64), right);
    }

    #[inline(never)]
    fn sector_of(board: Board, square: Square) -> u8 {
        // Twice the offset from the centre is a whole number.
        Self::sector(2 * square.row + 1 - board.rows(), 2 * square.col + 1 - board.cols()) as u8
    }

    const fn sector(y: i64, x: i64) -> usize {
        const fn side(a: i64, b: i64) -> usize {
            (1 + (a - b).signum()) as usize
        }
        let (a, b) = (y.abs(), x.abs());
        let slope = side(3 * a, b) + side(2 * a, b) + side(a, b) + side(a, 2 * b) + side(a, 3 * b);
        (slope * 3 + side(y, 0)) * 3 + side(x, 0)
    }
}

/// For each sector and move, how many moves lead farther out.
static FARTHER: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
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
    /// The index of the knight's square.
    type Memory = usize;

    fn begin(&self, start: Square) -> usize {
        self.board.index(start)
    }

    #[inline(always)]
    fn scores<S: Simd>(&self, step: &Step<S>, at: &mut usize, _: &mut Grid<S>) -> PerMove<S> {
        #[cold]
        fn untabulated(board: Board, index: usize) -> u8 {
            Roth::sector_of(board, board.square(index))
        }
        let sector = self.sectors.get(*at).copied().unwrap_or_else(|| untabulated(self.board, *at));
        step.degrees | PerMove::simd_from(step.degrees.simd, FARTHER[usize::from(sector)])
    }

    #[inline(always)]
    fn moved(&self, at: &mut usize, step: Move) {
        *at = at.wrapping_add_signed(self.offsets[step.index()]);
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
    const NEEDS_TIES: bool = true;

    fn begin(&self, start: Square) -> u64 {
        split_mix(&mut split_mix(&mut { self.seed }).wrapping_add(self.board.index(start) as u64))
    }

    #[inline(always)]
    fn scores<S: Simd>(&self, step: &Step<S>, state: &mut u64, _: &mut Grid<S>) -> PerMove<S> {
        let nth = (u128::from(split_mix(state)) * u128::from(step.tied.0.count_ones())) >> 64;
        let chosen = MEMBERS[usize::from(step.tied.0)] >> (4 * nth as u32) & 7;
        step.degrees | PerMove::simd_from(step.degrees.simd, PAIRS[1 << chosen].others)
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
    fn scores<S: Simd>(&self, step: &Step<S>, at: &mut Self::Memory, _: &mut Grid<S>) -> PerMove<S> {
        if self.0[at.1].1 == Some(at.0) {
            at.1 += 1;
        }
        step.degrees | PerMove::simd_from(step.degrees.simd, self.0[at.1].0)
    }

    #[inline(always)]
    fn moved(&self, at: &mut Self::Memory, step: Move) {
        at.0 = at.0.after(step);
    }
}
