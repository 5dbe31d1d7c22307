//! The time to build each bundled shop's busiest frame, while everything is bought as it opens.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use tradepost_core::Session;
use tradepost_load::{Loader, ShopFile, bundled_names};
use tradepost_screen::{Intent, Play, Settings, Theme, Viewport};

/// A core that is shared with other work can halve its speed for seconds on end.
const PASSES: usize = 9;

/// The median time of the slowest of 60 instants, and its triangles.
fn busiest(file: &ShopFile) -> Result<(Duration, usize), Box<dyn Error>> {
    let mut session = Session::new(file.catalog(), 0);
    session.begin()?;
    let mut play = Play::new(session, Theme::of(file)?, Settings::default(), 0.0);
    let medians = (0..60).map(|step| {
        let now = f64::from(step) * 25.0;
        if (24..34).contains(&step) {
            play.input([Intent::Next, Intent::Confirm][step as usize % 2], now);
        }
        let mut times = Vec::from_iter((0..101).map(|_| {
            let start = Instant::now();
            let triangles = black_box(play.frame(Viewport::default(), now)).indices.len() / 3;
            (start.elapsed(), triangles)
        }));
        times.sort_unstable();
        times[50]
    });
    Ok(medians.max().unwrap_or_default())
}

fn main() -> Result<(), Box<dyn Error>> {
    for shop in bundled_names() {
        let loader = Loader::new().set("player.money=9999");
        let loader = if shop == "tower" {
            loader.set("vendor.shop.shelf.goods.rarities={red=1}")
        } else {
            loader
        };
        let file = loader.open(shop)?;
        let mut passes = (0..PASSES).map(|_| busiest(&file)).collect::<Result<Vec<_>, _>>()?;
        passes.sort_unstable();
        let ((quickest, triangles), (slowest, _)) = (passes[0], passes[PASSES - 1]);
        println!("{shop}: {quickest:.0?} to {slowest:.0?}, {triangles} triangles");
    }
    Ok(())
}
