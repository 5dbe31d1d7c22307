use tradepost::{Command, Number, Pack, Purse, Shop, StepKind, World};

use crate::support::{bundled, catalog, number, play, session};

const ROPE: &str = "[item.rope]\nprice = 100\n[vendor.v.shelf.s]\nitems = ['rope']\n";

#[test]
fn every_quote_has_a_breakdown_that_ends_in_its_price() {
    for name in tradepost::bundled_names() {
        let mut session = bundled(name, 1, &[]);
        session.begin().unwrap();
        let counter = session.counter();
        let asks = counter.offers().map(|offer| offer.ask());
        let bids = session.catalog().items().iter().map(|item| counter.bid(item.id()));
        let rerolls = counter
            .vendor()
            .unwrap()
            .shelves()
            .iter()
            .map(|shelf| counter.reroll_price(shelf.id()));
        for quote in asks.chain(bids).chain(rerolls).flatten() {
            assert_eq!(quote.breakdown().last().unwrap().value, quote.amount().into());
        }
    }
}

#[test]
fn a_breakdown_shows_inputs_rounding_and_the_guard() {
    let mut session = session(&format!("{ROPE}[pricing]\nbid = 'value * 1.255'"));
    play(&mut session, "visit v");
    let steps = session.counter().bid("rope").unwrap().breakdown();
    let steps = Vec::from_iter(steps.into_iter().map(|step| (step.kind, step.value)));
    use StepKind::{Formula, Guard, Input, Rounded};
    assert_eq!(
        steps,
        [(Input, "100"), (Formula, "125.5"), (Rounded, "126"), (Guard, "99")]
            .map(|(kind, n)| (kind, number(n)))
    );
}

#[test]
fn the_guard_reads_the_items_own_columns_and_shelves() {
    let mut session = session(
        "[pricing]\nask = 'price + data.tax'\nbid = 999
        [item]\nrope = { price = 100, data.tax = 20 }\ntwine = { price = 100, data.tax = 0 }
        [vendor.v.shelf]\ndear.items = ['rope']\ncheap = { items = ['twine'], ask = 'price / 2' }",
    );
    play(&mut session, "visit v; expect bid rope 119; expect bid twine 49");
}

#[test]
fn the_guard_takes_one_pass_over_the_whole_range_of_each_name() {
    for (ask, bid) in [
        ("price * x", 49),
        ("lerp(price * x, price * 0.9, standing / 100)", 49),
        ("price + x - x", 98),
        ("price + 50 / day", 99),
        ("price - day", 0),
        ("if(x > 9, 1, price)", 99),
    ] {
        let text = format!(
            "{ROPE}[var]\nx = {{ min = 0.5, max = 2 }}\n[pricing]\nfraction = 9\nask = '{ask}'"
        );
        play(&mut session(&text), &format!("visit v; expect bid rope {bid}"));
    }
}

#[test]
fn the_guard_belongs_to_a_vendor_and_to_a_rolled_rarity() {
    let text = |guard| {
        format!(
            "[pricing]\nfraction = 1\nguard = {guard}\n[rarity]\nwhite.price = [50, 150]\nblue.price = [300, 600]\n[item.gem]
             [vendor.w.shelf.s]\nitems = ['gem']\nrarities = {{ white = 1 }}
             [vendor.b.shelf.s]\nitems = ['gem']\nrarities = {{ blue = 1 }}"
        )
    };
    for (guard, blue) in [("true", 450), ("'everywhere'", 299)] {
        play(
            &mut session(&text(guard)),
            &format!(
                "visit w; give gem 1 white; expect bid gem 49; give gem 1 blue; expect bid gem {blue}"
            ),
        );
    }
}

#[test]
fn a_vendors_pricing_overrides_the_files_key_by_key() {
    let text = format!(
        "{ROPE}[pricing]\nfraction = 0.2\nask = 'price * 2'\n[vendor.v.pricing]\nfraction = 0.3"
    );
    play(
        &mut session(&text),
        "expect bid rope 20; visit v; expect ask rope 200; expect bid rope 30",
    );
}

#[test]
fn variables_are_held_to_their_range_and_step() {
    let text = format!(
        "{ROPE}[var]\nx = {{ min = 1, max = 10, step = 4, start = 5 }}\n[pricing]\nask = 'x'"
    );
    play(
        &mut session(&text),
        "expect ask rope 5; set x 99; expect ask rope 9; set x 2.9; expect ask rope 1; set x -4; expect ask rope 1",
    );
}

#[test]
fn what_cannot_be_priced_or_held_is_refused() {
    play(
        &mut session(&format!("{ROPE}[pricing]\nask = '1 / standing'")),
        "visit v; buy rope; expect refused no_price",
    );
    play(
        &mut session(&format!("{ROPE}[pricing]\nask = 'price * 1e15'")),
        "visit v; buy rope; expect refused too_large",
    );
    play(
        &mut session(ROPE),
        "visit v; buy rope 99999999999999999999; expect refused too_large; buy rope 1000000000000000; expect refused too_large
         give rope 1000000000000000; give rope; expect refused too_large; sell rope 1000000000000000; expect refused too_large
         earn 1000000000000000; earn 1; expect refused too_large; earn 99999999999999999999; expect refused too_large
         earn -1; expect refused bad_quantity",
    );
    play(&mut bundled("tower", 0, &[]), "give arc 10001; expect refused too_large");
}

