//! The plugin in an app with no window, and the conformance scripts through its messages.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_tradepost::tradepost::{
    self, Change, Command, Instance, Loader, Number, Outcome, Pack, Player, Purse, Refusal, Script,
    Session,
};
use bevy_tradepost::{ShopAsset, ShopCommand, ShopEvent, ShopRefusal, Shopper, TradepostPlugin};

#[derive(Component)]
struct Own(Player);

#[derive(QueryData)]
#[query_data(mutable)]
struct Hero {
    own: &'static mut Own,
}

macro_rules! pass_on {
    ($port:path { $(fn $name:ident(&$($mutable:ident)? , $($argument:ident: $kind:ty),*) $(-> $result:ty)?;)* }) => {
        impl $port for HeroItem<'_, '_> {
            $(fn $name(&$($mutable)? self, $($argument: $kind),*) $(-> $result)? {
                <Player as $port>::$name(&$($mutable)? self.own.0, $($argument),*)
            })*
        }
    };
}

pass_on!(tradepost::World { fn var(&, name: &str) -> Option<Number>; fn also_buys(&, vendor: &str, item: &str) -> bool; });
pass_on!(Purse { fn balance(&, currency: &str) -> i64; fn add_money(&mut, currency: &str, amount: i64); });
pass_on!(Pack {
    fn count(&, item: &str) -> i64;
    fn add_items(&mut, item: &str, count: i64);
    fn fits(&, changes: &[Change]) -> bool;
    fn instances(&,) -> &[Instance];
    fn store(&mut, instance: Instance);
    fn discard(&mut, instance: &Instance);
});

struct Game(App, Entity);

impl Game {
    fn new(folder: &Path, asset: impl FnOnce(&mut World) -> Handle<ShopAsset>, seed: u64) -> Self {
        let (mut app, file_path) = (App::new(), folder.display().to_string());
        let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() };
        app.add_plugins((
            MinimalPlugins,
            assets,
            bevy::input::InputPlugin,
            TradepostPlugin::<Hero>::default(),
        ));
        let shopper = Shopper::new(asset(app.world_mut()), seed);
        let hero = app.world_mut().spawn((Own(Player::default()), shopper)).id();
        Self(app, hero)
    }

    fn bundled(name: &str, seed: u64) -> (Self, Session) {
        let file = Loader::new().open(name).unwrap();
        let mut game = Self::new(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"),
            |world| world.add_asset(ShopAsset::new(&file).unwrap()),
            seed,
        );
        let mut session = Session::new(file.catalog(), seed);
        game.0.update();
        game.swap(&mut session);
        (game, session)
    }

    /// Trades the entity's shop and player for a session's.
    fn swap(&mut self, session: &mut Session) {
        let world = self.0.world_mut();
        std::mem::swap(&mut world.get_mut::<Own>(self.1).unwrap().0, &mut session.player);
        std::mem::swap(
            world.get_mut::<Shopper>(self.1).unwrap().shop_mut().unwrap(),
            &mut session.shop,
        );
    }

    fn execute(&mut self, command: Command) -> Outcome {
        self.0.world_mut().write_message(ShopCommand { shopper: self.1, command });
        self.0.update();
        let (world, mut outcome) = (self.0.world_mut(), Outcome::default());
        outcome
            .events
            .extend(world.resource_mut::<Messages<ShopEvent>>().drain().map(|it| it.event));
        outcome.refused =
            world.resource_mut::<Messages<ShopRefusal>>().drain().map(|it| it.refusal).next();
        outcome
    }

    fn first_ask(&self) -> Option<i64> {
        let (shopper, own) =
            (self.0.world().get::<Shopper>(self.1)?, self.0.world().get::<Own>(self.1)?);
        Some(shopper.shop()?.counter(&own.0).offers().next()?.ask().ok()?.amount())
    }

    fn update_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(60));
            self.0.update();
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

#[test]
fn a_shop_and_its_table_load_as_assets_and_reload_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let shop = "format = 1\n[currency.gold]\n[table.t]\nfile = 'items.csv'\n[vendor.v.shelf.s]\nitems = ['*']\n";
    write("shop.toml", shop);
    write("items.csv", "id,price\nrope,6");
    let mut game = Game::new(folder.path(), |world| world.load_asset("shop.toml"), 0);
    game.0
        .world_mut()
        .write_message(ShopCommand { shopper: game.1, command: Command::visit("v", 3) });
    game.update_until(|game| game.first_ask() == Some(6));
    assert_eq!(game.execute(Command::buy("rope", 1)).refused, Some(Refusal::CannotAfford));

    write("items.csv", "id,price\nrope,9");
    game.update_until(|game| game.first_ask() == Some(9));
    write("shop.toml", &format!("{shop}ask = 'price *'"));
    game.update_until(|game| {
        !game.0.world().resource::<Messages<bevy::asset::UntypedAssetLoadFailedEvent>>().is_empty()
    });
    assert_eq!(game.first_ask(), Some(9));
    write("shop.toml", &format!("{shop}ask = 'price * 2'"));
    game.update_until(|game| game.first_ask() == Some(18));
}

#[test]
fn the_conformance_scripts_give_what_the_engine_alone_does() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../conformance");
    let scripts = std::fs::read_to_string(folder.join("hashes.txt")).unwrap();
    for line in scripts.lines() {
        let [name, seed, hash] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        let (mut game, mut session) = Game::bundled(name, seed.parse().unwrap());
        let (mut alone, mut json) =
            (Session::new(session.catalog(), seed.parse().unwrap()), String::new());
        for statement in Script::open(folder.join(format!("{name}.txt"))).unwrap().statements() {
            let sent = statement.command(&mut alone).unwrap().map(|command| game.execute(command));
            game.swap(&mut session);
            let outcome = sent.unwrap_or_else(|| statement.run(&mut session, None).unwrap());
            json = statement.to_json(&outcome, &session);
            game.swap(&mut session);
            assert_eq!(json, statement.to_json(&statement.run(&mut alone, None).unwrap(), &alone));
        }
        assert!(json.contains(hash), "{name}: {json}");
    }
    assert_eq!(scripts.lines().count(), 9);
}

#[cfg(feature = "screen")]
#[test]
fn a_pad_alone_buys_and_leaves() {
    use bevy::input::gamepad::{
        GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
    };

    let (mut game, _) = Game::bundled("cards", 4);
    let world = game.0.world_mut();
    world.entity_mut(game.1).insert(bevy_tradepost::ShopScreen::default());
    world.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(Duration::from_millis(
        400,
    )));
    let pad = world.spawn_empty().id();
    world.write_message(GamepadConnectionEvent::new(
        pad,
        GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None },
    ));
    game.execute(Command::visit("shop", 1));
    let press = |game: &mut Game, button| {
        for value in [1.0, 0.0] {
            game.0.world_mut().write_message(RawGamepadEvent::Button(
                RawGamepadButtonChangedEvent::new(pad, button, value),
            ));
            game.0.update();
        }
    };
    for button in [GamepadButton::DPadRight, GamepadButton::DPadRight, GamepadButton::South] {
        press(&mut game, button);
    }
    let own = &game.0.world().get::<Own>(game.1).unwrap().0;
    assert!(own.balance("capital") < 750 && own.totals().len() == 1, "{own:?}");
    press(&mut game, GamepadButton::East);
    game.update_until(|game| {
        !game.0.world().get::<bevy_tradepost::ShopScreen>(game.1).unwrap().is_showing()
    });
}
