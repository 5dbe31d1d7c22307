//! The shelves and their offers.

use tradepost_core::{Command, Offer, Refusal, Shelf, Wait};

use super::{Survey, price};
use crate::model::choices::MOST;
use crate::model::look::rank_of;
use crate::model::view::{Card, Deal, Limit, Row};

impl Survey<'_> {
    pub(super) fn shelf(&self, shelf: &Shelf) -> Row {
        let offers = self.counter.offers().filter(|offer| offer.shelf().id() == shelf.id());
        let offers = Vec::from_iter(offers);
        let is_last = offers.len() > 1 && offers.iter().filter(|it| !it.is_sold_out()).count() == 1;
        // That single goods are others at the next visit goes without saying.
        let restock = self.counter.restock(shelf);
        let restock = restock.filter(|wait| *wait != Wait::Visit || shelf.stock() > Some(1));
        let cards = Vec::from_iter(offers.iter().map(|&it| self.card(it, is_last, &restock)));
        let locks = cards.iter().filter(|card| !card.is_sold()).filter_map(|card| card.lock);
        let reroll = self.counter.reroll_price(shelf.id()).ok().map(|price| price.amount());
        Row {
            id: shelf.id().clone(),
            name: self.label(shelf.name()),
            is_locked: locks.reduce(|all, locked| all && locked),
            cards,
            reroll: reroll.zip(self.counter.usual_reroll(shelf.id())),
            odds: self.shelf_odds(shelf),
            states_odds: !self.counter.odds(shelf.id()).is_empty(),
        }
    }

    fn purchase(&self, offer: Offer) -> Deal {
        let buy = |quantity| Command::buy_offer(offer.id(), quantity);
        let stock = offer.stock().unwrap_or(MOST);
        let quantity = match self.choices.quantity {
            MOST => {
                let ask = offer.ask().map_or(1, |ask| ask.amount().max(1));
                self.most(stock.min(self.counter.spendable() / ask), buy)
            }
            wanted => wanted.min(stock).max(1),
        };
        // A basket's other lines may yet pay for it, or make room.
        let obstacle = self.try_out(buy(quantity)).err().filter(|refusal| {
            self.choices.basket.is_none()
                || matches!(refusal, Refusal::SoldOut | Refusal::NotAvailable | Refusal::Closed)
        });
        Deal { command: buy(quantity), quantity, total: offer.total(quantity).ok(), obstacle }
    }

    fn card(&self, offer: Offer, is_last: bool, restock: &Option<Wait>) -> Card {
        let (item, deal, terms) = (offer.item().id(), self.purchase(offer), self.terms(offer));
        let (good, traits, copies) =
            (offer.good(), offer.traits().to_vec(), self.counter.copies(item));
        let look = self.lazily(move |reader| {
            let rarity = good.rarity.map(|at| &reader.catalog.rarities()[at]);
            let mut look = reader.look(&reader.catalog.items()[good.item], rarity, &traits);
            terms.iter().rev().for_each(|sentence| look.description.prefix(sentence));
            look.has_terms = !terms.is_empty();
            if let Some(copies) = copies {
                look.stats = reader.words.with("in-pool", [("count", copies.into())]);
            }
            look
        });
        // What costs no money shows its first other cost in the price's place.
        let barter = offer.costs().next().filter(|_| deal.total == Some(0));
        let stocked = offer.stock().filter(|&left| left > 1 || restock.is_some());
        let limits =
            stocked.map(|left| (left, restock.clone())).into_iter().chain(offer.allowance());
        let is_flat =
            || offer.ask().ok().map(|ask| ask.amount().saturating_mul(deal.quantity)) == deal.total;
        Card {
            offer: offer.id(),
            slot: offer.slot(),
            item: item.clone(),
            rank: rank_of(offer.rarity()),
            look,
            price: price(barter.map_or(offer.ask(), |(_, cost)| cost)),
            is_rolled: !offer.traits().is_empty()
                || offer.is_on_sale()
                || offer.rarity().map(|it| it.id())
                    != self.catalog.rarity_of(offer.item()).map(|it| it.id())
                || offer.band().is_some_and(|band| band.start() != band.end()),
            paid_in: barter
                .map(|(id, _)| id.clone())
                .map(|id| self.lazily(move |it| it.look_for(&id))),
            stock: offer.stock(),
            limit: limits.min_by_key(|(left, _)| *left).map(|(left, wait)| Limit {
                left,
                wording: "left",
                wait,
            }),
            is_low: offer.stock().is_some_and(|left| {
                left > 0 && (is_last || (left == 1 && offer.shelf().stock() > Some(1)))
            }),
            usual: offer
                .usual_ask()
                .filter(|_| is_flat())
                .map(|ask| ask.saturating_mul(deal.quantity)),
            deal,
            spoken: Default::default(),
            lock: offer.shelf().has_lock().then(|| offer.is_locked()),
            is_gamble: offer.gives().iter().any(|(id, _)| self.is_loot(id)),
        }
    }

    /// Why it is shut; what it gives, if that is money, loot or an amount that changes; what else it costs.
    fn terms(&self, offer: Offer) -> Vec<String> {
        let sentence = |key: &str, goods: Vec<String>| {
            (!goods.is_empty()).then(|| self.words.with(key, [("goods", goods.join(" + ").into())]))
        };
        let mut own = offer.item().gives().into_iter().flatten();
        let is_fixed = own.all(|(id, count)| *count > 0 && self.catalog.item(id).is_some());
        let gives = offer.gives().into_iter().filter(|_| !is_fixed);
        let gives = sentence("gives", gives.map(|(id, count)| self.goods(id, count)).collect());
        let costs =
            offer.costs().map(|(id, cost)| self.goods(id, cost.map_or(0, |it| it.amount())));
        let hint = offer.hint().map(|hint| self.text(hint));
        [hint, gives, sentence("costs", costs.collect())].into_iter().flatten().collect()
    }
}
