//! What the terminal and the page both say in words.

use super::{Report, Setting};
use crate::results::Results;

impl Report {
    /// What was played, as in "2000 runs of 8 visits". It leaves out a plan that the settings change.
    pub fn headline(&self) -> String {
        let Some(Setting { results, .. }) = self.settings.first() else { return String::new() };
        let runs = format!("{} run{}", results.runs, if results.runs == 1 { "" } else { "s" });
        if self.all(|other| other.plan == results.plan) {
            format!("{runs} of {}", results.plan)
        } else {
            runs
        }
    }

    /// Sentences on how to read the [`summary`](Self::summary), and on what could mislead in it.
    pub fn notes(&self) -> Vec<String> {
        let Some(Setting { results: first, .. }) = self.settings.first() else { return Vec::new() };
        let currency = first.catalog.currency();
        let coin = currency.units().iter().find(|unit| unit.1 == 10_i64.pow(first.decimals));
        let mut notes = vec![format!(
            "Figures are for one run, with money in {}; ± is a 95% confidence interval.",
            coin.map_or(currency.name(), |unit| &unit.0)
        )];
        if !self.set.is_empty() {
            notes.push(format!("The file was played with `{}`.", self.set.join("` and `")));
        }
        if let Some(key) = self.swept().filter(|_| self.settings.len() > 1) {
            notes.push(if self.all(|other| other.players == first.players) {
                format!("No value of `{key}` made any difference: is each id in it spelt right?")
            } else {
                format!("Each value of `{key}` is played on the same seeds.")
            });
        }
        if self.all(|it| it.visits > 1 && it.players.iter().all(|it| it.flows.rewards.value == 0.0))
        {
            notes.push("Nothing is earned between visits: `run.reward` sets that.".to_owned());
        }
        for (setting, results) in self.results().filter(|it| it.1.missed_rewards > 0) {
            let with = if setting.is_empty() { String::new() } else { format!(" with {setting}") };
            notes.push(format!(
                "{} rewards{with} were not paid: `run.reward` divides by zero or is too large.",
                results.missed_rewards
            ));
        }
        for same in self.lines().chunk_by(|a, b| a.1.name == b.1.name) {
            if same.iter().all(|(_, player)| player.purchases.value == 0.0) {
                notes.push(format!("The {} found nothing that it would buy.", same[0].1.name));
            }
        }
        notes
    }

    fn all(&self, holds: impl Fn(&Results) -> bool) -> bool {
        self.settings.iter().all(|setting| holds(&setting.results))
    }
}
