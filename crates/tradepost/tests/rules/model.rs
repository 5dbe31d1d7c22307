//! Random commands against a separate model, which knows the rules but shares no code with them.
//! It learns each shelf's draw from the engine once, and predicts all else.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tradepost::{Catalog, Change, Command, Event, Plan, Refusal, Session};

use crate::support::{catalog, seeded};

const CAP: i64 = 300;
const SLOTS: usize = 4;
const VENDOR_MONEY: i64 = 40;
const ITEMS: [&str; 4] = ["ore", "rope", "gem", "drill"];
/// Gems have a trait, so each takes a slot.
const GEM: usize = 2;
const BANDS: [(i64, i64); 4] = [(3, 3), (10, 14), (40, 60), (70, 70)];

fn shop() -> Catalog {
    let items = String::from_iter(
        ITEMS.iter().zip(BANDS).map(|(id, (low, high))| format!("{id}.price = [{low}, {high}]\n")),
    );
    catalog(&format!(
        "cap = {CAP}\n[player]\nmoney = 120\nslots = {SLOTS}\n[var]\nshortage = {{ min = 1, max = 3, step = 1 }}
         [pricing]\nfraction = 0.9\n[item]\n{items}[trait.cut]\non = ['gem']\nroll = [1, 9]
         [recipe.drill]\nin = {{ ore = 2, gem = 1 }}\nout = {{ drill = 1 }}\nfee = 4
         [vendor.v]\nmoney = {VENDOR_MONEY}\nbuys = ['*']\nrefuses = ['ore']\nfirst_reroll = 0
         [vendor.v.shelf.s]\nitems = ['ore', 'rope', 'gem']\nslots = 3\nstock = 2\nreroll = '5 + rerolls'"
    ))
}

#[derive(Clone, Debug)]
enum Step {
    Visit(u64),
    Leave,
    BuySlot(usize, i64),
    Buy(usize, i64),
    Sell(usize, i64, bool),
    Reroll,
    Craft(i64),
    Earn(i64),
    Give(usize, i64),
    Shortage(i64),
}

impl Step {
    fn command(&self) -> Option<Command> {
        Some(match *self {
            Self::Visit(number) => Command::visit("v", number),
            Self::Leave => Command::leave(),
            Self::BuySlot(slot, quantity) => Command::buy_slot("s", slot + 1, quantity),
            Self::Buy(item, quantity) => Command::buy(ITEMS[item], quantity),
            Self::Sell(item, quantity, false) => Command::sell(ITEMS[item], quantity),
            Self::Sell(item, quantity, true) => Command::sell(ITEMS[item], quantity).confirm(),
            Self::Reroll => Command::reroll("s"),
            Self::Craft(quantity) => Command::craft("drill", quantity),
            Self::Earn(amount) => Command::earn(amount),
            Self::Give(item, quantity) => Command::give(ITEMS[item], quantity, None),
            Self::Shortage(_) => return None,
        })
    }
}

