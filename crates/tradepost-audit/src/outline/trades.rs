//! The clauses that the engine executes, as effects that a proof can add up.

use tradepost_core::internals::{
    self, Band, Buying, Crafting, Formula, Gate, Good, Goods, Name, Selling, Source, Worth,
    highest_bid,
};
use tradepost_core::{Id, MAX_AMOUNT};

use super::memory::Move;
use super::term::{Side, Term};
use super::{Outline, Supply, is_the_players};

/// Something that the player can be given, or made to give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asset {
    /// By its position.
    Currency(usize),
    /// What is given has this rarity and fresh traits. What is taken can be any copy of the item.
    Item(Good),
    /// One draw.
    Loot(usize),
}

/// One thing that an action needs or does.
pub(crate) enum Effect<'a> {
    /// It is refused while this is 0.
    When(Term<'a>),
    /// The player pays this into the vendor's till.
    Pays(Term<'a>),
    /// The player gets this out of the till.
    Earns(Term<'a>),
    /// The player gives up so much.
    Takes(Asset, Term<'a>),
    /// The player gets so much.
    Gives(Asset, Term<'a>),
    /// The player gets the very copy that is traded, or gives it up if negative.
    Copies(i64),
    /// The player gets what a service has made of that copy.
    Result,
    /// Up to so many of each of these items can come off the price.
    Components(&'a [(usize, i64)]),
    /// So many copies go back to an item's pool, if it has one.
    Pool(usize, i64),
    /// The copy joins the vendor's resold goods, or leaves them if negative.
    Resold(i64),
    /// It can be done so many times, and whether the game's time then renews that.
    Limit(i64, bool),
    /// The shop remembers it.
    Moves(Move<'a>),
}

impl<'a> Outline<'a> {
    /// Buying a unit that a shelf was stocked with, or without `supply`, one that was resold.
    pub(crate) fn purchase(
        &self,
        at: usize,
        shelf: usize,
        good: Good,
        supply: Option<&Supply>,
    ) -> Vec<Effect<'a>> {
        let (catalog, vendor) = (self.catalog, &self.catalog.vendors[at]);
        let (here, mut effects) = (self.place(Some(at), Some(shelf), Some(good)), self.opening(at));
        for clause in Buying::clauses(&vendor.shelves[shelf], &catalog.items[good.item]) {
            match clause {
                Buying::When(gate) => effects.push(when(here, gate)),
                Buying::Counters(occasion) => {
                    effects.extend(here.counts(occasion).map(Effect::Moves))
                }
                Buying::Adds(count) => effects.extend(here.adds(count, 1).map(Effect::Moves)),
                Buying::Stock => {
                    effects.push(Effect::Pool(good.item, -1));
                    effects.extend(match supply {
                        Some(supply) => {
                            self.stock(at, shelf, good).filter(|_| !supply.refills).map(|units| {
                                let offers = if supply.repeats { supply.slots } else { 1 };
                                let units = units
                                    .saturating_mul(offers)
                                    .min(self.copies(good.item).unwrap_or(i64::MAX));
                                Effect::Limit(units, vendor.shelves[shelf].restock.ends())
                            })
                        }
                        None => Some(Effect::Resold(-1)),
                    });
                }
                Buying::Ask if catalog.band_at(Some(vendor), good) == Some(Band::FREE) => {
                    effects.push(Effect::Pays(here.fixed(0)));
                }
                Buying::Ask => effects
                    .push(Effect::Pays(here.with(&vendor.shelves[shelf].ask.formula, Side::Ask))),
                Buying::Components(all) => effects.push(Effect::Components(all)),
                Buying::Costs(costs) => effects.extend(self.handed_over(here, costs)),
                Buying::Gives(goods) => effects.extend(self.handed_out(here, goods)),
                Buying::Copy => effects.extend(self.copies_moved(here, 1)),
            }
        }
        effects
    }

    /// Selling a unit, if the vendor can ever take it.
    pub(crate) fn sale(&self, at: usize, good: Good) -> Option<Vec<Effect<'a>>> {
        let (catalog, vendor) = (self.catalog, &self.catalog.vendors[at]);
        let worth = Worth { catalog, vendor: Some(vendor), good, is_sold: true };
        (vendor.can_take(good) && worth.can_be_sold()).then_some(())?;
        let (here, mut effects) = (self.place(Some(at), None, Some(good)), self.opening(at));
        for clause in Selling::clauses(vendor, (good, &catalog.items[good.item]), &[]) {
            match clause {
                Selling::Quota(counted) => effects.extend(self.quota(at, counted)),
                Selling::Counters(occasion) => {
                    effects.extend(here.counts(occasion).map(Effect::Moves))
                }
                Selling::Bid => {
                    let most = highest_bid(catalog, at, good).unwrap_or(MAX_AMOUNT);
                    let mut bid = here.with(&vendor.pricing.bid, Side::Bid(most));
                    bid.ever.is_sold = true;
                    effects.push(Effect::Earns(bid));
                }
                Selling::Subtracts(count) => {
                    effects.extend(here.adds(count, -1).map(Effect::Moves))
                }
                Selling::Returns(item, copies) => effects.push(Effect::Pool(item, copies)),
                Selling::Resold => {
                    effects.extend(catalog.band_at(Some(vendor), good).map(|_| Effect::Resold(1)))
                }
                Selling::Copy => effects.extend(self.copies_moved(here, -1)),
            }
        }
        Some(effects)
    }

    /// What selling an assembly puts back in pools. All else is as if its parts were sold.
    pub(crate) fn returns(&self, assembly: usize) -> &'a [(usize, i64)] {
        self.catalog.items[assembly].returns()
    }

    /// Using a recipe once.
    pub(crate) fn craft(&self, at: usize) -> Vec<Effect<'a>> {
        let (recipe, here) = (&self.catalog.recipes[at], self.place(None, None, None));
        let mut effects = Vec::new();
        for clause in Crafting::clauses(recipe) {
            match clause {
                Crafting::When(gate) => effects.push(when(here, gate)),
                Crafting::Counters(occasion) => effects
                    .extend(self.crafted(occasion, &recipe.outputs).into_iter().map(Effect::Moves)),
                Crafting::Takes(cost) => {
                    effects.push(Effect::Takes(self.asset(cost.of), here.fixed(cost.count)))
                }
                Crafting::Makes(goods) => effects.extend(self.handed_out(here, goods)),
            }
        }
        effects
    }

    /// Rerolling a shelf, `first_reroll` and its fresh offers aside.
    pub(crate) fn reroll(&self, at: usize, shelf: usize) -> Option<Vec<Effect<'a>>> {
        let vendor = &self.catalog.vendors[at];
        let side = Side::Amount(Some(&self.catalog.currencies[vendor.currency]));
        let price = self
            .place(Some(at), Some(shelf), None)
            .with(vendor.shelves[shelf].reroll.as_ref()?, side);
        let mut effects = self.opening(at);
        effects.push(Effect::Takes(Asset::Currency(vendor.currency), price));
        Some(effects)
    }

    /// What any action at a vendor needs.
    pub(super) fn opening(&self, at: usize) -> Vec<Effect<'a>> {
        let (gate, mut effects) = (&self.catalog.vendors[at].gate, Vec::with_capacity(4));
        effects.extend(gate.iter().map(|gate| when(self.place(Some(at), None, None), gate)));
        effects
    }

    /// A quota that the player can raise or renew without end is none.
    fn quota(&self, at: usize, good: Good) -> Option<Effect<'a>> {
        let vendor = &self.catalog.vendors[at];
        let quota = vendor.quota.as_ref().filter(|_| !is_the_players(&vendor.quota_resets))?;
        let most = self.place(Some(at), None, Some(good)).with(quota, Side::Count).bounds(&[])[1];
        let is_the_games = |(_, name): &(Id, Name)| {
            name.source() == Source::Good
                || matches!(name, Name::Var(_) | Name::Visit | Name::Demand)
        };
        (most < MAX_AMOUNT / 1_000_000 || quota.names.iter().all(is_the_games))
            .then_some(Effect::Limit(most, vendor.quota_resets.ends()))
    }

    fn asset(&self, asset: internals::Asset) -> Asset {
        match asset {
            internals::Asset::Currency(at) => Asset::Currency(at),
            internals::Asset::Item(at) => Asset::Item(self.catalog.plain(at)),
            internals::Asset::Loot(at) => Asset::Loot(at),
        }
    }

    fn copies_moved(&self, here: Term<'a>, count: i64) -> impl Iterator<Item = Effect<'a>> {
        [Effect::Copies(count)].into_iter().chain(self.owned(here, count).map(Effect::Moves))
    }

    pub(super) fn handed_over(
        &self,
        here: Term<'a>,
        costs: &'a [(internals::Asset, Formula)],
    ) -> impl Iterator<Item = Effect<'a>> {
        costs.iter().map(move |&(of, ref count)| {
            Effect::Takes(
                self.asset(of),
                here.with(count, Side::Amount(self.catalog.as_currency(of))),
            )
        })
    }

    pub(super) fn handed_out(
        &self,
        here: Term<'a>,
        goods: &'a Goods,
    ) -> impl Iterator<Item = Effect<'a>> {
        goods.amounts.iter().map(move |(amount, formula)| {
            let side = Side::Amount(self.catalog.as_currency(amount.of));
            let term = formula.as_ref().map_or(here.fixed(amount.count), |it| here.with(it, side));
            Effect::Gives(self.asset(amount.of), term)
        })
    }
}

pub(super) fn when<'a>(here: Term<'a>, gate: &'a Gate) -> Effect<'a> {
    Effect::When(here.with(&gate.when, Side::When))
}
