//! Each thing that a shop file can say, on both sides of the line between safe and not.

use crate::support::{audit, shop, summary, verdict};

/// Ore at 100 from a mine, and a port that buys it. `mine` and `port` are more keys for each.
fn trade(mine: &str, port: &str, rest: &str) -> String {
    format!(
        "[item.ore]\nprice = 100\n[vendor.mine.shelf.goods]\nitems = ['ore']\n{mine}\n[vendor.port]\nbuys = ['ore']\n{port}\n{rest}"
    )
}

#[test]
fn a_tie_is_no_finding() {
    assert_eq!(verdict(&trade("", "pricing.bid = 100", "")), "safe");
    assert_eq!(verdict(&trade("", "pricing.bid = 101", "")), "exploit loop");
}

#[test]
fn one_coin_makes_a_flip() {
    let paying = |bid| {
        verdict(&format!(
            "[pricing]\nguard = false\nbid = {bid}\n[item.ore]\nprice = 100
            [vendor.mine]\nbuys = ['ore']\nshelf.goods.items = ['ore']"
        ))
    };
    assert_eq!([paying(100), paying(101)], ["safe", "exploit flip"]);
}

#[test]
fn limits_make_a_route_of_a_loop_and_measure_it() {
    for (mine, port, gain) in [
        ("stock = 5\nrestock = 7", "", 150),
        ("slots = 3\nstock = 2", "", 180),
        ("", "quota = 4", 120),
        ("", "money = 1000", 210),
        ("stock = 3", "quota = 2", 60),
    ] {
        let report = audit(&shop(&trade(mine, &format!("pricing.bid = 130\n{port}"), "")));
        assert_eq!(
            (summary(&report).as_str(), report.findings[0].most_gain),
            ("safe route", Some(gain)),
            "{report}"
        );
    }
    assert_eq!(verdict(&trade("", "pricing.bid = 130\nmoney = 129", "")), "safe");
}

#[test]
fn a_routes_bound_counts_the_last_lap_that_a_quota_cuts_short() {
    let report = audit(&shop(
        "[item]\nore.price = 10\nsack = { price = 9, gives = { ore = 2 } }
        [vendor.mine]\nbuys = []\nshelf.goods.items = ['sack']
        [vendor.port]\nbuys = ['ore']\npricing.bid = 10\nquota = 9",
    ));
    // Five sacks cost 45, and nine ore fetch 90.
    assert!(report.findings[0].most_gain >= Some(45), "{report}");
}

#[test]
fn a_vendor_whose_money_can_be_topped_up_is_no_limit() {
    let with_fence = |bid| {
        let rest = format!(
            "shelf.goods.items = ['salt']\n[item.salt]\nprice = 10\n[vendor.fence]\nbuys = ['salt']\npricing.bid = {bid}"
        );
        verdict(&trade("", "pricing.bid = 130\nmoney = 130", &rest))
    };
    // Thirteen salt put 130 in the till. They must fetch over 100 for the ore to pay.
    assert_eq!([with_fence(7), with_fence(8)], ["safe route", "exploit loop"]);
}

#[test]
fn variables_count_with_all_of_their_values_and_no_others() {
    let peak = |var: &str| {
        verdict(&trade(
            "",
            "pricing.bid = '110 - 40 * max(x - 2.5, 2.5 - x)'",
            &format!("[var]\nx = {var}"),
        ))
    };
    assert_eq!(peak("{ min = 0, max = 7 }"), "exploit loop");
    assert_eq!(peak("{ min = 0, max = 7, step = 1 }"), "safe");
    let twice = "pricing.bid = '390 * x * (1 - x)'";
    assert_eq!(verdict(&trade("", twice, "[var]\nx = { min = 0, max = 1 }")), "safe");
    assert_eq!(verdict(&trade("", "pricing.bid = '50 + day / 4'", "")), "exploit loop");
    assert_eq!(verdict(&trade("ask = '100 - visit'", "", "")), "exploit loop");
}

#[test]
fn goods_can_be_held_until_the_world_has_changed() {
    let report = audit(&shop(&trade(
        "",
        "pricing.bid = '90 * shortage'",
        "[var]\nshortage = { min = 1, max = 1.5 }",
    )));
    assert_eq!(
        report.findings[0].lap,
        ["set shortage 1", "visit mine", "buy ore", "set shortage 1.5", "visit port", "sell ore"]
    );
}

