//! The one trade path. Planning only reads, and makes every check; applying a plan cannot fail.

mod basket;
mod buy;
mod draft;
mod fitting;
mod make;
mod sell;
mod settle;
mod visit;

use crate::protocol::command::{Action, Command};
use crate::protocol::refusal::Refusal;
use crate::state::context::Context;
use crate::stocking::Table;
pub(crate) use draft::Lists;
pub use draft::Plan;
use draft::{Draft, Drafted};

/// Adds what a command would do to `lists`. After a refusal they hold leftovers.
#[inline(always)]
pub(crate) fn plan(
    context: Context,
    command: &Command,
    lists: &mut Lists,
    table: &mut Table,
) -> Result<(), Refusal> {
    let mut draft = Draft::new(context, lists, table);
    act(&mut draft, &command.action)?;
    draft.settle(command)
}

#[inline(always)]
fn act(draft: &mut Draft, action: &Action) -> Drafted {
    match action {
        Action::Visit { vendor, number } => draft.visit(vendor, *number),
        Action::Leave => draft.leave(),
        Action::Reroll { shelf } => draft.reroll(shelf),
        Action::Want { vendor, item } => draft.want(vendor, item),
        Action::Buy { item, quantity } => draft.buy_item(item, *quantity),
        Action::BuySlot { shelf, slot, quantity } => draft.buy_slot(shelf, *slot, *quantity),
        Action::BuyOffer { offer, quantity } => draft.buy_offer(*offer, *quantity),
        Action::Sell { item, quantity } => draft.sell_item(item, *quantity),
        Action::SellInstances(instances) => draft.sell_instances(instances),
        Action::Craft { recipe, quantity } => draft.craft(recipe, *quantity),
        Action::Assemble { item, parts } => draft.assemble(item, parts),
        Action::TakeApart(assembly) => draft.take_apart(*assembly),
        Action::Roster { assembly, on } => draft.roster(*assembly, *on),
        Action::Earn { amount, currency } => draft.earn(*amount, currency.as_ref()),
        Action::BuyBack(number) => draft.buy_back(*number),
        Action::Basket(lines) => draft.basket(lines, act),
        Action::Lock { shelf, slot, on } => draft.lock(shelf, *slot, *on),
        Action::Withdraw { item, copies } => draft.withdraw(item, *copies),
        Action::Give { item, quantity, rarity } => draft.give(item, *quantity, rarity.as_ref()),
    }
}
