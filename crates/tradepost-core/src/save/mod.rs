//! Saves: the state by string id, inside an envelope with a version and a checksum.

mod envelope;
mod format;
mod memory;
mod mend;
mod restore;

use crate::catalog::Contents;
use crate::game::player::Player;
use crate::state::State;
pub use envelope::SaveError;
use format::Saved;
use restore::Restored;
pub use restore::SaveWarning;

pub(crate) fn write(catalog: &Contents, state: &State, player: Option<&Player>) -> String {
    let mut saved = Saved::new(catalog, state, player);
    saved.mend();
    envelope::seal(&saved)
}

pub(crate) fn read(catalog: &Contents, text: &str) -> Result<Restored, SaveError> {
    restore::restore(catalog, envelope::open(text)?)
}
