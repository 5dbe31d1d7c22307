//! Findings in a designer's words.

use std::collections::{BTreeMap, BTreeSet};

use tradepost::{Catalog, Diagnostic, Id, Number, Refusal};
use tradepost_core::internals::definition::FindingKind;
use tradepost_core::internals::problem::Key;

use super::blame::Keys;
use super::cycle::Cycle;
use super::doubt::doubt;
use super::report::{Finding, Fix};
use super::words::{amount, condition, few, mean, named, rounded, steps};
use crate::model::action::Deed;
use crate::model::things::Thing;
use crate::proof::lead::{Detail, Lead};
use crate::witness::evidence::{Evidence, is_exact};

const MOST_LINES: usize = 4;
const MOST_STEPS: usize = 10;

/// A lead, and the others with its cause.
pub(crate) struct Case<'a> {
    pub(crate) keys: Keys<'a>,
    pub(crate) lead: &'a Lead,
    pub(crate) group: &'a [Lead],
}

impl Case<'_> {
    pub(crate) fn finding(&self, evidence: Option<Evidence>, fix: Option<Fix>) -> Finding {
        let (kind, catalog, also) = (self.lead.kind, self.catalog(), self.others());
        let (script, played) = evidence.map(|it| (it.script, it.played)).unzip();
        let (script, mut gain) = (script.unwrap_or_default(), BTreeMap::<Id, i64>::new());
        for ((id, _), more) in played.iter().flat_map(|played| &played.change) {
            *gain.entry(id.clone()).or_default() += more;
        }
        let gained = Vec::from_iter(gain.iter().map(|(id, &more)| amount(catalog, id, more)));
        let gained = if gained.len() > 2 { few(&gained, 3) } else { gained.join(" and ") };

        let set = Vec::from_iter(
            script.setup.iter().chain(&script.lap).filter_map(|it| condition(it)).take(8),
        );
        let mut notes =
            Vec::from_iter((!set.is_empty()).then(|| format!("when {}:", set.join(", and "))));
        let history = script.setup.iter().filter(|line| {
            ["buy", "sell", "craft", "reroll"].iter().any(|it| line.starts_with(it))
        });
        let history = Vec::from_iter(history.map(|line| format!("`{line}`")));
        notes.extend((!history.is_empty()).then(|| format!("after {}:", few(&history, 3))));
        let steps = played.map(|played| steps(catalog, &played.events)).unwrap_or_default();
        notes.extend(
            steps.iter().zip(1..=MOST_STEPS).map(|(step, number)| format!("{number}. {step}")),
        );
        notes.extend(
            (steps.len() > MOST_STEPS)
                .then(|| format!("and {} more steps", steps.len() - MOST_STEPS)),
        );
        let seed =
            if script.seed > 0 { format!(", with seed {}", script.seed) } else { String::new() };
        // A route's one figure is in its title.
        notes.extend(
            (!gain.is_empty() && kind != FindingKind::Route)
                .then(|| format!("that gains {gained}{seed}")),
        );
        notes.extend((!also.is_empty()).then(|| format!("the same goes for {}", few(&also, 4))));

        let is_sure = matches!(kind, FindingKind::Flip | FindingKind::Loop);
        let figure = if is_sure { gained } else { self.figure() };
        let message = format!("{kind}: {}", self.title(&figure));
        let explanation =
            self.keys.file.report(&self.lines(), message, notes.clone(), self.advice(fix.as_ref()));
        let money = gain.get(catalog.currency().id()).filter(|_| is_sure);
        Finding {
            kind,
            seed: script.seed,
            setup: script.setup,
            lap: script.lap,
            most_gain: (kind == FindingKind::Route).then(|| self.lead.gain.floor().to_i64()),
            restocks: matches!(self.lead.detail, Detail::Route { renews: true }),
            also,
            fix,
            explanation: if kind.is_exploit() { explanation } else { explanation.into_warning() },
            size: money.map_or_else(|| self.money(), |&money| money.into()),
            cycle: Cycle::of(self.keys.economy, self.lead, figure, notes),
            gain,
        }
    }

    pub(crate) fn unknown(&self, obstacle: Option<Refusal>, fix: Option<Fix>) -> Diagnostic {
        let (kind, doubt) = (self.lead.kind, doubt(self.keys.economy, self.lead, obstacle));
        let message = format!(
            "unknown: a {kind} with {} cannot be ruled out, and {doubt}",
            self.goods(self.lead)
        );
        self.keys
            .file
            .report(&self.lines(), message, Vec::new(), self.advice(fix.as_ref()))
            .into_warning()
    }

    fn catalog(&self) -> &Catalog {
        self.keys.economy.catalog
    }

    /// What the proof says that it gains. For a farm of rerolls that is the mean, less their price.
    fn money(&self) -> Number {
        match &self.lead.detail {
            Detail::Rerolls(it) => {
                let gain = if self.lead.kind.is_exploit() { &it.mean } else { &self.lead.gain };
                gain - &(&it.rate * &it.price.into())
            }
            _ => self.lead.gain.clone(),
        }
    }

    /// The same in words; or if that is no money, what it gains instead.
    fn figure(&self) -> String {
        let (economy, currency, money) =
            (self.keys.economy, self.catalog().currency(), self.money());
        let mut things = self.lead.laps[0].net().into_iter().filter(|(_, net)| *net > Number::ZERO);
        let other = things.find_map(|(thing, net)| match economy.things.all[thing] {
            Thing::Currency(at) => {
                self.catalog().currencies().nth(at).map(|it| (mean(it, &net), it.name()))
            }
            Thing::Good(variant) => Some((rounded(&net), economy.item(variant).name())),
            Thing::AnyOf(item) => Some((rounded(&net), self.catalog().items()[item].name())),
            _ => None,
        });
        match other.filter(|_| self.lead.laps[0].money() == Number::ZERO) {
            Some((count, name)) => format!("{count} {name}"),
            None if self.lead.kind == FindingKind::Route || money.floor() == money => {
                amount(self.catalog(), currency.id(), money.floor().to_i64())
            }
            None => format!("{} {}", mean(currency, &money), currency.name()),
        }
    }

    fn title(&self, figure: &str) -> String {
        let (Lead { culprit, gain, detail, kind, laps }, catalog) = (self.lead, self.catalog());
        let (goods, vendor) =
            (self.goods(self.lead), culprit.vendor().map(|at| &catalog.vendors()[at]));
        let up_to = if is_exact(self.keys.economy, self.lead) { "" } else { "up to " };
        match (detail, kind, vendor) {
            (Detail::Rerolls(rerolls), _, Some(vendor)) => format!(
                "a reroll at {} costs as little as {}, and reselling a fresh shelf gains {up_to}{} on average and {} at best",
                vendor.name(),
                amount(catalog, catalog.currency_of(vendor).id(), rerolls.price),
                mean(catalog.currency(), &rerolls.mean),
                mean(catalog.currency(), gain),
            ),
            (Detail::Route { renews }, ..) => {
                let average = if laps[0].has_chance() { " on average" } else { "" };
                let bound = match (laps[0].money() == Number::ZERO, renews) {
                    (true, _) => "a lap, up to a limit",
                    (_, true) => "each time that its limit renews",
                    (_, false) => "in all",
                };
                format!("trading {goods} gains up to {figure}{average} {bound}")
            }
            (_, FindingKind::Flip, Some(vendor)) => {
                format!("{} pays more for {goods} than it charges", vendor.name())
            }
            (_, FindingKind::Farm, _) => format!(
                "a lap with {goods} gains {up_to}{figure} on average, as often as the player likes"
            ),
            (_, FindingKind::Gamble, _) => {
                format!("a lap with {goods} does not gain on average, but up to {figure} with luck")
            }
            _ => format!("a lap with {goods} gains {figure}, as often as the player likes"),
        }
    }

    /// What a lead is about, in a few words.
    fn goods(&self, lead: &Lead) -> String {
        let economy = self.keys.economy;
        let name = |deed| match deed {
            Deed::Craft(recipe) => {
                Some(format!("the recipe `{}`", self.catalog().recipes()[recipe].id()))
            }
            _ => {
                let (item, rarity) = economy.outline.describe(economy.things.good(deed.variant()?));
                Some(named(self.catalog(), item.id(), rarity.map(|it| it.id())))
            }
        };
        name(lead.culprit).or_else(|| lead.deeds().into_iter().find_map(name)).unwrap_or_default()
    }

    fn others(&self) -> Vec<String> {
        let mut seen = BTreeSet::from([self.goods(self.lead)]);
        let fresh = self.group.iter().filter(|other| seen.insert(self.goods(other)));
        let each = fresh.map(|other| match other.detail {
            Detail::Route { .. } if other.gain > Number::ZERO => {
                format!(
                    "{} ({})",
                    self.goods(other),
                    self.catalog().currency().show(other.gain.floor().to_i64())
                )
            }
            _ => self.goods(other),
        });
        each.collect()
    }

    fn lines(&self) -> Vec<Key> {
        let (keys, mut lines) = (self.keys, Vec::new());
        let limit = match (self.lead.culprit, &self.lead.detail) {
            (Deed::Buy { vendor, shelf, .. }, Detail::Route { .. }) => {
                vec![keys.shelf(vendor, shelf).at("stock")]
            }
            (Deed::Sell { vendor, .. }, Detail::Route { .. }) => {
                ["quota", "money"].map(|name| keys.vendor(vendor).at(name)).into()
            }
            _ => Vec::new(),
        };
        let deeds = [self.lead.culprit].into_iter().chain(self.lead.deeds().into_iter().take(20));
        for key in limit.into_iter().chain(deeds.flat_map(|deed| keys.behind(deed))) {
            if lines.len() < MOST_LINES
                && !key.0.is_empty()
                && !lines.contains(&key)
                && keys.file.has(&key)
            {
                lines.push(key);
            }
        }
        lines
    }

    fn advice(&self, fix: Option<&Fix>) -> String {
        let allow = format!(
            "if it is meant, add `[allow.NAME]` with `kind = \"{}\"` and a `reason`",
            self.lead.kind
        );
        let Some(Fix { setting, is_confirmed, leaves_safe }) = fix else {
            return format!("raise a price or a fee in this lap, or lower a bid; {allow}");
        };
        let check = match (is_confirmed, *leaves_safe && self.lead.kind.is_exploit()) {
            (true, true) => "audited again with that, the shop is safe",
            (true, false) => "audited again with that, this finding is gone",
            (false, _) => "then audit again",
        };
        let change = format!("set `{}`; {check}", setting.replacen('=', " = ", 1));
        if self.lead.kind.is_exploit() { change } else { format!("{change}. Or, {allow}") }
    }
}
