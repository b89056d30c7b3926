//! Every way in which a call can fail.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The caller's input is wrong; the text names the cause.
    #[error("{0}")]
    Invalid(String),
    /// Someone else's walk was understood, and is not a knight's walk.
    #[error("{0}")]
    Illegal(String),
    /// A theorem rules out the tour that was asked for.
    #[error("{0}")]
    NoTour(String),
    /// The answer exists, but lies past a stated limit.
    #[error("{0}")]
    Limit(String),
    #[error("not enough memory: this needs another {} MB", .0.div_ceil(1_000_000))]
    Memory(usize),
    #[error("interrupted")]
    Interrupted,
}

pub type Result<T> = std::result::Result<T, Error>;

/// An [`Error::Invalid`] from a format string.
macro_rules! invalid {
    ($($format:tt)*) => { $crate::Error::Invalid(format!($($format)*)) };
}
pub(crate) use invalid;

/// An [`Error::Illegal`] from a format string.
macro_rules! illegal {
    ($($format:tt)*) => { $crate::Error::Illegal(format!($($format)*)) };
}
pub(crate) use illegal;
