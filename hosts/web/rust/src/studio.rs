//! The designer's tools.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::{Value, json};
use tradepost::{STARTER_SHOP, Script, bundled, bundled_names};
use tradepost_audit::{Audit, Verdict};
use tradepost_sim::{Report, Simulation, Tuner, bundled_player, swept};
use wasm_bindgen::prelude::*;

use crate::rules::Rules;
use crate::{Thrown, problems, read};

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

/// Generates a shop file and its warnings. `bytes` holds the tables back to back, and `lengths`
/// gives their sizes.
#[wasm_bindgen]
pub fn shop_for_tables(
    names: Vec<String>,
    lengths: &[usize],
    mut bytes: &[u8],
) -> Result<String, Thrown> {
    let each =
        names.iter().zip(lengths).filter_map(|(name, &it)| Some((&**name, bytes.split_off(..it)?)));
    let (text, notes) = tradepost::shop_for_tables(&Vec::from_iter(each))?;
    Ok(json!({"text": text, "notes": problems(notes.iter())}).to_string())
}

impl Rules {
    pub(crate) fn auditor(&self) -> Audit<'_> {
        let audit = Audit::new(&self.file).time_limit(Duration::from_secs(60));
        audit.on_progress(|work| reportProgress(work, None))
    }

    /// The ids of each kind, for completion and for the forms.
    fn ids(&self) -> Value {
        let catalog = self.file.catalog();
        let (items, all) = (catalog.items(), catalog.contents());
        json!({
            "item": Vec::from_iter(items.iter().map(|it| it.id())),
            "tag": BTreeSet::from_iter(items.iter().flat_map(|it| it.tags())),
            "kind": BTreeSet::from_iter(items.iter().filter_map(|it| it.kind())),
            "rarity": Vec::from_iter(all.rarities.iter().map(|it| it.id())),
            "vendor": Vec::from_iter(catalog.vendors().iter().map(|it| it.id())),
            "currency": self.currencies(),
            "loot": Vec::from_iter(catalog.loot().iter().map(|it| it.id())),
            "recipe": Vec::from_iter(catalog.recipes().iter().map(|it| it.id())),
            "service": Vec::from_iter(all.services.iter().map(|it| it.id())),
            "var": Vec::from_iter(catalog.vars().iter().map(|it| it.id())),
            "counter": Vec::from_iter(all.counters.iter().map(|it| &it.id)),
        })
    }
}

#[wasm_bindgen]
impl Rules {
    /// For a compiled shop, this is a generated shop file.
    pub fn text(&self) -> String {
        self.file.text().to_owned()
    }

    /// The paths of the files that the shop names.
    pub fn paths(&self) -> Vec<String> {
        self.file.files()
    }

    pub fn bytes_of(&self, path: &str) -> Option<Vec<u8>> {
        self.file.bytes_of(path).ok()
    }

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
            "ids": self.ids(), "goals": catalog.goals().len(),
        });
        outline.to_string()
    }

    pub fn audit(&self) -> String {
        let report = self.auditor().run();
        let findings = report.findings.iter().map(|it| {
            json!({"seed": it.seed.to_string(), "setup": it.setup, "lap": it.lap, "fix": it.fix.as_ref().map(|it| &it.setting)})
        });
        let audit = json!({
            "verdict": report.verdict, "conclusion": report.conclusion(), "html": report.to_html(),
            "findings": Vec::from_iter(findings), "problems": problems(report.diagnostics()),
        });
        audit.to_string()
    }

    /// With no `players`, the shop file decides who plays. `dials` are pairs of a variable and its
    /// starting value.
    pub fn simulate(
        &self,
        runs: u32,
        players: Vec<String>,
        sweep: Option<String>,
        dials: &str,
    ) -> Result<String, Thrown> {
        let dials = read::<Vec<(String, String)>>(dials)?.into_iter().filter_map(|(id, value)| {
            self.file.number_at(&format!("var.{id}.min"))?;
            Some(format!("var.{id}.start={value}"))
        });
        let dials = Vec::from_iter(dials);
        let file = self.file.with(&dials)?;
        Simulation::check_goals(&file)?;
        let (shops, done) = (swept(&file, sweep.as_deref())?, std::sync::atomic::AtomicU64::new(0));
        let tell = |more| {
            let done = more + done.fetch_add(more, std::sync::atomic::Ordering::Relaxed);
            reportProgress(
                &format!("{done} runs"),
                Some(done as f64 / f64::from(runs) / shops.len() as f64),
            );
        };
        let report = Report::comparing(shops.iter().map(|(catalog, setting)| {
            let mut simulation =
                Simulation::new(catalog).earning_as_in(file.catalog()).runs(runs.into());
            if !players.is_empty() {
                simulation = simulation
                    .players(players.iter().filter_map(|it| bundled_player(it)).collect());
            }
            (setting.clone(), simulation.on_progress(tell).run())
        }));
        Ok(json!({"html": report.to_html(), "csv": report.to_csv(), "dials": dials}).to_string())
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
        let written = self.file.settings();
        let replaced = tuning.set.iter().map(|(key, _)| {
            let number = self.file.number_at(key).map(|it| it.0.to_string());
            number.or_else(|| Some(written.iter().find(|it| it.0.join(".") == **key)?.1.clone()))
        });
        let goals = tuning.goals.iter().map(ToString::to_string);
        let notes = goals
            .chain(tuning.obstacles())
            .chain(audit.iter().map(|it| format!("The audit: {}.", it.conclusion())));
        let tuned = json!({
            "headline": tuning.headline(), "settings": tuning.settings(), "replaced": Vec::from_iter(replaced), "notes": Vec::from_iter(notes),
            "is_sound": audit.is_some_and(|it| it.verdict != Verdict::Exploit),
        });
        Ok(tuned.to_string())
    }
}
