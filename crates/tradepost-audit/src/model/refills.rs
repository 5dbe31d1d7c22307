//! A slot that is drawn again when it is bought out. To keep it going, the player has to buy
//! whatever it brings, at whatever price: so it is a wheel whose outcomes are purchases.

use crate::outline::{Good, Name, Span};
use tradepost::Number;

use super::action::{Action, Deed, Phase, over};
use super::economy::{Case, Economy};
use super::machine::values;
use super::wheel::{Outcome, Wheel};
use crate::clock::{Clock, Timed};

/// Past this, a slot counts as an endless offer of its best.
const MAX_OUTCOMES: usize = 2_000;

impl Economy<'_> {
    pub(super) fn add_refills(&mut self, clock: &Clock) -> Timed {
        for vendor in 0..self.supplies.len() {
            for shelf in 0..self.supplies[vendor].len() {
                let supply = &self.supplies[vendor][shelf];
                if supply.refills && supply.is_blind {
                    let (goods, is_listed) = (supply.goods.clone(), supply.is_listed);
                    for slot in goods.chunk_by(|a, b| !is_listed || a.0.item == b.0.item) {
                        clock.check()?;
                        self.add_slot(self.offers(vendor, shelf, slot).unwrap_or_default())?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Each offer that a slot can bring: its odds, its units, and the terms of one.
    fn offers(
        &self,
        vendor: usize,
        shelf: usize,
        goods: &[(Good, Option<Number>)],
    ) -> Option<Vec<(Number, i64, Case)>> {
        let mut offers = Vec::new();
        for (good, share) in goods {
            let units = self.outline.stock(vendor, shelf, *good)?;
            for variant in self.things.of_good(*good) {
                let deed = Deed::Buy { vendor, shelf, variant, is_resold: false };
                let chance = &self.outline.chance_of(*good, self.things.traits(variant))?
                    * share.as_ref().unwrap_or(&Number::ONE);
                let band = self
                    .terms(deed)
                    .iter()
                    .flat_map(|it| it.inputs())
                    .find(|it| it.0.name == Name::Price);
                let prices: Vec<Option<Span>> = match &band {
                    Some((_, span)) => values(span)?.into_iter().map(Some).collect(),
                    None => vec![None],
                };
                let odds = over(&chance, &(prices.len() as i64).into());
                for price in prices {
                    let mut deal = self.deal(deed)?;
                    deal.traits.extend(band.iter().map(|it| it.0.clone()).zip(price));
                    let mut lasting = self.cases(Some(deal));
                    lasting.retain(|it| it.phase != Phase::Early);
                    let [only] = <[Case; 1]>::try_from(lasting).ok()?;
                    offers.push((odds.clone(), units, only));
                }
                (offers.len() <= MAX_OUTCOMES).then_some(())?;
            }
        }
        Some(offers)
    }

    fn add_slot(&mut self, offers: Vec<(Number, i64, Case)>) -> Timed {
        if offers.iter().all(|it| it.2.terms == offers[0].2.terms) {
            return Ok(());
        }
        let (nothing, mut outcomes) = (Action::new(offers[0].2.deed, Number::ZERO, []), Vec::new());
        for (odds, units, case) in offers {
            self.refilled.insert(case.deed);
            // An outcome is one unit, so a larger offer counts for more.
            let (weight, action) =
                (&odds * &units.into(), self.action(nothing.deed, case.terms.flows)?);
            outcomes.push(Outcome {
                bucket: 0,
                good: None,
                weight: [weight.clone(), weight],
                action,
            });
        }
        self.wheels.push(Wheel::new(outcomes, nothing, false));
        Ok(())
    }
}
