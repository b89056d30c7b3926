//! Warnsdorff's rule for knight's tours.
//!
//! | Part | Modules |
//! |---|---|
//! | Vocabulary, validated once | `moves`, `order`, `precedence`, `batch`, `board`, `symmetry`, `path`, `error` |
//! | Definitions and theorems | [`mod@reference`], [`existence`], `schedule` |
//! | The inner loop | [`kernel`] |
//! | Jobs | [`sweep`], [`ties`], [`solve`], [`audit`], [`text`] |
//! | Plumbing | `watch`, `parallel`, `memory`, `bitboard` |
//! | Python | `bindings`, behind the `python` feature |

pub mod audit;
mod batch;
#[cfg(feature = "python")]
mod bindings;
mod bitboard;
mod board;
mod error;
pub mod existence;
pub mod kernel;
mod memory;
mod moves;
mod order;
mod parallel;
mod path;
mod precedence;
pub mod reference;
mod schedule;
pub mod solve;
pub mod sweep;
mod symmetry;
pub mod text;
pub mod ties;
mod watch;

pub use board::{Algebraic, Board, Square};
pub use error::{Error, Result};
pub use kernel::{Tiebreak, walk};
pub use moves::{Move, MoveSet};
pub use order::{ORDER_COUNT, Order};
pub use path::Path;
pub use precedence::Precedence;
pub use schedule::squirrel_cull;
pub use symmetry::Symmetry;
pub use watch::Watch;
