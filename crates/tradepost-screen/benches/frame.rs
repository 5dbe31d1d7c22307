//! The instructions that a warm frame of each bundled shop takes, and then its painting.
//!
//! Needs valgrind. The frame is at the height of the opening, with a purchase in flight.

use std::error::Error;
use std::hint::black_box;
use std::process::Command;

use tradepost_core::Session;
use tradepost_load::{Loader, bundled_names};
use tradepost_screen::{Intent, Painter, Play, Settings, Theme, Viewport};

const TIMES: u64 = 50;

fn work(shop: &str, frames: u64, paintings: u64) -> Result<(), Box<dyn Error>> {
    let file = Loader::new().set("player.money=9999").open(shop)?;
    let mut session = Session::new(file.catalog(), 0);
    session.begin()?;
    let mut play = Play::new(session, Theme::of(&file)?, Settings::default(), 0.0);
    [Intent::Next, Intent::Confirm].into_iter().for_each(|intent| play.input(intent, 600.0));
    let (viewport, mut painter) = (Viewport::default(), Painter::new());
    let frame = play.frame(viewport, 700.0);
    (0..=frames).for_each(|_| _ = black_box(play.frame(viewport, 700.0)));
    (0..=paintings).for_each(|_| _ = black_box(painter.paint(&frame, viewport)));
    Ok(())
}

fn count(shop: &str, frames: u64, paintings: u64) -> Result<u64, Box<dyn Error>> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]);
    valgrind.arg(std::env::current_exe()?).args([
        shop,
        &frames.to_string(),
        &paintings.to_string(),
    ]);
    let report = String::from_utf8(valgrind.output()?.stderr)?;
    let (_, count) = report.rsplit_once("refs:").ok_or("valgrind gave no count")?;
    Ok(count.trim().replace(',', "").parse()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, shop, frames, paintings] = &Vec::from_iter(std::env::args())[..] {
        return work(shop, frames.parse()?, paintings.parse()?);
    }
    for shop in bundled_names() {
        let base = count(shop, 0, 0)?;
        let (frame, painting) = (count(shop, TIMES, 0)? - base, count(shop, 0, TIMES)? - base);
        println!("{shop}: {} to build, {} to paint", frame / TIMES, painting / TIMES);
    }
    Ok(())
}
