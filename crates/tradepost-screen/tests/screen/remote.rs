//! A screen whose shop is elsewhere, and speaks only JSON.

use tradepost_core::{Command, Reply, Request};
use tradepost_host::Session;
use tradepost_load::{Loader, ShopFile, bundled_names};
use tradepost_screen::{Call, Frame, Intent, Point, Role, Screen, Settings, Theme, Viewport};

use crate::support::depot;

/// Both ends of a line.
struct Remote {
    session: Session,
    screen: Screen,
    /// Every text that has crossed it.
    told: Vec<String>,
}

impl Remote {
    fn new(file: &ShopFile, seed: u64) -> Self {
        let screen = Screen::remote(file.catalog(), Theme::of(file).unwrap(), Settings::default());
        let mut session = Session::new(file.catalog(), seed);
        session.begin().unwrap();
        session.shop.clear_events();
        Self { session, screen, told: Vec::new() }
    }

    fn answer(&mut self, call: &Call) -> Reply {
        let request = serde_json::to_string(&call.request).unwrap();
        let reply = self.session.shop.call(&request, &mut self.session.player).unwrap();
        serde_json::from_str(self.told.push_mut(reply)).unwrap()
    }

    fn serve(&mut self, now: f64) -> bool {
        let before = self.told.len();
        while let Some(call) = self.screen.next_call() {
            let reply = self.answer(&call);
            self.screen.reply(call.id, &reply, now);
        }
        self.told.len() > before
    }

    fn input(&mut self, intent: Intent, now: f64) {
        self.screen.input(intent, now);
        self.serve(now);
    }

    fn frame(&mut self, now: f64) -> Frame {
        self.serve(now);
        let frame = self.screen.frame(Viewport::default(), now);
        if self.serve(now) { self.frame(now) } else { frame }
    }
}

fn looks(frame: &Frame) -> impl PartialEq + use<> {
    let nodes = Vec::from_iter(
        frame.nodes.iter().map(|it| (it.label.clone(), it.rect, it.disabled, it.focused)),
    );
    let texts = frame.list.draws.iter().filter_map(|draw| match &draw.content {
        tradepost_screen::internals::Content::Text(it) => {
            Some((it.text.clone(), it.rect, it.color))
        }
        _ => None,
    });
    (nodes, Vec::from_iter(texts), frame.list.vertices.clone())
}

#[test]
fn every_bundled_shop_has_the_same_frames_through_json_alone() {
    const SEED: u64 = 987_654_321_987;
    for name in bundled_names() {
        let file = Loader::new().set("player.money=900").open(name).unwrap();
        let (mut remote, mut rng) = (Remote::new(&file, SEED), fastrand::Rng::with_seed(1));
        let Session { mut shop, mut player, .. } = remote.session.clone();
        let mut local = Screen::new(&shop, &player, Theme::of(&file).unwrap(), Settings::default());
        let mut commands = 0;
        let counter = shop.counter(&player);
        let visit = Command::visit(counter.vendor().unwrap().id(), counter.visit());
        for now in (0..80).map(|step| f64::from(step) * 450.0) {
            // The game brings a player back who has left.
            if shop.counter(&player).vendor().is_none() {
                shop.execute(visit.clone(), &mut player).unwrap();
                local.notify(&Vec::from_iter(shop.drain_events()));
                remote.session.shop.clear_events();
                remote.session.execute(visit.clone()).unwrap();
                remote.screen.notify(remote.session.shop.events());
            }
            let frame = local.tick(&shop, &player, Viewport::default(), now);
            assert!(looks(&frame) == looks(&remote.frame(now)), "{name} at {now}");
            let controls =
                frame.nodes.iter().filter(|it| matches!(it.role, Role::Button | Role::Toggle(_)));
            let node =
                rng.choice(Vec::from_iter(controls.filter(|it| it.label != "Settings"))).unwrap();
            for intent in [Intent::Focus(node.id), Intent::Confirm] {
                local.handle(&shop, &player, intent, now);
                remote.input(intent, now);
            }
            for command in local.tick(&shop, &player, Viewport::default(), now).commands() {
                match shop.execute(command.clone(), &mut player) {
                    Ok(()) => local.notify(&Vec::from_iter(shop.drain_events())),
                    Err(refusal) => local.refused(refusal, now),
                }
                commands += 1;
            }
            let frame = local.tick(&shop, &player, Viewport::default(), now);
            assert!(looks(&frame) == looks(&remote.frame(now)), "{name} after {}", node.label);
        }
        assert!(commands > 5 && shop.save() == remote.session.shop.save(), "{name}: {commands}");
        assert!(!remote.told.concat().contains(&SEED.to_string()));
    }
}

#[test]
fn a_screen_waits_for_a_reply_and_sends_nothing_twice() {
    let mut remote = Remote::new(&depot(20, "ledger"), 0);
    assert!(!remote.screen.frame(Viewport::default(), 0.0).is_showing());
    let buy = remote.frame(0.0).nodes.into_iter().find(|it| it.label.starts_with("Buy")).unwrap();
    remote.screen.input(Intent::Focus(buy.id), 1000.0);
    remote.screen.input(Intent::Confirm, 1000.0);
    let call = remote.screen.next_call().unwrap();
    assert!(matches!(call.request, Request::Execute(_)) && remote.screen.is_waiting());
    remote.screen.input(Intent::Confirm, 2000.0);
    let reply = remote.answer(&call);
    let is_told = |frame: Frame| frame.nodes.iter().any(|it| it.label.starts_with("Bought"));
    remote.screen.reply(call.id + 1, &reply, 3000.0);
    assert!(
        remote.screen.next_call().is_none()
            && !is_told(remote.screen.frame(Viewport::default(), 3000.0))
    );
    (0..2).for_each(|_| remote.screen.reply(call.id, &reply, 4000.0));
    assert!(is_told(remote.frame(4000.0)) && !remote.screen.is_waiting());
    assert_eq!(remote.session.player.totals()["i00000"], 1);
}

#[test]
fn a_long_list_comes_once_and_then_only_what_is_in_sight() {
    let mut remote = Remote::new(&depot(3000, "ledger"), 0);
    remote.frame(0.0);
    remote.told.clear();
    remote.screen.input(Intent::End, 1000.0);
    let frame = remote.screen.frame(Viewport::default(), 1000.0);
    let last = frame.nodes.iter().find(|it| it.focused).unwrap();
    assert!(last.disabled && last.label.starts_with("drum 2999"));
    let at = Point { x: last.rect.right() - 20.0, y: last.rect.center().y };
    remote.frame(2000.0);
    [Intent::Press(at), Intent::Release(at)].into_iter().for_each(|it| remote.input(it, 3000.0));
    assert_eq!(remote.session.player.totals()["i02999"], 1);
    assert!(remote.told.iter().all(|reply| reply.len() < 20_000));
}
