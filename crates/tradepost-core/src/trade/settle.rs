//! The checks on money and room.

use super::draft::{Draft, Drafted};
use crate::base::number::MAX_AMOUNT;
use crate::catalog::Currency;
use crate::game::ports::Change;
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;

impl Draft<'_> {
    pub(super) fn check_total(&self, seen: Option<i64>, gained: i64) -> Drafted {
        if seen.is_some_and(|seen| seen != gained.abs()) {
            Err(Refusal::PriceChanged)
        } else {
            Ok(())
        }
    }

    /// Notes whether the units so far could have been had without those to come.
    pub(super) fn checkpoint(&mut self) {
        if !self.settles_once && self.shortfall.is_none() {
            self.shortfall = self.check_means().err();
            let floor = |at: usize| self.catalog.currencies.get(at).map(|it| self.now().floor(it));
            self.floors = Some(std::array::from_fn(|at| floor(at).unwrap_or(0)));
        }
    }

    /// Ends a command, and lists its changes to the game.
    pub(super) fn settle(&mut self) -> Drafted {
        self.check_means()?;
        self.shortfall.map_or(Ok(()), Err)?;
        for currency in &self.catalog.currencies {
            let (gained, lost) = (self.shop.gained(currency), self.excess(currency));
            if lost > 0 {
                self.events.push(Event::MoneyLost { currency: currency.id.clone(), amount: lost });
            }
            if gained != lost {
                let (currency, amount) = (currency.id.clone(), gained - lost);
                self.changes.push(Change::Money { currency, amount });
            }
        }
        Ok(())
    }

    fn check_means(&mut self) -> Drafted {
        for currency in &self.catalog.currencies {
            if self.is_overdrawn(currency) {
                return Err(Refusal::CannotAfford);
            }
            if self.excess(currency) > 0 {
                currency.cap.ok_or(Refusal::TooLarge)?;
                self.may_lose.then_some(()).ok_or(Refusal::OverCap)?;
            }
        }
        if self.shop.fits(self.changes) { Ok(()) } else { Err(Refusal::NoRoom) }
    }

    /// Credit is as it was before the unit, so that nothing vouches for its own price.
    fn is_overdrawn(&self, currency: &Currency) -> bool {
        let floor = || self.floors.map_or_else(|| self.shop.floor(currency), |it| it[currency.at]);
        (self.shop.gained(currency) < 0 || self.floors.is_some()) && {
            let balance = self.now().balance(currency);
            balance < 0 && balance < floor()
        }
    }

    /// The part of what has been gained that passes the cap.
    fn excess(&self, currency: &Currency) -> i64 {
        let (gained, cap) = (self.shop.gained(currency), currency.cap.unwrap_or(MAX_AMOUNT));
        if gained > 0 {
            self.now().balance(currency).saturating_sub(cap).clamp(0, gained)
        } else {
            0
        }
    }
}
