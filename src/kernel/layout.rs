//! Where each square's byte lives, and the tables that follow from that.
//!
//! Squares are addressed as `(y, x)`, with `y` along the longer side so that padding stays small.
//! Four values of `y` make a **strip**. A strip keeps its two colours apart, in two **planes**, and
//! within a plane the four cells of each pair of columns are adjacent. A knight's neighbours all
//! have one colour and span five values of `y` and of `x`, so they lie in 12 bytes of one strip and
//! the same 12 bytes of the next: the knight's **window**.
//!
//! Which bytes of the window are neighbours depends only on `(y % 4, x % 2)`: the knight's **phase**.

use std::ops::Range;

use super::vector::NOTHING;
use crate::{Board, Move, Result, Square, Watch};

/// A cell holds its degree times this, which leaves three bits for a tie-break.
pub const DEGREE: u8 = 8;
/// Set in visited and off-board cells.
pub const TAKEN: u8 = 0x80;
/// Still `TAKEN` after all eight neighbours have lowered it.
const OFF_BOARD: u8 = 0xf8;

/// Bytes read from each of a window's two strips.
pub const RUN: usize = 16;
/// A knight has arrived by one of eight moves from one of eight phases, or has just been put down.
pub const STANCES: usize = PUT_DOWN + 8;
const PUT_DOWN: usize = 64;

/// What to do with the window, given how the knight came to its square.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Stance {
    /// Lowers each neighbour's degree. It also sets `TAKEN` on the square that the knight came
    /// from, which is a neighbour too, so that marking it needs no store of its own.
    pub subtract: [[u8; RUN]; 2],
    /// Brings the neighbour by move `m` into the high byte of 16-bit lane `m`.
    pub pick: [[u8; RUN]; 2],
}

/// A knight on a board. The low 16 bits are the byte offset of its [`Stance`] and the rest are the
/// offset of its window, so one addition makes a move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Knight(u64);

impl Knight {
    const fn new(window: i64, stance: usize) -> Self {
        Self::from_offsets(window as usize, stance * size_of::<Stance>())
    }

    #[inline(always)]
    pub const fn from_offsets(window: usize, stance: usize) -> Self {
        Self((window as u64) << 16 | stance as u16 as u64)
    }

    #[inline(always)]
    pub fn window(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The byte offset of its entry in each of the [`Tables`] and in [`Layout::hops`].
    #[inline(always)]
    pub fn stance_offset(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn plus(self, hop: Hop) -> Self {
        Self(self.0.wrapping_add(hop))
    }

    /// The same knight on a copy of its board that begins at `to` rather than at `from`.
    pub fn rebased(self, from: usize, to: usize) -> Self {
        self.plus((to as u64).wrapping_sub(from as u64) << 16)
    }
}

/// The difference that a move makes to a [`Knight`].
pub type Hop = u64;

const fn phase(y: i64, x: i64) -> usize {
    ((y & 3) * 2 + (x & 1)) as usize
}

/// The `(y, x)` that `step` leads to from the first square of this phase.
const fn target(phase: usize, step: Move, transposed: bool) -> (i64, i64) {
    let (drow, dcol) = step.delta();
    let (dy, dx) = if transposed { (dcol, drow) } else { (drow, dcol) };
    (phase as i64 / 2 + dy, phase as i64 % 2 + dx)
}

const fn phase_of(stance: usize, transposed: bool) -> usize {
    if stance >= PUT_DOWN {
        return stance - PUT_DOWN;
    }
    let (y, x) = target(stance / 8, Move::from_index(stance), transposed);
    phase(y, x)
}

/// A [`Hop`] taken apart, so that the next window can be found without a load that waits for the move.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Exits {
    /// Nibble `m` is 1 if move `m` leaves the strip.
    pub crosses: u32,
    /// Nibble `m` is 4 more than the bytes by which move `m` shifts the window along the strip.
    pub shifts: u32,
    /// In planes, the way to the other colour: within the strip, and across its nearer edge.
    pub planes: [isize; 2],
    /// The byte offset of the stance after the first move. Those after the other seven follow it.
    pub first_stance: usize,
}

pub struct Tables {
    pub stances: [Stance; STANCES],
    pub exits: [Exits; STANCES],
}

const fn tables(transposed: bool) -> Tables {
    let mut stances = [Stance { subtract: [[0; RUN]; 2], pick: [[NOTHING; RUN]; 2] }; STANCES];
    let mut exits = [Exits { crosses: 0, shifts: 0, planes: [0; 2], first_stance: 0 }; STANCES];
    let mut entry = 0;
    while entry < 8 * STANCES {
        let (index, step) = (entry / 8, Move::from_index(entry));
        let (stance, exits, phase) = (&mut stances[index], &mut exits[index], phase_of(index, transposed));
        let (y, x) = target(phase, step, transposed);
        let (strip, shift) = ((y + 2) as usize / 4, 4 * ((x + 2) as usize / 2));
        let byte = shift + (y + 2) as usize % 4;
        let came_from = index < PUT_DOWN && index % 8 == step.reversed().index();
        stance.subtract[strip][byte] = if came_from { DEGREE + TAKEN } else { DEGREE };
        stance.pick[strip][2 * step.index() + 1] = byte as u8;

        exits.crosses |= ((y >> 2 != 0) as u32) << (4 * step.index());
        exits.shifts |= (shift as u32) << (4 * step.index());
        let within = if (phase / 2 + phase).is_multiple_of(2) { -1 } else { 1 };
        exits.planes = [within, within + if phase < 4 { -2 } else { 2 }];
        exits.first_stance = 8 * phase * size_of::<Stance>();
        entry += 1;
    }
    Tables { stances, exits }
}

static TABLES: [Tables; 2] = [tables(false), tables(true)];

pub struct Layout {
    pub board: Board,
    transposed: bool,
    /// Bytes in a plane. Its first four are padding, which also ends the plane before.
    plane: usize,
    pub(super) hops: [[Hop; 8]; STANCES],
}

impl Layout {
    pub fn new(board: Board) -> Self {
        let plane = 4 * ((board.sides().0 as usize).div_ceil(2) + 1);
        let transposed = board.cols() > board.rows();
        let mut layout = Self { board, transposed, plane, hops: [[0; 8]; STANCES] };
        let from_phase: [[Hop; 8]; 8] = std::array::from_fn(|phase| {
            let exits = &layout.tables().exits[PUT_DOWN + phase];
            std::array::from_fn(|step| {
                let planes = exits.planes[(exits.crosses >> (4 * step) & 1) as usize];
                let shift = i64::from(exits.shifts >> (4 * step) & 15) - 4;
                Knight::new(planes as i64 * plane as i64 + shift, 8 * phase + step).0
            })
        });
        for (stance, exits) in layout.tables().exits.iter().enumerate() {
            let before = Knight::new(0, stance).0;
            layout.hops[stance] = from_phase[exits.first_stance / size_of::<Stance>() / 8]
                .map(|after| after.wrapping_sub(before));
        }
        layout
    }

