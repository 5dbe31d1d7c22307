use std::fmt;

/// Why a request has no answer. It is the programmer's or the designer's to mend, not the player's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub fix: String,
}

impl Mistake {
    /// One from what is wrong, and what to do about it.
    pub fn new(message: impl ToString, fix: &str) -> Self {
        Self { message: message.to_string(), fix: fix.into() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.message, self.fix)
    }
}

impl std::error::Error for Mistake {}
