use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use tradepost::Session;

use crate::failure::{Failure, show};
use crate::shop_args::Settings;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A shop file, or a bundled shop: tower, cards or market [default: ask]
    shop: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Play in the terminal
    #[arg(long)]
    text: bool,
    /// The run's seed [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    settings: Settings,
}

impl From<Options> for Args {
    fn from(options: Options) -> Self {
        Self { shop: None, options }
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let Options { seed, settings, .. } = self.options;
        // Short enough to read out to a friend.
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
        let Some(shop) = self.shop.map_or_else(terminal::choose_shop, |shop| Ok(Some(shop)))?
        else {
            return Ok(());
        };
        let file = settings.loader().open(shop)?;
        show(&file.warnings());
        terminal::play(Session::new(file.catalog(), seed))
    }
}
