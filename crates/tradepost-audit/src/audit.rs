//! Runs an audit: builds the model, searches it, then checks the proof or replays what was found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use tradepost::{Diagnostic, ShopFile};
use tradepost_core::internals::problem::Key;

use crate::check::Counterexample;
use crate::clock::{Clock, Stop, Timed};
use crate::model::economy::Economy;
use crate::model::transition::Action;
use crate::proof::candidate::Candidate;
use crate::proof::search::{Found, MAX_CANDIDATES, search};
use crate::show::blame::Keys;
use crate::show::explain::Case;
use crate::show::remedy;
use crate::show::report::{Report, Verdict};
use crate::witness::evidence::gather;

/// The work allowed for the repeat audits that confirm fixes. A large shop gets half the work done
/// so far, if that is more.
const SECOND_AUDITS: u64 = 1_000_000;
/// The most causes that one report lists.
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

    /// Sets how long the audit may run. If time runs out before an exploit is found, the verdict is
    /// unknown.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets a callback that gets a few words as each stage begins.
    pub fn on_progress(self, progress: impl Fn(&str) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Proves the shop safe, or shows how it is not.
    pub fn run(self) -> Report {
        let (findings, unknown, allowed, warnings) = Default::default();
        let shop = self.file.catalog().name().to_owned();
        let mut report =
            Report { verdict: Verdict::Safe, findings, unknown, allowed, warnings, shop };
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
        report.findings.sort_by_key(|it| Reverse((it.kind.is_exploit(), it.size.clone())));
        if report.findings.iter().any(|finding| finding.kind.is_exploit()) {
            report.verdict = Verdict::Exploit;
        } else if !report.unknown.is_empty() {
            report.verdict = Verdict::Unknown;
        }
        report
    }

    /// Does the audit's work, adding to `report` as it goes. What was added survives an early stop.
    fn fill(&self, report: &mut Report, clock: &Clock) -> Timed {
        clock.announce("bounding prices");
        let mut economy = Economy::of(self.file.catalog(), clock)?;
        clock.announce("looking for a proof");
        let mut found = search(&economy, clock);
        self.report_allowances(&economy, &found, report);
        self.report_credit(&economy, report);
        if found.stop.is_none() && !found.has_exploit() {
            clock.announce("checking the proof in the engine");
            if let Some(broken) = found.check(&economy, clock)? {
                report.unknown.push(self.failed_check(&broken));
                // The model missed a gain. Add it as a transition and search again, since it may be
                // part of an exploit that can be replayed.
                economy.observe(broken.turn, &broken.before, &broken.after)?;
                found = search(&economy, clock);
            }
        }
        if found.has_more_warnings {
            let message = format!(
                "the search for routes and gambles stopped after {MAX_CANDIDATES}, so there may be others"
            );
            let fix = "mend those that you do not intend, and audit again; the verdict does not depend on them";
            report.warnings.push(self.warning(&[], message, fix));
        }
        found.allowed.retain(|&at| economy.outline.allowances()[at].kind.is_exploit());
        let keys = Keys { file: self.file, economy: &economy, allowed: &found.allowed };

        let mut causes = BTreeMap::<_, Vec<Candidate>>::new();
        for candidate in found.candidates {
            causes
                .entry((candidate.kind, keys.cause(candidate.culprit).0))
                .or_default()
                .push(candidate);
        }
        let mut groups = Vec::from_iter(causes.into_values());
        groups
            .iter_mut()
            .for_each(|group| group.sort_by_key(|candidate| Reverse(candidate.gain.clone())));
        groups.sort_by_key(|group| Reverse((group[0].kind.is_exploit(), group[0].gain.clone())));
        if groups.len() > MAX_CAUSES {
            let message =
                format!("{} causes with smaller gains are left out", groups.len() - MAX_CAUSES);
            report.warnings.push(self.warning(
                &[],
                message,
                "mend or allow these, and audit again",
            ));
            groups.truncate(MAX_CAUSES);
        }
        let mut spare = SECOND_AUDITS.max(clock.work() / 2);
        for (group, number) in groups.iter().zip(1..) {
            clock.announce(&format!("replaying finding {number} of {}", groups.len()));
            let (mut candidate, mut tried) = (&group[0], gather(&economy, &group[0], clock)?);
            // If the largest candidate does not replay, try the middle one and the smallest.
            for other in
                BTreeSet::from([group.len() / 2, group.len() - 1]).range(1..).map(|&at| &group[at])
            {
                if tried.is_err()
                    && let Ok(evidence) = gather(&economy, other, clock)?
                {
                    (candidate, tried) = (other, Ok(evidence));
                }
            }
            clock.announce(&format!("trying a fix for finding {number} of {}", groups.len()));
            let item = |candidate: &Candidate| {
                candidate.culprit.variant().map(|it| economy.resources.good(it).item)
            };
            let (is_alone, until) =
                (group.iter().all(|it| item(it) == item(candidate)), clock.work() + spare);
            // The finding stands even if there is no time left to look for a fix.
            let fix = remedy::find(keys, candidate, is_alone, until, clock).unwrap_or_default();
            spare = until.saturating_sub(clock.work());
            let case = Case { keys, candidate, group };
            match tried {
                // The failed check has already been reported as unknown.
                Err(_) if candidate.actions().contains(&Action::Observed) => {}
                Err(obstacle) if candidate.kind.is_exploit() => {
                    report.unknown.push(case.unknown(obstacle, fix))
                }
                tried => report.findings.push(case.finding(tried.ok(), fix)),
            }
        }
        found.stop.map_or(Ok(()), Err)
    }

    fn report_allowances(&self, economy: &Economy, found: &Found, report: &mut Report) {
        for (at, allowance) in economy.outline.allowances().iter().enumerate() {
            let (id, key) = (&allowance.id, [Key::root("allow").at(&allowance.id)]);
            if found.allowed.contains(&at) {
                report.allowed.insert(id.clone(), allowance.reason.clone());
            } else if found.stop.is_none()
                && (allowance.kind.is_exploit() || !found.has_more_warnings)
            {
                let message = format!("`{id}` allows nothing that the audit found");
                report.warnings.push(self.warning(
                    &key,
                    message,
                    "remove it, or list all that its lap trades and crafts",
                ));
            }
            if found.unexplored.contains(&at) && found.stop.is_none() {
                let message = format!(
                    "`{id}` allows too many laps to tell whether another hides behind them"
                );
                let fix = "widen it to all that these goods can be traded or crafted for, or narrow it to the laps that are meant";
                match allowance.kind.is_exploit() {
                    true => {
                        report.unknown.push(self.warning(&key, format!("unknown: {message}"), fix))
                    }
                    false => report.warnings.push(self.warning(&key, message, fix)),
                }
            }
        }
    }

    fn report_credit(&self, economy: &Economy, report: &mut Report) {
        for (at, currency) in economy.catalog.currencies().enumerate() {
            if let Some(word) = economy.endless_credit(at) {
                report.warnings.push(self.warning(
                    &[Key::root("currency").at(currency.id()).at("debt")],
                    format!("credit has no end: it grows with `{word}`, which the player can raise without limit"),
                    "put a ceiling on it, as in `min(500, ...)`",
                ));
            }
        }
    }

    fn failed_check(&self, Counterexample { seed, script, .. }: &Counterexample) -> Diagnostic {
        let message = format!(
            "unknown: the proof failed its check, since `{}` gained more in the engine than the proof allows",
            script.last().map_or("", String::as_str)
        );
        let notes = vec![format!("with seed {seed}, after: {}", script.join("; "))];
        let fix = "the audit has misjudged this shop, so report it with the shop file";
        self.file.report(&[], message, notes, fix.to_owned()).into_warning()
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
