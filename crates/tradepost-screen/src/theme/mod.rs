//! How a screen looks, moves and sounds, as read from the shop file.

mod keys;
mod motion;

use std::sync::Arc;

use tradepost_load::{Diagnostics, ShopFile};

pub(crate) use keys::{Backdrop, Base, Bay, Burst, Keys, Origin, Style};
pub(crate) use motion::{Motion, Pose};

/// A screen's layout, colours, timings and sounds. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Theme(pub(crate) Arc<Keys>);

impl Theme {
    /// The theme that a shop file picks in `[screen]`, with the file's overrides.
    ///
    /// # Errors
    /// Everything that is wrong with that table.
    pub fn of(file: &ShopFile) -> Result<Self, Diagnostics> {
        file.section("screen", |own: Keys| own.theme.text()).map(|keys| Self(Arc::new(keys)))
    }
}

impl Base {
    fn text(self) -> &'static str {
        match self {
            Self::Ledger => include_str!("../../themes/ledger.toml"),
            Self::Prism => include_str!("../../themes/prism.toml"),
            Self::Casino => include_str!("../../themes/casino.toml"),
        }
    }
}

/// The JSON Schema of shop files, `[screen]` included.
pub fn schema() -> String {
    tradepost_load::schema::<Keys>()
}