#[test]
fn several_units_come_from_the_cheapest_offers_first() {
    let mut session = session(
        "[player]\nmoney = 999\n[item.gem]\nprice = [1, 99]\n[vendor.v.shelf.s]\nitems = ['gem']\nslots = 3",
    );
    play(&mut session, "visit v");
    let mut asks =
        Vec::from_iter(session.counter().offers().map(|offer| offer.ask().unwrap().amount()));
    asks.sort_unstable();
    play(
        &mut session,
        &format!(
            "buy gem 4; expect refused sold_out; buy gem 2 at {}; expect ask gem {}",
            asks[0] + asks[1],
            asks[2]
        ),
    );
}

#[test]
fn a_vendor_refuses_a_visit_that_it_has_forgotten() {
    let mut session = session(&format!("{ROPE}slots = 1"));
    play(&mut session, &String::from_iter((1..=70).map(|visit| format!("visit v {visit};"))));
    play(
        &mut session,
        "visit v 7; visit v 6; expect refused visit_forgotten; visit v 0; expect refused visit_forgotten",
    );
    let size = session.save().len();
    play(&mut session, &String::from_iter((71..=99).map(|visit| format!("visit v {visit};"))));
    assert!(session.save().len() < size + 50);
}

#[test]
fn a_game_with_stacks_only_and_wild_numbers_still_trades_safely() {
    struct Game(i64, i64);
    impl World for Game {
        fn var(&self, _: &str) -> Option<Number> {
            Some(i64::MAX.into())
        }
    }
    impl Purse for Game {
        fn balance(&self, _: &str) -> i64 {
            self.0
        }
        fn add_money(&mut self, _: &str, amount: i64) {
            self.0 += amount;
        }
    }
    impl Pack for Game {
        fn count(&self, _: &str) -> i64 {
            self.1
        }
        fn add_items(&mut self, _: &str, count: i64) {
            self.1 += count;
        }
    }
    let mut shop = Shop::new(
        &catalog(&format!("{ROPE}[pricing]\nstanding = {{}}\n[trait.wear]\nroll = [1, 9]")),
        0,
    );
    let mut game = Game(i64::MAX, 0);
    shop.execute(Command::visit("v", 0), &mut game).unwrap();
    shop.execute(Command::buy("rope", 2), &mut game).unwrap();
    assert_eq!((i64::MAX - game.0, game.1), (184, 2));
}

#[test]
fn a_vendor_who_cannot_pay_for_the_newest_copy_does_not_take_an_older_one() {
    let mut session = bundled("tower", 0, &["vendor.salvage.money=100"]);
    play(
        &mut session,
        "give arc 1 white; give arc 1 blue; visit salvage; sell arc; expect refused vendor_broke",
    );
}

#[test]
fn a_vendor_overrides_one_curve_and_keeps_the_files_other() {
    let curves = "[pricing]\nstanding = { ask = [1, 1], bid = [1, 1] }\n[vendor.v.pricing]\nstanding.ask = [1.2, 1]";
    play(
        &mut session(&format!("{ROPE}{curves}")),
        "visit v; expect ask rope 120; expect bid rope 50",
    );
}

#[test]
fn the_middle_of_a_band_is_rounded_as_the_formula_says() {
    let mut session = session(
        "[pricing]\nask = 'if(sale, 1, floor(price))'\nbid = '4 * floor(price) - 30'\nguard = false
        [item.a]\nprice = [10, 11]\n[vendor.v]\nbuys = ['a']",
    );
    play(&mut session, "visit v; expect bid a 10");
    assert_eq!(session.counter().ask("a").unwrap().amount(), 10);
}

#[test]
fn a_vendor_who_refuses_the_worthless_takes_all_else() {
    let body = format!(
        "{ROPE}[vendor.v]\nbuys = ['*']\n[item.ash]\nprice = 9\nfraction = 0\n[pricing]\nworthless = 'refuse'"
    );
    let script = "give rope; give ash; visit v; sell rope; expect money 50; sell ash; expect refused not_bought";
    play(&mut session(&body), script);
}

#[test]
fn a_cost_shows_its_rounding_only_where_there_is_some() {
    for (cost, is_rounded) in [("2", false), ("1.5", true)] {
        let mut session = session(&format!("{ROPE}[item.rope.cost]\nhemp = '{cost}'\n[item.hemp]"));
        play(&mut session, "visit v");
        let quote = session.counter().offers().next().unwrap().costs().next().unwrap().1.unwrap();
        let shows = quote.breakdown().iter().any(|step| step.kind == StepKind::Rounded);
        assert_eq!((quote.amount(), shows), (2, is_rounded));
    }
}

#[test]
fn the_guard_ignores_a_trait_that_the_item_cannot_have() {
    let more = "[item.gem]\nprice = 9\n[trait.flaw]\non = ['gem']\nroll = [1, 30]\n[pricing]\nask = 'price - trait.flaw'\nbid = 999";
    play(
        &mut session(&format!("{ROPE}{more}")),
        "visit v; expect ask rope 100; expect bid rope 99",
    );
}
