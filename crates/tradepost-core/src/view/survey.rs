//! Works out a view's details. Every total and obstacle comes from trying the real command.

use super::{Deal, Details, HoldingView, JobKind, JobView, Limit, OfferView, Query, ShelfView};
use crate::base::id::Id;
use crate::base::number::MAX_AMOUNT;
use crate::base::search::last_that_holds;
use crate::catalog::{Item, Shelf};
use crate::counter::limits::Wait;
use crate::counter::offer::Offer;
use crate::counter::queries::Counter;
use crate::price::Quote;
use crate::protocol::command::Command;
use crate::protocol::event::Event;
use crate::protocol::instance::Instance;
use crate::protocol::mistake::Mistake;
use crate::protocol::refusal::Refusal;
use crate::trade::{MAX_LINES, Outcome, Scratch, step};

/// The kind or tag of what starts out marked.
const JUNK: &str = "junk";

/// A row of the pack: its item, any instance, and how many.
type Held<'a> = (&'a Id, Option<&'a Instance>, i64);

struct Survey<'a> {
    counter: Counter<'a>,
    query: &'a Query,
}

pub(super) fn details(counter: Counter, query: &Query) -> Result<Details, Mistake> {
    let (survey, catalog) = (Survey { counter, query }, counter.0.catalog);
    let (held, (shelves, stamp)) = (survey.held(), survey.shelves());
    let news = counter.wanted().into_iter().chain(counter.glut());
    let balances = catalog.currencies.iter().map(|it| (it.id.clone(), counter.0.balance(it)));
    let odds = query.odds.iter().map(|of| Ok((of.clone(), counter.chances(of)?)));
    let job = |(kind, id, command): (JobKind, &Id, Command)| JobView {
        kind,
        id: id.clone(),
        deal: survey.deal(command),
    };
    Ok(Details {
        vendor: counter.vendor().map(|it| it.id.clone()),
        vendor_money: counter.vendor_money(),
        standing: counter.var("standing").filter(|_| catalog.depends_on("standing")),
        can_sell: survey.can_sell(),
        balances: balances.collect(),
        spendable: counter.spendable(),
        week: counter.week(),
        demand: news.map(|item| (item.id.clone(), counter.demand(&item.id))).collect(),
        shelves,
        stamp,
        index: (query.stamp != Some(stamp)).then(|| counter.offers().map(OfferView::of).collect()),
        pack: query.pack.of(held.iter()).map(|&held| survey.holding(held)).collect(),
        pack_count: held.len(),
        jobs: query.jobs.of(survey.jobs()).map(job).collect(),
        job_count: survey.jobs().count(),
        junk: survey.junk(&held),
        basket: query.basket.clone().map(|lines| survey.deal(Command::basket(lines))),
        choice_rarities: counter.choices().map(|(_, it)| it.map(|it| it.id.clone())).collect(),
        odds: odds.collect::<Result<_, Mistake>>()?,
    })
}

pub(super) fn offer(counter: Counter, query: &Query, offer: Offer) -> OfferView {
    OfferView {
        deal: Some(Box::new(Survey { counter, query }.purchase(offer))),
        copies: counter.copies(&offer.item().id),
        rolled: !offer.traits().is_empty()
            || offer.is_on_sale()
            || offer.good().rarity != offer.item().rarity
            || offer.band().is_some_and(|band| band.start() != band.end()),
        ..OfferView::of(offer)
    }
}

fn sale((item, instance, _): Held, quantity: i64) -> Command {
    instance.map_or_else(|| Command::sell(item, quantity), |it| Command::sell_instances([it.id]))
}

impl<'a> Survey<'a> {
    /// Its total is the money that the player would gain.
    fn deal(&self, command: Command) -> Deal {
        let (mut outcome, confirmed) = (Outcome::default(), command.clone().confirm());
        let tried = step(self.counter.0, &confirmed, &mut outcome, &mut Scratch::default());
        let add = |(units, net): (i64, i64), event: &Event| match event {
            Event::Sold { quantity, total, .. } => (units + quantity, net + total),
            Event::Bought { quantity, total, .. } | Event::BoughtBack { quantity, total, .. } => {
                (units + quantity, net - total)
            }
            _ => (units, net),
        };
        let sums = tried.ok().map(|()| outcome.events.iter().fold((0, 0), add));
        Deal {
            command,
            quantity: sums.map_or(1, |(units, _)| units.max(1)),
            total: sums.map(|(_, net)| net),
            usual: None,
            obstacle: tried.err(),
            steps: Vec::new(),
            limit: None,
        }
    }

