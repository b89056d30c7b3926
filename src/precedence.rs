//! A set of orders, described by which moves must come before which.
//!
//! The orders that make the same walk are exactly those that settle its ties the same way, so the
//! set is a partial order on eight moves and fits in one word, however many orders it holds.

use std::ops::{ControlFlow, Range};

use crate::{Move, MoveSet, Order, order::ORDERS_BELOW};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Plain x86-64 has no instruction for this.
const BITS_SET: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0usize);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// Byte `m` holds the moves that come after move `m`. Always transitively closed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Precedence(u64);

impl Precedence {
    /// Holds all 40320 orders.
    pub const ANY: Self = Self(0);

    pub fn after(self, step: Move) -> MoveSet {
        MoveSet(self.0.to_le_bytes()[step.index()])
    }

    fn after_any(self, moves: MoveSet) -> u8 {
        moves.fold(0, |later, step| later | self.after(step).0)
    }

    /// The moves of `tied` that some order of the set prefers to the rest.
    pub fn leaders(self, tied: MoveSet) -> MoveSet {
        MoveSet(tied.0 & !self.after_any(tied))
    }

    /// The orders of the set that prefer `leader`, one of the [`leaders`](Self::leaders), to the rest.
    pub fn preferring(self, leader: Move, tied: MoveSet) -> Self {
        let rivals = tied.without(leader);
        let leader_and_earlier = (self.0 >> leader.index() & EACH_BYTE) | 1 << (8 * leader.index());
        Self(self.0 | (leader_and_earlier * u64::from(rivals.0 | self.after_any(rivals))))
    }

    /// For each move a number from 0 to 7, smaller for a move that must come earlier.
    pub fn places(self) -> [u8; 8] {
        let pairs = self.0 - (self.0 >> 1 & (0x55 * EACH_BYTE));
        let nibbles = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
        let followers = (nibbles + (nibbles >> 4)) & (0x0f * EACH_BYTE);
        (7 * EACH_BYTE - followers).to_le_bytes()
    }

    /// Visits, in increasing order, the ranks within `ranks` of the orders in the set.
    pub fn try_for_each(
        self,
        ranks: &Range<usize>,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.extend(u8::MAX, 0, 0, ranks, visit)
    }

    /// Goes on from `placed` moves, the first order with which has the rank `first`.
    fn extend(
        mut self,
        mut unplaced: u8,
        placed: usize,
        mut first: usize,
        ranks: &Range<usize>,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (placed, &below) in ORDERS_BELOW.iter().enumerate().take(7).skip(placed) {
            let blocked = [32, 16, 8].into_iter().fold(self.0, |rows, shift| rows | rows >> shift) as u8;
            let place = |step: Move| {
                let skipped = BITS_SET[usize::from(unplaced & ((1 << step.index()) - 1))];
                let rest = Self(self.0 & !(0xff << (8 * step.index())));
                (rest, MoveSet(unplaced).without(step).0, first + usize::from(skipped) * below)
            };
            // The last of the moves that can come next needs no recursion, and is often the only one.
            let ready = unplaced & !blocked;
            let last = Move::from_index(ready.ilog2() as usize);
            for (rest, unplaced, first) in MoveSet(ready).without(last).map(place) {
                if first < ranks.end && first + below > ranks.start {
                    rest.extend(unplaced, placed + 1, first, ranks, visit)?;
                }
            }
            (self, unplaced, first) = place(last);
        }
        if ranks.contains(&first) { visit(first) } else { ControlFlow::Continue(()) }
    }

    pub fn for_each(self, ranks: &Range<usize>, mut visit: impl FnMut(usize)) {
        let _ = self.try_for_each(ranks, &mut |rank| {
            visit(rank);
            ControlFlow::Continue(())
        });
    }
}

impl From<Order> for Precedence {
    fn from(order: Order) -> Self {
        let (mut later, mut rows) = (MoveSet(u8::MAX), 0);
        for step in order.moves() {
            later = later.without(step);
            rows |= u64::from(later.0) << (8 * step.index());
        }
        Self(rows)
    }
}
