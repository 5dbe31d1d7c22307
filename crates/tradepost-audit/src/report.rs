use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tradepost::{Diagnostic, Id, printable};
use tradepost_core::definition::FindingKind;

/// What an audit concludes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A certificate shows that there is no exploit, besides any that the file allows.
    Safe,
    /// A script has just gained in the real engine.
    Exploit,
    /// Neither could be shown. [`Report::unknown`] says why.
    Unknown,
}

/// The result of an audit. `Display` tells it in a designer's words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The conclusion.
    pub verdict: Verdict,
    /// One for each cause, exploits first.
    pub findings: Vec<Finding>,
    /// What could be neither ruled out nor replayed.
    #[serde(serialize_with = "messages")]
    pub unknown: Vec<Diagnostic>,
    /// The file's allowances that matched, each with its reason.
    pub allowed: BTreeMap<Id, String>,
    /// Allowances that matched nothing.
    #[serde(serialize_with = "messages")]
    pub warnings: Vec<Diagnostic>,
}

/// One way to gain.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub kind: FindingKind,
    /// The seed to run its script with.
    pub seed: u64,
    /// Commands that give the player what the lap needs.
    pub setup: Vec<String>,
    /// Commands that leave the player richer. Empty for a warning that no seed tried brought about.
    pub lap: Vec<String>,
    /// What the lap gained of each currency and item.
    pub gain: BTreeMap<Id, i64>,
    /// For a route, the most money that it gains before something runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_gain: Option<i64>,
    /// Whether it gains that again with each restock.
    pub restocks: bool,
    /// The other goods that gain for the same cause.
    pub also: Vec<String>,
    /// A change that closes it.
    pub fix: Option<Fix>,
    /// All of it in words, with the lines of the file that cause it.
    #[serde(flatten, serialize_with = "summary")]
    pub explanation: Diagnostic,
}

/// A change to the shop file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// A key and its new value, as `--set` takes them.
    pub setting: String,
    /// Whether a second audit with this change no longer had the finding.
    #[serde(rename = "confirmed")]
    pub is_confirmed: bool,
    /// Whether that audit proved the whole shop safe.
    pub leaves_safe: bool,
}

impl Finding {
    /// The setup and one lap, for `tradepost run` and `tradepost render`.
    pub fn script(&self) -> String {
        let lines =
            |lines: &[String]| String::from_iter(lines.iter().map(|line| format!("{line}\n")));
        let title = printable(self.explanation.message());
        format!(
            "# {title}\n# Run it with --seed {}.\n{}\n# One lap:\n{}",
            self.seed,
            lines(&self.setup),
            lines(&self.lap)
        )
    }
}

impl Report {
    /// The report as one line of JSON. The same shop gives the same bytes.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only text keys")
    }

    /// The report with terminal colours. `Display` gives it without.
    pub fn styled(&self) -> String {
        self.write(Diagnostic::styled)
    }

    fn write(&self, show: fn(&Diagnostic) -> String) -> String {
        let all = self
            .findings
            .iter()
            .map(|finding| &finding.explanation)
            .chain(&self.unknown)
            .chain(&self.warnings);
        let mut text = String::from_iter(all.map(|diagnostic| show(diagnostic) + "\n\n"));
        for (id, reason) in &self.allowed {
            text += &format!("{}\n", printable(&format!("allowed: {id} ({reason})")));
        }
        let exploits = self.findings.iter().filter(|finding| finding.kind.is_exploit()).count();
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        text += &match self.verdict {
            Verdict::Safe if self.allowed.is_empty() => {
                "safe: proven that no trading, crafting or rerolling gains without limit".to_owned()
            }
            Verdict::Safe => "safe: nothing else gains without limit".to_owned(),
            Verdict::Exploit => {
                format!("exploit: {} replayed in the engine", counted(exploits, "finding"))
            }
            Verdict::Unknown => "unknown: neither proven safe nor shown to be farmed".to_owned(),
        };
        match self.findings.len() - exploits + self.warnings.len() {
            0 => text,
            warnings => format!("{text}; {}", counted(warnings, "warning")),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(Diagnostic::to_string))
    }
}

fn messages<S: serde::Serializer>(all: &[Diagnostic], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(all.iter().map(Diagnostic::message))
}

fn summary<S: serde::Serializer>(
    explanation: &Diagnostic,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let lines = Vec::from_iter(explanation.lines().map(|(file, line)| format!("{file}:{line}")));
    serde_json::json!({ "summary": explanation.message(), "lines": lines }).serialize(serializer)
}
