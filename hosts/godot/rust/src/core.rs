use godot::prelude::*;
use serde_json::{Value, json};
use tradepost::screen::Theme;
use tradepost::{Holdings, Host, InstanceId, Mistake, Number, Pack, Purse};

use crate::rules::TradepostRules;
use crate::variant::{read, variant};

/// One player's shop. Games use [TradepostShop].
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub(crate) struct TradepostCore {
    pub(crate) host: Host,
    pub(crate) theme: Theme,
}

fn holdings(json: &str) -> Result<Holdings, Mistake> {
    read(json).map_err(|error| {
        Mistake::new(
            format!("its holdings cannot be read: {error}"),
            "give whole numbers, and instances as they were stored",
        )
    })
}

fn answer(reply: Result<String, Mistake>) -> Variant {
    variant(&match reply {
        Ok(reply) => serde_json::from_str(&reply).unwrap_or_default(),
        Err(mistake) => json!({"mistake": mistake.to_string()}),
    })
}

fn complaint(result: Result<(), Mistake>) -> String {
    result.err().map(|mistake| mistake.to_string()).unwrap_or_default()
}

#[godot_api]
impl TradepostCore {
    /// A new run, or `null` if the rules have not loaded.
    #[func]
    fn create(rules: Gd<TradepostRules>, seed: i64) -> Option<Gd<Self>> {
        let (catalog, theme) = rules.bind().loaded.clone()?;
        let host = Host::new(&catalog, seed.cast_unsigned());
        Some(Gd::from_object(Self { host, theme }))
    }

    /// Answers a request of the JSON protocol. One that is wrong gets `mistake`.
    #[func]
    fn request(&mut self, request: String) -> Variant {
        let reply = self.host.call(&request);
        self.host.take_events();
        answer(reply)
    }

    /// Plans a command for the game's own player. Returns `preview` and `changes`, or `mistake`.
    #[func]
    fn propose(&mut self, command: String) -> Variant {
        answer(self.host.propose_json(&command))
    }

    /// Checks that the player has taken those changes. Returns any `fault`, and the changes to `undo` with.
    #[func]
    fn review(&self, now: String) -> Variant {
        let review = self.host.review(holdings(&now));
        variant(&json!({"fault": review.fault.map(|it| it.to_string()), "undo": review.undo}))
    }

    /// Carries the plan out. Returns `refused` and `events`.
    #[func]
    fn commit(&mut self) -> Variant {
        let refused = self.host.commit().and_then(Result::err);
        variant(&json!({"refused": refused, "events": self.events()}))
    }

    /// The commands that begin the run, or go on to its next visit; or else the refusal.
    #[func]
    fn get_way_on(&mut self, begins: bool) -> Variant {
        self.host.way_on(begins).map_or_else(|it| it.code().to_variant(), |it| variant(&json!(it)))
    }

    /// Takes JSON as all that the player holds. Returns what is wrong, if anything.
    #[func]
    fn set_holdings(&mut self, now: String) -> String {
        complaint(holdings(&now).and_then(|now| self.host.hold(now)))
    }

    /// How much the player has of a currency.
    #[func]
    fn get_money(&self, currency: String) -> i64 {
        self.host.session().player.balance(&currency)
    }

    /// The player's `items` by id, instances included, and their `instances`.
    #[func]
    fn get_pack(&self) -> Variant {
        let player = &self.host.session().player;
        variant(&json!({"items": player.totals(), "instances": player.instances()}))
    }

    /// Takes an instance from the stand-in player.
    #[func]
    fn destroy(&mut self, instance: i64) -> bool {
        self.host.session_mut().player.destroy(InstanceId(instance.cast_unsigned()))
    }

    /// What decides every roll.
    #[func]
    fn get_seed(&self) -> i64 {
        self.host.session().shop.seed().cast_signed()
    }

    /// The id of the vendor at the counter, or an empty text.
    #[func]
    fn get_vendor(&self) -> String {
        self.host.session().counter().vendor().map(|it| it.id().to_string()).unwrap_or_default()
    }

    /// Returns the events that follow, or `null` if the name or the number is wrong.
    #[func]
    fn set_variable(&mut self, name: String, value: f64) -> Variant {
        let number = Number::from_millionths((value * 1e6).round() as i64);
        let is_set = value.is_finite() && self.host.set_var(&name, number).is_ok();
        if is_set {
            self.host.refresh();
        }
        variant(&if is_set { self.events() } else { Value::Null })
    }

    /// Says whether a vendor takes an item of its `may_buy` list. Returns what is wrong, if anything.
    #[func]
    fn set_also_buys(&mut self, vendor: String, item: String, takes: bool) -> String {
        complaint(self.host.set_also_buys(&vendor, &item, takes))
    }

    /// The shop's state, with the stand-in player if that is who plays.
    #[func]
    fn save(&self) -> String {
        self.host.save()
    }

    /// Returns `warnings` and `events`, or an `error` if nothing has changed.
    #[func]
    fn restore(&mut self, save: String) -> Variant {
        variant(&match self.host.restore(&save) {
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
        format!("{:016x}", self.host.session().state_hash())
    }

    fn events(&mut self) -> Value {
        json!(self.host.take_events())
    }
}
