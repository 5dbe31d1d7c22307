//! Plays many runs of a shop through the real engine, and reports on its balance.
//!
//! ```
//! use tradepost::Command;
//! use tradepost_sim::{Report, Simulation, Strategy, Turn};
//!
//! /// Buys the first thing that it can afford, and leaves.
//! struct Hasty;
//!
//! impl Strategy for Hasty {
//!     fn name(&self) -> &str {
//!         "hasty"
//!     }
//!
//!     fn shop(&self, turn: &mut Turn) {
//!         let offers = Vec::from_iter(turn.counter().offers().map(|offer| offer.id()));
//!         offers.into_iter().any(|offer| turn.execute(Command::buy_offer(offer, 1)).is_ok());
//!     }
//! }
//!
//! let catalog = tradepost::load("cards")?;
//! let results = Simulation::new(&catalog).players(vec![Box::new(Hasty)]).runs(500).run();
//! assert!(results.players[0].purchases.value > 5.0);
//! let page = Report::new(results).to_html();
//! # assert!(page.contains("hasty"));
//! # Ok::<(), tradepost::Diagnostics>(())
//! ```

mod crowd;
mod estimate;
mod goals;
mod market;
mod players;
mod rare;
mod report;
mod results;
mod route;
mod simulation;
mod sweep;
mod tally;
mod tune;
mod turn;

pub use crowd::{Crowd, SellOut};
pub use estimate::Estimate;
pub use goals::{Judged, Standing};
pub use players::{bundled_player, bundled_players};
pub use report::{Report, set_flags, some_of};
pub use results::{
    Collected, CurrencyResults, Extreme, Flows, MoneyAt, PlayerResults, Popularity, Results, Spread,
};
pub use simulation::Simulation;
pub use sweep::swept;
pub use tune::{Tuner, Tuning};
pub use turn::{Strategy, Turn};
