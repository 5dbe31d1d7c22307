use super::draft::{Draft, Drafted};
use crate::protocol::command::{Action, Command};
use crate::protocol::refusal::Refusal;

pub(crate) const MAX_LINES: usize = 100;

impl Draft<'_> {
    /// Its lines in order. Money and room are checked once, at the end.
    pub(super) fn basket(&mut self, lines: &[Command]) -> Drafted {
        use Action::{Buy, BuyBack, BuyOffer, BuySlot, Sell, SellInstances};
        self.shop.vendor()?;
        let is_trade = |line: &Command| {
            matches!(line.action, Buy { .. } | BuySlot { .. } | BuyOffer { .. } | BuyBack { .. })
                || matches!(line.action, Sell { .. } | SellInstances { .. })
        };
        if !(1..=MAX_LINES).contains(&lines.len()) || !lines.iter().all(is_trade) {
            return Err(Refusal::BadBasket);
        }
        self.settles_once = true;
        lines.iter().try_for_each(|line| self.line(line))
    }
}
