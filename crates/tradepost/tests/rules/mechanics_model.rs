//! A second model, for the mechanics of the genres: a moving price, a quota, buyback, debt, a
//! basket, a cost in gems, a service, and a drawn shelf with a sale, locks, refills and a pool.

use proptest::prelude::*;
use tradepost::{Command, Pack, Purse, Refusal, Session};

use crate::support::{catalog, seeded};

const UNITS: [&str; 2] = ["x", "y"];
const SHOP: &str = "default = true\ndebt = 30\n[currency.gems]\n[player]\nmoney = 150\npack = { gems = 4, ore = 6 }
    [pricing]\nguard = false\nask = 'if(sale, price / 2, price)'\nbid = 'if(data.moves, clamp(price + 2 * traded, 4, 20) - 1, price)'
    [item]\nore = { price = 10, data.moves = true }\nheal = { price = 3, cost = { gems = 1, ore = 1 }, gives = {} }
    x = { price = 8, copies = 3, data.moves = false }\ny = { price = 8, copies = 2, data.moves = false }
    [vendor.v]\nbuyback = 2\nquota = 4\nsale = ['pool']
    shelf.goods = { items = ['ore', 'heal'], ask = 'clamp(price + 2 * traded, 4, 20)' }
    shelf.pool = { items = ['x', 'y'], slots = 2, reroll = 1, lock = true, refill = 'owned.ore > 6' }";

#[derive(Clone, Debug)]
enum Step {
    Buy(i64),
    Heal,
    Hire(usize),
    /// Ore, and then the units.
    Sell(usize, i64),
    BuyBack(usize),
    Basket(Vec<Step>),
    Lock(usize, bool),
    Reroll,
    Withdraw(usize, i64),
    NextVisit,
}

fn any_step() -> impl Strategy<Value = Step> {
    let line = || {
        prop_oneof![
            (1..5_i64).prop_map(Step::Buy),
            Just(Step::Heal),
            (0..3_usize, 1..6_i64).prop_map(|(item, n)| Step::Sell(item, n)),
            (0..3_usize, 1..6_i64).prop_map(|(item, n)| Step::Sell(item, n)),
            (0..3_usize).prop_map(Step::BuyBack),
        ]
    };
    prop_oneof![
        6 => line(),
        2 => prop::collection::vec(line(), 1..4).prop_map(Step::Basket),
        3 => (1..3_usize).prop_map(Step::Hire),
        2 => (1..3_usize, any::<bool>()).prop_map(|(slot, on)| Step::Lock(slot, on)),
        2 => Just(Step::Reroll),
        1 => (1..3_usize, prop_oneof![Just(1), Just(-1)]).prop_map(|(unit, n)| Step::Withdraw(unit, n)),
        2 => Just(Step::NextVisit),
    ]
}

fn id(item: usize) -> &'static str {
    if item == 0 { "ore" } else { UNITS[item - 1] }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Offer {
    slot: usize,
    unit: usize,
    ask: i64,
    locked: bool,
}

