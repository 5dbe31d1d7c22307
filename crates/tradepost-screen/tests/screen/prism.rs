//! The tower shop, event by event.

use tradepost_screen::Intent;

use crate::support::{Shot, Stage, near, tower_of};

const RARITIES: [(&str, u32, usize, usize); 5] = [
    ("white", 0xE8E8E8, 8, 3),
    ("green", 0x4ADE80, 8, 3),
    ("blue", 0x60A5FA, 10, 4),
    ("purple", 0xC084FC, 10, 4),
    ("red", 0xF87171, 12, 4),
];

#[test]
fn six_cards_cascade_into_a_three_by_two_grid() {
    let mut stage = tower_of("white", 999);
    let rest = stage.at(850.0).shapes("card");
    for (at, card) in rest.iter().enumerate() {
        near(card.rect.w / card.rect.h, 0.75);
        near(card.rect.x - rest[0].rect.x, (at % 3) as f32 * 216.0);
        near(card.rect.y - rest[0].rect.y, (at / 3) as f32 * 282.0);
        let start = 100.0 * (at + 1) as f64;
        assert_eq!(stage.at(start).shapes("card").len(), at);
        let [first, middle, last] =
            [0.1, 125.0, 250.0].map(|ms| stage.at(start + ms).shapes("card")[at].clone());
        near(first.rect.w / card.rect.w, 0.7);
        assert!(
            first.opacity() < 0.01 && middle.opacity() > 0.6 && last.opacity() == 1.0,
            "it eases out"
        );
        near(last.rect.w, card.rect.w);
    }
    assert!(
        stage.at(840.0).0.repaint_in_ms == Some(0.0) && stage.at(850.0).0.repaint_in_ms.is_none()
    );
}

#[test]
fn each_card_enters_with_three_triangles_from_its_foot() {
    let mut stage = tower_of("green", 999);
    let (card, particles) = (stage.node("Buy", 0).rect, stage.at(100.0).shapes("particle.enter"));
    assert_eq!(
        Vec::from_iter(particles.iter().map(|part| (part.vertices, part.rgb()))),
        [(6, 0x4ADE80); 3]
    );
    assert!(particles.iter().all(|part| (part.rect.center().y - card.bottom()).abs() < 3.0));
}

#[test]
fn the_ring_opens_once_and_the_gold_scales_in() {
    let mut stage = tower_of("white", 999);
    let [early, late] = [20.0, 249.9].map(|ms| stage.at(ms).shape("ring"));
    assert!(
        early.rect.w < 200.0
            && (late.rect.w - 1248.0).abs() < 1.0
            && (late.vertices, late.rgb()) == (24, 0xE8E8E8)
    );
    near(late.opacity(), 0.2);
    assert!(stage.at(250.0).shapes("ring").is_empty());
    near(
        stage.at(50.1).shape("money.icon").rect.h / stage.at(250.0).shape("money.icon").rect.h,
        0.8,
    );
}

#[test]
fn a_card_has_its_anatomy_in_its_raritys_colour() {
    for (rank, (rarity, color, ..)) in RARITIES.into_iter().enumerate() {
        let mut stage = tower_of(rarity, 9000);
        let shot = stage.at(900.0);
        assert_eq!(
            (shot.shape("card.border").rgb(), shot.shape("card").vertices),
            (color, 8),
            "sharp corners"
        );
        assert_eq!(
            (shot.says(&rarity.to_uppercase()), shot.says("BUY"), shot.shape("card.pips").vertices),
            (6, 6, 8 * (rank + 1))
        );
        assert_eq!(
            (shot.text("card.description").0.lines, shot.shapes("card.tag").len()),
            (2, 6 * (rank / 2 + 1))
        );
        let down = ["card.name", "card.rarity", "card.tag", "card.description", "price.amount"]
            .map(|part| shot.text(part).1.y);
        assert!(down.is_sorted());
        near(shot.shape("money.icon").vertices as f32, 32.0);
    }
}

