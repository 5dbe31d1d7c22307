//! The odds of shelves and loot, in percentages that add up.

use tradepost_core::{Chances, Number, ShelfView};

use super::Reading;
use crate::model::look::rank_of;
use crate::model::view::Chance;

/// An outcome's rank, name and weight.
type Outcome = (usize, String, f64);

impl Reading<'_> {
    /// Rounded so that they come to just 100%, and so that a small one keeps two digits.
    fn percentages(&self, outcomes: Vec<Outcome>) -> Vec<Chance> {
        let total: f64 = outcomes.iter().map(|(.., weight)| weight).sum();
        let shares = Vec::from_iter(outcomes.iter().map(|(.., weight)| weight / total));
        let least = shares.iter().copied().fold(1.0, f64::min);
        let whole =
            (3..8).map(|digits| 10_i64.pow(digits)).find(|&whole| least * whole as f64 >= 10.0);
        let whole = whole.unwrap_or(100_000_000);
        let exact = |at: usize| shares[at] * whole as f64 + 1e-6;
        let mut parts = Vec::from_iter((0..shares.len()).map(|at| exact(at) as i64));
        let mut nearest = Vec::from_iter(0..shares.len());
        nearest.sort_by(|&a, &b| exact(b).fract().total_cmp(&exact(a).fract()));
        let lacking = (whole - parts.iter().sum::<i64>()).max(0) as usize;
        nearest.into_iter().take(lacking).for_each(|at| parts[at] += 1);
        let chance = |(at, (rank, name, _)): (usize, Outcome)| {
            let percent = Number::from_millionths(parts[at] * (100_000_000 / whole));
            Chance {
                rank,
                name,
                share: shares[at] as f32,
                percent: self.words.number(percent) + "%",
            }
        };
        outcomes.into_iter().enumerate().map(chance).collect()
    }

    fn rarity(&self, id: &str, weight: f64) -> Outcome {
        let rarity = self.catalog.rarity(id);
        (rank_of(rarity), self.label(rarity.map_or(id, |rarity| rarity.name())), weight)
    }

    /// The plainest first. Empty if nothing has a rarity.
    fn by_rarity(&self, chances: &Chances) -> Vec<Chance> {
        let mut all = Vec::from_iter(chances.rarities.iter().map(|(id, &it)| self.rarity(id, it)));
        let other = 1.0 - chances.nothing - chances.rarities.values().sum::<f64>();
        let rest = [("odds-other", other), ("odds-nothing", chances.nothing)];
        let rest =
            rest.into_iter().filter(|(_, share)| *share > 1e-9 && !chances.rarities.is_empty());
        all.sort_by_key(|(rank, ..)| *rank);
        all.extend(rest.map(|(key, share)| (0, self.words.get(key), share)));
        self.percentages(all)
    }

    /// The least likely first.
    fn by_item(&self, chances: &Chances) -> Vec<Chance> {
        let items = chances.items.iter().filter_map(|(id, &share)| {
            let item = self.catalog.item(id)?;
            Some((rank_of(self.catalog.rarity_of(item)), self.name(item), share))
        });
        let mut all = Vec::from_iter(items);
        all.sort_by(|a, b| a.2.total_cmp(&b.2));
        all.extend(
            (chances.nothing > 1e-9).then(|| (0, self.words.get("odds-nothing"), chances.nothing)),
        );
        self.percentages(all)
    }

    /// By the weights that its file states; without any, as its items make them, if that was asked.
    pub(super) fn shelf_odds(&self, shelf: &ShelfView) -> Vec<Chance> {
        let of = self.details.vendor.as_ref().map(|vendor| format!("{vendor}/{}", shelf.id));
        let chances = of.and_then(|of| self.details.odds.get(&of));
        if let Some(chances) = chances.filter(|_| shelf.weights.is_empty()) {
            return self.by_rarity(chances);
        }
        let mut all =
            Vec::from_iter(shelf.weights.iter().map(|(id, it)| self.rarity(id, *it as f64)));
        all.sort_by_key(|(rank, ..)| *rank);
        self.percentages(all)
    }

    /// Those that the player has asked for.
    pub(super) fn odds(&self) -> Vec<(String, Vec<Chance>)> {
        let sources = self.choices.odds.iter().flat_map(|(_, sources)| sources);
        let sources = sources.filter_map(|(of, name)| Some((name, self.details.odds.get(of)?)));
        let lists = sources.flat_map(|(name, chances)| {
            let title = |key| self.words.with(key, [("name", name.as_str().into())]);
            [
                (title("odds-by-rarity"), self.by_rarity(chances)),
                (title("odds-by-item"), self.by_item(chances)),
            ]
        });
        lists.filter(|(_, chances)| !chances.is_empty()).collect()
    }
}
