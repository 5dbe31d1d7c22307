//! The instructions that a warm frame takes, then its painting, a purchase, and keypresses.
//!
//! Needs valgrind. The frame is at the height of the opening, with a purchase in flight. The shops
//! are three bundled ones, and a vendor with 300 goods and with 30,000.

#[path = "../../tradepost/benches/count/mod.rs"]
mod count;

use std::error::Error;
use std::hint::black_box;

use tradepost_host::Session;
use tradepost_load::{Loader, ShopFile};
use tradepost_screen::{Intent, Painter, Play, Settings, Theme, Viewport};

/// Random hash seeds move the cost of starting up by about 300,000 instructions. That is near the
/// cost of one frame, so frames are repeated more often than the steps that change the shop.
fn times(step: &str) -> u64 {
    if matches!(step, "build" | "paint") { 100 } else { 10 }
}

fn open(shop: &str) -> Result<ShopFile, Box<dyn Error>> {
    let loader = Loader::new().set("player.money=9999");
    let Ok(goods) = shop.parse::<usize>() else { return Ok(loader.open(shop)?) };
    let items = String::from_iter((0..goods).map(|at| format!("i{at:05}.price = 5\n")));
    let head = "format = 1\ncurrency.gold = {}\nvendor.v.shelf.s.items = ['*']\n[item]\n";
    Ok(loader.parse("goods.toml", &[head, &items].concat())?)
}

fn work(shop: &str, step: &str) -> Result<(), Box<dyn Error>> {
    let file = open(shop)?;
    let mut session = Session::new(file.catalog(), 0);
    session.begin()?;
    let mut play = Play::new(session, Theme::of(&file)?, Settings::default(), 0.0);
    let first = play
        .frame(Viewport::default(), 0.0)
        .nodes
        .into_iter()
        .find(|it| it.label.starts_with("Buy "));
    play.input(Intent::Focus(first.ok_or("nothing is for sale")?.id), 600.0);
    play.input(Intent::Confirm, 600.0);
    let (viewport, mut painter) = (Viewport::default(), Painter::new());
    let frame = play.frame(viewport, 700.0);
    painter.paint(&frame, viewport);
    if step == "search" {
        play.input(Intent::Type('/'), 700.0);
    }
    for turn in 0..times(step) as usize {
        match step {
            "build" => _ = black_box(play.frame(viewport, 700.0)),
            "paint" => _ = black_box(painter.paint(&frame, viewport)),
            "buy" => play.input(Intent::Confirm, 700.0),
            "count" => play.input(Intent::Type('+'), 700.0),
            // The first of these letters is in every name, and the last in few.
            "search" => play.input(Intent::Type(b"i0012\x08\x08\x08\x08\x08"[turn].into()), 700.0),
            _ => {}
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if let [shop, step] = &count::arguments()[..] {
        return work(shop, step);
    }
    for shop in ["tower", "cards", "market", "300", "30000"] {
        let base = count::instructions(&[shop, "nothing"])?;
        let name = if shop.parse::<usize>().is_ok() {
            format!("{shop} goods")
        } else {
            format!("`{shop}`")
        };
        let steps = [
            ("build", "Building a frame of"),
            ("paint", "Painting a frame of"),
            ("buy", "A purchase on the screen of"),
            ("count", "A key that changes the quantity at"),
            ("search", "A letter of the search at"),
        ];
        for (step, what) in &steps[..if name.ends_with("goods") { 5 } else { 3 }] {
            println!(
                "{what} {name}: {}",
                count::instructions(&[shop, step])?.saturating_sub(base) / times(step)
            );
        }
    }
    Ok(())
}
