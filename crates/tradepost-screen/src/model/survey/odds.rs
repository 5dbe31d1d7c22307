//! The odds of shelves and loot, in percentages that add up.

use tradepost_core::{Chances, Id, Item, Number, Shelf};

use super::Survey;
use crate::input::control::Gamble;
use crate::model::look::rank_of;
use crate::model::view::{Chance, Job, Row};

/// An outcome's rank, name and weight.
type Outcome = (usize, String, f64);

impl Survey<'_> {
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

    fn of_shelf(&self, shelf: &Id) -> Option<Chances> {
        self.counter.chances(&format!("{}/{shelf}", self.counter.vendor()?.id())).ok()
    }

    /// By those of its `rarities` or `odds` that can be drawn; without any, as its items make them
    /// if it can be rerolled.
    pub(super) fn shelf_odds(&self, shelf: &Shelf) -> Vec<Chance> {
        let weights = self.counter.odds(shelf.id());
        let is_told = shelf.has_reroll() || !weights.is_empty();
        let Some(chances) = is_told.then(|| self.of_shelf(shelf.id())).flatten() else {
            return Vec::new();
        };
        if weights.is_empty() {
            return self.by_rarity(&chances);
        }
        let can_draw = |id: &str| {
            let is_it = |it: &Item| {
                it.kind().into_iter().chain(it.tags()).chain([it.id()]).any(|it| it == id)
            };
            chances.rarities.contains_key(id)
                || chances.items.keys().filter_map(|id| self.catalog.item(id)).any(is_it)
        };
        let each = weights.iter().filter_map(|odds| {
            let id = odds.of.rsplit(':').next().filter(|id| can_draw(id))?;
            Some(self.rarity(id, odds.weight as f64))
        });
        let mut all = Vec::from_iter(each);
        all.sort_by_key(|(rank, ..)| *rank);
        self.percentages(all)
    }

    pub(super) fn odds(
        &self,
        of: Gamble,
        rows: &[Row],
        jobs: &[Job],
    ) -> Vec<(String, Vec<Chance>)> {
        let loot = |id: &Id| {
            let loot = self.catalog.loot().iter().find(|loot| loot.id() == id)?;
            Some((self.label(loot.name()), self.counter.chances(id).ok()?))
        };
        let sources: Option<Vec<_>> = match of {
            Gamble::Reroll(at) => {
                rows.get(at).and_then(|row| Some(vec![(row.name.clone(), self.of_shelf(&row.id)?)]))
            }
            Gamble::Offer((shelf, at)) => {
                let offer =
                    rows.get(shelf).and_then(|row| self.counter.offer(row.cards.get(at)?.offer));
                offer.map(|offer| offer.gives().iter().filter_map(|(id, _)| loot(id)).collect())
            }
            Gamble::Job(at) => {
                let mut recipes = self.catalog.recipes().iter();
                let recipe = jobs.get(at).and_then(|job| recipes.find(|it| *it.id() == job.id));
                recipe.map(|it| it.outputs().iter().filter_map(|(id, _)| loot(id)).collect())
            }
        };
        let lists = sources.into_iter().flatten().flat_map(|(name, chances)| {
            let title = |key| self.words.with(key, [("name", name.as_str().into())]);
            [
                (title("odds-by-rarity"), self.by_rarity(&chances)),
                (title("odds-by-item"), self.by_item(&chances)),
            ]
        });
        lists.filter(|(_, chances)| !chances.is_empty()).collect()
    }
}
