//! The board's rotations and reflections. They act on a start and an order together: the image of
//! a walk is the walk of the images.

use crate::{Board, Move, Order, Square};

/// Bit 2 transposes; then bit 0 flips the rows and bit 1 the columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Those that map the board onto itself: eight of a square, four of a rectangle.
    pub fn of(board: Board) -> &'static [Self] {
        &Self::ALL[..if board.rows() == board.cols() { 8 } else { 4 }]
    }

    pub fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// `board` is the board that the image lies on.
    pub fn square(self, board: Board, square: Square) -> Square {
        let Square { row, col } = if self.transposes() { square.transposed() } else { square };
        Square::new(
            if self.0 & 1 != 0 { board.rows() - 1 - row } else { row },
            if self.0 & 2 != 0 { board.cols() - 1 - col } else { col },
        )
    }

    pub fn step(self, step: Move) -> Move {
        // The moves are numbered round a circle, where a reflection is `axis - index`.
        let reflect = |index: usize, bit: u8, axis: usize| match self.0 & bit {
            0 => index,
            _ => axis.wrapping_sub(index),
        };
        Move::from_index(reflect(reflect(reflect(step.index(), 4, 5), 1, 3), 2, 7))
    }

    pub fn order(self, order: Order) -> Order {
        order.map(|step| self.step(step))
    }
}
