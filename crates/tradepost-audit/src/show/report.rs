use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tradepost::{Diagnostic, Id, Number, printable};
use tradepost_core::internals::definition::FindingKind;

use super::diagram::Diagram;
use super::page::page;
use super::words::counted;

/// The length of a brief report: two screens of a terminal.
const BRIEF_LINES: usize = 48;

/// What an audit concludes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A certificate shows that there is no exploit, besides any that the file allows.
    Safe,
    /// A script was replayed in the real engine, and gained.
    Exploit,
    /// Neither could be shown. [`Report::unknown`] says why.
    Unknown,
}

/// The result of an audit. `Display` writes it for a designer to read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The conclusion.
    pub verdict: Verdict,
    /// One finding for each cause. Exploits come first, and each group is sorted by gain.
    pub findings: Vec<Finding>,
    /// What could be neither ruled out nor replayed.
    #[serde(serialize_with = "messages")]
    pub unknown: Vec<Diagnostic>,
    /// The file's allowances that matched, each with its reason.
    pub allowed: BTreeMap<Id, String>,
    /// Allowances that matched nothing or could hide a warning, and findings that were left out.
    #[serde(serialize_with = "messages")]
    pub warnings: Vec<Diagnostic>,
    #[serde(skip)]
    pub(crate) shop: String,
}

/// One way to gain.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The kind of gain.
    pub kind: FindingKind,
    /// The seed to run the script with.
    pub seed: u64,
    /// Commands that give the player what the lap needs.
    pub setup: Vec<String>,
    /// Commands that leave the player richer. Empty for a warning that could not be replayed.
    pub lap: Vec<String>,
    /// What the lap gained of each currency and item.
    pub gain: BTreeMap<Id, i64>,
    /// For a route, the most money that it gains before something runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_gain: Option<i64>,
    /// Whether a route gains again after each restock.
    pub restocks: bool,
    /// The other goods that gain for the same cause.
    pub also: Vec<String>,
    /// A change to the shop file that removes the gain.
    pub fix: Option<Fix>,
    /// The finding in words, with the lines of the file that cause it.
    #[serde(flatten, serialize_with = "summary")]
    pub explanation: Diagnostic,
    /// The gain in money, by which findings are sorted.
    #[serde(skip)]
    pub(crate) size: Number,
    #[serde(skip)]
    pub(crate) diagram: Diagram,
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
        self.write(Diagnostic::styled, usize::MAX)
    }

    /// The styled report, cut to two screens: the worst findings in full, a line for each of the
    /// next, and a count of the rest.
    pub fn styled_briefly(&self) -> String {
        self.write(Diagnostic::styled, BRIEF_LINES)
    }

    /// The report as a page that needs no other file, with each finding drawn as a cycle.
    pub fn to_html(&self) -> String {
        page(self).into_string()
    }

    /// Every diagnostic, worst first: exploits, then unknowns, then warnings.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let of = |is_exploit| {
            self.findings
                .iter()
                .filter(move |it| it.kind.is_exploit() == is_exploit)
                .map(|it| &it.explanation)
        };
        of(true).chain(&self.unknown).chain(of(false)).chain(&self.warnings)
    }

    fn write(&self, show: fn(&Diagnostic) -> String, most: usize) -> String {
        let mut lines = Vec::<String>::new();
        let (mut all, total) =
            (self.diagnostics().peekable(), self.diagnostics().count() + self.allowed.len());
        let mut left = total;
        // Leave room for a few titles and the last two lines.
        while let Some(next) = all.next_if(|it| {
            left == total || lines.len() + show(it).lines().count() + (left - 1).min(8) + 3 <= most
        }) {
            lines.extend(show(next).lines().chain([""]).map(String::from));
            left -= 1;
        }
        let allowed = self.allowed.iter().map(|(id, reason)| format!("allowed: {id} ({reason})"));
        let titles = all
            .map(|it| it.message().to_owned())
            .chain(allowed)
            .take(most.saturating_sub(lines.len() + 2));
        lines.extend(titles.map(|title| printable(&title).into_owned()));
        if left > self.allowed.len() || lines.len() + 2 == most {
            lines.push(format!(
                "that is {} of {total} in full; `--all` shows the rest",
                total - left
            ));
        }
        lines.push(self.conclusion());
        lines.join("\n")
    }

    /// The verdict in a line of words.
    pub fn conclusion(&self) -> String {
        let exploits = self.findings.iter().filter(|finding| finding.kind.is_exploit()).count();
        let text = match self.verdict {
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
        f.write_str(&self.write(Diagnostic::to_string, usize::MAX))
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