#[test]
fn what_the_game_can_add_to_a_buy_list_counts_and_a_refusal_beats_it() {
    let port = "[item.ore]\nprice = 100\n[vendor.mine.shelf.goods]\nitems = ['ore']\n[vendor.port]\nmay_buy = ['ore']\npricing.bid = 120\n";
    assert_eq!(
        [verdict(port), verdict(&format!("{port}refuses = ['ore']"))],
        ["exploit loop", "safe"]
    );
}

#[test]
fn a_perk_that_the_player_owns_is_given_in_the_setup() {
    let report = audit(&shop(&trade("ask = 'price * if(owned.seal, 0.4, 1)'", "", "[item.seal]")));
    assert_eq!(report.findings[0].setup, ["earn 40", "give seal"]);
}

#[test]
fn a_copy_keeps_its_traits_from_purchase_to_sale() {
    let priced = |ask: &str| {
        let traits = "[trait.grade]\nroll = [1, 20]\n[trait.finish]\npick = { none = 9, gilt = 1 }";
        verdict(&trade(
            &format!("ask = '{ask}'"),
            "pricing.bid = '10 * trait.grade + 50 * trait.finish.gilt'",
            traits,
        ))
    };
    assert_eq!(priced("10 * trait.grade + 50 * trait.finish.gilt"), "safe");
    assert_eq!(priced("10 * trait.grade + 49 * trait.finish.gilt"), "exploit loop");
}

#[test]
fn barter_and_other_currencies_can_close_a_loop() {
    let exchange = |gems, gold| {
        verdict(&format!(
            "default = true\n[currency.gem]\n[item]\nwool = {{ price = 10 }}
            swap = {{ cost = {{ wool = 3 }}, gives = {{ gem = {gems} }} }}
            cash = {{ cost = {{ gem = 2 }}, gives = {{ gold = {gold} }} }}
            [vendor.bank.shelf.all]\nitems = ['*']"
        ))
    };
    assert_eq!([exchange(5, 12), exchange(5, 13)], ["safe", "exploit loop"]);
}

#[test]
fn an_assembly_counts_as_its_parts() {
    let bounty = |gold| {
        verdict(&format!(
            "[item]\nhead = {{ price = 30 }}\nhaft = {{ price = 10 }}\naxe = {{ parts = ['head', 'haft'] }}
            bounty = {{ cost = {{ axe = 1 }}, gives = {{ gold = {gold} }} }}
            [vendor.smith.shelf.all]\nitems = ['*']"
        ))
    };
    assert_eq!([bounty(40), bounty(41)], ["safe", "exploit loop"]);
}

#[test]
fn a_recipe_takes_the_cheapest_rarity() {
    let melt = |bid| {
        verdict(&format!(
            "[rarity]\nplain = {{ price = 10 }}\nfine = {{ rank = 2, price = 90 }}\n[item]\nring = {{}}\ningot = {{ price = {bid}, fraction = 1 }}
            [vendor.smith]\nbuys = ['ingot']\nshelf.all = {{ items = ['ring'], rarities = {{ plain = 1, fine = 9 }} }}
            [recipe.melt]\nin.ring = 1\nout.ingot = 1"
        ))
    };
    assert_eq!([melt(10), melt(11)], ["safe", "exploit loop"]);
}

#[test]
fn a_pool_that_crafting_drains_is_a_limit() {
    let pool = |keys: &str| {
        verdict(&format!(
            "[item]\nseed = {{}}\nherb = {{ {keys} }}\n[recipe.grow]\nin.seed = 1\nout = {{ herb = 1 }}\n[recipe.thresh]\nin.herb = 1\nout.seed = 2"
        ))
    };
    assert_eq!([pool(""), pool("copies = 500")], ["exploit loop", "safe route"]);
}

#[test]
fn dust_that_is_nearly_free_is_no_loop() {
    let dust = "[item]\nrock = { price = 1 }\nsand = {}\ndust = {}\n[vendor.pit.shelf.all]\nitems = ['rock']
        [recipe.crush]\nin.rock = 1\nout.sand = 1000000000\n[recipe.grind]\nin.sand = 1\nout.dust = 1000000000";
    assert_eq!(verdict(dust), "safe");
}

const CURVE: &str = "[formula]\nrate = 'clamp(price + 2 * traded, 5, 50)'\n[pricing]\nask = 'rate'\nbid = 'rate - 1'\nguard = false
    [item.wheat]\nprice = 20\n[vendor.mill.shelf.goods]\nitems = ['wheat']\n";

