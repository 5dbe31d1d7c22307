use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::base::dice::{Dice, hash};
use crate::base::id::Id;
use crate::base::list::{List, PushWith};
use crate::catalog::{Good, Vendor};
use crate::formula::Memo;
use crate::game::instance::{Instance, InstanceId, MAX_INSTANCES, Trait};
use crate::game::ports::Change;
use crate::protocol::command::Command;
use crate::protocol::event::Event;
use crate::protocol::refusal::{Refusal, within_limit};
use crate::state::context::Context;
use crate::state::effect::Effect;
use crate::state::memory::Stocks;
use crate::stocking::{Table, roll_traits};

/// All that a command would do, with every check passed. See [`Shop::commit`](crate::Shop::commit).
#[derive(Debug, PartialEq, Eq)]
#[must_use = "a plan does nothing until it is committed"]
pub struct Plan {
    pub(crate) command: Command,
    pub(crate) lists: Lists,
}

impl Plan {
    /// The changes to the purse and the pack, in order.
    pub fn changes(&self) -> &[Change] {
        &self.lists.changes
    }

    /// The events that committing will queue.
    pub fn events(&self) -> &[Event] {
        &self.lists.events
    }
}

/// What a command would do. A shop keeps one to write in, so that commands need not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lists {
    pub(crate) changes: Vec<Change>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) events: Vec<Event>,
    /// New offers, by shelf.
    pub(crate) drawn: Stocks,
    tokens: Tally,
    sold: Tally,
}

/// A plan being written, and the steps that all commands share.
pub(super) struct Draft<'a> {
    pub(super) context: Context<'a>,
    pub(super) changes: &'a mut Vec<Change>,
    pub(super) effects: &'a mut Vec<Effect>,
    pub(super) events: &'a mut Vec<Event>,
    pub(super) drawn: &'a mut Stocks,
    pub(super) table: &'a mut Table,
    /// What the player gains, or pays if negative.
    pub(super) money: i64,
    /// The same for other currencies.
    pub(super) tokens: &'a mut Tally,
    /// Units sold so far, by item.
    pub(super) sold: &'a mut Tally,
    /// The part of that which comes out of the vendor's own money.
    pub(super) from_vendor: i64,
    pub(super) minted: Option<u64>,
}

/// Numbers for the few ids that one command touches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(pub(super) Vec<(Id, i64)>);

impl Tally {
    pub(super) fn get(&self, id: &Id) -> i64 {
        self.0.iter().find(|entry| entry.0 == *id).map_or(0, |entry| entry.1)
    }

    pub(super) fn entry(&mut self, id: &Id) -> &mut i64 {
        let at = self.0.iter().position(|entry| entry.0 == *id).unwrap_or_else(|| {
            self.0.push((id.clone(), 0));
            self.0.len() - 1
        });
        &mut self.0[at].1
    }
}

pub(super) type Drafted = Result<(), Refusal>;

pub(super) fn check_quantity(quantity: i64) -> Drafted {
    if quantity < 1 { Err(Refusal::BadQuantity) } else { within_limit(quantity).map(drop) }
}

pub(super) fn times(unit: i64, quantity: i64) -> Result<i64, Refusal> {
    within_limit(unit.saturating_mul(quantity))
}

impl<'a> Draft<'a> {
    #[inline]
    pub(super) fn new(context: Context<'a>, lists: &'a mut Lists, table: &'a mut Table) -> Self {
        table.clear();
        let Lists { changes, effects, events, drawn, tokens, sold } = lists;
        if !(tokens.0.is_empty() && sold.0.is_empty()) {
            tokens.0.clear();
            sold.0.clear();
        }
        Self {
            context,
            changes,
            effects,
            events,
            drawn,
            table,
            tokens,
            sold,
            money: 0,
            from_vendor: 0,
            minted: None,
        }
    }

    /// Makes room to draw each of a vendor's shelves.
    #[inline]
    pub(super) fn make_room(&mut self, vendor: &Vendor) {
        if self.drawn.len() < vendor.shelves.len() {
            self.drawn.resize_with(vendor.shelves.len(), Box::default);
        }
    }

    pub(super) fn gain(&mut self, amount: i64) -> Drafted {
        self.money = within_limit(self.money.saturating_add(amount))?;
        Ok(())
    }

    pub(super) fn gain_in(&mut self, currency: &Id, amount: i64) -> Drafted {
        if *currency == self.context.catalog.currency.id {
            return self.gain(amount);
        }
        let total = self.tokens.entry(currency);
        within_limit(total.saturating_add(amount)).map(|sum| *total = sum)
    }

