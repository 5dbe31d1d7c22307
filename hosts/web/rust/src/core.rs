use serde_json::{Value, json};
use tradepost::{Diagnostic, Holdings, Host, Mistake, Number};
use wasm_bindgen::prelude::*;

use crate::files::Rules;
use crate::{Thrown, mistaken, wrong};

/// One player's shop.
#[wasm_bindgen]
pub struct Core {
    pub(crate) host: Host,
}

fn holdings(json: &str) -> Result<Holdings, Mistake> {
    let fix = "`holdings()` must give whole numbers, and instances as they were stored";
    serde_json::from_str(json).map_err(|error| Mistake::new(error, fix))
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, seed: u64, has_own_player: bool) -> Result<Self, Thrown> {
        let mut host = Host::new(rules.file.catalog(), seed);
        if has_own_player {
            host.hold(Holdings::default()).map_err(mistaken)?;
        }
        Ok(Self { host })
    }

    pub fn seed(&self) -> u64 {
        self.host.session().shop.seed()
    }

    pub fn request(&mut self, request: &str) -> Result<String, Thrown> {
        let reply = self.host.call(request).map_err(mistaken);
        self.host.take_events();
        reply
    }

    /// Returns `preview` and `changes`.
    pub fn propose(&mut self, command: &str) -> Result<String, Thrown> {
        self.host.propose_json(command).map_err(mistaken)
    }

    /// Returns any `fault`, and the changes to `undo` with.
    pub fn review(&self, now: &str) -> String {
        let review = self.host.review(holdings(now));
        let fault = review.fault.map(|it| json!({"message": it.message, "fix": it.fix}));
        json!({"fault": fault, "undo": review.undo}).to_string()
    }

    /// Returns `refused` and `events`.
    pub fn commit(&mut self) -> String {
        let refused = self.host.commit().and_then(Result::err);
        json!({"refused": refused, "events": self.events()}).to_string()
    }

    /// The commands that begin the run or go on to its next visit, or else the refusal.
    pub fn way_on(&mut self, begins: bool) -> String {
        self.host.way_on(begins).map_or_else(|it| json!(it), |it| json!(it)).to_string()
    }

    pub fn hold(&mut self, now: &str) -> Result<(), Thrown> {
        holdings(now).and_then(|now| self.host.hold(now)).map_err(mistaken)
    }

    pub fn holdings(&self) -> String {
        json!(self.host.holdings()).to_string()
    }

    /// Returns the events that follow.
    pub fn set(&mut self, name: &str, value: &str) -> Result<String, Thrown> {
        let number: Number =
            value.parse().map_err(|why| wrong(format!("`{value}` {why}"), "give a number"))?;
        self.host.set_var(name, number).map_err(mistaken)?;
        self.host.refresh();
        Ok(self.events().to_string())
    }

    pub fn set_also_buys(&mut self, vendor: &str, item: &str, takes: bool) -> Result<(), Thrown> {
        self.host.set_also_buys(vendor, item, takes).map_err(mistaken)
    }

    pub fn save(&self) -> String {
        self.host.save()
    }

    /// Returns `warnings` and `events`.
    pub fn restore(&mut self, save: &str) -> Result<String, Thrown> {
        let warnings = self.host.restore(save).map_err(|error| Diagnostic::of_save("", &error))?;
        let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
        Ok(json!({"warnings": warnings, "events": self.events()}).to_string())
    }

    pub fn state_hash(&self) -> String {
        format!("{:016x}", self.host.session().state_hash())
    }

    /// Returns what `tradepost run --json` prints.
    pub fn run(&mut self, script: &str) -> Result<String, Thrown> {
        Ok(self.host.run(script)?.0)
    }

    fn events(&mut self) -> Value {
        json!(self.host.take_events())
    }
}
