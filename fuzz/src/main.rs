//! Feeds one of our parsers, named by `PARSER`, and then uses whatever it accepts.
#![no_main]

use std::hint::black_box;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use tradepost::{Catalog, Loader, Script, Session};

const SHOP: &str = "format = 1\ncurrency.g = { decimals = 2, units = { gp = 10, sp = 1 } }
    vendor.v.shelf.s = { items = ['*'], reroll = 1 }\n";
const TOUR: &str = "earn 900\nvisit v 1\nlook\nwhy a\nbuy s/1 2\nsell a 2\nreroll s";
const RUN: &str = "next\nbuy goods/1\ngive arc\ngive helix\ngive vault\nassemble tower\nlook\nroster @5
    roster @5 off\nsell @1\nset day 9\ndisassemble @5\nsell arc 2 confirm\nwhy arc\nvisit salvage 3";

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap());
static TOWER: LazyLock<Catalog> = LazyLock::new(|| {
    let loader = Loader::new().set("vendor.shop.shelf.goods.reroll=5").set("pricing.demand={}");
    loader.set("vendor.shop.money=99").open("tower").unwrap().catalog().clone()
});

fn play(session: &mut Session, script: &str) {
    let Ok(script) =
        Script::parse("script", script).map_err(|faults| black_box(faults.to_string()))
    else {
        return;
    };
    for statement in script.statements().filter(|line| !["save", "load"].contains(&line.verb())) {
        black_box(match statement.run(session, None) {
            Ok(outcome) if session.player.totals().values().sum::<i64>() < 99 => {
                statement.to_json(&outcome, session)
            }
            Ok(_) => return,
            Err(error) => error.to_string(),
        });
    }
    session.restore(&session.save()).unwrap();
}

fn load(loader: Loader, rest: &str) {
    match loader.parse("shop", &format!("{SHOP}{rest}")) {
        Ok(file) => {
            black_box((file.warnings().to_string(), file.catalog().price_ranges().count()));
            play(&mut Session::new(file.catalog(), 0), TOUR);
        }
        Err(faults) => _ = black_box(faults.to_string()),
    }
}

fn example() -> String {
    match PARSER.as_str() {
        "formula" => "if(not day >= 2 or 1 != 0, lerp(price, value / standing, 0.5), clamp(round_even(-1e3), 1, min(2, 3)))".into(),
        "script" => RUN.into(),
        "cell" => "id;name;price;fraction;data.x\na;\"é\";1.200,50 gp - $2,000;55%;1e-3\n".into(),
        _ => {
            let mut session = Session::new(&TOWER, 0);
            play(&mut session, &RUN[..RUN.find("look").unwrap()]);
            session.save().split_once("\"state\":").unwrap().1.strip_suffix('}').unwrap().into()
        }
    }
}

// Starts from a valid input, which blind mutation would take long to find.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, _seed: u32| {
    if size > 4 {
        return fuzzer_mutate(data, size, most);
    }
    let example = example();
    let size = example.len().min(most);
    data[..size].copy_from_slice(&example.as_bytes()[..size]);
    size
});

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match PARSER.as_str() {
        "formula" => load(
            Loader::new(),
            &format!(
                "item.a.price = [1, 9]\npricing.ask = '''{text}'''\npricing.bid = '''{text}'''"
            ),
        ),
        "script" => play(&mut Session::new(&TOWER, 0), &text),
        "cell" => {
            black_box(tradepost::shop_for_table("t", bytes).ok());
            load(Loader::new().file("t", bytes), "table.t.file = 't'");
        }
        _ => {
            // With a true checksum, so that the reader goes on to the contents.
            let sum = text.trim().bytes().fold(0xCBF2_9CE4_8422_2325_u64, |sum, byte| {
                (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
            });
            let mut session = Session::new(&TOWER, 0);
            if session
                .restore(&format!(
                    r#"{{"tradepost_save":1,"checksum":"{sum:016x}","state":{text}}}"#
                ))
                .is_ok()
            {
                play(&mut session, &RUN[5..]);
                play(&mut session, "reroll goods\nnext\nlook");
            }
        }
    }
});