    /// Counts units that the player buys, or sells if negative, for moving prices and pools.
    #[inline]
    pub(super) fn count_trade(&mut self, item: usize, units: i64) {
        if self.context.catalog.counts_traded {
            self.effects.push(Effect::Trade { item, units });
        }
        if self.context.catalog.items[item].copies.is_some() {
            self.effects.push(Effect::Withdraw { item, copies: units });
        }
    }

    pub(super) fn check_pool(&self, item: usize, copies: i64) -> Drafted {
        if self.context.copies(item).is_some_and(|left| left < copies) {
            Err(Refusal::SoldOut)
        } else {
            Ok(())
        }
    }

    pub(super) fn check_instance_count(&self, more: i64) -> Drafted {
        let stored =
            self.changes.iter().filter(|change| matches!(change, Change::Store(_))).count();
        if more > MAX_INSTANCES - stored as i64 { Err(Refusal::TooLarge) } else { Ok(()) }
    }

    pub(super) fn gain_from_vendor(&mut self, amount: i64) -> Drafted {
        self.from_vendor = self.from_vendor.saturating_add(amount);
        self.gain(amount)
    }

    /// What the vendor has left after this draft so far, if its money is limited.
    pub(super) fn vendor_money(&self) -> Option<i64> {
        Some(self.context.vendor_money()?.saturating_sub(self.from_vendor))
    }

    /// A new instance. Its id is above every one in the pack, which may be older than the shop.
    #[inline(always)]
    pub(super) fn mint(&mut self, good: Good) -> Result<Instance, Refusal> {
        let (catalog, id) = (self.context.catalog, self.next_id().ok_or(Refusal::TooLarge)?);
        let (item, rarity) = (catalog.items[good.item].id.clone(), catalog.rarity_id(good));
        Ok(Instance {
            id,
            item,
            rarity,
            traits: List::default(),
            parts: List::default(),
            on_roster: false,
        })
    }

    fn next_id(&mut self) -> Option<InstanceId> {
        let mut last = self.minted.unwrap_or(self.context.state.minted);
        if self.minted.is_none() {
            for held in self.context.game.instances() {
                last =
                    held.parts.iter().fold(last.max(held.id.0), |last, part| last.max(part.id.0));
            }
        }
        self.minted = Some(last.checked_add(1)?);
        self.minted.map(InstanceId)
    }

    /// Puts copies in the pack, with the traits of their offer or else with their own.
    pub(super) fn put(
        &mut self,
        good: Good,
        traits: Option<&List<Trait>>,
        quantity: i64,
    ) -> Drafted {
        let Context { catalog, state, game, .. } = self.context;
        let item = &catalog.items[good.item];
        if !item.instanced
            && good.rarity == item.rarity
            && traits.is_none_or(|traits| traits.is_empty())
        {
            within_limit(game.count(&item.id).saturating_add(quantity))?;
            self.changes.push_with(|| Change::Items { item: item.id.clone(), count: quantity });
            return Ok(());
        }
        self.check_instance_count(quantity)?;
        for _ in 0..quantity {
            let mut instance = self.mint(good)?;
            if let Some(traits) = traits {
                instance.traits = traits.clone();
            } else {
                let dice =
                    Dice::new(state.seed).with(const { hash("instance") }).with(instance.id.0);
                roll_traits(&self.context, good, dice, &Memo::default(), &mut instance.traits);
            }
            self.changes.push_with(|| Change::Store(instance));
        }
        Ok(())
    }

    /// The loose instances that pass a test, newest first.
    #[inline(always)]
    pub(super) fn newest(&self, test: impl Fn(&Instance) -> bool) -> SmallVec<[&'a Instance; 32]> {
        let mut found = SmallVec::new();
        // Most packs keep them in the order that they came, and so need no sorting.
        self.context
            .game
            .instances()
            .iter()
            .rev()
            .filter(|held| test(held))
            .for_each(|held| found.push(held));
        found.sort_unstable_by_key(|held: &&Instance| Reverse(held.id));
        found
    }

    /// Why no loose instance passes a test.
    pub(super) fn why_not_held(&self, test: impl Fn(&Instance) -> bool) -> Refusal {
        let mut fitted = self.context.game.instances().iter().flat_map(|held| &held.parts);
        if fitted.any(test) { Refusal::FittedPart } else { Refusal::NotHeld }
    }

    pub(super) fn held(&self, id: InstanceId) -> Result<&'a Instance, Refusal> {
        let found = self.context.game.instances().iter().find(|held| held.id == id);
        found.ok_or_else(|| self.why_not_held(|part| part.id == id))
    }
}