    /// The most units that would go through, and at least 1. It is often the guess.
    fn most(&self, guess: i64, trade: impl Fn(i64) -> Command) -> i64 {
        let passes = |quantity: i64| {
            let (mut outcome, mut scratch) = (Outcome::default(), Scratch::default());
            scratch.is_hurried = true;
            step(self.counter.0, &trade(quantity).confirm(), &mut outcome, &mut scratch).is_ok()
        };
        match guess.max(1) {
            guess if passes(guess) && !passes(guess.saturating_add(1)) => guess,
            _ => last_that_holds(MAX_AMOUNT, passes).max(1),
        }
    }

    fn wanted(&self, there: i64) -> i64 {
        self.query.quantity.unwrap_or(1).min(there).max(1)
    }

    fn purchase(&self, offer: Offer) -> Deal {
        let buy = |quantity| Command::buy_offer(offer.id(), quantity);
        let (stock, ask) = (offer.stock().unwrap_or(i64::MAX), offer.ask().map(|it| it.amount()));
        let quantity = match self.query.most {
            true => self.most(stock.min(self.counter.spendable() / ask.unwrap_or(1).max(1)), buy),
            false => self.wanted(stock),
        };
        let (deal, total) = (self.deal(buy(quantity)), offer.total(quantity).ok());
        // A basket's other lines may yet pay for it, or make room.
        let obstacle = deal.obstacle.filter(|refusal| {
            self.query.basket.is_none()
                || matches!(refusal, Refusal::SoldOut | Refusal::NotAvailable | Refusal::Closed)
        });
        // That single goods are others at the next visit goes without saying.
        let restock = self.counter.restock(offer.shelf());
        let wait = restock.filter(|wait| *wait != Wait::Visit || offer.shelf().stock() > Some(1));
        let stocked = offer.stock().filter(|&left| left > 1 || wait.is_some());
        let limits = stocked.map(|left| (left, wait)).into_iter().chain(offer.allowance());
        let barter = offer.costs().next().filter(|_| total == Some(0));
        let price = barter.map_or(offer.ask(), |(_, cost)| cost);
        let is_flat = ask.ok().map(|ask| ask.saturating_mul(quantity)) == total;
        Deal {
            quantity,
            total,
            usual: offer.usual_ask().filter(|_| is_flat).map(|it| it.saturating_mul(quantity)),
            obstacle,
            steps: price.map(|it| it.breakdown()).unwrap_or_default(),
            limit: limits.min_by_key(|(left, _)| *left).map(|(left, wait)| Limit { left, wait }),
            ..deal
        }
    }

    /// With the stamp of their offers. This is the only pass over all of those.
    fn shelves(&self) -> (Vec<ShelfView>, u32) {
        let mix = |stamp: u64, more: u64| (stamp ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let (counter, mut stamp) = (self.counter, self.counter.vendor().map_or(0, |it| it.key));
        let shelves = counter.vendor().into_iter().flat_map(|it| &it.shelves).map(|shelf| {
            let (mut count, mut unsold, mut locked) = (0, 0, 0);
            let has_gates = shelf.gate.is_some() || shelf.derived.has_gates || shelf.resells;
            let offer = |slot: usize| Offer::in_slot(counter.0, shelf.at, slot);
            let slots = counter.0.stock(shelf.at).map_or(&[][..], |stock| &stock.slots);
            // An offer's id changes with each stocking.
            stamp = mix(
                stamp,
                slots.first().and_then(|it| offer(it.number)).map_or(0, |it| it.id().stamp),
            );
            for slot in slots {
                if has_gates && offer(slot.number).is_some_and(Offer::is_hidden) {
                    continue;
                }
                let is_left = !slot.is_sold_out();
                count += 1;
                unsold += usize::from(is_left);
                locked += usize::from(is_left && slot.lock.is_some());
                stamp = mix(
                    stamp,
                    (slot.number as u64) << 40 ^ slot.refills << 20 ^ slot.good.item as u64,
                );
            }
            ShelfView {
                id: shelf.id.clone(),
                count,
                unsold,
                locked: (shelf.lock && unsold > 0).then_some(locked == unsold),
                usual_reroll: counter.usual_reroll(&shelf.id),
                weights: self.weights(shelf).unwrap_or_default(),
            }
        });
        (shelves.collect(), (stamp >> 32) as u32)
    }

    fn weights(&self, shelf: &Shelf) -> Option<Vec<(Id, u64)>> {
        let (counter, catalog) = (self.counter, self.counter.0.catalog);
        let weights = Some(counter.odds(&shelf.id)).filter(|it| !it.is_empty())?;
        let chances = counter.chances(&format!("{}/{}", counter.vendor()?.id, shelf.id)).ok()?;
        let items = chances.items.keys().filter_map(|id| catalog.find_item(id));
        let each = weights.iter().filter_map(|odds| {
            let id = odds.of.rsplit(':').next()?;
            let is_it = |item: &Item| item.id == id || item.has_label(id);
            let can_come = chances.rarities.contains_key(id)
                || items.clone().any(|at| is_it(&catalog.items[at]));
            can_come.then(|| (id.into(), odds.weight))
        });
        Some(each.collect())
    }

    fn can_sell(&self) -> bool {
        let (items, Some(vendor)) = (&self.counter.0.catalog.items, self.counter.vendor()) else {
            return false;
        };
        let lists = [&*vendor.buys, &vendor.may_buy];
        // A rarity can be dealt to any item.
        let dealt = lists.iter().filter(|it| !it.rarities.is_empty()).flat_map(|_| 0..items.len());
        let mut taken = lists.iter().flat_map(|it| it.items.iter().copied()).chain(dealt);
        taken.any(|at| self.counter.buys(&items[at].id))
    }

    fn held(&self) -> Vec<Held<'a>> {
        let (game, catalog) = (self.counter.0.game, self.counter.0.catalog);
        let mut items = match game.stack_ids() {
            Some(ids) => Vec::from_iter(ids.iter().filter_map(|id| catalog.find_item(id))),
            None => Vec::from_iter(0..catalog.items.len()),
        };
        items.sort_unstable();
        let stacks = items.into_iter().map(|at| &catalog.items[at].id);
        let stacks = stacks.map(|id| (id, None, game.count(id))).filter(|it| it.2 > 0);
        game.instances().iter().rev().map(|it| (&it.item, Some(it), 1)).chain(stacks).collect()
    }

