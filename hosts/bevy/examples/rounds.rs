//! A small game that enters a shop between rounds. Hit the monster with Space, a click or a pad.
//!
//! `cargo run --example rounds --features screen`

use std::collections::HashMap;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_tradepost::tradepost::{self, Command, Pack, Purse};
use bevy_tradepost::{ShopCommand, ShopEvent, ShopScreen, Shopper, TradepostPlugin};

#[derive(Component, Default)]
struct Gold(i64);

#[derive(Component, Default)]
struct Bag(HashMap<String, i64>);

#[derive(QueryData)]
#[query_data(mutable)]
struct Hero {
    gold: &'static mut Gold,
    bag: &'static mut Bag,
}

impl tradepost::World for HeroItem<'_, '_> {}

impl Purse for HeroItem<'_, '_> {
    fn balance(&self, _currency: &str) -> i64 {
        self.gold.0
    }

    fn add_money(&mut self, _currency: &str, amount: i64) {
        self.gold.0 += amount;
    }
}

impl Pack for HeroItem<'_, '_> {
    fn count(&self, item: &str) -> i64 {
        self.bag.0.get(item).copied().unwrap_or(0)
    }

    fn add_items(&mut self, item: &str, count: i64) {
        *self.bag.0.entry(item.to_owned()).or_default() += count;
    }
}

#[derive(Component)]
struct Monster {
    round: i64,
    health: i64,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, TradepostPlugin::<Hero>::default()))
        .add_systems(Startup, start)
        .add_systems(Update, (fight, next_round, draw).chain())
        .run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    let shopper = Shopper::new(assets.load("arena.shop.toml"), 7);
    commands.spawn((Gold::default(), Bag::default(), shopper, ShopScreen::default()));
    commands.spawn(Camera2d);
    commands.spawn((
        Monster { round: 1, health: 4 },
        Sprite::from_color(Color::srgb(0.8, 0.3, 0.3), Vec2::splat(200.0)),
    ));
    commands.spawn((Text2d::default(), Transform::from_xyz(0.0, -200.0, 0.0)));
}

fn fight(
    hero: Single<(Entity, &mut Gold, &Bag, &Shopper, &ShopScreen)>,
    mut monster: Single<&mut Monster>,
    (keys, mouse, pads): (
        Res<ButtonInput<KeyCode>>,
        Res<ButtonInput<MouseButton>>,
        Query<&Gamepad>,
    ),
    mut commands: MessageWriter<ShopCommand>,
) {
    let (entity, mut gold, bag, shopper, screen) = hero.into_inner();
    let hits = keys.just_pressed(KeyCode::Space)
        || mouse.just_pressed(MouseButton::Left)
        || pads.iter().any(|pad| pad.just_pressed(GamepadButton::South));
    if hits && monster.health > 0 && !screen.is_showing() {
        let power =
            |item: &str| Some(shopper.shop()?.catalog().item(item)?.number("power")?.to_i64());
        monster.health -=
            1 + bag.0.iter().map(|(item, count)| count * power(item).unwrap_or(0)).sum::<i64>();
        if monster.health <= 0 {
            gold.0 += 25 + 10 * monster.round;
            commands.write(ShopCommand {
                shopper: entity,
                command: Command::visit("armourer", monster.round as u64),
            });
        }
    }
}

fn next_round(mut events: MessageReader<ShopEvent>, mut monster: Single<&mut Monster>) {
    if events.read().any(|it| matches!(it.event, tradepost::Event::Left { .. })) {
        let round = monster.round + 1;
        **monster = Monster { round, health: 4 * round * round };
    }
}

fn draw(
    monster: Single<(&Monster, &mut Transform)>,
    gold: Single<&Gold>,
    mut text: Single<&mut Text2d>,
) {
    let (Monster { round, health }, mut transform) = monster.into_inner();
    transform.scale = Vec3::splat((*health.max(&0) as f32 / (4 * round * round) as f32).sqrt());
    text.0 = format!(
        "Round {round}: {} health left. You have {} gold. Press Space to hit.",
        health.max(&0),
        gold.0
    );
}
