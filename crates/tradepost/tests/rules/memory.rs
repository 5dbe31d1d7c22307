//! Clocks, counters, conditions and vendors' own terms.

use fastrand::Rng;
use tradepost::{
    Command, Instance, InstanceId, Loader, Pack, Purse, Refusal, SaveWarning, Session,
};

use crate::support::{HEAD, bundled, play, session};

const MODELLED: &str = "default = true\n[currency.seal]\n[player]\nmoney = 300\npack = { seal = 40 }
[var.day]\nmin = 1\nmax = 9999\nstep = 1\nforward = true
[counter.heat]\nper = ['vendor']\non = ['ore']\nmin = 0\nafter.buy = 'heat + 4'\nafter.sell = 'heat - 4'\nfade = 'heat - days'
[counter.week]\non = ['ore']\nafter.buy = 'week + 1'\nresets = '(day + 3) / 7'
[counter.dry]\nafter.draw = 'if(kind.top, 0, dry + 1)'
[pricing]\nask = 'price + heat'\nbid = 'value * fraction + heat'\nguard = false
[item]\nore = { price = 10, when = 'week < 5' }\njunk = {}\ngem.kind = 'top'
box = { price = 3, gives = { pull = 1, seal = 'if(bought == 0, 2, 1)' } }\npack = { price = 2, gives = { pick = 1 } }
[loot.pull]\nitems = ['junk', 'gem']\nodds = { junk = 'dry < 2', gem = 'dry >= 2' }
[loot.pick]\nitems = ['junk']\nchoices = 2
[vendor.a]\nwhen = 'mod(day, 4)'\nmoney = 30\nmoney_resets = 2\nbuys = ['ore']
shelf.s = { items = ['ore'], stock = 3, restock = 'day / 3', resells = true }\nshelf.t = { items = ['box', 'pack'], ask = 'price' }
[vendor.b]\ncurrency = 'seal'\nprices.ore = { ask = 2, bid = 1 }";

/// The same shop, written out by hand.
#[derive(Clone, Default)]
struct Model {
    day: i64,
    at: usize,
    /// Gold and seals, which are also what the two vendors deal in.
    money: [i64; 2],
    /// Ore, junk and gems.
    held: [i64; 3],
    /// By vendor, with its day.
    heat: [(i64, i64); 2],
    /// Each of these three has its period.
    week: (i64, i64),
    till: (i64, i64),
    stock: (i64, i64),
    dry: i64,
    boxes: i64,
    is_choosing: bool,
}

impl Model {
    fn is_open(&self, vendor: usize) -> bool {
        vendor == 1 || self.day % 4 != 0
    }

    fn visit(&mut self, vendor: usize) -> Option<()> {
        self.is_open(vendor).then(|| self.at = vendor)?;
        if vendor == 0 {
            self.till =
                if self.till.1 < (self.day - 1) / 2 { (30, (self.day - 1) / 2) } else { self.till };
            self.stock = if self.stock.1 < self.day / 3 { (3, self.day / 3) } else { self.stock };
        }
        Some(())
    }

    fn pay(&mut self, amount: i64) -> Option<()> {
        self.money[self.at] -= amount;
        self.till.0 += if self.at == 0 { amount } else { 0 };
        (self.is_open(self.at) && !self.is_choosing && self.money[self.at] >= 0 && self.till.0 >= 0)
            .then_some(())
    }

    fn trade_ore(&mut self, units: i64) -> Option<()> {
        let heat = (self.heat[self.at].0 - (self.day - self.heat[self.at].1)).max(0);
        let (after, week) = ((heat + 4 * units).max(0), (self.day + 3) / 7);
        self.pay(if units > 0 { [10, 2][self.at] + heat } else { -[5, 1][self.at] - after })?;
        self.heat[self.at] = (after, self.day);
        self.week = (if self.week.1 == week { self.week.0 } else { 0 } + units.max(0), week);
        self.stock.0 -= if self.at == 0 { units } else { 0 };
        self.held[0] += units;
        (self.held[0] >= 0 && self.stock.0 >= 0 && self.week.0 <= 5).then_some(())
    }

    fn draw(&mut self, is_gem: bool) {
        self.held[1 + usize::from(is_gem)] += 1;
        self.dry = if is_gem { 0 } else { self.dry + 1 };
    }

    fn act(&mut self, kind: u8) -> Option<()> {
        match kind {
            0 | 1 => self.visit(kind.into())?,
            2..5 => self.trade_ore(1)?,
            5 | 6 => self.trade_ore(-1)?,
            7 | 8 if self.at == 1 => return None,
            7 => {
                self.pay(3)?;
                (self.money[1], self.boxes) =
                    (self.money[1] + if self.boxes == 0 { 2 } else { 1 }, 1);
                self.draw(self.dry >= 2);
            }
            8 => self.pay(2).map(|()| self.is_choosing = true)?,
            _ => std::mem::take(&mut self.is_choosing).then(|| self.draw(false))?,
        }
        Some(())
    }
}

