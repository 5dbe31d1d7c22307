use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use crate::failure::{Failure, show};
use crate::preferences::{self, Preferences};
use crate::save_slot::SaveSlot;
use crate::shop_args::Settings;
use crate::terminal;
use crate::window::{self, Chosen, Setup};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A shop file, or a bundled shop: tower, cards, market, spire, joker, tavern, village, caravan, arcade, forge or bazaar [default: ask]
    shop: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Play in the terminal, as also happens where there is no display
    #[arg(long)]
    text: bool,
    /// Show the dials that set standing, the day and other variables, as the key D does
    #[arg(long)]
    dials: bool,
    /// The run's seed [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Resume the run in this file, and keep it there after each change
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    preferences: Preferences,
}

impl From<Options> for Args {
    fn from(options: Options) -> Self {
        Self { shop: None, options }
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let Options { text, dials, seed, save, settings, preferences } = self.options;
        // Short enough to read out to a friend.
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
        let setup = Setup { loader: settings.loader(), slot: SaveSlot(save), seed, dials };
        let choose = |shop| {
            setup.choose(shop).inspect(|Chosen { shop, .. }| {
                show(&shop.warnings());
                show(preferences.unknown_language(&shop.theme).as_slice());
            })
        };
        if !text && window::is_possible() {
            let chosen = self.shop.clone().map(choose).transpose()?;
            match window::run(&setup, chosen, preferences.over(preferences::stored())) {
                Ok(()) => return Ok(()),
                Err(error) => writeln!(
                    anstream::stderr(),
                    "No window could open ({error}), so the shop is in the terminal.\n"
                )?,
            }
        }
        match self.shop.map_or_else(terminal::choose_shop, |shop| Ok(Some(shop)))? {
            Some(shop) => terminal::play(choose(shop)?.session, &setup.slot),
            None => Ok(()),
        }
    }
}