fn any_step() -> impl Strategy<Value = Step> {
    let quantity = || prop_oneof![6 => 1..3_i64, 1 => -1..6_i64];
    prop_oneof![
        4 => (0..4_u64).prop_map(Step::Visit),
        1 => Just(Step::Leave),
        5 => (0..4_usize, quantity()).prop_map(|(slot, n)| Step::BuySlot(slot, n)),
        4 => (0..4_usize, quantity()).prop_map(|(item, n)| Step::Buy(item, n)),
        6 => (0..4_usize, quantity(), any::<bool>()).prop_map(|(item, n, confirm)| Step::Sell(item, n, confirm)),
        2 => Just(Step::Reroll),
        2 => quantity().prop_map(Step::Craft),
        2 => (0..250_i64).prop_map(Step::Earn),
        2 => (0..4_usize, quantity()).prop_map(|(item, n)| Step::Give(item, n)),
        1 => (1..4_i64).prop_map(Step::Shortage),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Offer {
    item: usize,
    price: i64,
    left: i64,
}

#[derive(Clone, Debug, Default)]
struct Model {
    money: i64,
    vendor_money: i64,
    pack: [i64; 4],
    shortage: i64,
    at: Option<u64>,
    /// By visit: the rerolls so far, and the offers, which are empty until they have been seen.
    visits: BTreeMap<u64, (i64, Vec<Offer>)>,
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Model {
    /// The model after a step, which leaves this one as it is.
    fn after(&self, step: &Step) -> Result<Self, Refusal> {
        let mut next = self.clone();
        match *step {
            Step::Visit(number) => _ = next.visits.entry(*next.at.insert(number)).or_default(),
            Step::Leave => next.at = None,
            Step::Shortage(factor) => next.shortage = factor,
            Step::BuySlot(slot, quantity) => next.buy(quantity, |at, _| at == slot)?,
            Step::Buy(item, quantity) => next.buy(quantity, |_, offer| offer.item == item)?,
            Step::Sell(item, quantity, confirmed) => next.sell(item, quantity, confirmed)?,
            Step::Reroll => {
                let visit = next.visits.get_mut(&self.at.ok_or(Refusal::NoVendor)?).unwrap();
                next.money -= if visit.0 == 0 { 0 } else { 5 + visit.0 };
                *visit = (visit.0 + 1, Vec::new());
            }
            Step::Craft(quantity) => {
                require(quantity > 0, Refusal::BadQuantity)?;
                next.pack = [
                    self.pack[0] - 2 * quantity,
                    self.pack[1],
                    self.pack[2] - quantity,
                    self.pack[3] + quantity,
                ];
                require(next.pack.iter().all(|&count| count >= 0), Refusal::NotHeld)?;
                next.money -= 4 * quantity;
            }
            Step::Earn(amount) => next.money += amount,
            Step::Give(item, quantity) => {
                require(quantity > 0, Refusal::BadQuantity)?;
                next.pack[item] += quantity;
            }
        }
        require(next.money >= 0, Refusal::CannotAfford)?;
        let used =
            (0..4).map(|item| if item == GEM { next.pack[item] } else { next.pack[item].min(1) });
        require(used.sum::<i64>() <= SLOTS as i64, Refusal::NoRoom)?;
        Ok(Self { money: next.money.min(CAP), ..next })
    }

    fn buy(
        &mut self,
        quantity: i64,
        wanted: impl Fn(usize, &Offer) -> bool,
    ) -> Result<(), Refusal> {
        let (_, offers) = self.visits.get_mut(&self.at.ok_or(Refusal::NoVendor)?).unwrap();
        require(quantity > 0, Refusal::BadQuantity)?;
        let slots = Vec::from_iter((0..offers.len()).filter(|&at| wanted(at, &offers[at])));
        require(!slots.is_empty(), Refusal::NotOffered)?;
        for _ in 0..quantity {
            let cheapest =
                slots.iter().filter(|&&at| offers[at].left > 0).min_by_key(|&&at| offers[at].price);
            let offer = &mut offers[*cheapest.ok_or(Refusal::SoldOut)?];
            offer.left -= 1;
            self.pack[offer.item] += 1;
            self.money -= offer.price * self.shortage;
            self.vendor_money += offer.price * self.shortage;
        }
        Ok(())
    }

    fn sell(&mut self, item: usize, quantity: i64, confirmed: bool) -> Result<(), Refusal> {
        self.at.ok_or(Refusal::NoVendor)?;
        require(quantity > 0, Refusal::BadQuantity)?;
        require(ITEMS[item] != "ore", Refusal::NotBought)?;
        require(self.pack[item] > 0, Refusal::NotHeld)?;
        let (low, high) = BANDS[item];
        let rounded = ((low + high) * 9 + 10) / 20;
        let bid = if ITEMS[item] == "drill" { rounded } else { rounded.min(low - 1) };
        let sold = quantity.min(self.pack[item]).min(self.vendor_money / bid);
        require(sold > 0, Refusal::VendorBroke)?;
        self.pack[item] -= sold;
        self.vendor_money -= sold * bid;
        self.money += sold * bid;
        require(confirmed || self.money <= CAP, Refusal::OverCap)
    }

    fn check(&mut self, session: &Session) {
        let (counter, held) = (session.counter(), session.player.totals());
        assert_eq!(counter.money(), self.money);
        assert_eq!(ITEMS.map(|item| held.get(item).copied().unwrap_or(0)), self.pack);
        assert_eq!(counter.vendor_money(), self.at.map(|_| self.vendor_money));
        let seen = Vec::from_iter(counter.offers().map(|offer| Offer {
            item: ITEMS.iter().position(|&item| offer.item().id() == item).unwrap(),
            price: offer.ask().unwrap().amount() / self.shortage,
            left: offer.stock().unwrap(),
        }));
        match self.at.map(|visit| &mut self.visits.get_mut(&visit).unwrap().1) {
            Some(offers) if offers.is_empty() => {
                let fresh = |offer: &Offer| {
                    offer.left == 2
                        && (BANDS[offer.item].0..=BANDS[offer.item].1).contains(&offer.price)
                };
                assert!(seen.len() == 3 && seen.iter().all(fresh));
                *offers = seen;
            }
            offers => assert_eq!(seen, offers.cloned().unwrap_or_default()),
        }
    }
}

/// The money and items that the events say have entered the player's and the vendor's hands.
#[derive(Default)]
struct Ledger {
    money: i64,
    items: i64,
}

impl Ledger {
    fn record(&mut self, event: Event) {
        let (money, items) = match event {
            Event::Bought { quantity, .. } | Event::Given { quantity, .. } => (0, quantity),
            Event::Sold { quantity, .. } => (0, -quantity),
            Event::Crafted { quantity, .. } => (-4 * quantity, -2 * quantity),
            Event::Earned { amount, .. } => (amount, 0),
            Event::MoneyLost { amount, .. } | Event::Rerolled { price: amount, .. } => (-amount, 0),
            _ => (0, 0),
        };
        (self.money, self.items) = (self.money + money, self.items + items);
    }
}

fn money_in(plan: &Plan) -> i64 {
    plan.changes()
        .iter()
        .map(|change| if let Change::Money { amount, .. } = change { *amount } else { 0 })
        .sum()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_engine_agrees_with_the_model(seed: u64, steps in prop::collection::vec((any_step(), any_step()), 50)) {
        let catalog = shop();
        let mut session = Session::new(&catalog, seed);
        let mut model = Model { money: 120, vendor_money: VENDOR_MONEY, shortage: 1, ..Model::default() };
        let mut ledger = Ledger { money: 120 + VENDOR_MONEY, items: 0 };
        for (step, delayed) in steps {
            // One command is planned, another comes between, and then the first is committed.
            let before = session.save();
            let plan = delayed.command().map(|command| session.shop.plan(command, &session.player));
            prop_assert_eq!(plan.as_ref().and_then(|plan| plan.as_ref().err()).copied(), model.after(&delayed).err());
            prop_assert_eq!(&session.save(), &before);

            let result = match (&step, step.command()) {
                (&Step::Shortage(factor), _) => session.set("shortage", factor),
                (_, command) => session.execute(command.unwrap()),
            };
            prop_assert_eq!(result.err(), model.after(&step).err());
            model = model.after(&step).unwrap_or(model);
            model.check(&session);

            if let Some(Ok(plan)) = plan {
                let (promised, between) = (money_in(&plan), session.save());
                match session.shop.commit(plan, &mut session.player) {
                    Ok(()) => {
                        let next = model.after(&delayed).unwrap();
                        prop_assert_eq!(next.money - model.money, promised);
                        model = next;
                    }
                    Err(refusal) => prop_assert!(refusal == Refusal::StalePlan && between != before && session.save() == between),
                }
            }

            session.drain_events().for_each(|event| ledger.record(event));
            prop_assert_eq!((ledger.money, ledger.items), (model.money + model.vendor_money, model.pack.iter().sum()));
            let save = session.save();
            session = Session::new(&catalog, !seed);
            prop_assert_eq!(session.restore(&save), Ok(vec![]));
            prop_assert_eq!(session.save(), save);
            model.check(&session);
        }
    }
}
