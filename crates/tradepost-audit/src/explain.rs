//! Findings in a designer's words.

use std::collections::{BTreeMap, BTreeSet};

use tradepost::{Catalog, Diagnostic, Event, Id, Number, Refusal};
use tradepost_core::definition::FindingKind;
use tradepost_core::outline::Name;
use tradepost_core::problem::Key;

use crate::action::Deed;
use crate::blame::Keys;
use crate::conditions::is_counter;
use crate::evidence::Evidence;
use crate::lead::{Detail, Lead};
use crate::report::{Finding, Fix};

const MOST_LINES: usize = 6;
const MOST_STEPS: usize = 24;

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
        let gained =
            Vec::from_iter(gain.iter().map(|(id, &more)| amount(catalog, id, more))).join(" and ");

        let mut notes = Vec::new();
        let set = script.setup.iter().chain(&script.lap).filter_map(|line| condition(line));
        let set = Vec::from_iter(set.take(8));
        notes.extend((!set.is_empty()).then(|| format!("when {}:", set.join(", and "))));
        let steps = played.map(|played| steps(catalog, &played.events)).unwrap_or_default();
        notes.extend(
            steps
                .iter()
                .zip(1..)
                .take(MOST_STEPS)
                .map(|(step, number)| format!("{number}. {step}")),
        );
        notes.extend(
            (steps.len() > MOST_STEPS)
                .then(|| format!("and {} more steps", steps.len() - MOST_STEPS)),
        );
        notes.extend((!gain.is_empty()).then(|| {
            format!(
                "that gains {gained}{}",
                if script.seed > 0 {
                    format!(", with seed {}", script.seed)
                } else {
                    String::new()
                }
            )
        }));
        if !also.is_empty() {
            let more = if also.len() > 4 {
                format!(", and {} more", also.len() - 4)
            } else {
                String::new()
            };
            notes.push(format!("the same goes for {}{more}", also[..also.len().min(4)].join(", ")));
        }
        let message = format!("{kind}: {}", self.title(&gained));
        let explanation =
            self.keys.file.report(&self.lines(), message, notes, self.advice(fix.as_ref()));
        let is_route = matches!(self.lead.detail, Detail::Route { moves: false, .. });
        Finding {
            kind,
            seed: script.seed,
            setup: script.setup,
            lap: script.lap,
            gain,
            most_gain: is_route.then(|| self.lead.gain.floor().to_i64()),
            restocks: matches!(self.lead.detail, Detail::Route { renews: true, .. }),
            also,
            fix,
            explanation: if kind.is_exploit() { explanation } else { explanation.into_warning() },
        }
    }

    /// Why a lead is neither ruled out nor shown.
    pub(crate) fn unknown(&self, obstacle: Option<Refusal>, fix: Option<Fix>) -> Diagnostic {
        let message = format!(
            "unknown: a {} with {} cannot be ruled out, and {}",
            self.lead.kind,
            self.goods(self.lead),
            self.doubt(obstacle)
        );
        self.keys
            .file
            .report(&self.lines(), message, Vec::new(), self.advice(fix.as_ref()))
            .into_warning()
    }

    fn doubt(&self, obstacle: Option<Refusal>) -> String {
        let economy = self.keys.economy;
        let terms = Vec::from_iter(self.deeds(self.lead).flat_map(|deed| economy.terms(deed)));
        let mut names = terms.iter().flat_map(|(term, _)| term.inputs()).map(|(name, _)| name);
        let followed =
            names.find(|name| is_counter(name) || matches!(name, Name::Owned(_) | Name::Copies));
        let refills = |deed| match deed {
            Deed::Buy { vendor, shelf, .. } => economy.supplies[vendor][shelf].refills,
            _ => false,
        };
        let is_luck = |deed| {
            let is_made = self.deeds(self.lead).any(|deed| matches!(deed, Deed::Craft(_)));
            matches!(deed, Deed::Sell { variant, .. } if is_made && !economy.things.traits(variant).is_empty())
        };
        match (obstacle, followed) {
            (Some(Refusal::OverCap | Refusal::CannotAfford), _) => {
                "the cap on money keeps it from being replayed".into()
            }
            (Some(Refusal::NoRoom), _) => "the pack is too small to replay it".into(),
            (Some(Refusal::TooLarge), _) => "its amounts are too large to replay".into(),
            _ if self.lead.kind == FindingKind::Farm => {
                "sampled rerolls did not show a gain; the shelf's odds or prices follow the player"
                    .into()
            }
            (_, Some(Name::Traded)) => "the proof covers a price that follows `traded` only if it rises with each purchase, no step of it can fetch more than it costs, and no lock, buyback, assembly or second rarity gets round it".into(),
(_, Some(name)) => {
                let name = format!("{name:?}").to_lowercase();
                format!(
                    "its prices follow `{}` in a way that the proof does not cover",
                    name.split('(').next().unwrap_or_default()
                )
            }
            _ if self.deeds(self.lead).any(is_luck) => "it gains only when crafting rolls good traits; the proof takes the best roll, and does not work out the average".into(),
_ if self.deeds(self.lead).any(refills) => {
                "the proof counts a shelf that refills as endless".into()
            }
            _ => "no seed that was tried gave its best prices together".into(),
        }
    }

    fn catalog(&self) -> &Catalog {
        self.keys.economy.catalog
    }

    fn deeds(&self, lead: &Lead) -> impl Iterator<Item = Deed> {
        lead.laps.iter().flatten().map(|&(at, _)| self.keys.economy.actions[at].deed)
    }

    fn title(&self, gained: &str) -> String {
        let (Lead { culprit, gain, detail, kind, .. }, catalog) = (self.lead, self.catalog());
        let (goods, currency) = (self.goods(self.lead), catalog.currency());
        let money = |money: &Number| amount(catalog, currency.id(), money.floor().to_i64());
        let vendor = |at: usize| catalog.vendors()[at].name();
        let most = if *gain > Number::ZERO {
            format!("up to {}", money(gain))
        } else {
            "items".to_owned()
        };
        match (detail, *culprit) {
            (Detail::Rerolls(rerolls), Deed::Reroll { vendor: at, .. }) => {
                let rounded = |money: &Number| {
                    (&(money * &currency.number(1)) * &100.into())
                        .round()
                        .checked_div(&100.into())
                        .unwrap_or_default()
                };
                format!(
                    "a reroll at {} costs as little as {}, and reselling a fresh shelf gains {}{} on average and {} at best",
                    vendor(at),
                    money(&rerolls.price.into()),
                    if rerolls.is_exact { "" } else { "up to " },
                    rounded(&rerolls.mean),
                    rounded(gain),
                )
            }
            (Detail::Route { moves: true, .. }, _) => {
                format!("trading {goods} gains {most} a lap, until the price has moved")
            }
            (Detail::Route { renews: true, .. }, _) => {
                format!("trading {goods} gains {most} for each restock")
            }
            (Detail::Route { .. }, _) => format!("trading {goods} gains {most} in all"),
            (_, Deed::Sell { vendor: at, .. }) if *kind == FindingKind::Flip => {
                format!("{} pays more for {goods} than it charges", vendor(at))
            }
            _ => format!("a lap with {goods} gains {gained}, as often as the player likes"),
        }
    }

    /// What a lead is about, in a few words.
    fn goods(&self, lead: &Lead) -> String {
        let economy = self.keys.economy;
        let name = |deed| match deed {
            Deed::Buy { variant, .. } | Deed::Sell { variant, .. } => {
                let (item, rarity) = economy.outline.describe(economy.things.good(variant));
                Some(named(self.catalog(), item.id(), rarity.map(|it| it.id())))
            }
            Deed::Craft(recipe) => {
                Some(format!("the recipe `{}`", self.catalog().recipes()[recipe].id()))
            }
            _ => None,
        };
        name(lead.culprit).or_else(|| self.deeds(lead).find_map(name)).unwrap_or_default()
    }

    fn others(&self) -> Vec<String> {
        let mut seen = BTreeSet::from([self.goods(self.lead)]);
        let fresh = self.group.iter().filter(|other| seen.insert(self.goods(other)));
        let each = fresh.map(|other| match other.detail {
            Detail::Route { .. } => format!(
                "{} ({})",
                self.goods(other),
                self.catalog().currency().show(other.gain.floor().to_i64())
            ),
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
        let deeds = [self.lead.culprit].into_iter().chain(self.deeds(self.lead).take(20));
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
        let check = match (is_confirmed, leaves_safe) {
            (true, true) => "audited again with that, the shop is safe",
            (true, false) => "audited again with that, this finding is gone",
            (false, _) => "then audit again",
        };
        let change = format!(
            "set `{}`; {check}",
            setting
                .split_once('=')
                .map_or_else(String::new, |(key, value)| format!("{key} = {value}"))
        );
        if self.lead.kind.is_exploit() { change } else { format!("{change}. Or, {allow}") }
    }
}

/// A line of a script that stands in for the game, in words.
fn condition(line: &str) -> Option<String> {
    let (verb, rest) = line.split_once(' ')?;
    let (first, second) =
        if verb == "set" { rest.rsplit_once(' ')? } else { rest.split_once(' ')? };
    match verb {
        "set" => Some(format!("{first} is {second}")),
        "want" => Some(format!("{first} wants {second}")),
        "allow" => Some(format!("the game lets {first} buy {second}")),
        _ => None,
    }
}

/// An item's name, with its rarity if that was dealt.
fn named(catalog: &Catalog, id: &Id, rarity: Option<&Id>) -> String {
    let Some(item) = catalog.item(id) else { return id.to_string() };
    let dealt =
        rarity.and_then(|id| catalog.rarity(id)).filter(|_| catalog.rarity_of(item).is_none());
    dealt.map_or_else(
        || item.name().to_owned(),
        |rarity| format!("{} {}", rarity.name(), item.name()),
    )
}

fn amount(catalog: &Catalog, id: &Id, amount: i64) -> String {
    match catalog.currencies().find(|currency| currency.id() == id) {
        Some(currency) if currency.units().is_empty() => {
            format!("{} {}", currency.show(amount), currency.name())
        }
        Some(currency) => currency.show(amount),
        None => format!("{amount} {}", named(catalog, id, None)),
    }
}

/// What happened, with repeats added up.
fn steps(catalog: &Catalog, events: &[Event]) -> Vec<String> {
    let vendor = |id: &Id| catalog.vendor(id).map_or("", |vendor| vendor.name());
    // The words before and after the count, the count, and the money.
    let mut steps = Vec::<([String; 2], i64, i64)>::new();
    let has_rerolls = events.iter().any(|event| matches!(event, Event::Rerolled { .. }));
    for event in events {
        let (words, count, money) = match event {
            Event::Bought { vendor: at, item, rarity, quantity, total, .. } => (
                [
                    "buy".into(),
                    format!("{} from {}", named(catalog, item, rarity.as_ref()), vendor(at)),
                ],
                *quantity,
                *total,
            ),
            Event::Sold { vendor: at, item, rarity, quantity, total, .. } => (
                [
                    "sell".into(),
                    format!("{} to {}", named(catalog, item, rarity.as_ref()), vendor(at)),
                ],
                *quantity,
                *total,
            ),
            Event::BoughtBack { item, quantity, total, .. } => {
                (["buy back".into(), named(catalog, item, None)], *quantity, *total)
            }
            Event::Rerolled { shelf, price, .. } => {
                ([format!("reroll `{shelf}`"), "time(s)".into()], 1, *price)
            }
            Event::Crafted { recipe, quantity, .. } => {
                let fee =
                    catalog.recipes().iter().find(|it| it.id() == recipe).map_or(0, |it| it.fee());
                ([format!("craft `{recipe}`"), "time(s)".into()], *quantity, fee * quantity)
            }
            Event::Locked { .. } => (["lock".into(), "offer(s)".into()], 1, 0),
            Event::Assembled { item, .. } => {
                (["assemble".into(), named(catalog, item, None)], 1, 0)
            }
            _ => continue,
        };
        let reach = if has_rerolls { steps.len() } else { 1 };
        match steps.iter_mut().rev().take(reach).find(|step| step.0 == words) {
            Some(step) => {
                (step.1, step.2) = (step.1.saturating_add(count), step.2.saturating_add(money))
            }
            None => steps.push((words, count, money)),
        }
    }
    let each = steps.into_iter().map(|([verb, rest], count, money)| {
        let price = if money > 0 {
            format!(" for {}", catalog.currency().show(money))
        } else {
            String::new()
        };
        match rest.strip_suffix("(s)") {
            Some(noun) => {
                format!("{verb} {count} {noun}{}{price}", if count == 1 { "" } else { "s" })
            }
            None => format!("{verb} {count} {rest}{price}"),
        }
    });
    each.collect()
}
