//! Boards and their squares.

use std::fmt;

use crate::{Move, Result, error::invalid};

/// Boards have fewer squares than this, so that every move number fits in an `i32`.
const SQUARE_LIMIT: i64 = 1 << 31;

/// Counted from 0, with row 0 on top.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: i64,
    pub col: i64,
}

impl Square {
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// The square one move on, which may be off the board.
    pub fn after(self, step: Move) -> Self {
        let (drow, dcol) = step.delta();
        Self::new(self.row + drow, self.col + dcol)
    }

    pub fn move_to(self, other: Self) -> Option<Move> {
        Move::from_delta((other.row - self.row, other.col - self.col))
    }

    pub fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    rows: i64,
    cols: i64,
}

impl Board {
    pub fn new(rows: i64, cols: i64) -> Result<Self> {
        if rows < 1 || cols < 1 {
            return Err(invalid!("each side must be at least 1, not {}", rows.min(cols)));
        }
        if rows.saturating_mul(cols) >= SQUARE_LIMIT {
            return Err(invalid!("{rows}x{cols} is past the limit: a board has fewer than 2^31 squares"));
        }
        Ok(Self { rows, cols })
    }

    pub fn rows(self) -> i64 {
        self.rows
    }

    pub fn cols(self) -> i64 {
        self.cols
    }

    pub fn area(self) -> usize {
        (self.rows * self.cols) as usize
    }

    /// The shorter side, then the longer.
    pub fn sides(self) -> (i64, i64) {
        (self.rows.min(self.cols), self.rows.max(self.cols))
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Where `square` is once the board is turned to have at least as many rows as columns, and back.
    pub(crate) fn upright(self, square: Square) -> Square {
        if self.cols > self.rows { square.transposed() } else { square }
    }

    pub fn contains(self, square: Square) -> bool {
        (0..self.rows).contains(&square.row) && (0..self.cols).contains(&square.col)
    }

    pub fn check(self, square: Square) -> Result<Square> {
        if self.contains(square) {
            return Ok(square);
        }
        Err(invalid!(
            "{square} is off the {self} board, which runs from (0, 0) to {}",
            self.square(self.area() - 1)
        ))
    }

    /// The place of a square in row-major order.
    pub fn index(self, square: Square) -> usize {
        (square.row * self.cols + square.col) as usize
    }

    pub fn square(self, index: usize) -> Square {
        let (index, cols) = (index as u32, self.cols as u32);
        Square::new((index / cols).into(), (index % cols).into())
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Square::new(row, col)))
    }

    pub fn neighbours(self, square: Square) -> impl Iterator<Item = Square> {
        Move::ALL.into_iter().map(move |step| square.after(step)).filter(move |&next| self.contains(next))
    }

    /// Reads a name such as `e4`.
    pub fn parse_square(self, name: &str) -> Result<Square> {
        let algebraic = Algebraic::parse(name.trim());
        self.place(algebraic.ok_or_else(|| invalid!("{name:?} is not a square such as \"e4\""))?)
    }

    pub fn place(self, name: Algebraic) -> Result<Square> {
        let square = Square::new(self.rows - name.rank, name.file - 1);
        if self.contains(square) {
            return Ok(square);
        }
        let last = Algebraic { file: self.cols, rank: self.rows };
        Err(invalid!("{name} is off the {self} board, which runs from a1 to {last}"))
    }

    pub fn name(self, square: Square) -> Algebraic {
        Algebraic { file: square.col + 1, rank: self.rows - square.row }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A square as chess players name it: a1 is bottom left, and file `aa` follows `z`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Algebraic {
    pub file: i64,
    pub rank: i64,
}

impl Algebraic {
    pub fn parse(name: &str) -> Option<Self> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=7).contains(&letters.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let file = letters.bytes().fold(0, |file, letter| 26 * file + i64::from(letter & 0x1f));
        Some(Self { file, rank: digits.parse().ok()? })
    }
}

impl fmt::Display for Algebraic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut letters, mut file) = (String::new(), self.file);
        while file > 0 {
            letters.insert(0, char::from(b'a' + ((file - 1) % 26) as u8));
            file = (file - 1) / 26;
        }
        write!(f, "{letters}{}", self.rank)
    }
}