#[test]
fn each_kind_has_its_symbol() {
    for (kind, corners) in [("muzzle", 3), ("bearing", 4), ("base", 6)] {
        let shot =
            Stage::new("tower", &[&format!("vendor.shop.shelf.goods.items=['kind:{kind}']")])
                .at(900.0);
        let symbols = shot.shapes("card.symbol");
        assert!(symbols.len() == 6 && symbols.iter().all(|symbol| symbol.vertices == corners * 8));
        near(symbols[0].rect.w.max(symbols[0].rect.h).round(), 32.0);
    }
}

#[test]
fn purple_and_red_shimmer_until_they_are_bought() {
    assert!(tower_of("blue", 0).at(2000.0).shapes("shimmer").is_empty());
    for (rarity, cycle, opacity, orbits) in [("purple", 2000.0, 0.6, 0), ("red", 1500.0, 0.7, 2)] {
        let mut stage = tower_of(rarity, 9000);
        assert_eq!(
            [699.0, 700.0, 849.0, 850.0].map(|ms| stage.at(ms).shapes("shimmer").len()),
            [0, 4, 5, 6]
        );
        let card = stage.node("Buy", 0).rect;
        let mut swept = |share: f64| {
            (stage.at(700.0 + cycle * share).shape("shimmer").rect.center().x - card.x) / card.w
        };
        for (share, expected) in [(0.0, 0.0), (0.25, 0.146), (0.5, 0.5), (0.999, 1.0), (5.5, 0.5)] {
            near(swept(share), expected);
        }
        let (shot, later) = (stage.at(1000.0), stage.at(1200.0));
        near(shot.shape("shimmer").opacity(), opacity);
        assert_eq!(shot.shape("shimmer").vertices, 2 * 4 * 4, "two outlines, each of four rings");
        assert_eq!(shot.shapes("orbit").len(), 6 * orbits);
        assert!(
            shot.shapes("orbit")
                .iter()
                .zip(later.shapes("orbit"))
                .all(|(a, b)| a.rect != b.rect && a.vertices == 6 && a.rect.w <= 8.0)
        );
        stage.click("Buy", 0);
        assert_eq!([79.0, 80.0].map(|ms| stage.at(ms).shapes("shimmer").len()), [6, 5]);
    }
}

#[test]
fn an_affordable_card_lifts_glows_and_emits_four_triangles() {
    let mut stage = tower_of("blue", 999);
    let rest = stage.at(900.0);
    stage.hover("Buy", 0);
    let (shot, card) = (stage.at(150.0), rest.shape("card").rect);
    near(card.y - shot.shape("card").rect.y, 8.0);
    near(rest.shape("card.shadow").opacity(), 0.15);
    near(shot.shape("card.shadow").opacity(), 0.25);
    assert!(shot.shape("card.shadow").rect.h > rest.shape("card.shadow").rect.h);
    near(shot.shape("card.border.lit").opacity(), 0.9);
    near(stage.at(100.0).shape("card.symbol").rect.w / rest.shape("card.symbol").rect.w, 1.15);
    near(stage.at(300.0).shape("card.symbol").rect.w, rest.shape("card.symbol").rect.w);
    let particles = stage.at(199.0).shapes("particle.hover");
    assert!(
        particles.len() == 4
            && particles.iter().all(|part| part.vertices == 6 && part.rect.within(card).is_empty())
    );
    assert_eq!(stage.node("Buy", 0).rect.y, card.y.round(), "it is hit where it rests");

    stage.input(Intent::Point(None));
    assert!(
        stage.at(50.0).shape("card").rect.y < card.y
            && stage.at(50.0).shapes("particle.hover").is_empty()
    );
    near(stage.at(150.0).shape("card").rect.y, card.y);
}

