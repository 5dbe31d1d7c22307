//! The time to build each bundled shop's busiest frame, while everything is bought as it opens.

use std::hint::black_box;
use std::time::Instant;

use tradepost_core::Session;
use tradepost_load::{Loader, bundled_names};
use tradepost_screen::{Intent, Play, Settings, Theme, Viewport};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for shop in bundled_names() {
        let loader = Loader::new().set("player.money=9999");
        let loader = if shop == "tower" {
            loader.set("vendor.shop.shelf.goods.rarities={red=1}")
        } else {
            loader
        };
        let file = loader.open(shop)?;
        let mut session = Session::new(file.catalog(), 0);
        session.begin()?;
        let mut play = Play::new(session, Theme::of(&file)?, Settings::default(), 0.0);
        let mut busiest = (0.0, 0);
        for step in 0..60 {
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
            let (median, triangles) = times[50];
            if median.as_secs_f64() > busiest.0 {
                busiest = (median.as_secs_f64(), triangles);
            }
        }
        println!("{shop}: {:.3} ms, {} triangles", busiest.0 * 1e3, busiest.1);
    }
    Ok(())
}
