use tradepost::{Catalog, Event, Script};

/// The line of a script that brings an event about, if it needs one of its own.
pub(crate) fn line(catalog: &Catalog, event: &Event) -> Option<String> {
    let word = Script::word;
    Some(match event {
        Event::Entered { vendor, visit, .. } => format!("visit {} {visit}", word(vendor)),
        Event::Bought { shelf, slot, quantity, .. } => {
            format!("buy {} {quantity}", word(&format!("{shelf}/{slot}")))
        }
        Event::Sold { instance: Some(instance), .. } => format!("sell {instance} confirm"),
        Event::Sold { item, quantity, .. } => format!("sell {} {quantity} confirm", word(item)),
        Event::Rerolled { shelf, .. } => format!("reroll {}", word(shelf)),
        Event::Crafted { recipe, quantity, .. } => format!("craft {} {quantity}", word(recipe)),
        Event::Assembled { item, .. } => format!("assemble {}", word(item)),
        Event::TakenApart { instance, .. } => format!("disassemble {instance}"),
        Event::Rostered { instance, on, .. } => {
            format!("roster {instance}{}", if *on { "" } else { " off" })
        }
        Event::Locked { shelf, slot, on, .. } => {
            format!("lock {}{}", word(&format!("{shelf}/{slot}")), if *on { "" } else { " off" })
        }
        Event::Given { item, quantity, .. } => format!("give {} {quantity}", word(item)),
        Event::Earned { currency, amount, .. } => {
            let currency = catalog.currencies().find(|known| known.id() == currency)?;
            format!("earn {} {}", currency.number(*amount), word(currency.id()))
        }
        _ => return None,
    })
}
