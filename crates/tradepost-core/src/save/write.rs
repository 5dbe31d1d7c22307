//! Turns records into text.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::envelope;
use super::format::{
    Dormant, Saved, SavedAccount, SavedCounter, SavedCounters, SavedMark, SavedPlayer, SavedShelf,
    SavedVendor, SavedWorld, StandIn,
};
use super::stocks::{NewGame, rules};
use crate::base::id::Id;
use crate::catalog::Contents;
use crate::formula::Count;
use crate::protocol::instance::Instance;
use crate::state::{CounterKey, Counters, Records};
use crate::trade::Owner;

/// One owner's record, or else all of them.
pub(crate) fn write(
    catalog: &Contents,
    (records, dormant): (&Records, &Dormant),
    only: Option<&Owner>,
    stand_in: Option<(Box<RawValue>, &[Instance])>,
) -> String {
    let (stand_in, held) = stand_in.unzip();
    let writer = Writer { catalog, records, dormant };
    let is_wanted = |owner: Owner| only.is_none_or(|only| *only == owner);
    let new_game = NewGame::new(catalog, records.world.seed);
    let vendors = catalog
        .vendors
        .iter()
        .enumerate()
        .filter(|(_, it)| is_wanted(Owner::Vendor(it.id.clone())));
    let vendors =
        vendors.filter_map(|(at, it)| Some((it.id.clone(), writer.vendor(at, &new_game)?)));
    let clocks =
        records.world.clocks.iter().map(|(&at, it)| (catalog.vars[at].id.clone(), it.clone()));
    let mut saved = Saved {
        decimals: catalog.currencies.iter().map(|it| (it.id.clone(), it.decimals)).collect(),
        renames: catalog.renames_hash(),
        world: is_wanted(Owner::World)
            .then(|| SavedWorld { seed: records.world.seed, clocks: clocks.collect() }),
        player: is_wanted(Owner::Player).then(|| writer.player()),
        vendors: vendors.collect(),
        stand_in: stand_in.map(StandIn),
    };
    saved.mend(held.unwrap_or_default());
    envelope::seal(&saved)
}

pub(super) struct Writer<'a> {
    pub(super) catalog: &'a Contents,
    pub(super) records: &'a Records,
    pub(super) dormant: &'a Dormant,
}

impl Writer<'_> {
    fn item(&self, at: usize) -> Id {
        self.catalog.items[at].id.clone()
    }

    fn player(&self) -> SavedPlayer {
        let (catalog, player) = (self.catalog, &self.records.player);
        let choices = player.choices.iter().map(|choice| {
            let options =
                choice.options.iter().map(|&it| (self.item(it.item), catalog.rarity_id(it)));
            (catalog.loot[choice.loot].id().clone(), options.collect())
        });
        let met = catalog
            .vendors
            .iter()
            .zip(&player.accounts)
            .filter(|(_, it)| !it.visits.kept().is_empty());
        let accounts = met.map(|(vendor, account)| {
            let lists_seen =
                account.lists_seen.iter().map(|(&at, &it)| (vendor.shelves[at].id.clone(), it));
            let saved = SavedAccount {
                visit: account.visit,
                visits: account.visits.clone(),
                quota_resets: vendor.quota_resets.rule(),
                quotas: account.quotas.clone(),
                buyback: account.sales.clone(),
                lists_seen: lists_seen.collect(),
            };
            (vendor.id.clone(), saved)
        });
        SavedPlayer {
            at: player.at.map(|at| catalog.vendors[at].id.clone()),
            just_bought: player.just_bought,
            minted: player.minted,
            counters: self.counters(None, &player.counters),
            choices: choices.collect(),
            receipts: player.receipts.iter().map(|it| self.receipt(it)).collect(),
            accounts: accounts.collect(),
        }
    }

    /// `None` if nothing has happened there.
    fn vendor(&self, at: usize, new_game: &NewGame) -> Option<SavedVendor> {
        let (vendor, record) = (&self.catalog.vendors[at], &self.records.vendors[at]);
        let stocked =
            vendor.shelves.iter().zip(&record.shelves).filter(|(_, it)| it.stock().is_some());
        let shelves = stocked.map(|(shelf, state)| {
            let stocks = state.stocks.map(|period, stock| {
                new_game.place(at, shelf, period).describe_stock(
                    stock,
                    period != state.period,
                    &record.updated,
                    self.dormant,
                )
            });
            let (restock, drawn) = (shelf.restock.rule(), shelf.is_drawn());
            let saved = SavedShelf {
                restock,
                drawn,
                rules: Some(rules(self.catalog, shelf)),
                period: state.period,
                stockings: state.stockings,
                stocks,
            };
            (shelf.id.clone(), saved)
        });
        let saved = SavedVendor {
            currency: Id::default(),
            takings: record.till.takings,
            till: record.till.period.map(|period| (vendor.money_resets.rule(), period)),
            wants: record.wants.iter().map(|(&item, &week)| (self.item(item), week)).collect(),
            counters: self.counters(Some(at), &record.counters),
            shelves: shelves.collect(),
        };
        let currency = self.catalog.currency_at(Some(vendor)).id.clone();
        (saved != SavedVendor::default()).then_some(SavedVendor { currency, ..saved })
    }

    pub(super) fn counters(&self, vendor: Option<usize>, counters: &Counters) -> SavedCounters {
        let catalog = self.catalog;
        let marks = counters.entries().iter().filter_map(|(key, mark)| {
            let (counter, [item, loot]) = CounterKey::parts(catalog, *key);
            // The shelves themselves tell what is on them.
            let is_idle =
                counter == Count::Shelved as usize || counter < Count::ALL.len() && mark.whole == 0;
            let per = Some(catalog.counter_per(counter)).filter(|_| !is_idle)?;
            let (item, loot) = (
                per.item.then(|| self.item(item)),
                per.loot.then(|| catalog.loot[loot].id().clone()),
            );
            let (value, day, period) = (mark.value().storable(), mark.day, mark.period);
            Some((counter, SavedMark { item, loot, value, day, period, dormant: false }))
        });
        let dormant = self.dormant.marks.iter().filter(|(of, ..)| *of == vendor);
        let mut by_counter = BTreeMap::<usize, Vec<SavedMark>>::new();
        for (counter, mark) in
            marks.chain(dormant.map(|(_, counter, mark)| (*counter, mark.clone())))
        {
            by_counter.entry(counter).or_default().push(mark);
        }
        let each = by_counter.into_iter().map(|(counter, mut values)| {
            values.sort();
            let (id, resets) = catalog.counter_identity(counter);
            (id, SavedCounter { resets, values })
        });
        each.collect()
    }
}
