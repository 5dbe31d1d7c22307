//! An oracle that knows nothing of the audit's model. It plays every command from every state of a
//! tiny shop, and looks for a cycle in that graph which gains gold. Each that it finds is replayed.

use std::collections::{BTreeSet, HashMap};

use tradepost::{Catalog, Command, Event, Pack, Purse, Session};
use tradepost_audit::FindingKind;
use tradepost_core::internals::Name;

/// The most of one item that the player holds.
const MOST_HELD: i64 = 3;
/// A cycle must go on gaining for so many laps, since a state leaves out the seed and long counts.
const LAPS: usize = 60;

/// What a command does, as an allowance sees it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trade {
    /// A vendor and an item.
    Buy(String, String),
    Sell(String, String),
    Craft(String),
    Reroll,
}

/// A visit, if it needs one, and the commands there.
type Step = (Vec<Command>, Option<Trade>);

struct Edge {
    from: usize,
    to: usize,
    step: usize,
    gold: i64,
}

struct Graph {
    steps: Vec<Step>,
    states: Vec<Session>,
    edges: Vec<Edge>,
}

fn steps(catalog: &Catalog, items: &[&str]) -> Vec<Step> {
    let crafts = catalog
        .recipes()
        .iter()
        .map(|it| (vec![Command::craft(it.id(), 1)], Some(Trade::Craft(it.id().to_string()))));
    let mut steps = Vec::from_iter(crafts);
    steps.extend(items.iter().map(|item| (vec![Command::assemble(item, [])], None)));
    for vendor in catalog.vendors() {
        let (id, mut own) = (
            || vendor.id().to_string(),
            vec![(Command::buy_back(1), None), (Command::undo(), None)],
        );
        for &item in items {
            own.push((Command::buy(item, 1), Some(Trade::Buy(id(), item.into()))));
            own.push((Command::sell(item, 1), Some(Trade::Sell(id(), item.into()))));
        }
        for shelf in vendor.shelves() {
            own.extend(
                shelf.has_reroll().then(|| (Command::reroll(shelf.id()), Some(Trade::Reroll))),
            );
            own.extend(
                [true, false]
                    .into_iter()
                    .filter(|_| shelf.has_lock())
                    .map(|on| (Command::lock(shelf.id(), None, on), None)),
            );
        }
        steps.extend(
            own.into_iter()
                .map(|(command, trade)| (vec![Command::visit(vendor.id(), 0), command], trade)),
        );
    }
    steps
}

fn play(session: &mut Session, (commands, _): &Step) -> bool {
    let is_done = commands.iter().all(|it| session.execute(it.clone()).is_ok());
    let is_sure =
        !session.drain_events().any(|it| matches!(it, Event::Drawn { .. } | Event::Offered { .. }));
    // What piles up is thrown away, so that the state can come round.
    for (item, count) in Vec::from_iter(session.player.stacks().map(|it| (it.0.clone(), it.1))) {
        session.player.add_items(&item, (MOST_HELD - count).min(0));
    }
    is_done && is_sure
}

/// All that could tell two states apart, but for gold.
fn key(session: &Session, items: &[&str]) -> Vec<i64> {
    let (catalog, held) = (session.catalog(), session.player.totals());
    let mut key = Vec::from_iter(items.iter().map(|it| held.get(it).copied().unwrap_or(0)));
    key.extend(
        [session.player.instances().len(), session.counter().undoable().len()].map(|it| it as i64),
    );
    let names = Vec::from_iter((0..catalog.contents().counters.len()).map(Name::Counter));
    for (at, vendor) in catalog.vendors().iter().enumerate() {
        let counter = session.shop.counter_of(vendor.id(), &session.player).unwrap();
        key.push(counter.vendor_money().unwrap_or(0).min(30));
        key.extend(
            counter.sales().iter().flat_map(|it| [it.item.bytes().map(i64::from).sum(), it.total]),
        );
        for offer in counter.offers().filter(|it| items.contains(&it.item().id().as_str())) {
            let ask = offer.ask().map_or(-1, |it| it.amount());
            key.extend([
                -1,
                offer.good().item as i64,
                offer.stock().unwrap_or(-1),
                ask,
                offer.is_locked().into(),
            ]);
        }
        for item in items {
            let good = catalog.contents().good(item, None).unwrap();
            let bid = counter.bid(item).map(|it| it.amount()).ok();
            key.extend([bid, counter.quota(item), counter.copies(item)].map(|it| it.unwrap_or(-1)));
            let values =
                names.iter().filter_map(|it| it.read(counter, Some(at), Some(good.item), None));
            // A count that only grows would never come round.
            key.extend(values.map(|it| (&it * &1_000.into()).to_i64().clamp(-5_000, 5_000)));
        }
    }
    key
}

