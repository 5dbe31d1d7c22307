//! Results side by side, as JSON, CSV or one page of HTML.

mod page;
mod plots;

use serde::Serialize;
use tradepost::spreadsheet_text;

use crate::estimate::Estimate;
use crate::results::{PlayerResults, Results};

/// The results of one simulation, or of several to compare.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    settings: Vec<Setting>,
}

#[derive(Clone, Debug, Serialize)]
struct Setting {
    /// Empty unless there are several.
    setting: String,
    #[serde(flatten)]
    results: Results,
}

/// One player under one setting.
type Line<'a> = (&'a Setting, &'a PlayerResults);

impl Report {
    /// The report of one simulation.
    pub fn new(results: Results) -> Self {
        Self::comparing([(String::new(), results)])
    }

    /// Simulations side by side, each under a label such as `pricing.fraction=0.3`.
    pub fn comparing(all: impl IntoIterator<Item = (String, Results)>) -> Self {
        Self {
            settings: all
                .into_iter()
                .map(|(setting, results)| Setting { setting, results })
                .collect(),
        }
    }

    /// Each label with its results.
    pub fn results(&self) -> impl Iterator<Item = (&str, &Results)> {
        self.settings.iter().map(|it| (it.setting.as_str(), &it.results))
    }

    /// By player, and then by setting.
    fn lines(&self) -> Vec<Line<'_>> {
        let all = self.settings.iter().flat_map(|setting| {
            setting
                .results
                .players
                .iter()
                .enumerate()
                .map(move |(at, player)| (at, (setting, player)))
        });
        let mut lines = Vec::from_iter(all);
        lines.sort_by_key(|line| line.0);
        lines.into_iter().map(|line| line.1).collect()
    }

    /// The main figures as rows of text, under [`SUMMARY`](Self::SUMMARY)'s headings.
    pub fn summary(&self) -> Vec<[String; 8]> {
        let each = self.lines().into_iter().map(|(setting, player)| {
            let money = |amount: Estimate| with_margin(amount.times(setting.unit()), "");
            let share = |share: Estimate| with_margin(share.times(100.0), "%");
            [
                player.name.clone(),
                setting.label().to_owned(),
                money(player.final_money),
                money(player.flows.sales),
                with_margin(player.purchases, ""),
                money(player.gain_per_visit),
                share(player.nothing_affordable),
                share(player.cap_hit),
            ]
        });
        each.collect()
    }

    /// The headings of the [`summary`](Self::summary).
    pub const SUMMARY: [&str; 8] = [
        "Player",
        "Setting",
        "Final money",
        "Sales",
        "Purchases",
        "Gain a visit",
        "Nothing affordable",
        "At the cap",
    ];

    /// Everything, as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only text keys")
    }

    /// Every estimate, one a row.
    pub fn to_csv(&self) -> String {
        let mut table = csv::Writer::from_writer(Vec::new());
        let mut write = |cells: [&str; 7]| table.write_record(cells).expect("memory takes any row");
        write(["setting", "player", "measure", "of", "value", "low", "high"]);
        for (Setting { setting, .. }, player) in self.lines() {
            let mut row = |measure: &str, of: &str, Estimate { value, low, high }| {
                let [setting, name, of] = [setting, &player.name, of].map(spreadsheet_text);
                let [value, low, high] = [value, low, high]
                    .map(|it: f64| if it.is_finite() { it.to_string() } else { String::new() });
                write([&setting, &name, measure, &of, &value, &low, &high]);
            };
            row("final_money", "", player.final_money);
            row("purchases", "", player.purchases);
            row("gain_per_visit", "", player.gain_per_visit);
            row("nothing_affordable", "", player.nothing_affordable);
            row("cap_hit", "", player.cap_hit);
            player.flows.named().into_iter().for_each(|(name, flow)| row("flow", name, flow));
            for point in &player.money {
                let names = ["money_p5", "money_p25", "money_p50", "money_p75", "money_p95"];
                names
                    .into_iter()
                    .zip(point.percentiles)
                    .for_each(|(name, money)| row(name, &point.visit.to_string(), money));
            }
            for (kind, all) in [("rarity", &player.rarities), ("item", &player.items)] {
                for it in all {
                    row(&format!("{kind}_seen"), &it.id, it.seen);
                    row(&format!("{kind}_bought"), &it.id, it.bought);
                }
            }
        }
        String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
    }

    /// One page with its plots, that needs no other file.
    pub fn to_html(&self) -> String {
        page::page(self).into_string()
    }
}

impl Setting {
    /// The smallest part of the money, as files write it.
    fn unit(&self) -> f64 {
        0.1_f64.powi(self.results.catalog.currency().decimals() as i32)
    }

    /// The value alone, where the label is `KEY=VALUE`.
    fn label(&self) -> &str {
        self.setting.split_once('=').map_or(&self.setting, |(_, value)| value)
    }
}

/// As in `75.7 ±0.4`: the margin decides how many places are worth showing.
fn with_margin(estimate: Estimate, unit: &str) -> String {
    let (value, margin) = (estimate.value, estimate.margin());
    if margin > 1e-9 && margin.is_finite() {
        let places = (-(margin / 2.0).log10().floor()).clamp(0.0, 2.0) as usize;
        format!("{value:.places$}{unit} ±{margin:.places$}")
    } else {
        format!("{}{unit}", (value * 100.0).round() / 100.0 + 0.0)
    }
}
