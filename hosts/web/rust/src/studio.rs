//! The designer's tools.

use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::{Value, json};
use tradepost::{PriceRange, STARTER_SHOP, Script, Session, bundled, bundled_names};
use tradepost_audit::{Audit, Verdict};
use tradepost_sim::{Report, Simulation, Tuner, bundled_player, swept};
use wasm_bindgen::prelude::*;

use crate::files::Rules;
use crate::{Thrown, mistaken, problems};

const MOST_PRICES: usize = 200_000;

#[wasm_bindgen]
extern "C" {
    /// Tells the page what its worker is doing, and how far it has got if that is known.
    fn reportProgress(work: &str, share: Option<f64>);
}

#[wasm_bindgen]
pub fn protocol_schema() -> String {
    tradepost::protocol_schema()
}

/// The schema of shop files, and the text of each shop to start from.
#[wasm_bindgen]
pub fn library() -> String {
    let shops = [("starter", Some(STARTER_SHOP))]
        .into_iter()
        .chain(bundled_names().map(|it| (it, bundled(it))));
    let schema: Value = serde_json::from_str(&tradepost::screen::schema()).unwrap_or_default();
    json!({"schema": schema, "shops": Vec::from_iter(shops)}).to_string()
}

#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Thrown> {
    Ok(tradepost::decode(name, bytes)?)
}

/// A shop file for tables whose bytes follow one another, each of its length.
#[wasm_bindgen]
pub fn shop_for_tables(
    names: Vec<String>,
    lengths: &[usize],
    mut bytes: &[u8],
) -> Result<String, Thrown> {
    let each =
        names.iter().zip(lengths).filter_map(|(name, &it)| Some((&**name, bytes.split_off(..it)?)));
    Ok(tradepost::shop_for_tables(&Vec::from_iter(each))?.0)
}

#[wasm_bindgen]
impl Rules {
    /// Its warnings, and all that the Studio's controls offer.
    pub fn outline(&self) -> String {
        let (Self { file, theme }, catalog) = (self, self.file.catalog());
        let warnings = [theme.missing_images(), file.warnings(), theme.warnings(file)];
        let vars = catalog.vars().iter().filter(|it| catalog.depends_on(it.id())).map(|it| {
            let [start, min, max] = [it.start(), it.min(), it.max()].map(ToString::to_string);
            json!({"id": it.id(), "word": Script::word(it.id()), "start": start, "min": min, "max": max})
        });
        let shelves = catalog.vendors().iter().flat_map(|vendor| {
            let drawn = vendor.shelves().iter().filter(|it| it.is_drawn());
            drawn.map(move |shelf| format!("{}/{}", vendor.id(), shelf.id()))
        });
        let draws = catalog.loot().iter().map(|it| it.id().to_string()).chain(shelves);
        let outline = json!({
            "name": catalog.name(), "problems": problems(warnings.iter().flat_map(|it| it.iter())),
            "vars": Vec::from_iter(vars), "languages": Vec::from_iter(theme.languages()), "draws": Vec::from_iter(draws),
            "items": Vec::from_iter(catalog.items().iter().map(|it| it.id())), "goals": catalog.goals().len(),
        });
        outline.to_string()
    }

    pub fn rewritten(&self, text: &str, settings: Vec<String>) -> Result<String, Thrown> {
        Ok(self.file.rewritten(text, &settings)?)
    }

    pub fn audit(&self) -> String {
        let audit = Audit::new(&self.file).time_limit(Duration::from_secs(60));
        let report = audit.on_progress(|work| reportProgress(work, None)).run();
        let findings = report.findings.iter().map(|it| {
            json!({"seed": it.seed.to_string(), "setup": it.setup, "lap": it.lap, "fix": it.fix.as_ref().map(|it| &it.setting)})
        });
        let audit = json!({
            "verdict": report.verdict, "conclusion": report.conclusion(), "html": report.to_html(),
            "findings": Vec::from_iter(findings), "problems": problems(report.diagnostics()),
        });
        audit.to_string()
    }

    /// With no `players`, those play whom the file calls for.
    pub fn simulate(
        &self,
        runs: u32,
        players: Vec<String>,
        sweep: Option<String>,
    ) -> Result<String, Thrown> {
        Simulation::check_goals(&self.file)?;
        let (shops, done) =
            (swept(&self.file, sweep.as_deref())?, std::sync::atomic::AtomicU64::new(0));
        let tell = |more| {
            let done = more + done.fetch_add(more, std::sync::atomic::Ordering::Relaxed);
            reportProgress(
                &format!("{done} runs"),
                Some(done as f64 / f64::from(runs) / shops.len() as f64),
            );
        };
        let report = Report::comparing(shops.iter().map(|(catalog, setting)| {
            let mut simulation =
                Simulation::new(catalog).earning_as_in(self.file.catalog()).runs(runs.into());
            if !players.is_empty() {
                simulation = simulation
                    .players(players.iter().filter_map(|it| bundled_player(it)).collect());
            }
            (setting.clone(), simulation.on_progress(tell).run())
        }));
        Ok(json!({"html": report.to_html(), "csv": report.to_csv()}).to_string())
    }

    pub fn tune(&self, ranges: Vec<String>) -> Result<String, Thrown> {
        let tuner = Tuner::new(&self.file, &ranges)?.on_progress(|trials| {
            reportProgress(&format!("{trials} trials"), None);
            ControlFlow::Continue(())
        });
        let tuning = tuner.run();
        let audit = tuning
            .met
            .then(|| self.file.with(&tuning.settings()).map(|it| Audit::new(&it).run()))
            .transpose()?;
        let goals = tuning.goals.iter().map(ToString::to_string);
        let notes = goals
            .chain(tuning.obstacles())
            .chain(audit.iter().map(|it| format!("The audit: {}.", it.conclusion())));
        let tuned = json!({
            "headline": tuning.headline(), "settings": tuning.settings(), "notes": Vec::from_iter(notes),
            "is_sound": audit.is_some_and(|it| it.verdict != Verdict::Exploit),
        });
        Ok(tuned.to_string())
    }

    /// After a script of `set`s. Each row has a name, an id, and the shares now and in the long run.
    pub fn odds(&self, of: &str, setup: &str) -> Result<String, Thrown> {
        let mut session = Session::new(self.file.catalog(), 0);
        Script::parse("script", setup)?.replay(&mut session);
        let odds = session.odds(of).map_err(mistaken)?;
        let rows = odds.rows.iter().map(|it| json!([it.name, it.selector(), it.now, it.long_run]));
        Ok(json!({"rows": Vec::from_iter(rows), "why": odds.why.map(|it| it.to_string())})
            .to_string())
    }

    /// Each row has a vendor, an item, a rarity, and the least and most of the ask and of the bid.
    pub fn prices(&self) -> String {
        let catalog = self.file.catalog();
        let rows = tradepost::price_ranges(catalog).take(MOST_PRICES).map(
            |PriceRange { vendor, item, rarity, ask, bid, .. }| {
                let unit = 10_f64.powi(catalog.currency_of(vendor).decimals() as i32);
                let [ask, bid] = [ask, bid]
                    .map(|it| it.map(|it| [*it.start(), *it.end()].map(|end| end as f64 / unit)));
                json!([vendor.name(), item.name(), rarity.map_or("", |it| it.name()), ask, bid])
            },
        );
        Value::from_iter(rows).to_string()
    }
}