impl Graph {
    /// The states nearest to the start, or all if there are no more than `most`.
    fn explore(catalog: &Catalog, items: &[&str], most: usize) -> Self {
        let mut start = Session::new(catalog, 0);
        start.execute(Command::earn(1_000_000)).unwrap();
        catalog.vendors().iter().for_each(|it| _ = start.execute(Command::visit(it.id(), 0)));
        let mut numbers = HashMap::from([(key(&start, items), 0)]);
        let (steps, mut states, mut edges, mut from) =
            (steps(catalog, items), vec![start], Vec::new(), 0);
        while from < states.len() {
            let mut next = states[from].clone();
            for (at, step) in steps.iter().enumerate() {
                // A refusal changes nothing, so the copy serves again.
                if !play(&mut next, step) {
                    continue;
                }
                let after = std::mem::replace(&mut next, states[from].clone());
                let (gold, key) = (
                    after.player.balance("gold") - next.player.balance("gold"),
                    key(&after, items),
                );
                if !numbers.contains_key(&key)
                    && states.len() < most
                    && key[..items.len()].iter().all(|&it| it <= MOST_HELD)
                {
                    numbers.insert(key.clone(), states.len());
                    states.push(after);
                }
                edges.extend(numbers.get(&key).map(|&to| Edge { from, to, step: at, gold }));
            }
            from += 1;
        }
        Self { steps, states, edges }
    }

    /// A cycle that gains gold and has none of these trades, by Bellman and Ford's method.
    fn cycle(&self, without: &BTreeSet<Trade>) -> Option<Vec<&Edge>> {
        let is_open =
            |edge: &&Edge| self.steps[edge.step].1.as_ref().is_none_or(|it| !without.contains(it));
        let edges = Vec::from_iter(self.edges.iter().filter(is_open));
        let (mut best, mut came) =
            (vec![0; self.states.len()], vec![None::<&Edge>; self.states.len()]);
        loop {
            let mut last = None;
            for &edge in &edges {
                if best[edge.from] + edge.gold > best[edge.to] {
                    (best[edge.to], came[edge.to], last) =
                        (best[edge.from] + edge.gold, Some(edge), Some(edge.to));
                }
            }
            // A way back that is longer than the graph has come round.
            let back = |from: usize| std::iter::successors(came[from], |edge| came[edge.from]);
            if let Some(inside) = back(last?).nth(self.states.len()) {
                let length = back(inside.to).position(|edge| edge.from == inside.to)? + 1;
                return Some(
                    Vec::from_iter(back(inside.to).take(length)).into_iter().rev().collect(),
                );
            }
        }
    }

    fn lasts(&self, cycle: &[&Edge]) -> bool {
        let mut session = self.states[cycle[0].from].clone();
        (0..LAPS).all(|_| {
            let before = session.player.balance("gold");
            cycle.iter().all(|edge| play(&mut session, &self.steps[edge.step]))
                && session.player.balance("gold") > before
        })
    }

    fn trades(&self, cycle: &[&Edge]) -> BTreeSet<Trade> {
        cycle.iter().filter_map(|edge| self.steps[edge.step].1.clone()).collect()
    }

    /// The trades of a cycle that gains and is not allowed, and that has none to spare.
    fn exploit(&self, catalog: &Catalog, without: &BTreeSet<Trade>) -> Option<BTreeSet<Trade>> {
        let all = BTreeSet::from_iter(self.steps.iter().filter_map(|it| it.1.clone()));
        let mut cycle = self.cycle(without)?;
        for spare in self.trades(&cycle) {
            cycle =
                self.cycle(&(&(&all - &self.trades(&cycle)) | &[spare].into())).unwrap_or(cycle);
        }
        let trades = self.trades(&cycle);
        if self.lasts(&cycle) && !is_allowed(catalog, &trades) {
            return Some(trades);
        }
        // Any other lacks one of these.
        trades
            .into_iter()
            .filter(|_| without.len() < 3)
            .find_map(|it| self.exploit(catalog, &(without | &[it].into())))
    }
}

fn is_allowed(catalog: &Catalog, trades: &BTreeSet<Trade>) -> bool {
    let kind = match Vec::from_iter(trades)[..] {
        [Trade::Buy(seller, bought), Trade::Sell(buyer, sold)]
            if (seller, bought) == (buyer, sold) =>
        {
            FindingKind::Flip
        }
        _ if trades.contains(&Trade::Reroll) => FindingKind::Farm,
        _ => FindingKind::Loop,
    };
    catalog.contents().allowances.iter().filter(|it| it.kind == kind).any(|allowance| {
        trades.iter().all(|trade| match trade {
            Trade::Buy(vendor, item) | Trade::Sell(vendor, item) => {
                let good = catalog.contents().good(item, None).unwrap();
                // An assembly is allowed as its parts are, and those have been bought or made.
                catalog.item(item).unwrap().part_count() > 0
                    || allowance.covers_trade(&vendor.as_str().into(), good)
            }
            Trade::Craft(recipe) => allowance.covers_recipe(&recipe.as_str().into()),
            Trade::Reroll => true,
        })
    })
}

/// The trades of a gaining cycle, if there is one among so many states. A large shop is explored one
/// item at a time.
pub(crate) fn exploit(catalog: &Catalog, states: usize) -> Option<String> {
    let items = Vec::from_iter(catalog.items().iter().map(|it| it.id().as_str()));
    let mut groups = items.chunks(if items.len() > 5 { 1 } else { 5 });
    let found = groups.find_map(|items| {
        Graph::explore(catalog, items, states).exploit(catalog, &BTreeSet::new())
    });
    found.map(|trades| format!("{trades:?}"))
}
