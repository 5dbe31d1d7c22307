//! Reads the shop into a view, once after each change. Every price and refusal is the engine's.

use tradepost_core::{
    Command, Counter, Event, Game, Id, Offer, Quote, Refusal, Session, Shelf, Shop, Vendor,
};

use crate::draw::sprite::Icon;
use crate::input::control::Held;
use crate::model::reader::Reader;
use crate::model::state::State;
use crate::model::view::{
    Card, Chance, Choices, Deal, Dial, Entry, Job, Look, Price, Row, Task, View, World, rank_of,
};
use crate::theme::Style;

struct Survey<'a> {
    reader: Reader<'a>,
    shop: &'a Shop,
    game: &'a dyn Game,
    counter: Counter<'a>,
    choices: &'a Choices,
}

impl<'a> std::ops::Deref for Survey<'a> {
    type Target = Reader<'a>;
    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}

pub(crate) fn survey(
    shop: &Shop,
    game: &dyn Game,
    session: Option<&Session>,
    state: &State,
    choices: &Choices,
) -> View {
    let (catalog, counter) = (shop.catalog(), shop.counter(game));
    let survey = Survey { reader: Reader::new(catalog, state), shop, game, counter, choices };
    let between = catalog.run().and_then(|run| run.between()).filter(|_| session.is_some());
    let vendor = counter.vendor().filter(|vendor| Some(vendor.id()) != between);
    let (shelves, news) = (
        vendor.into_iter().flat_map(|vendor| vendor.shelves()),
        counter.wanted().into_iter().chain(counter.glut()),
    );
    let (coin, money) = (counter.currency(), game.balance(counter.currency().id()));
    let credit = Some(counter.spendable().saturating_sub(money)).filter(|&credit| credit > 0);
    let credit = credit
        .map(|credit| state.words.with("credit", [("price", survey.amount(coin, credit).into())]));
    let icon =
        |id: &Id| state.theme.0.image.currency.get(id.as_str())?.picture().map(Icon::Picture);
    View {
        catalog: catalog.clone(),
        title: survey.text(catalog.name()),
        vendor: vendor.map(|vendor| survey.trader(vendor)),
        vendor_money: counter.vendor_money(),
        can_sell: catalog.items().iter().any(|item| counter.buys(item.id())),
        coin: coin.id().clone(),
        money,
        spendable: counter.spendable().max(0),
        purse: catalog
            .currencies()
            .filter(|other| other.id() != coin.id())
            .map(|other| (survey.goods(other.id(), game.balance(other.id())), icon(other.id())))
            .chain(credit.map(|credit| (credit, None)))
            .collect(),
        shelves: shelves.map(|shelf| survey.shelf(shelf)).collect(),
        pack: survey.pack(),
        jobs: survey.jobs(),
        choice: counter.choices().map(|(item, rarity)| survey.look(item, rarity, &[])).collect(),
        basket: survey.try_out(choices.settlement()).map(|(_, net)| net),
        week: counter.week(),
        news: news.map(|item| (survey.look(item, None, &[]), counter.demand(item.id()))).collect(),
        words: state.words.clone(),
        world: session.map(|session| survey.world(session)),
    }
}

fn price(quote: Result<Quote, Refusal>) -> Price {
    Price {
        amount: quote.map(|quote| quote.amount()),
        steps: quote.map(|quote| quote.breakdown()).unwrap_or_default(),
    }
}

