//! A warm quote or trade allocates nothing. This has a binary of its own, for its allocator.

use tradepost::{Command, Id, Loader, Pack, Session, bundled_names};

/// Quotes everything at the counter, then buys and sells what it can. Tells how many trades it made.
fn trade(session: &mut Session, draws: &[Id]) -> usize {
    let counter = session.counter();
    let asks =
        counter.offers().filter_map(|offer| offer.ask().and(counter.ask(offer.item().id())).ok());
    let bids = counter.sellable().map(|held| held.bid);
    assert!(asks.chain(bids).map(|quote| quote.amount()).max().is_some());
    let mut made = 0;
    for at in 0..counter.offers().count() {
        let offer = session.counter().offers().nth(at).map(|it| (it.id(), it.item().id().clone()));
        let Some((offer, item)) = offer else { break };
        if draws.contains(&item) {
            continue;
        }
        let buy = if at % 2 == 0 { Command::buy_offer(offer, 1) } else { Command::buy(&item, 1) };
        for command in [buy, Command::sell(&item, 1)] {
            made += usize::from(session.execute(command).is_ok());
        }
        session.drain_events().for_each(drop);
    }
    made
}

#[test]
fn warm_quotes_and_trades_allocate_nothing() {
    // `forge` has `undo`, which keeps a receipt of each purchase.
    for name in bundled_names().filter(|&name| name != "forge") {
        let mut session =
            Session::new(Loader::new().set("player.money=5000").open(name).unwrap().catalog(), 1);

        let counts = [(); 2].map(|()| {
            session.restart(1);
            // Where time passes in a run, `begin` goes on in a copy of the session, whose memory is cold.
            match session.catalog().run().filter(|run| !run.is_plain()) {
                Some(run) => session.execute(Command::visit(run.vendor(), 1)).unwrap(),
                None => session.begin().unwrap(),
            }
            // A pack that gets a new kind of thing may have to grow, which is not the trade's doing.
            let offered =
                Vec::from_iter(session.counter().offers().map(|offer| offer.item().id().clone()));
            offered.iter().for_each(|item| session.player.add_items(item, 1));
            session.drain_events().for_each(drop);
            // Loot allocates: it works out the room that any outcome would take.
            let counter = session.counter();
            let is_loot =
                |id: &Id| session.shop.catalog().loot().iter().any(|loot| loot.id() == id);
            let draws =
                counter.offers().filter(|offer| offer.gives().iter().any(|it| is_loot(it.0)));
            let draws = Vec::from_iter(draws.map(|offer| offer.item().id().clone()));
            allocation_counter::measure(|| assert!(trade(&mut session, &draws) > 1)).count_total
        });
        assert!(counts[0] > 0 && counts[1] == 0, "{name}: {counts:?}");
    }
}
