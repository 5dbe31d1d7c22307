//! Leaves out sales that better ones make pointless, which in a large shop is nearly all.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::economy::{Case, Economy};
use super::resources::Resource;
use super::transition::Phase;

/// The best buyers without limits. One would do for the proof; more give a report more causes.
const BEST: usize = 4;
/// Sales with a limit can only be routes, and no verdict needs them.
const LIMITED: usize = 16;

impl Economy<'_> {
    /// Of one variant's sales, those that could matter. `sellers` could be flipped at.
    pub(super) fn keep_best(&self, sales: &mut Vec<Case>, sellers: &[usize]) {
        sales.sort_by_key(|sale| Reverse(sale.terms.price));
        let mut kept = BTreeMap::<usize, [usize; 2]>::new();
        sales.retain(|sale| {
            let (vendor, flows) =
                (sale.action.vendor().unwrap_or(0), || sale.terms.flows.iter().map(|it| it.0));
            let is_special = flows()
                .any(|resource| matches!(resource, Resource::Resold(..) | Resource::State(..)));
            let mut wholes =
                sale.action.variant().into_iter().flat_map(|it| self.assemblies(vendor, it));
            if is_special
                || wholes.any(|whole| !self.outline.returns(whole).is_empty())
                || sellers.contains(&vendor)
                || self.outline.allowances().iter().any(|it| self.covers(it, sale.action))
            {
                return true;
            }
            let [best, limited] = kept.entry(self.outline.till(vendor).currency).or_default();
            if *best == BEST {
                false
            } else if sale.limit.is_some() || sale.phase == Phase::Early {
                *limited += 1;
                *limited <= LIMITED
            } else {
                *best +=
                    usize::from(!flows().any(|resource| matches!(resource, Resource::Till(_))));
                true
            }
        });
    }
}