impl Survey<'_> {
    /// The units that a command would trade, and the money that the player would gain by it.
    fn try_out(&self, command: Command) -> Result<(i64, i64), Refusal> {
        let plan = self.shop.plan(command.confirm(), self.game)?;
        Ok(plan.events().iter().fold((0, 0), |(units, net), event| match event {
            Event::Sold { quantity, total, .. } => (units + quantity, net + total),
            Event::Bought { quantity, total, .. } | Event::BoughtBack { quantity, total, .. } => {
                (units + quantity, net - total)
            }
            _ => (units, net),
        }))
    }

    fn purchase(&self, offer: Offer) -> Deal {
        let buy = |quantity| Command::buy_offer(offer.id(), quantity);
        let wanted =
            if self.theme.layout.area.style == Style::Row { self.choices.quantity } else { 1 };
        let quantity = match wanted {
            // The most that would go through, found one binary digit at a time.
            i64::MAX => (0..20).rev().fold(0, |most, digit| {
                if self.try_out(buy(most | 1 << digit)).is_ok() { most | 1 << digit } else { most }
            }),
            _ => wanted.min(offer.stock().unwrap_or(wanted)),
        };
        let (quantity, obstacle) = (quantity.max(1), self.try_out(buy(quantity.max(1))).err());
        // A basket's other lines may yet pay for it, or make room.
        let obstacle = obstacle.filter(|refusal| {
            self.choices.basket.is_none()
                || matches!(refusal, Refusal::SoldOut | Refusal::NotAvailable | Refusal::Closed)
        });
        Deal { command: buy(quantity), quantity, total: offer.total(quantity).ok(), obstacle }
    }

    fn sale(&self, command: Command) -> Deal {
        let tried = self.try_out(command.clone());
        Deal {
            command,
            quantity: tried.map_or(1, |(units, _)| units),
            total: tried.ok().map(|(_, total)| total),
            obstacle: tried.err(),
        }
    }

    fn card(&self, offer: Offer, is_last: bool) -> Card {
        let (item, deal) = (offer.item(), self.purchase(offer));
        let mut look = self.look(item, offer.rarity(), offer.traits());
        let costs = Vec::from_iter(
            offer.costs().map(|(id, cost)| self.goods(id, cost.map_or(0, |cost| cost.amount()))),
        );
        let costs = (!costs.is_empty())
            .then(|| self.state.words.with("costs", [("goods", costs.join(" + ").into())]));
        let hint = offer.hint().map(|hint| self.text(hint));
        let terms = hint.into_iter().chain(self.promises(offer)).chain(costs);
        terms.rev().for_each(|sentence| look.description.prefix(&sentence));
        if let Some(copies) = self.counter.copies(item.id()) {
            look.stats = self.state.words.with("in-pool", [("count", copies.into())]);
        }
        // What costs no money shows its first other cost in the price's place.
        let barter = offer.costs().next().filter(|_| deal.total == Some(0));
        let terms = [
            ("name", look.name.as_str().into()),
            ("count", deal.quantity.into()),
            ("price", self.amount(self.counter.currency(), deal.total.unwrap_or(0)).into()),
            ("currency", self.coins(self.counter.currency(), deal.total.unwrap_or(0)).into()),
        ];
        let terms = self.state.words.with("offer", terms);
        Card {
            spoken: format!("{terms} {}. {}", look.facts(), look.description),
            offer: offer.id(),
            item: item.id().clone(),
            look,
            price: price(barter.map_or(offer.ask(), |(_, cost)| cost)),
            paid_in: barter.map(|(id, _)| self.look_for(id)),
            deal,
            stock: offer.stock(),
            is_low: offer.stock().is_some_and(|left| {
                left > 0 && (is_last || (left == 1 && offer.shelf().stock() > Some(1)))
            }),
            is_on_sale: offer.is_on_sale(),
            lock: offer.shelf().has_lock().then(|| (offer.slot(), offer.is_locked())),
        }
    }

    /// What an offer gives, where that is money, loot or an amount that changes; and each loot's odds.
    fn promises(&self, offer: Offer) -> Vec<String> {
        let (words, gives) = (&self.state.words, offer.gives());
        let is_fixed = offer
            .item()
            .gives()
            .into_iter()
            .flatten()
            .all(|(id, count)| *count > 0 && self.catalog.item(id).is_some());
        if is_fixed {
            return Vec::new();
        }
        let goods =
            Vec::from_iter(gives.iter().map(|(id, count)| self.goods(id, *count))).join(" + ");
        let odds = gives.iter().filter_map(|(id, _)| self.counter.chances(id).ok()).filter_map(
            |chances| {
                let mut rarities = Vec::from_iter(
                    chances
                        .rarities
                        .iter()
                        .filter_map(|(id, share)| Some((self.catalog.rarity(id)?, share))),
                );
                rarities.sort_by_key(|(rarity, _)| -rarity.rank());
                let each = rarities.iter().map(|(rarity, share)| {
                    format!(
                        "{} {}%",
                        self.label(rarity.name()),
                        words.number((*share * 1e4).round() / 100.0)
                    )
                });
                (!rarities.is_empty()).then(|| Vec::from_iter(each).join(" · "))
            },
        );
        [words.with("gives", [("goods", goods.into())])].into_iter().chain(odds).collect()
    }

    /// One that is closed says why.
    fn trader(&self, vendor: &Vendor) -> (Id, Look) {
        let (id, mut look) = self.vendor(vendor);
        look.is_closed =
            self.shop.counter_of(&id, self.game).is_some_and(|counter| !counter.is_open());
        if look.is_closed {
            look.description = vendor
                .hint()
                .map_or_else(|| self.state.words.refusal(Refusal::Closed), |hint| self.text(hint))
                .into();
        }
        (id, look)
    }

    fn look_for(&self, id: &Id) -> Look {
        self.catalog.item(id).map_or_else(
            || self.badge(id, id, ""),
            |item| self.look(item, self.catalog.rarity_of(item), &[]),
        )
    }

    fn shelf(&self, shelf: &Shelf) -> Row {
        let offers = || self.counter.offers().filter(|offer| offer.shelf().id() == shelf.id());
        let is_last =
            offers().count() > 1 && offers().filter(|offer| !offer.is_sold_out()).count() == 1;
        let weights = self.counter.odds(shelf.id());
        let total: f32 = weights.iter().map(|odds| odds.weight as f32).sum();
        let mut odds = Vec::from_iter(weights.iter().map(|odds| {
            let name = odds.of.rsplit(':').next().unwrap_or_default();
            let rarity = self.catalog.rarity(name);
            let share = odds.weight as f32 / total;
            Chance {
                rank: rank_of(rarity),
                name: self.label(rarity.map_or(name, |rarity| rarity.name())),
                share,
                percent: self.state.words.number((share * 1000.0).round() / 10.0) + "%",
            }
        }));
        odds.sort_by_key(|odds| odds.rank);
        let reroll = self.counter.reroll_price(shelf.id()).ok().map(|price| price.amount());
        let cards = Vec::from_iter(offers().map(|offer| self.card(offer, is_last)));
        let locks =
            cards.iter().filter(|card| !card.is_sold()).filter_map(|card| Some(card.lock?.1));
        let is_locked = locks.reduce(|all, locked| all && locked);
        Row {
            id: shelf.id().clone(),
            name: self.label(shelf.name()),
            cards,
            reroll,
            is_locked,
            odds,
        }
    }

    /// One of something held, with the sale that its button asks for.
    fn entry(
        &self,
        held: Held,
        item: &Id,
        look: Look,
        bid: Result<Quote, Refusal>,
        sale: Command,
    ) -> Entry {
        let (deal, words) = (self.sale(sale), &self.state.words);
        let labels = match deal.total {
            Some(total) => ["sell", "sell-spoken"].map(|key| {
                let (name, price) =
                    (look.name.as_str(), self.amount(self.counter.currency(), total));
                words.with(
                    key,
                    [
                        ("name", name.into()),
                        ("count", deal.quantity.into()),
                        ("price", price.into()),
                    ],
                )
            }),
            None => [words.get("no-sale"), look.name.clone()],
        };
        Entry {
            held,
            deal,
            labels,
            look,
            count: 1,
            bid: price(self.counter.vendor().ok_or(Refusal::NoVendor).and(bid)),
            demand: self.counter.demand(item),
            parts: Vec::new(),
            on_roster: false,
        }
    }

    fn pack(&self) -> Vec<Entry> {
        let (counter, game) = (self.counter, self.game);
        let copies = game.instances().iter().rev().map(|copy| {
            let (bid, sale) = (counter.bid_for(copy), Command::sell_instances([copy.id]));
            Entry {
                parts: copy.parts.iter().map(|part| self.look_of(part)).collect(),
                on_roster: copy.on_roster,
                ..self.entry(Held::Copy(copy.id), &copy.item, self.look_of(copy), bid, sale)
            }
        });
        let held =
            self.catalog.items().iter().map(|item| (item.id(), game.count(item.id()))).enumerate();
        let stacks = held.filter(|(_, (_, count))| *count > 0).map(|(at, (item, count))| {
            let sale = Command::sell(item, self.choices.quantity.min(count));
            Entry {
                count,
                ..self.entry(Held::Stack(at), item, self.look_for(item), counter.bid(item), sale)
            }
        });
        let mut pack = Vec::from_iter(copies.chain(stacks));
        pack.sort_by_key(|entry| {
            (entry.parts.is_empty(), entry.parts.is_empty() && entry.bid.amount.is_err())
        });
        pack
    }

    fn jobs(&self) -> Vec<Job> {
        let job = |id: &Id, task, look, command| Job {
            id: id.clone(),
            task,
            look,
            ready: self.try_out(command).map(drop),
        };
        let assemblies = self.catalog.items().iter().filter(|item| item.part_count() > 0);
        let assemblies = assemblies.map(|item| {
            job(
                item.id(),
                Task::Assemble,
                self.look_for(item.id()),
                Command::assemble(item.id(), []),
            )
        });
        let money = self.catalog.currency().id();
        let recipes = self.catalog.recipes().iter().map(|recipe| {
            let fee = (recipe.fee() > 0).then(|| self.goods(money, recipe.fee()));
            let description = Vec::from_iter(
                recipe.inputs().iter().map(|(id, count)| self.goods(id, *count)).chain(fee),
            )
            .join(" + ");
            let is_shut =
                || self.try_out(Command::craft(recipe.id(), 1)) == Err(Refusal::NotAvailable);
            let description =
                recipe.hint().filter(|_| is_shut()).map_or(description, |hint| self.text(hint));
            let look =
                self.look_for(if let [(only, _)] = recipe.outputs() { only } else { recipe.id() });
            job(
                recipe.id(),
                Task::Craft,
                Look { description: description.into(), keywords: Vec::new(), ..look },
                Command::craft(recipe.id(), 1),
            )
        });
        let sales = self.counter.sales().iter().zip(1..).map(|(sale, number)| {
            let look = sale
                .instance
                .as_ref()
                .map_or_else(|| self.look_for(&sale.item), |copy| self.look_of(copy));
            let description = format!(
                "×{} · {}",
                sale.quantity,
                self.goods(self.counter.currency().id(), sale.total)
            );
            job(
                &sale.item,
                Task::BuyBack(number, sale.total),
                Look { description: description.into(), keywords: Vec::new(), ..look },
                Command::buy_back(number),
            )
        });
        sales.chain(assemblies).chain(recipes).collect()
    }

    fn world(&self, session: &Session) -> World {
        let run = self.catalog.run();
        let vendors = self
            .catalog
            .vendors()
            .iter()
            .filter(|vendor| run.is_none_or(|run| run.between() != Some(vendor.id())));
        let dials =
            self.catalog.vars().iter().filter(|var| self.catalog.depends_on(var.id())).filter_map(
                |var| {
                    let value = session.counter().var(var.id())?;
                    let step = var
                        .step()
                        .cloned()
                        .or_else(|| (var.max() - var.min()).checked_div(&10.into()))?;
                    let steps = [
                        (value > *var.min()).then(|| &value - &step),
                        (value < *var.max()).then(|| &value + &step),
                    ];
                    let name = self
                        .state
                        .words
                        .find(&format!("name-{}", var.id()), None)
                        .unwrap_or_else(|| self.label(var.id()));
                    Some(Dial { id: var.id().clone(), name, value, steps })
                },
            );
        World {
            vendors: vendors.map(|vendor| self.trader(vendor)).collect(),
            dials: dials.collect(),
            run: run.map(|run| (session.stage(), run.visits())),
            reward: session.next_reward().ok(),
            slots: session.player.slots(),
            seed: session.shop.seed(),
        }
    }
}
