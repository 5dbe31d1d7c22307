use godot::prelude::*;
use serde_json::{Value, json};
use tradepost::screen::Theme;
use tradepost::{InstanceId, Number, Pack, Purse, Session};

use crate::rules::TradepostRules;
use crate::variant::{read, variant};

/// One player's shop. Games use [TradepostShop].
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub(crate) struct TradepostCore {
    pub(crate) session: Session,
    pub(crate) theme: Theme,
    /// Whether the stand-in player is only a copy of the game's own.
    is_copy: bool,
}

#[godot_api]
impl TradepostCore {
    /// A new run, or `null` if the rules have not loaded.
    #[func]
    fn create(rules: Gd<TradepostRules>, seed: i64) -> Option<Gd<Self>> {
        let (catalog, theme) = rules.bind().loaded.clone()?;
        let session = Session::new(&catalog, seed.cast_unsigned());
        Some(Gd::from_object(Self { session, theme, is_copy: false }))
    }

    /// Answers a request of the JSON protocol. One that is wrong gets `mistake`.
    #[func]
    fn request(&mut self, request: String) -> Variant {
        let Session { shop, player, .. } = &mut self.session;
        let reply = match shop.call(&request, player) {
            Ok(reply) => serde_json::from_str(&reply).unwrap_or_default(),
            Err(mistake) => json!({"mistake": format!("{}: {}", mistake.message, mistake.fix)}),
        };
        shop.clear_events();
        variant(&reply)
    }

    /// The commands that begin the run, or go on to its next visit; or else the refusal.
    #[func]
    fn get_way_on(&mut self, begins: bool) -> Variant {
        self.session
            .way_on(begins)
            .map_or_else(|it| it.code().to_variant(), |it| variant(&json!(it)))
    }

    /// Takes `[money, items, instances]` in JSON as all that the player holds. Returns what is wrong, if anything.
    #[func]
    fn set_holdings(&mut self, holdings: String) -> String {
        if !std::mem::replace(&mut self.is_copy, true) {
            self.session.lift_limits();
        }
        let held = read(&holdings)
            .map_err(|error| format!("an instance is not as it was stored: {error}"));
        held.and_then(|held| self.session.hold(held)).err().unwrap_or_default()
    }

    /// How much the player has of a currency.
    #[func]
    fn get_money(&self, currency: String) -> i64 {
        self.session.player.balance(&currency)
    }

    /// The player's `items` by id, instances included, and their `instances`.
    #[func]
    fn get_pack(&self) -> Variant {
        let player = &self.session.player;
        variant(&json!({"items": player.totals(), "instances": player.instances()}))
    }

    /// Takes an instance from the stand-in player.
    #[func]
    fn destroy(&mut self, instance: i64) -> bool {
        self.session.player.destroy(InstanceId(instance.cast_unsigned()))
    }

    /// What decides every roll.
    #[func]
    fn get_seed(&self) -> i64 {
        self.session.shop.seed().cast_signed()
    }

    /// The id of the vendor at the counter, or an empty text.
    #[func]
    fn get_vendor(&self) -> String {
        self.session.counter().vendor().map(|it| it.id().to_string()).unwrap_or_default()
    }

    /// Returns the events that follow, or `null` if the name or the number is wrong.
    #[func]
    fn set_variable(&mut self, name: String, value: f64) -> Variant {
        let number = Number::from_millionths((value * 1e6).round() as i64);
        let is_set = value.is_finite() && self.session.set(&name, number).is_ok();
        variant(&if is_set { self.events() } else { Value::Null })
    }

    /// Says whether a vendor takes an item of its `may_buy` list.
    #[func]
    fn set_also_buys(&mut self, vendor: String, item: String, takes: bool) {
        self.session.player.set_also_buys(&vendor, &item, takes);
    }

    /// The shop's state, with the stand-in player if that is who plays.
    #[func]
    fn save(&self) -> String {
        if self.is_copy { self.session.shop.save() } else { self.session.save() }
    }

    /// Returns `warnings` and `events`, or an `error` if nothing has changed.
    #[func]
    fn restore(&mut self, save: String) -> Variant {
        let restored = match self.is_copy {
            true => self.session.shop.restore(&save),
            false => self.session.restore(&save),
        };
        variant(&match restored {
            Ok(warnings) => {
                let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
                json!({"warnings": warnings, "events": self.events()})
            }
            Err(error) => json!({"error": error.to_string()}),
        })
    }

    /// Sixteen digits that are the same for the same state on any platform.
    #[func]
    fn get_state_hash(&self) -> String {
        format!("{:016x}", self.session.state_hash())
    }

    fn events(&mut self) -> Value {
        json!(Vec::from_iter(self.session.drain_events()))
    }
}
