//! The one trade path. Planning only reads, and makes every check; applying a plan cannot fail.

mod buy;
mod draft;
mod make;
mod sell;
mod visit;

use crate::command::{Action, Command};
use crate::context::Context;
use crate::refusal::Refusal;
use draft::Draft;
pub use draft::Plan;

pub(crate) fn plan(context: Context, command: Command) -> Result<Plan, Refusal> {
    let mut draft = Draft::new(context);
    match &command.action {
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
        Action::Earn(amount) => draft.earn(*amount),
        Action::Give { item, quantity, rarity } => draft.give(item, *quantity, rarity.as_ref()),
    }?;
    draft.settle(command)
}