#[test]
fn random_play_agrees_with_a_model() {
    for seed in 0..60 {
        let (mut rng, mut session) = (Rng::with_seed(seed), session(MODELLED));
        let mut model =
            Model { day: 1, money: [300, 40], till: (30, 0), stock: (3, 0), ..Model::default() };
        play(&mut session, "visit a");
        let mut clock = 1;
        for step in 0..150 {
            clock = if rng.u8(..4) == 0 { (clock + rng.i64(-3..6)).max(1) } else { clock };
            session.player.set("day", clock);
            let kind = rng.u8(..11);
            let command = match kind {
                0 | 1 => Command::visit(["a", "b"][usize::from(kind)], 0),
                2..5 => Command::buy("ore", 1),
                5 | 6 => Command::sell("ore", 1),
                7 | 8 => Command::buy(["box", "pack"][usize::from(kind) - 7], 1),
                _ => Command::choose(Some(2)),
            };
            let mut next = Model { day: model.day.max(clock), ..model.clone() };
            let went = next.act(kind).map(|()| model = next).is_some();
            assert_eq!(
                session.execute(command.clone()).is_ok(),
                went,
                "{command:?} at {seed}/{step}"
            );
            let found = (
                ["gold", "seal"].map(|id| session.player.balance(id)),
                ["ore", "junk", "gem"].map(|id| session.player.count(id)),
            );
            assert_eq!(found, (model.money, model.held), "{command:?} at {seed}/{step}");
            session.shop.restore(&session.shop.save()).unwrap();
        }
    }
}

#[test]
fn a_clock_that_jumps_by_years_gives_nothing_twice_shuts_nothing_and_costs_no_room() {
    let sizes = [1_000_000, 9_000_000].map(|far| {
        let mut session = bundled("arcade", 0, &[]);
        play(
            &mut session,
            &format!("visit prizes; buy gift; buy fizz 3; set hour {far}; buy gift; buy fizz 3"),
        );
        for hour in [9, far / 2, far] {
            play(
                &mut session,
                &format!("set hour {hour}; leave; visit prizes; buy gift; expect refused sold_out"),
            );
            play(&mut session, "buy fizz; expect refused not_available");
        }
        play(&mut session, &format!("set hour {}; buy gift", far + 24));
        session.save().len()
    });
    assert!(sizes[1] <= sizes[0] + 8, "{sizes:?}");
}

#[test]
fn looking_and_visiting_do_not_change_how_a_counter_fades() {
    let asks = [1, 30].map(|step| {
        let mut session = bundled("caravan", 0, &[]);
        play(&mut session, "visit whitepan; buy rope 10");
        (1..=30 / step).for_each(|day| session.set("day", 1 + day * step).unwrap());
        session.counter().ask("rope").unwrap().breakdown()
    });
    assert_eq!(asks[0], asks[1]);
    assert!(asks[0].iter().any(|step| step.to_string().starts_with("scarcity = 0.30")), "{asks:?}");
}

#[test]
fn a_shut_offer_is_hidden_unless_it_has_a_hint() {
    let mut session = session(
        "[item]\na = { price = 1, when = 'day > 1' }\nb = { price = 1, when = 'day > 1', hint = 'Tomorrow' }\nc.price = 1
        [vendor.v]\nshelf.all.items = ['a', 'b']\nshelf.drawn = { items = ['*'], slots = 9, distinct = true }",
    );
    play(&mut session, "earn 9; visit v; buy all/1; expect refused not_available");
    let view = session.counter().view();
    let shown = Vec::from_iter(
        view.offers.iter().map(|it| (it.item.as_str(), it.available, it.hint.as_deref())),
    );
    assert_eq!(shown, [("b", false, Some("Tomorrow")), ("c", true, None)]);
    play(&mut session, "set day 2; buy a; buy b");
}

#[test]
fn what_is_resold_cannot_be_bought_back_as_well_or_flipped() {
    let mut session = session(
        "[item]\na.price = 10\nb.price = 10\n[trait.t]\non = ['b']\nroll = [1, 999]\n[pricing]\nfraction = 3
        [vendor.v]\nbuys = ['*']\nbuyback = 5\nshelf.s = { items = [], resells = true }",
    );
    play(
        &mut session,
        "earn 50; give a 2; give b; visit v; sell a 2 at 18; buy a; buyback; expect refused sold_out",
    );
    let traits = session.player.instances()[0].traits.clone();
    play(&mut session, "sell b; buyback; buy b; expect refused sold_out; sell b; buy b at 10");
    assert_eq!(session.player.instances()[0].traits, traits);
}

#[test]
fn a_counter_whose_rule_has_changed_starts_afresh_with_a_warning() {
    let mut old = session(MODELLED);
    play(&mut old, "visit a; buy ore 2; buy pack");
    let mut new = session(&MODELLED.replace("'(day + 3) / 7'", "7").replace("pick", "other"));
    let warnings = [SaveWarning::Counter("week".into()), SaveWarning::Loot("pick".into())];
    assert_eq!(new.restore(&old.save()).unwrap(), warnings);
    play(&mut new, "buy ore at 18");
}

