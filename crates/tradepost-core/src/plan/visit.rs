//! Commands that change what a vendor offers or wants.

use super::draft::{Draft, Drafted};
use crate::catalog::Restock;
use crate::context::Context;
use crate::event::Event;
use crate::number::MAX_AMOUNT;
use crate::quote::{Priced, Quote};
use crate::refusal::Refusal;
use crate::state::Effect;
use crate::stocking::stock;

impl Draft<'_> {
    pub(super) fn visit(&mut self, id: &str, visit: u64) -> Drafted {
        let Context { catalog, state, .. } = self.context;
        let at = catalog.find_vendor(id).ok_or(Refusal::NoVendor)?;
        let (vendor, memory) = (&catalog.vendors[at], &state.vendors[at]);
        if visit > MAX_AMOUNT.unsigned_abs() {
            return Err(Refusal::TooLarge);
        }
        if !memory.visits.admits(visit, vendor.remembers) {
            return Err(Refusal::VisitForgotten);
        }
        if state.at != Some(at) || memory.visit != visit {
            self.leave()?;
            self.events.push(Event::Entered { vendor: vendor.id.clone(), visit });
        }
        self.effects.push(Effect::Enter { vendor: at, visit });
        let context = Context { at: Some(at), visit, ..self.context };
        for (at, (shelf, memory)) in vendor.shelves.iter().zip(&memory.shelves).enumerate() {
            let period = match shelf.restock {
                Restock::Never => 0,
                Restock::Visit => visit,
                Restock::Days(days) => ((context.day() - 1) / days).unsigned_abs(),
            };
            if !memory.stocks.admits(period, vendor.remembers) {
                return Err(Refusal::VisitForgotten);
            }
            self.effects.push(Effect::Open { shelf: at, period });
            if !memory.stocks.kept.contains_key(&period) {
                self.effects.push(Effect::Stock {
                    shelf: at,
                    stock: stock(&context, vendor, shelf, period, 0),
                });
                self.events
                    .push(Event::Stocked { vendor: vendor.id.clone(), shelf: shelf.id.clone() });
            }
        }
        Ok(())
    }

    pub(super) fn leave(&mut self) -> Drafted {
        if let Ok(vendor) = self.context.vendor() {
            self.effects.push(Effect::Leave);
            self.events.push(Event::Left { vendor: vendor.id.clone() });
        }
        Ok(())
    }

    pub(super) fn reroll(&mut self, id: &str) -> Drafted {
        let vendor = self.context.vendor()?;
        let at = vendor.find_shelf(id).ok_or(Refusal::NoReroll)?;
        let price = Quote::new(self.context, Priced::Reroll(at))?.amount();
        let (old, memory) =
            self.context.stock(at).zip(self.context.memory()).ok_or(Refusal::NoReroll)?;
        let (shelf, period) = (&vendor.shelves[at], memory.shelves[at].period);
        let stock = stock(&self.context, vendor, shelf, period, old.rerolls.wrapping_add(1));
        if stock.slots.is_empty() {
            return Err(Refusal::NoReroll);
        }
        self.effects.extend([
            Effect::Stock { shelf: at, stock },
            Effect::CountReroll { shelf: shelf.id.clone() },
        ]);
        self.events.push(Event::Rerolled {
            vendor: vendor.id.clone(),
            shelf: shelf.id.clone(),
            price,
        });
        self.gain(-price)
    }

    pub(super) fn want(&mut self, vendor: &str, item: &str) -> Drafted {
        let catalog = self.context.catalog;
        let at = catalog.find_vendor(vendor).ok_or(Refusal::NoVendor)?;
        let seller = &catalog.vendors[at];
        let good = catalog.good(item, None).filter(|&good| seller.can_want(good));
        let (good, demand) = good.zip(seller.pricing.demand.as_ref()).ok_or(Refusal::NotBought)?;
        self.effects.push(Effect::Want {
            vendor: at,
            item: good.item,
            week: demand.week_of(self.context.day()),
        });
        self.events.push(Event::Wanted { vendor: vendor.into(), item: item.into() });
        Ok(())
    }
}
