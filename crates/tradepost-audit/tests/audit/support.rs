use std::collections::BTreeMap;
use std::ops::Range;

use tradepost::{Loader, Purse, Script, Session, ShopFile};
use tradepost_audit::{Audit, Finding, FindingKind, Report, Verdict};

/// A shop from the text that follows `[currency.gold]`.
pub(crate) fn shop(body: &str) -> ShopFile {
    Loader::new().parse("shop.toml", &format!("format = 1\n[currency.gold]\n{body}")).unwrap()
}

/// Audits a shop, and holds the report to its promises: scripts gain, and fixes close.
#[track_caller]
pub(crate) fn audit(file: &ShopFile) -> Report {
    let report = Audit::new(file).run();
    for finding in &report.findings {
        assert!(!finding.lap.is_empty() || !finding.kind.is_exploit(), "{report}");
        if !finding.lap.is_empty() {
            assert!(gains(file, finding), "{}\n{}", file.text(), finding.script());
        }
        if let Some(fix) =
            finding.fix.as_ref().filter(|fix| fix.leaves_safe && finding.kind.is_exploit())
        {
            let mended = Audit::new(&file.with(std::slice::from_ref(&fix.setting)).unwrap()).run();
            assert_eq!(mended.verdict, Verdict::Safe, "{}\n{mended}", fix.setting);
        }
    }
    report
}

/// The verdict, and the kinds of its findings, as in `exploit loop route`.
#[track_caller]
pub(crate) fn verdict(body: &str) -> String {
    summary(&audit(&shop(body)))
}

pub(crate) fn summary(report: &Report) -> String {
    let kinds = report.findings.iter().map(|finding| format!(" {}", finding.kind));
    format!("{:?}", report.verdict).to_lowercase() + &String::from_iter(kinds)
}

pub(crate) fn gains(file: &ShopFile, finding: &Finding) -> bool {
    let mut session = Session::new(file.catalog(), finding.seed);
    let laps = if finding.kind == FindingKind::Loop { 2 } else { 1 };
    let is_honest =
        !finding.lap.iter().any(|line| line.starts_with("earn") || line.starts_with("give"));
    is_honest
        && play(&mut session, &finding.setup)
        && (0..laps).all(|_| lap_gains(&mut session, &finding.lap))
}

/// Whether no line is refused.
pub(crate) fn play(session: &mut Session, lines: &[String]) -> bool {
    let script = Script::parse("script", &lines.join("\n")).unwrap();
    script.statements().all(|statement| statement.run(session, None).unwrap().refused.is_none())
}

pub(crate) fn wealth(session: &Session) -> BTreeMap<String, i64> {
    let (catalog, player) = (session.catalog(), &session.player);
    let (money, held) =
        (catalog.currencies().map(|it| (it.id(), player.balance(it.id()))), player.totals());
    let items = catalog
        .items()
        .iter()
        .map(|it| (it.id(), held.get(it.id().as_str()).copied().unwrap_or(0)));
    money.chain(items).map(|(id, amount)| (id.to_string(), amount)).collect()
}

/// Whether a lap meets no refusal, and leaves no less of anything and more of something.
pub(crate) fn lap_gains(session: &mut Session, lap: &[String]) -> bool {
    let (before, ran, after) = (wealth(session), play(session, lap), wealth(session));
    ran && after != before && after.iter().all(|(id, amount)| *amount >= before[id])
}

/// The seeds that `TRADEPOST_SEEDS` names, as in `0..20000`, or else these.
pub(crate) fn seeds(quick: Range<u64>) -> Range<u64> {
    std::env::var("TRADEPOST_SEEDS").map_or(quick, |text| {
        let (from, to) = text.split_once("..").unwrap();
        from.parse().unwrap()..to.parse().unwrap()
    })
}