#[test]
fn a_description_that_was_cut_is_revealed_on_hover() {
    let long = format!("item.arc.description={}", "A very long tale. ".repeat(8));
    let mut stage =
        Stage::new("tower", &[&long, "vendor.shop.shelf.goods.items=['arc']", "player.money=9000"]);
    assert!(stage.hover("Buy", 0).at(100.0).shapes("card.reveal").is_empty());
    assert!(stage.at(300.0).text("card.reveal").0.lines > 2);
}

#[test]
fn an_unaffordable_card_dims_shakes_its_price_and_flashes_the_gold() {
    let mut stage = tower_of("red", 0);
    let rest = stage.at(900.0);
    near(rest.shape("buy").opacity(), 0.4);
    assert_eq!(rest.shapes("price.short").len(), 6, "not by colour alone");
    assert_eq!(
        rest.shape("price.icon").color,
        tower_of("red", 9999).at(900.0).shape("price.icon").color
    );
    let shot = stage.hover("Buy", 0).at(150.0);
    near(shot.shape("card").opacity(), 0.6);
    assert_eq!(
        (shot.shape("card.border").opacity(), shot.shape("card").rect),
        (1.0, rest.shape("card").rect)
    );
    assert!(shot.shapes("particle.hover").is_empty() && shot.shapes("shimmer").len() == 6);
    for (ms, shift) in [(25.0, 1.5), (50.0, 3.0), (150.0, -3.0), (250.0, 3.0), (300.0, 0.0)] {
        near(stage.at(ms).shape("price").rect.x - rest.shape("price").rect.x, shift);
    }
    assert_eq!(
        [99.0, 100.0, 299.0, 300.0].map(|ms| stage.at(ms).shapes("money.flash").len()),
        [0, 1, 1, 0]
    );
    assert_eq!(
        (shot.shape("money.flash").rgb(), shot.shape("money.flash").opacity()),
        (0xF87171, 0.4)
    );
}

#[test]
fn buying_without_the_gold_shakes_it_and_buys_nothing() {
    let mut stage = tower_of("red", 5);
    let (rest, shot) = (stage.at(900.0), stage.click("Buy", 0).at(40.0));
    near(shot.shape("money.icon").rect.x - rest.shape("money.icon").rect.x, 4.0);
    near(shot.shape("buy").rect.w, rest.shape("buy").rect.w);
    assert_eq!(
        (stage.money(), stage.at(900.0).shapes("card").len(), shot.says("You cannot afford that.")),
        (5, 6, 1)
    );
}

#[test]
fn a_purchase_presses_counts_down_and_leaves_its_slot_empty() {
    let mut stage = tower_of("white", 1000);
    let (rest, slot) = (stage.at(900.0), stage.node("Buy", 1).rect);
    let left = stage.click("Buy", 1).money();
    near(
        stage
            .at(50.0)
            .shape_at("buy", slot.within(tradepost_screen::Rect { y: slot.y + 220.0, ..slot }))
            .rect
            .w
            / rest.shape("buy").rect.w,
        0.92,
    );
    let shown = [80.0, 140.0, 200.0]
        .map(|ms| stage.at(ms).text("money").0.text.replace(',', "").parse::<i64>().unwrap());
    assert!(
        shown[0] == 1000 && (shown[1] - (1000 + left) / 2).abs() <= 1 && shown[2] == left,
        "{shown:?}"
    );
    let [whole, going] = [300.0, 549.0].map(|ms| stage.at(ms).shape_at("card", slot));
    assert!(whole.opacity() == 1.0 && going.opacity() < 0.01);
    near(going.rect.w / slot.w, 0.85);
    assert_eq!(
        [399.0, 400.0, 599.0, 600.0].map(|ms| stage.at(ms).shapes("gained").len()),
        [0, 1, 1, 0]
    );
    let (after, mut others) = (stage.at(600.0), rest.shapes("card"));
    others.remove(1);
    assert!(
        after.shapes("card").iter().map(|card| card.rect).eq(others.iter().map(|card| card.rect)),
        "no card moves"
    );
    assert_eq!((after.shapes("slot").len(), after.0.repaint_in_ms), (1, None));
}

