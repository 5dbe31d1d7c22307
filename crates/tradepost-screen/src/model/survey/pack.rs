//! What the player holds, and what can be made of it.

use tradepost_core::{Command, Id, Quote, Refusal};

use super::{Survey, price};
use crate::input::control::Held;
use crate::model::choices::MOST;
use crate::model::look::{LazyLook, Look};
use crate::model::reader::Reader;
use crate::model::view::{Deal, Entry, Job, Limit, Pack, Task};

/// The kind or tag of what starts out marked.
const JUNK: &str = "junk";
/// A basket's.
const MOST_LINES: usize = 100;

fn sale_of(held: Held, item: &Id, quantity: i64) -> Command {
    match held {
        Held::Stack(_) => Command::sell(item, quantity),
        Held::Copy(id) => Command::sell_instances([id]),
    }
}

impl Survey<'_> {
    fn sale(&self, command: Command) -> Deal {
        let tried = self.try_out(command.clone());
        Deal {
            command,
            quantity: tried.map_or(1, |(units, _)| units),
            total: tried.ok().map(|(_, total)| total),
            obstacle: tried.err(),
        }
    }

    /// The most of a holding that the vendor takes.
    fn all_of(&self, held: Held, item: &Id, count: i64) -> i64 {
        if count > 1 { self.most(count, |quantity| sale_of(held, item, quantity)) } else { 1 }
    }

    fn entry(
        &self,
        (held, item, count): (Held, &Id, i64),
        look: LazyLook,
        bid: Result<Quote, Refusal>,
    ) -> Entry {
        let quantity = match self.choices.quantity {
            MOST => self.all_of(held, item, count),
            wanted => wanted.min(count),
        };
        let labels =
            self.catalog.item(item).into_iter().flat_map(|it| it.tags().iter().chain(it.kind()));
        let quota = self.counter.quota(item).filter(|_| self.counter.buys(item));
        Entry {
            held,
            item: item.clone(),
            kind: self.catalog.item(item).and_then(|it| it.kind().cloned()),
            deal: self.sale(sale_of(held, item, quantity)),
            labels: Default::default(),
            look,
            count,
            bid: price(self.counter.vendor().ok_or(Refusal::NoVendor).and(bid)),
            demand: self.counter.demand(item),
            quota: quota.map(|left| Limit {
                left,
                wording: "quota-left",
                wait: self.counter.quota_reset(),
            }),
            parts: Vec::new(),
            on_roster: false,
            is_junk: { labels }.any(|label| label == JUNK) != self.choices.junked.contains(item),
        }
    }

    pub(super) fn pack(&self) -> Pack {
        let (counter, game) = (self.counter, self.game);
        let copies = game.instances().iter().rev().map(|copy| {
            let own = copy.clone();
            let look = self.lazily(move |reader| reader.look_of(&own));
            Entry {
                parts: copy.parts.iter().map(|part| self.look_of(part)).collect(),
                on_roster: copy.on_roster,
                ..self.entry((Held::Copy(copy.id), &copy.item, 1), look, counter.bid_for(copy))
            }
        });
        let held =
            self.catalog.items().iter().map(|item| (item.id(), game.count(item.id()))).enumerate();
        let stacks = held.filter(|(_, (_, count))| *count > 0).map(|(at, (item, count))| {
            let look = self.lazily(move |reader| reader.look_for(reader.catalog.items()[at].id()));
            self.entry((Held::Stack(at), item, count), look, counter.bid(item))
        });
        let mut pack = Vec::from_iter(copies.chain(stacks));
        pack.sort_by_key(|entry| {
            (entry.parts.is_empty(), entry.parts.is_empty() && entry.bid.amount.is_err())
        });
        Pack::new(pack)
    }

    pub(super) fn junk(&self, pack: &Pack) -> Option<Deal> {
        let junk = pack.iter().filter(|entry| entry.is_junk && entry.bid.amount.is_ok());
        let sales =
            junk.map(|it| sale_of(it.held, &it.item, self.all_of(it.held, &it.item, it.count)));
        let sales = sales.filter(|sale| self.try_out(sale.clone()).is_ok());
        let sales = Vec::from_iter(sales.take(MOST_LINES));
        (!sales.is_empty()).then(|| self.sale(Command::basket(sales)))
    }

    fn job(&self, id: &Id, task: Task, command: Command, look: LazyLook) -> Job {
        Job { id: id.clone(), task, look, ready: self.try_out(command).map(drop), is_gamble: false }
    }

    pub(super) fn jobs(&self) -> Vec<Job> {
        let described = |look: Look, description: String| Look {
            description: description.into(),
            keywords: Vec::new(),
            ..look
        };
        let sales = self.counter.sales().iter().zip(1..).map(|(sale, number)| {
            let (own, total) = (sale.clone(), self.goods(&sale.currency, sale.total));
            let look = self.lazily(move |reader| {
                let copy = own.instance.as_ref().map(|copy| reader.look_of(copy));
                let look = copy.unwrap_or_else(|| reader.look_for(&own.item));
                described(look, format!("×{} · {total}", own.quantity))
            });
            self.job(&sale.item, Task::BuyBack(number, sale.total), Command::buy_back(number), look)
        });
        let assemblies = self.catalog.items().iter().filter(|item| item.part_count() > 0);
        let assemblies = assemblies.map(|item| item.id()).map(|id| {
            let own = id.clone();
            let look = self.lazily(move |reader| reader.look_for(&own));
            self.job(id, Task::Assemble, Command::assemble(id, []), look)
        });
        let recipes = self.catalog.recipes().iter().enumerate().map(|(at, recipe)| {
            let craft = || Command::craft(recipe.id(), 1);
            let hint =
                recipe.hint().filter(|_| self.try_out(craft()) == Err(Refusal::NotAvailable));
            let hint = hint.map(|hint| self.text(hint));
            let look = self.lazily(move |reader: &Reader| {
                let recipe = &reader.catalog.recipes()[at];
                let fee = (reader.catalog.currency().id().clone(), recipe.fee());
                let costs = recipe.inputs().iter().chain((recipe.fee() > 0).then_some(&fee));
                let costs = Vec::from_iter(costs.map(|(id, count)| reader.goods(id, *count)));
                let made = if let [(only, _)] = recipe.outputs() { only } else { recipe.id() };
                described(reader.look_for(made), hint.unwrap_or(costs.join(" + ")))
            });
            let is_gamble = recipe.outputs().iter().any(|(id, _)| self.is_loot(id));
            Job { is_gamble, ..self.job(recipe.id(), Task::Craft, craft(), look) }
        });
        sales.chain(assemblies).chain(recipes).collect()
    }
}