    pub(super) fn tables(&self) -> &'static Tables {
        &TABLES[usize::from(self.transposed)]
    }

    /// Bytes in a strip.
    pub(super) fn strip(&self) -> usize {
        2 * self.plane
    }

    fn strips(&self) -> usize {
        (self.board.sides().1 as usize - 1) / 4 + 2
    }

    /// Bytes in a board. Every square's window lies within them.
    pub fn bytes(&self) -> usize {
        self.strips() * self.strip() + RUN
    }

    /// Turns (row, col) into (y, x), and back.
    fn orient(&self, square: Square) -> Square {
        if self.transposed { square.transposed() } else { square }
    }

    fn window(&self, y: i64, x: i64) -> i64 {
        (2 * (y >> 2) + 1 - ((y + x) & 1)) * self.plane as i64 + 4 * (x >> 1)
    }

    fn cell_at(&self, y: usize, x: usize) -> usize {
        (2 * ((y + 2) / 4) + (y + x) % 2) * self.plane + 4 * (x / 2 + 1) + (y + 2) % 4
    }

    pub(super) fn cell(&self, square: Square) -> usize {
        let Square { row: y, col: x } = self.orient(square);
        self.cell_at(y as usize, x as usize)
    }

    pub(super) fn put_down(&self, square: Square) -> Knight {
        assert!(self.board.contains(square));
        let Square { row: y, col: x } = self.orient(square);
        Knight::new(self.window(y, x), PUT_DOWN + phase(y, x))
    }

    pub(super) fn after(&self, knight: Knight, step: Move) -> Knight {
        knight.plus(self.hops[knight.stance_offset() / size_of::<Stance>()][step.index()])
    }

    pub(super) fn square_of(&self, knight: Knight) -> Square {
        let phase = phase_of(knight.stance_offset() / size_of::<Stance>(), self.transposed);
        let (strip, pair) = (knight.window() / self.strip(), knight.window() % self.plane / 4);
        self.orient(Square::new((4 * strip + phase / 2) as i64, (2 * pair + phase % 2) as i64))
    }

    /// The bytes that a walk of `length` squares can have changed: on a long thin board, few.
    #[inline]
    pub(super) fn reach(&self, start: Square, length: usize) -> Range<usize> {
        if length >= self.strips() {
            return 0..self.bytes();
        }
        let (window, spread) = (self.put_down(start).window(), (length / 2 + 3) * self.strip());
        window.saturating_sub(spread)..self.bytes().min(window + spread)
    }

    /// Writes the empty board into `cells`.
    pub(super) fn set_up(&self, cells: &mut [u8], watch: &mut Watch) -> Result<()> {
        let strip = self.strip();
        // Strips with no square within two of either end are all alike.
        let alike = 1..(self.board.sides().1 as usize / 4).max(2);
        for index in (0..2).chain(alike.end..self.strips()) {
            self.set_up_strip(cells, index);
        }
        let (mut filled, end) = (2 * strip, alike.end * strip);
        while filled < end {
            let count = (filled - strip).min(end - filled).min(strip * (1 + (1 << 16) / strip));
            cells.copy_within(strip..strip + count, filled);
            filled += count;
            watch.tick(count / 4)?;
        }
        cells[self.strips() * strip..self.bytes()].fill(OFF_BOARD);
        Ok(())
    }

    fn set_up_strip(&self, cells: &mut [u8], index: usize) {
        let (short, long) = (self.board.sides().0 as usize, self.board.sides().1 as usize);
        let ways = |at: usize, by: usize, side: usize| u8::from(at >= by) + u8::from(at + by < side);
        cells[index * self.strip()..][..self.strip()].fill(OFF_BOARD);
        for y in (4 * index).saturating_sub(2)..long.min(4 * index + 2) {
            let (by_one, by_two) = (DEGREE * ways(y, 1, long), DEGREE * ways(y, 2, long));
            for x in 0..short {
                cells[self.cell_at(y, x)] = by_one * ways(x, 2, short) + by_two * ways(x, 1, short);
            }
        }
    }
}