#[test]
fn a_bought_card_leaves_from_where_it_was_lifted_to() {
    for shop in ["tower", "cards"] {
        let mut stage = Stage::new(shop, &["player.money=9000"]);
        let slot = stage.node("Buy", 0).rect;
        let look = |shot: Shot| {
            (shot.shape_at("card", slot).rect, shot.shape_at("card.border.lit", slot).color)
        };
        let lifted = look(stage.hover("Buy", 0).at(500.0));
        assert_eq!(look(stage.click("Buy", 0).at(0.0)), lifted, "{shop}");
    }
}

#[test]
fn the_burst_follows_the_rarity() {
    for (rarity, color, count, corners) in RARITIES {
        let mut stage = tower_of(rarity, 9000);
        let center = stage.node("Buy", 0).rect.center();
        stage.click("Buy", 0);
        assert_eq!(
            [79.0, 80.0, 479.0, 480.0].map(|ms| stage.at(ms).shapes("particle.trade").len()),
            [0, count, count, 0]
        );
        for part in stage.at(330.0).shapes("particle.trade") {
            let speed =
                (part.rect.center().x - center.x).hypot(part.rect.center().y - center.y) * 4.0;
            assert!(
                (part.rgb(), part.vertices, part.opacity()) == (color, corners * 2, 1.0)
                    && (72.0..208.0).contains(&speed)
            );
        }
        near(stage.at(420.0).shape("particle.trade").opacity(), 0.5);
        let traces = stage.at(200.0).shapes("trace");
        let expected =
            [("purple", (3, 153)), ("red", (4, 179))].into_iter().find(|(name, _)| *name == rarity);
        assert_eq!(
            traces.first().map(|trace| (trace.vertices / 8, trace.color.0[3])),
            expected.map(|found| found.1)
        );
    }
}

#[test]
fn the_cap_icon_pulses_every_three_seconds() {
    assert!(tower_of("white", 9998).at(900.0).shapes("cap").is_empty());
    let mut stage = tower_of("white", 9999);
    let rest = stage.at(2000.0);
    let icon = rest.shape("cap");
    assert_eq!(
        (icon.rgb(), icon.opacity(), icon.vertices, rest.says("Earned gold capped")),
        (0xF87171, 0.6, 12, 1)
    );
    assert_eq!(rest.0.repaint_in_ms, Some(1000.0));
    for (ms, scale) in [(3000.0, 1.0), (3166.7, 1.2), (3500.0, 1.0), (6166.7, 1.2)] {
        near(stage.at(ms).shape("cap").rect.w / icon.rect.w, scale);
    }
}

#[test]
fn the_empty_state_comes_after_the_last_card_and_stays_until_leave() {
    let mut stage = tower_of("white", 1000);
    (0..6).for_each(|slot| _ = stage.click("Buy", slot));
    assert_eq!(stage.at(550.0).says("All items sold"), 0);
    let (shot, rest) = (stage.at(850.0), stage.at(1050.0));
    let backdrop = shot.shape("empty.backdrop");
    assert_eq!(
        (backdrop.rgb(), backdrop.opacity(), backdrop.vertices, shot.says("All items sold")),
        (0x1A1A2E, 0.6, 8, 1)
    );
    for (ms, scale) in [(650.0, 0.9), (783.3, 1.1)] {
        near(stage.at(ms).shape("empty.pulse").rect.w / rest.shape("empty.pulse").rect.w, scale);
    }
    assert_eq!(
        (rest.0.repaint_in_ms, rest.text("money").0.text.clone()),
        (None, stage.money().to_string())
    );
    assert_eq!(stage.click("LEAVE", 0).at(900.0).says("Wave 1 approaches"), 1);
}

