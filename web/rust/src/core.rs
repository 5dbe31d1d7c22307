use std::collections::BTreeMap;

use serde_json::{Value, json};
use tradepost::{Diagnostic, Number, Pack, Purse, Script, Session};
use wasm_bindgen::prelude::*;

use crate::files::Rules;
use crate::{Thrown, mistaken, read, wrong};

/// One player's shop.
#[wasm_bindgen]
pub struct Core {
    pub(crate) session: Session,
    /// Whether the stand-in player is only a copy of the game's own.
    is_copy: bool,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, seed: u64, is_copy: bool) -> Self {
        let mut session = Session::new(rules.file.catalog(), seed);
        if is_copy {
            session.lift_limits();
        }
        Self { session, is_copy }
    }

    pub fn seed(&self) -> u64 {
        self.session.shop.seed()
    }

    pub fn request(&mut self, request: &str) -> Result<String, Thrown> {
        let Session { shop, player, .. } = &mut self.session;
        let reply = shop.call(request, player).map_err(mistaken);
        shop.clear_events();
        reply
    }

    /// The commands that begin the run or go on to its next visit, or else the refusal.
    pub fn way_on(&mut self, begins: bool) -> String {
        self.session.way_on(begins).map_or_else(|it| json!(it), |it| json!(it)).to_string()
    }

    pub fn hold(&mut self, holdings: &str) -> Result<(), Thrown> {
        let fix = "`holdings()` must give whole numbers, and instances as they were stored";
        self.session
            .hold(read(holdings).map_err(|Thrown(all)| wrong(all[0].message(), fix))?)
            .map_err(|it| wrong(it, fix))
    }

    pub fn holdings(&self) -> String {
        let (player, currencies) = (&self.session.player, self.session.catalog().currencies());
        let money = BTreeMap::from_iter(currencies.map(|it| (it.id(), player.balance(it.id()))));
        let items = BTreeMap::from_iter(player.stacks());
        json!({"money": money, "items": items, "instances": player.instances()}).to_string()
    }

    /// Returns the events that follow.
    pub fn set(&mut self, name: &str, value: &str) -> Result<String, Thrown> {
        let known = self.session.catalog().vars().iter().map(|var| var.id().as_str());
        Diagnostic::check_name("", "variable", name, known)?;
        let number: Number =
            value.parse().map_err(|why| wrong(format!("`{value}` {why}"), "give a number"))?;
        self.session.set(name, number).map_err(|why| wrong(why, "give a number in its range"))?;
        Ok(self.events().to_string())
    }

    pub fn set_also_buys(&mut self, vendor: &str, item: &str, takes: bool) -> Result<(), Thrown> {
        let catalog = self.session.catalog();
        Diagnostic::check_name(
            "",
            "vendor",
            vendor,
            catalog.vendors().iter().map(|it| it.id().as_str()),
        )?;
        Diagnostic::check_name(
            "",
            "item",
            item,
            catalog.items().iter().map(|it| it.id().as_str()),
        )?;
        self.session.player.set_also_buys(vendor, item, takes);
        Ok(())
    }

    pub fn save(&self) -> String {
        if self.is_copy { self.session.shop.save() } else { self.session.save() }
    }

    /// Returns `warnings` and `events`.
    pub fn restore(&mut self, save: &str) -> Result<String, Thrown> {
        let restored =
            if self.is_copy { self.session.shop.restore(save) } else { self.session.restore(save) };
        let warnings = restored.map_err(|error| Diagnostic::of_save("", &error))?;
        let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
        Ok(json!({"warnings": warnings, "events": self.events()}).to_string())
    }

    pub fn state_hash(&self) -> String {
        format!("{:016x}", self.session.state_hash())
    }

    /// Returns what `tradepost run --json` prints. A script that cannot run changes nothing.
    pub fn run(&mut self, script: &str) -> Result<String, Thrown> {
        let (mut session, mut refused, mut lines) = (self.session.clone(), None, String::new());
        for statement in Script::parse("script", script)?.statements() {
            let outcome =
                statement.run(&mut session, refused).map_err(|it| it.diagnostic().clone())?;
            if statement.verb() != "expect" {
                lines += &(statement.to_json(&outcome, &session) + "\n");
            }
            refused = outcome.refused;
        }
        self.session = session;
        Ok(lines)
    }

    fn events(&mut self) -> Value {
        json!(Vec::from_iter(self.session.drain_events()))
    }
}