#[test]
fn a_moving_price_is_safe_while_sales_walk_it_back() {
    assert_eq!(verdict(CURVE), "safe");
    assert_eq!(verdict(&CURVE.replace("rate - 1", "rate + 1")), "exploit flip");
}

#[test]
fn a_lock_or_a_buyback_climbs_a_curve_without_paying() {
    for (keys, verb) in [("lock = true", "lock"), ("[vendor.mill]\nbuyback = 1", "buyback")] {
        let report = audit(&shop(&format!("{CURVE}{keys}")));
        assert!(report.findings[0].lap.iter().any(|line| line.starts_with(verb)), "{report}");
        assert!(report.findings[0].fix.as_ref().unwrap().setting.contains(verb), "{report}");
    }
}

#[test]
fn an_assembly_gets_round_a_curve() {
    assert_eq!(
        verdict(&format!("{CURVE}[item.sheaf]\nparts = ['wheat', 'wheat', 'wheat']")),
        "exploit flip"
    );
}

#[test]
fn a_routes_bound_is_the_lower_of_its_limit_and_its_curve() {
    let most = |quota| {
        let port = format!("pricing.bid = 105\n{quota}");
        audit(&shop(&trade("ask = 'price + bought'", &port, ""))).findings[0].most_gain
    };
    assert_eq!(
        ["quota = 2", "quota = 100", ""].map(most),
        [5 + 4, 15, 5 + 4 + 3 + 2 + 1].map(Some)
    );
}

#[test]
fn a_route_comes_again_if_its_price_fades_or_resets() {
    let restocks = |key| {
        let counter = format!("[counter.heat]\nafter.buy = 'heat + 1'\n{key}");
        let text = trade("ask = 'price + heat'", "pricing.bid = 105", &counter);
        audit(&shop(&text)).findings[0].restocks
    };
    assert_eq!(
        ["", "resets = 7", "fade = 'max(0, heat - days)'"].map(restocks),
        [false, true, true]
    );
}

#[test]
fn a_long_pity_without_a_bound_is_followed_to_its_end() {
    let wish = |price| {
        verdict(&format!(
            "[counter.dry]\nafter.draw = 'if(kind.top, 0, dry + 1)'
            [item]\ngem = {{ bid = 1000, kind = 'top' }}\ndust = {{}}\nwish = {{ price = {price}, gives.l = 1 }}
            [loot.l]\nitems = ['gem', 'dust']\nodds = {{ gem = 'dry >= 39', dust = 'dry < 39' }}
            [vendor.stall]\nbuys = ['gem']\nshelf.goods.items = ['wish']"
        ))
    };
    assert_eq!([24, 26].map(wish), ["exploit farm", "safe"]);
}

#[test]
fn a_flip_is_one_in_a_vendors_own_currency_too() {
    let text = "default = true\n[currency.token]\n[item.ore]\nprice = 100\n[vendor.mine]\ncurrency = 'token'
        pricing = { guard = false, bid = 101 }\nshelf.goods = { items = ['ore'], stock = 1 }";
    assert_eq!(verdict(text), "exploit flip");
}

#[test]
fn a_choice_is_worth_the_mean_of_the_best_that_is_shown() {
    let pack = |price| {
        verdict(&format!(
            "[item]\ngem.bid = 100\npebble.bid = 40\ndust = {{}}\npack = {{ price = {price}, gives.pick = 1 }}
            [loot.pick]\nitems = ['gem', 'pebble', 'dust']\nchoices = 2
            [vendor.stall]\nbuys = ['gem', 'pebble']\nshelf.goods.items = ['pack']"
        ))
    };
    // Five in nine show a gem, and three more a pebble: 68.9.
    assert_eq!([68, 69].map(pack), ["exploit farm", "safe gamble"]);
}

#[test]
fn only_the_far_end_of_a_curve_feeds_a_loop() {
    let port =
        |bid| verdict(&format!("{CURVE}[vendor.port]\nbuys = ['wheat']\npricing.bid = {bid}"));
    assert_eq!([port(5), port(50), port(51)], ["safe", "safe route", "exploit loop"]);
    assert_eq!(verdict(&trade("ask = 'price + bought'", "pricing.bid = 150", "")), "safe route");
}