#[test]
fn leaving_fades_the_cards_last_first_and_closes_the_ring() {
    let mut stage = tower_of("white", 1000);
    let leave = stage.node("LEAVE", 0).rect;
    assert!(leave.right() > 1200.0 && leave.bottom() > 680.0);
    stage.click("LEAVE", 0);
    near(stage.at(40.0).shape_at("button", leave).rect.w / leave.w, 0.95);
    let left = [299.0, 300.0, 350.0, 400.0, 450.0, 500.0, 550.0]
        .map(|ms| stage.at(ms).shapes("card").len());
    assert_eq!(left, [6, 5, 4, 3, 2, 1, 0]);
    near(stage.at(299.0).shapes("card")[5].rect.w / 198.0, 0.9);
    assert!(
        stage.at(300.0).shape("money.icon").opacity() == 1.0
            && stage.at(500.0).shapes("money.icon").is_empty()
    );
    let [wide, narrow] = [350.0, 540.0].map(|ms| stage.at(ms).shape("ring"));
    assert!(wide.rect.w > 1200.0 && narrow.rect.w < 60.0);
    near(wide.opacity(), 0.15);
    assert_eq!([599.0, 600.0].map(|ms| stage.at(ms).says("LEAVE")), [1, 0]);
}

#[test]
fn a_sale_shows_its_price_and_sends_two_triangles_to_the_gold() {
    let mut stage = tower_of("white", 0);
    stage.script("give arc 1 blue").click("Inventory", 0).hover("Sell 1 Arc Emitter for 225", 0);
    assert_eq!(
        (stage.at(0.0).shape("sale.pointer").rgb(), stage.at(0.0).shape("sale.pointer").vertices),
        (0x4ADE80, 6)
    );
    let (start, end) = (stage.click("Sell", 0).at(1.0), stage.at(399.0));
    assert_eq!(
        (start.shapes("sale").len(), start.shape("particle.trade").rgb(), end.says("225")),
        (2, 0x4ADE80, 1)
    );
    assert!(
        start.shape("sale").rect.y > 100.0
            && !end.shape("sale").rect.within(end.shape("money.icon").rect).is_empty()
    );
}

#[test]
fn the_inventory_assembles_rosters_takes_apart_and_says_why_not() {
    let mut stage = tower_of("white", 0);
    stage.script("give arc; give helix").input(Intent::Cancel).click("INVENTORY", 0);
    assert_eq!(stage.click("ASSEMBLE", 0).at(10.0).text("toast").0.text, "A part is missing.");
    assert_eq!(stage.at(10.0).says("A part is missing."), 2, "the details say it too");
    stage.script("give vault").click("ASSEMBLE", 0).click("ADD TO ROSTER", 0);
    let reason = "That is on the roster. Take it off first.";
    assert_eq!(stage.click("TAKE APART", 0).at(10.0).text("toast").0.text, reason);
    assert!(stage.node("Tower. That is on", 0).disabled);
    stage
        .click("STAND DOWN", 0)
        .click("TAKE APART", 0)
        .click("Arc Emitter.", 0)
        .click("Helix Drive.", 0);
    assert_eq!(stage.click("SELL 2 SELECTED FOR 98", 0).money(), 98);
    assert_eq!(stage.click("CLOSE", 0).click("CONTINUE", 0).money(), 398);
}

#[test]
fn a_sale_past_the_cap_waits_for_a_second_click() {
    let mut stage = tower_of("white", 9990);
    assert_eq!(stage.script("give arc").click("Inventory", 0).click("Sell", 0).money(), 9990);
    assert_eq!(
        (stage.click("CONFIRM", 0).money(), stage.at(10.0).says("40 passed the cap and was lost.")),
        (9999, 1)
    );
}

#[test]
fn enter_twice_on_take_apart_sells_nothing() {
    let mut stage = Stage::new("tower", &[]);
    stage.script("give needle; give swivel; give plinth; assemble tower").click("Inventory", 0);
    let button = stage.node("TAKE APART", 0).id;
    stage.input(Intent::Focus(button)).input(Intent::Confirm).input(Intent::Confirm);
    assert_eq!(stage.play.session().player.totals().len(), 3);
}