#[derive(Clone, Debug, Default)]
struct Model {
    money: i64,
    gems: i64,
    held: [i64; 3],
    /// Copies that are with the player or the game.
    out: [i64; 3],
    traded: i64,
    heals: i64,
    sold_this_visit: [i64; 3],
    sales: Vec<(usize, i64, i64)>,
    visit: u64,
    /// Unsold offers of the drawn shelf.
    offers: Vec<Offer>,
    /// The slots whose offers the engine is free to draw.
    open: Vec<usize>,
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Model {
    fn command(&self, step: &Step) -> Command {
        match *step {
            Step::Buy(quantity) => Command::buy("ore", quantity),
            Step::Heal => Command::buy("heal", 1),
            Step::Hire(slot) => Command::buy_slot("pool", slot, 1),
            Step::Sell(item, quantity) => Command::sell(id(item), quantity),
            Step::BuyBack(number) => Command::buy_back(number + 1),
            Step::Basket(ref lines) => Command::basket(lines.iter().map(|line| self.command(line))),
            Step::Lock(slot, on) => Command::lock("pool", Some(slot), on),
            Step::Reroll => Command::reroll("pool"),
            Step::Withdraw(unit, copies) => Command::withdraw(id(unit), copies),
            Step::NextVisit => Command::visit("v", self.visit + 1),
        }
    }

    fn pool(&self, unit: usize) -> i64 {
        [0, 3, 2][unit]
            - self.out[unit]
            - self.offers.iter().filter(|offer| offer.unit == unit).count() as i64
    }

    fn after(&self, step: &Step) -> Result<Self, Refusal> {
        let mut next = self.clone();
        next.apply(step)?;
        require(
            (next.money >= -30 || next.money >= self.money) && next.gems >= 0,
            Refusal::CannotAfford,
        )
        .map(|()| next)
    }

    fn apply(&mut self, step: &Step) -> Result<(), Refusal> {
        let curve = |base: i64, traded: i64| (base + 2 * traded).clamp(4, 20);
        let place = |model: &Self, slot| {
            model.offers.iter().position(|offer| offer.slot == slot).ok_or(Refusal::NotOffered)
        };
        match *step {
            Step::Buy(quantity) => {
                self.money -= (0..quantity).map(|unit| curve(10, self.traded + unit)).sum::<i64>();
                (self.traded, self.held[0]) = (self.traded + quantity, self.held[0] + quantity);
            }
            Step::Heal => {
                require(self.held[0] > 0, Refusal::NotHeld)?;
                (self.money, self.gems, self.held[0]) =
                    (self.money - curve(3, self.heals), self.gems - 1, self.held[0] - 1);
                self.heals += 1;
            }
            Step::Hire(slot) => {
                let offer = self.offers.remove(place(self, slot)?);
                self.money -= offer.ask;
                self.held[offer.unit] += 1;
                self.out[offer.unit] += 1;
                self.open.extend((self.held[0] > 6).then_some(slot));
            }
            Step::Sell(item, most) => {
                require(self.held[item] > 0, Refusal::NotHeld)?;
                let sold = most.min(self.held[item]).min(4 - self.sold_this_visit[item]);
                require(sold > 0, Refusal::OverQuota)?;
                let total = (1..=sold)
                    .map(|unit| if item == 0 { curve(10, self.traded - unit) - 1 } else { 8 })
                    .sum();
                self.sold_this_visit[item] += sold;
                self.sales.insert(0, (item, sold, total));
                self.sales.truncate(2);
                self.move_goods(item, -sold, total);
            }
            Step::BuyBack(at) => {
                require(at < self.sales.len(), Refusal::NotOffered)?;
                let (item, quantity, total) = self.sales.remove(at);
                require(item == 0 || self.pool(item) >= quantity, Refusal::SoldOut)?;
                self.move_goods(item, quantity, -total);
            }
            Step::Basket(ref lines) => lines.iter().try_for_each(|line| self.apply(line))?,
            Step::Lock(slot, on) => {
                let at = place(self, slot)?;
                self.offers[at].locked = on;
            }
            Step::Withdraw(unit, copies) => {
                require(self.pool(unit) >= copies, Refusal::SoldOut)?;
                self.out[unit] += copies;
                require(self.out[unit] >= 0, Refusal::NotHeld)?;
            }
            Step::Reroll | Step::NextVisit => {
                self.offers.retain(|offer| offer.locked);
                self.open = Vec::from_iter((1..=2).filter(|&slot| place(self, slot).is_err()));
                if matches!(step, Step::Reroll) {
                    require(
                        !self.open.is_empty() && self.pool(1) + self.pool(2) > 0,
                        Refusal::NoReroll,
                    )?;
                    self.money -= 1;
                } else {
                    (self.visit, self.sold_this_visit) = (self.visit + 1, [0; 3]);
                }
            }
        }
        Ok(())
    }

    fn move_goods(&mut self, item: usize, units: i64, money: i64) {
        self.money += money;
        self.held[item] += units;
        self.out[item] = (self.out[item] + units).max(0);
        self.traded += if item == 0 { units } else { 0 };
    }

    fn check(&mut self, session: &Session) {
        let (counter, player) = (session.counter(), &session.player);
        assert_eq!(
            (counter.money(), player.balance("gems"), [0, 1, 2].map(|item| player.count(id(item)))),
            (self.money, self.gems, self.held)
        );
        let unsold =
            counter.offers().filter(|offer| offer.shelf().id() == "pool" && !offer.is_sold_out());
        let seen = Vec::from_iter(unsold.map(|offer| {
            let (unit, ask) =
                (1 + usize::from(offer.item().id() == "y"), offer.ask().unwrap().amount());
            assert_eq!(ask, if offer.is_on_sale() { 4 } else { 8 });
            Offer { slot: offer.slot(), unit, ask, locked: offer.is_locked() }
        }));
        let (drawn, kept): (Vec<Offer>, Vec<Offer>) =
            seen.iter().partition(|offer| self.open.contains(&offer.slot));
        assert_eq!(kept, self.offers);
        assert_eq!(drawn.len() as i64, (self.pool(1) + self.pool(2)).min(self.open.len() as i64));
        (self.offers, self.open) = (seen, Vec::new());
        assert!(
            [1, 2]
                .iter()
                .all(|&unit| self.pool(unit) >= 0
                    && counter.copies(id(unit)) == Some(self.pool(unit)))
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_mechanics_agree_with_their_model(seed: u64, steps in prop::collection::vec(any_step(), 60)) {
        let catalog = catalog(SHOP);
        let mut session = Session::new(&catalog, seed);
        let mut model = Model { money: 150, gems: 4, held: [6, 0, 0], ..Model::default() };
        for step in [Step::NextVisit].into_iter().chain(steps) {
            let (before, expected) = (session.save(), model.after(&step));
            // The model does not tell an empty slot from a sold one.
            let empty = |refusal| if matches!(step, Step::Hire(_)) && refusal == Refusal::SoldOut { Refusal::NotOffered } else { refusal };
            prop_assert_eq!(session.execute(model.command(&step)).err().map(empty), expected.clone().err(), "{:?}", step);
            prop_assert!(expected.is_ok() || session.save() == before);
            model = expected.unwrap_or(model);
            let save = session.save();
            session = Session::new(&catalog, !seed);
            prop_assert_eq!(session.restore(&save), Ok(vec![]));
            model.check(&session);
        }
    }
}
