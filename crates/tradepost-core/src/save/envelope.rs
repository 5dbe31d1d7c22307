use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::base::dice::hash;

const VERSION: u64 = 2;
/// How every save begins.
pub const SAVE_OPENING: &str = r#"{"tradepost_save":"#;

/// Why a save was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The text is not a Tradepost save.
    NotASave,
    /// A later Tradepost wrote the save, in this version of the format.
    Newer(u64),
    /// The save is truncated.
    Cut,
    /// The save was changed after it was written.
    Damaged,
    /// The save is only a part, and lacks the world's record.
    NoWorld,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => write!(f, "this is not a Tradepost save"),
            Self::Newer(version) => {
                write!(
                    f,
                    "this save has format {version}, and this Tradepost reads up to {VERSION}"
                )
            }
            Self::NoWorld => {
                write!(f, "this is only a part of a save: it lacks the world's record")
            }
            Self::Cut => write!(f, "this save is cut short"),
            Self::Damaged => write!(f, "this save is damaged: it changed after it was written"),
        }
    }
}

impl std::error::Error for SaveError {}

fn checksum(state: &str) -> String {
    format!("{:016x}", hash(state))
}

pub(super) fn seal(state: &impl Serialize) -> String {
    let state = serde_json::to_string(state).expect("a save has only text and integer keys");
    format!(r#"{SAVE_OPENING}{VERSION},"checksum":"{}","state":{state}}}"#, checksum(&state))
}

pub(super) fn parse<'a, T: Deserialize<'a>>(state: &'a RawValue) -> Result<T, SaveError> {
    serde_json::from_str(state.get()).map_err(|_| SaveError::Damaged)
}

/// Checks the envelope, and returns the format version and the state.
pub(super) fn open(text: &str) -> Result<(u64, &RawValue), SaveError> {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        tradepost_save: u64,
        #[serde(default)]
        checksum: String,
        #[serde(borrow)]
        state: Option<&'a RawValue>,
    }
    let text = text.trim_start_matches('\u{feff}').trim();
    let envelope: Envelope =
        serde_json::from_str(text).map_err(|error| match text.starts_with(SAVE_OPENING) {
            _ if SAVE_OPENING.starts_with(text) => SaveError::Cut,
            true if error.is_eof() => SaveError::Cut,
            true => SaveError::Damaged,
            false => SaveError::NotASave,
        })?;
    match (envelope.tradepost_save, envelope.state) {
        (version @ 1..=VERSION, Some(state)) if checksum(state.get()) == envelope.checksum => {
            Ok((version, state))
        }
        (version, _) if version > VERSION => Err(SaveError::Newer(version)),
        _ => Err(SaveError::Damaged),
    }
}