    fn bid(&self, (item, instance, _): Held<'a>) -> Result<Quote<'a>, Refusal> {
        self.counter.0.vendor()?;
        instance.map_or_else(|| self.counter.bid(item), |it| self.counter.bid_for(it))
    }

    fn is_junk(&self, item: &Id) -> bool {
        let catalog = self.counter.0.catalog;
        let by_label = catalog.find_item(item).is_some_and(|at| catalog.items[at].has_label(JUNK));
        by_label != self.query.junk.contains(item)
    }

    /// The sale of as much of a row as the vendor takes.
    fn sale_of_all(&self, held @ (.., count): Held) -> Command {
        sale(held, if count > 1 { self.most(count, |quantity| sale(held, quantity)) } else { 1 })
    }

    fn holding(&self, held @ (item, instance, count): Held<'a>) -> HoldingView {
        let (counter, bid) = (self.counter, self.bid(held));
        let command =
            if self.query.most { self.sale_of_all(held) } else { sale(held, self.wanted(count)) };
        let quota = counter.quota(item).filter(|_| counter.buys(item));
        HoldingView {
            item: item.clone(),
            instance: instance.cloned(),
            count,
            bid: bid.map(|it| it.amount()),
            junk: self.is_junk(item),
            deal: Deal {
                steps: bid.map(|it| it.breakdown()).unwrap_or_default(),
                limit: quota.map(|left| Limit { left, wait: counter.quota_reset() }),
                ..self.deal(command)
            },
        }
    }

    fn junk(&self, held: &[Held<'a>]) -> Option<Deal> {
        let junk = held.iter().filter(|&&it| self.is_junk(it.0) && self.bid(it).is_ok());
        let sales = junk.map(|&it| self.deal(self.sale_of_all(it)));
        let sales = sales.filter(|it| it.obstacle.is_none()).map(|it| it.command);
        let sales = Vec::from_iter(sales.take(MAX_LINES));
        (!sales.is_empty()).then(|| self.deal(Command::basket(sales)))
    }

    fn jobs(&self) -> impl Iterator<Item = (JobKind, &'a Id, Command)> + use<'a> {
        let (catalog, sales) = (self.counter.0.catalog, self.counter.sales().iter().zip(1..));
        let assemblies = catalog.assemblies().iter().map(|&at| &catalog.items[at].id);
        let recipes = catalog.recipes.iter().map(|it| &it.id);
        sales
            .map(|(it, number)| {
                (JobKind::BuyBack, &it.item, Command::buy_back(number).at(it.total))
            })
            .chain(assemblies.map(|id| (JobKind::Assemble, id, Command::assemble(id, []))))
            .chain(recipes.map(|id| (JobKind::Craft, id, Command::craft(id, 1))))
    }
}
