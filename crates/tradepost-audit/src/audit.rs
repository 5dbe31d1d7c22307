use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use tradepost::{Diagnostic, ShopFile};
use tradepost_core::outline::Outline;
use tradepost_core::problem::Key;

use crate::blame::Keys;
use crate::clock::{Clock, Stop, Timed};
use crate::economy::Economy;
use crate::evidence::gather;
use crate::explain::Case;
use crate::lead::Lead;
use crate::remedy;
use crate::report::{Report, Verdict};
use crate::search::search;

/// The causes that one report tells of.
const MAX_CAUSES: usize = 50;

/// An audit with a time limit or a progress display.
#[must_use = "an audit does nothing until it is run"]
pub struct Audit<'a> {
    file: &'a ShopFile,
    time_limit: Duration,
    progress: Box<dyn Fn(&str) + 'a>,
}

impl<'a> Audit<'a> {
    /// An audit that gives up after a minute.
    pub fn new(file: &'a ShopFile) -> Self {
        Self { file, time_limit: Duration::from_secs(60), progress: Box::new(|_| {}) }
    }

    /// After this long it stops. Unless it has found an exploit, the verdict is then unknown.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Is told, in a few words, of each piece of work as it begins.
    pub fn on_progress(self, progress: impl Fn(&str) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Proves the shop safe, or shows how it is not.
    pub fn run(self) -> Report {
        let (findings, unknown, allowed, warnings) = Default::default();
        let mut report = Report { verdict: Verdict::Safe, findings, unknown, allowed, warnings };
        if let Err(stop) = self.fill(&mut report, &Clock::start(self.time_limit, &self.progress)) {
            let (message, fix) = match stop {
                Stop::OutOfTime => (
                    format!("the audit ran out of time after {:?}", self.time_limit),
                    "raise the time limit",
                ),
                Stop::TooLarge => (
                    "the shop has too many trades or too tangled recipes to audit".to_owned(),
                    "narrow the vendors' `buys`, or audit it in parts",
                ),
            };
            report.unknown.push(self.warning(&[], format!("unknown: {message}"), fix));
        }
        if report.findings.iter().any(|finding| finding.kind.is_exploit()) {
            report.verdict = Verdict::Exploit;
        } else if !report.unknown.is_empty() {
            report.verdict = Verdict::Unknown;
        }
        report
    }

    fn fill(&self, report: &mut Report, clock: &Clock) -> Timed {
        if let keys @ [first, others @ ..] = Outline::of(self.file.catalog()).unproven() {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(", or {} more keys like it", others.len())
            };
            let message = format!("unknown: the proof does not cover `{first}`{more}");
            let fix = "test this shop with scripts, `tradepost odds` and `tradepost simulate`";
            report.unknown.push(self.warning(&keys[..1], message, fix));
            return Ok(());
        }
        clock.announce("bounding prices");
        let economy = Economy::of(self.file.catalog(), clock)?;
        clock.announce("looking for a proof");
        let (found, keys) = (search(&economy, clock), Keys { file: self.file, economy: &economy });
        for (at, allowance) in economy.outline.allowances().iter().enumerate() {
            if found.allowed.contains(&at) {
                report.allowed.insert(allowance.id.clone(), allowance.reason.clone());
            } else if found.stop.is_none() {
                let (key, message) = (
                    Key::root("allow").at(&allowance.id),
                    format!("`{}` allows nothing that the audit found", allowance.id),
                );
                report.warnings.push(self.warning(
                    &[key],
                    message,
                    "remove it, or list all that its lap trades and crafts",
                ));
            }
        }

        let mut causes = BTreeMap::<_, Vec<Lead>>::new();
        for lead in found.leads {
            causes.entry((lead.kind, keys.cause(lead.culprit).0)).or_default().push(lead);
        }
        // A large shop gets fewer second audits.
        let mut audits =
            (2_000_000 / (economy.actions.len() + 10 * economy.things.all.len() + 1)).clamp(1, 60);
        let total = causes.len().min(MAX_CAUSES);
        for (mut group, number) in causes.into_values().zip(1..=total) {
            clock.announce(&format!("replaying finding {number} of {total}"));
            group.sort_by_key(|lead| Reverse(lead.gain.clone()));
            let (mut lead, mut tried) = (&group[0], gather(&economy, &group[0], clock)?);
            for other in [group.len() / 2, group.len() - 1]
                .into_iter()
                .filter(|&at| at > 0)
                .map(|at| &group[at])
            {
                if tried.is_err()
                    && let Ok(evidence) = gather(&economy, other, clock)?
                {
                    (lead, tried) = (other, Ok(evidence));
                }
            }
            clock.announce(&format!("trying a fix for finding {number} of {total}"));
            // What is proven stays proven if there is no time left to mend it.
            let fix = remedy::find(keys, lead, &mut audits, clock).unwrap_or_default();
            let case = Case { keys, lead, group: &group };
            match tried {
                Err(obstacle) if lead.kind.is_exploit() => {
                    report.unknown.push(case.unknown(obstacle, fix))
                }
                tried => report.findings.push(case.finding(tried.ok(), fix)),
            }
        }
        found.stop.map_or(Ok(()), Err)
    }

    fn warning(&self, keys: &[Key], message: String, fix: &str) -> Diagnostic {
        self.file.report(keys, message, Vec::new(), fix.to_owned()).into_warning()
    }
}

impl fmt::Debug for Audit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit").field("time_limit", &self.time_limit).finish_non_exhaustive()
    }
}