#[test]
fn whatever_a_game_gives_the_stand_in_its_save_loads() {
    let mut session = session(
        "[item]\na.price = 9\n[trait.t]\nroll = [1, 9]\n[vendor.v]\nbuys = ['a']\nbuyback = 3",
    );
    play(&mut session, "give a 2; visit v; sell a");
    let copy = |id| Instance::new(InstanceId(id), "a");
    session.player.store(copy(2));
    assert_eq!(session.execute(Command::buy_back(1)), Err(Refusal::NotOffered));
    let (mut outer, mut inner) = (copy(u64::MAX), copy(1));
    inner.parts = [copy(u64::MAX)].into_iter().collect();
    outer.parts = [inner].into_iter().collect();
    session.player.store(outer);
    session.player.add_items("a", i64::MAX);
    session.player.set("day", i64::MAX);
    let mut loaded = Session::new(session.catalog(), 0);
    assert_eq!(loaded.restore(&session.save()), Ok(Vec::new()));
    assert_eq!((loaded.player.instances().len(), loaded.counter().sales().len()), (4, 0));
}

fn said(body: &str) -> String {
    match Loader::new().parse(
        "shop.toml",
        &format!("{HEAD}{body}\n[vendor.v.shelf.s]\nitems = ['a']\n[item.a]\nprice = 80"),
    ) {
        Ok(file) => file.warnings().iter().map(|warning| format!("{warning}\n")).collect(),
        Err(errors) => errors.to_string(),
    }
}

#[test]
fn bad_files_say_what_is_wrong() {
    for (body, expected) in [
        (
            "[item.box]\ngives = { l = 1 }\n[loot.l]\nitems = ['box']",
            "error: `l` gives itself, by way of `box`",
        ),
        (
            "[item.box]\ngives = { l = 1001 }\n[loot.l]\nitems = ['a']",
            "error: a number of draws is from 1 to 1000",
        ),
        ("[loot.a]\nitems = ['a']", "error: `a` is an item or a currency as well"),
        (
            "debt = 'n'\n[counter.n]\nper = ['item']",
            "error: `n` is kept for each item, and this formula has none",
        ),
        ("[counter.n]\nper = ['loot']\n[pricing]\nask = 'n'", "error: `n` is kept for each loot"),
        (
            "[counter.n]\nper = ['item']\nafter.visit = 1",
            "error: the counter is kept for each item, and a visit has none",
        ),
        ("[counter.n]\nresets = 'n'", "error: the counter `n` cannot be read here"),
        ("[counter.n]\nmin = 1", "error: `n` cannot start at 0"),
        (
            "[formula]\nx = 'y'\ny = 'x + 1'\n[pricing]\nask = 'x'",
            "error: named formulas go round in a circle: `x` names `y` names `x`",
        ),
        ("[formula]\nx = 'prise'", "warning: nothing uses `x`, and the formula names `prise`"),
        ("[pricing]\nask = 'pow(2, 2e9)'", "error: this power is past the limit of 10^9"),
        ("[pricing]\nask = 'tag.old'", "error: no item has the tag `old`"),
        ("[vendor.w]\nquota_resets = 'vist'", "did you mean `visit`?"),
        ("[vendor.w]\nhint = 'Shut'", "error: a hint is shown while `when` is 0"),
        (
            "[vendor.w]\nprices.a = { ask = 5, bid = 7 }",
            "warning: the guard lowers the bid of `w` for `a` from 7 to 4",
        ),
        ("[vendor.w.shelf.s]\nitems = ['a']\nweight = 'bought == 0'", "use `when`"),
    ] {
        assert!(said(body).contains(expected), "{body}\n{}", said(body));
    }
}

#[test]
fn a_files_own_names_hide_the_new_ones() {
    let own = "[var]\nmoney = { min = 3, max = 3 }\npow = { min = 2, max = 2 }
        [formula]\nrank = 'rank + 1'\ndays = '10 * money'\nall = 'days + pow'\n[pricing]\nask = 'all + rank'";
    play(&mut session(&format!("{own}\n[item.a]\nprice = 1")), "expect ask a 33");
}

#[test]
fn a_traits_range_counts_only_for_items_that_can_have_it() {
    let body = "[item.b]\nprice = 900\n[trait.t]\non = ['b']\nroll = [0, 100]\n[pricing]\nbid = 'value * fraction + trait.t'";
    let file = Loader::new()
        .parse(
            "shop.toml",
            &format!("{HEAD}{body}\n[vendor.v.shelf.s]\nitems = ['*']\n[item.a]\nprice = 80"),
        )
        .unwrap();
    let bids =
        Vec::from_iter(tradepost::price_ranges(file.catalog()).map(|range| range.bid.unwrap()));
    assert_eq!((bids, file.warnings().len()), (vec![40..=40, 450..=550], 0));
}