#[test]
fn a_rerolled_ask_falls_with_what_is_taken_only_as_far_as_the_stock() {
    let mine = "stock = 4\nreroll = 999\nask = 'price - 10 * taken'";
    let port = |bid| verdict(&trade(mine, &format!("pricing.bid = {bid}"), ""));
    assert_eq!([port(70), port(99)], ["safe", "safe route"]);
}

#[test]
fn a_slot_that_refills_is_endless() {
    assert_eq!(verdict(&trade("stock = 1\nrefill = 1", "pricing.bid = 101", "")), "exploit loop");
}

#[test]
fn a_slot_that_refills_at_random_is_judged_by_its_mean() {
    let with_junk = |junk: &str| {
        verdict(&format!(
            "[item]\ngem.price = 10\njunk = {{ {junk} }}\n[vendor.dealer.shelf.goods]\nitems = ['*']\nslots = 1\nrefill = 1
            [vendor.fence]\nbuys = ['gem']\npricing.fraction = 1.5"
        ))
    };
    // A player who holds all three copies is offered nothing but gems.
    let junk = ["price = 3", "price = 100", "price = 100, copies = 3"];
    assert_eq!(junk.map(with_junk), ["exploit farm", "safe gamble", "unknown"]);
    let weighted =
        ["0.5", "1.5", "'1.5 + standing'"].map(|it| format!("price = 10, weight = {it}"));
    assert_eq!(
        weighted.each_ref().map(String::as_str).map(with_junk),
        ["exploit farm", "safe gamble", "safe gamble"]
    );
}

#[test]
fn rerolls_are_judged_by_the_mean_and_the_best_shelf() {
    let gems = |reroll| {
        verdict(&format!(
            "[item.gem]\nprice = [300, 600]\n[vendor.dealer.shelf.goods]\nitems = ['gem']\nslots = 4\nreroll = {reroll}
            [vendor.fence]\nbuys = ['gem']\npricing.fraction = 1"
        ))
    };
    // The mean is 150.498, and the best 600.
    assert_eq!(
        [150, 151, 599, 600].map(gems),
        ["exploit farm", "safe route gamble", "safe route gamble", "safe route"]
    );
}

#[test]
fn a_farm_can_run_through_a_recipe() {
    let rings = |reroll| {
        verdict(&format!(
            "[item]\ngem = {{ price = 10 }}\nband = {{ price = 10 }}\nring = {{ price = 140 }}
            [vendor.dealer]\nbuys = ['ring']\nshelf.goods = {{ items = ['gem', 'band'], stock = 6, reroll = {reroll} }}
            [recipe.set]\nin = {{ gem = 3, band = 1 }}\nout.ring = 1"
        ))
    };
    assert_eq!([59, 60].map(rings), ["exploit farm", "safe route"]);
}

#[test]
fn what_cannot_be_replayed_is_unknown_and_says_why() {
    for (body, reason) in [
        (format!("cap = 120\n{}", trade("", "pricing.bid = 130", "")), "the cap on money"),
        (trade("", "pricing.bid = 130", "[player]\nslots = 0"), "the pack is too small"),
        (trade("", "pricing.bid = '50 + roster'", ""), "follow `roster`"),
    ] {
        let report = audit(&shop(&body));
        assert!(
            summary(&report) == "unknown" && report.unknown[0].message().contains(reason),
            "{report}"
        );
    }
}

#[test]
fn goods_that_come_late_in_the_game_are_found() {
    let late = |from| {
        verdict(&trade(
            &format!("weight = 'wave >= {from}'"),
            "pricing.bid = 130",
            "[var]\nwave = { min = 1, max = 20, step = 1 }",
        ))
    };
    assert_eq!([20, 21].map(late), ["exploit loop", "safe"]);
}

#[test]
fn a_quota_that_the_player_can_raise_without_end_is_no_limit() {
    let quota =
        |formula: &str| verdict(&trade("", &format!("pricing.bid = 130\nquota = '{formula}'"), ""));
    assert_eq!([quota("1 + bought"), quota("min(50, 1 + bought)")], ["exploit loop", "safe route"]);
}

#[test]
fn the_fix_for_a_rising_reroll_keeps_it_rising() {
    let report = audit(&shop(&trade("slots = 1\nreroll = '5 + rerolls'", "pricing.bid = 130", "")));
    let fix = report.findings[0].fix.as_ref().unwrap();
    assert!(
        fix.leaves_safe && fix.setting.ends_with("reroll=\"max(30, 5 + rerolls)\""),
        "{report}"
    );
}
